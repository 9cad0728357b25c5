"""A plain name for every part, from its function tag, its VerbNet roles and its preposition."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..doc.descriptions import function_tag, verbnet_roles
from . import grammar
from .clauses import Clause
from .parts import Part, is_clausal, is_condition, lead
from .tree import Tree, hull
from .words import implication, is_a, listed

_OBLIQUE = "origin", "destination", "instrument", "beneficiary"
PARTICIPANTS = "agent", "patient", "recipient", "attribute", "topic", "amount", *_OBLIQUE
CIRCUMSTANCES = "time", "place", "manner", "cause", "purpose", "condition"
ROLES = (*PARTICIPANTS, *CIRCUMSTANCES, "other")

_BY_TAG = {"TMP": "time", "LOC": "place", "MNR": "manner", "CAU": "cause", "EXT": "amount"}
_BY_TAG |= {"PRP": "purpose", "PNC": "purpose", "PRD": "attribute", "CONDITION": "condition"}
_UNNAMED = "ARGM-MOD", "ARGM-NEG", "ARGM-DIS"
_MEASURES = frozenset({"Asset", "Value", "Extent"})
_TOWARDS = "to", "into", "onto", "toward", "towards", "up to", "down to", "back to"
# A goal without a VerbNet name is a recipient if its description speaks of one.
_RECEIVES = re.compile(
    r"recipient|receiver|benef|hearer|listener|audience|addressee|buyer|lender|importer|being paid"
    r"|(given|sent|told|paid|owed|shown|offered|delivered|shipped|submitted|mailed|assigned"
    r"|apologized|appealed|transferred|handed)[- ]to",
    re.IGNORECASE,
)


class Slot(NamedTuple):
    """A part, with what the frame files and the parse say of it."""

    part: Part
    tag: str | None
    names: list[str]  # VerbNet's
    description: str
    lead: str
    clausal: bool


def _slot(tree: Tree, clause: Clause, part: Part) -> Slot:
    roleset, role = clause.roleset, part.role
    tag = function_tag(roleset, role) if roleset and part.is_core else role.partition("-")[2]
    tag = tag or {"ARG0": "PAG", "ARGA": "PAG", "ARG1": "PPT"}.get(role)
    names = verbnet_roles(roleset, role) if roleset else []
    description = roleset.roles.get(role, "") if roleset and part.is_core else ""
    opener = "" if part is clause.subject else lead(tree, part)
    return Slot(part, tag, names, description, opener, is_clausal(tree, part))


def name_parts(tree: Tree, clause: Clause) -> dict[str, list[Part]]:
    """Each part but a modal, a negation or a discourse word, in the order of ``ROLES``."""
    named = clause.action.split()[1:]  # the "place" of "take place"
    slots = [_slot(tree, clause, p) for p in clause.parts if tree.wording(p.words) not in named]
    names = {slot.part: _sure_name(tree, clause, slot, slots) for slot in slots}
    open_slots = [slot for slot in slots if names[slot.part] is None]
    for slot in _patients(tree, clause, open_slots, "agent" in names.values()):
        names[slot.part] = "patient"
    found: dict[str, list[Part]] = {role: [] for role in ROLES}
    for slot in slots:
        if name := names[slot.part] or _other_name(tree, clause, slot):
            found[name].append(slot.part)
            counted = tree.tags[slot.part.head] != "CD" or _MEASURES & {*slot.names}
            if name == "patient" and counted and _is_number(tree, slot):
                found["amount"].append(slot.part)  # "paid $5", "gained 3 points"
    found["time"] = _best_first(tree, found["time"])
    return {role: parts for role, parts in found.items() if parts}


def _sure_name(tree: Tree, clause: Clause, slot: Slot, slots: list[Slot]) -> str | None:
    """The names that keep a part from being the patient."""
    part, keys = slot.part, tree.keys(clause.node)
    # PropBank has "workers ... to dig" as one argument of "began", and so too for "is said".
    raised = any(s.part.continues and s.part.role == part.role and s.clausal for s in slots)
    if raised and part is clause.subject:
        if is_a(keys, "aspectual"):
            return "agent"
        return "topic" if implication(keys, "to") == "says" else None
    if is_condition(tree, part):
        return "condition"
    if part.is_core and not part.continues and _acts(clause, slot, slots):
        return "agent"
    if tree.deps[part.head] == "expl":
        return "other"
    if slot.lead == "as" and not slot.clausal and part.is_core:
        return "attribute"
    if _is_topic(tree, clause, slot):
        return "topic"
    if _receives(tree, clause, slot, slots):
        return "beneficiary" if slot.lead == "for" else "recipient"
    # A path is no patient: "drove to the hospital", "fled from the town".
    if clause.kind == "adjective" or slot.clausal or not part.is_core:
        return None
    path = slot.tag in ("LOC", "DIR", "GOL")
    if slot.lead in _TOWARDS and (is_a(keys, "moving") or (path and part.role != "ARG1")):
        return "destination"
    return "origin" if slot.lead == "from" and (path or is_a(keys, "moving")) else None


def _acts(clause: Clause, slot: Slot, slots: list[Slot]) -> bool:
    role, others = slot.part.role, {s.part.role for s in slots if s.part.is_core}
    if clause.kind == "adjective":
        # "Afraid of dogs" and "able to pay" have one who feels or acts. "Large" only describes.
        ahead = slot.part.words.start < clause.node and not slot.clausal
        feels = len(others) > 1 or "Experiencer" in slot.names
        return ahead and (slot.tag == "PAG" or role == "ARG0") and feels
    if role in ("ARG0", "ARGA"):
        undergoes = slot.tag == "PPT" and slot.names[:1] == ["Patient"]
        transitive = any(other.part.role == "ARG1" and not other.lead for other in slots)
        return slot.tag != "EXT" and (transitive or not undergoes)
    # Where a roleset has an ARG0, a second doer is one that is made to act.
    return slot.tag == "PAG" and "ARG0" not in others


def _is_topic(tree: Tree, clause: Clause, slot: Slot) -> bool:
    keys, part = tree.keys(clause.node), slot.part
    if clause.kind != "verb" and part.role == "ARG1":
        return False  # "a discussion about it" is "discussed it"
    if is_a(keys, "judging") and (part.is_core or slot.tag in ("CAU", "ADV")):
        charge = slot.lead == "for" and slot.tag != "CAU" and part.is_core
        return charge or slot.lead in ("of", "with", "over", "on", "about")
    talks = "Topic" in slot.names or is_a(keys, "talking") or implication(keys, "that") == "says"
    about = slot.lead in ("about", "regarding", "concerning")
    return (
        (about and part.is_core and part.role != "ARG1")
        or talks
        and (about or (part.is_core and slot.lead in ("of", "on", "over")))
    )


def _receives(tree: Tree, clause: Clause, slot: Slot, slots: list[Slot]) -> bool:
    part, keys = slot.part, tree.keys(clause.node)
    if slot.clausal or slot.lead not in ("", "to", "for") or part.continues:
        return False
    if not slot.lead and is_a(tree.keys(part.head), "dues"):  # "paid the bill"
        return False
    travels = is_a(keys, "moving") and "Recipient" not in slot.names
    if slot.lead == "to" and is_a(keys, "ranking"):
        return False
    if slot.lead == "to" and (_is_number(tree, slot) or is_a(tree.keys(part.head), "places")):
        return "Recipient" in slot.names[:1] and not is_a(keys, "moving")
    if slot.lead == "to" and travels and any(other.lead == "from" for other in slots):
        return False
    if part.role == "ARGM-GOL":
        return slot.lead == "for" or not travels
    if not part.is_core:
        return False
    given = [s for s in slots if s.part.role == "ARG1" and s is not slot]
    described = _RECEIVES.search(slot.description)
    if slot.tag != "GOL":
        fits = bool("Recipient" in slot.names or described) and part.role > "ARG1"
        return fits and (slot.lead == "to" or (bool(given) and not slot.lead))
    if "Recipient" in slot.names or (slot.lead == "to" and is_a(keys, "handing")):
        return True
    if "Beneficiary" in slot.names or described:
        return bool(slot.lead or given)  # One who is helped, with nothing given, is a patient.
    # "threw Bob the ball". The first of two objects is indirect, though a parse may not say so.
    is_first = any(s.part.head > part.head and tree.deps[s.part.head] == "obj" for s in given)
    return bool(given) and tree.deps[part.head] in (("iobj", "obj") if is_first else ("iobj",))


def _undergoes(clause: Clause, slot: Slot) -> bool:
    part = slot.part
    if part.role in ("ARG1", "ARGM-PRR"):
        return slot.lead in ("", "of") or slot.tag not in ("LOC", "DIR", "EXT", "TMP", "MNR")
    if part.is_core and clause.kind == "adjective" and part.words.stop <= clause.node:
        return True
    return part.is_core and (slot.tag in ("PPT", "COM") or (slot.tag == "GOL" and not slot.lead))


def _patients(tree: Tree, clause: Clause, slots: list[Slot], has_agent: bool) -> list[Slot]:
    found = [slot for slot in slots if _undergoes(clause, slot)]
    if not found:  # An object is a patient under whatever number, and so is a lone subject.
        plain = [s for s in slots if s.part.is_core and s.tag not in ("EXT", "MNR", "PRD")]
        found = [s for s in plain if tree.rel(s.part.head) in ("obj", "xcomp") and has_agent]
        found = found or [s for s in plain if s.part is clause.subject]
    # In "persuaded him to go" the patient is the person, whichever role comes first.
    first = min(found, key=lambda s: (s.clausal, s.part.role, s.part.continues), default=None)
    if first is None:
        return []
    said = implication(tree.keys(clause.node), "that") == "says"
    pieces = [
        s
        for s in found
        if s.part.role == first.part.role and (said or s is first or not s.part.continues)
    ]
    if first.part is clause.subject and not grammar.is_passive(tree, clause.node):
        # "Acme merged with Bolt" is "Acme and Bolt merged".
        pieces += [s for s in found if s.lead == "with" and "Co-Patient" in s.names]
    return pieces


def _is_number(tree: Tree, slot: Slot) -> bool:
    head = slot.part.head
    if tree.tags[head] in ("$", "CD") or tree.words[head] == "%":
        return True
    return bool(tree.under(head, "nummod")) and is_a(tree.keys(head), "units")


def _other_name(tree: Tree, clause: Clause, slot: Slot) -> str | None:
    part, opener, names, keys = slot.part, slot.lead, set(slot.names), tree.keys(slot.part.head)
    wording, timely = tree.wording(part.words), is_a(keys, "times")
    if part.role in _UNNAMED or wording in listed("negations") or wording in ("when", "where"):
        return "other" if part.role == "ARGM-DIS" and slot.clausal else None
    if slot.tag == "TMP" or (opener == "during" and not part.is_core):
        return "other" if wording in listed("not times") else "time"
    if part is clause.subject and not grammar.is_passive(tree, clause.node):
        return "agent"  # "The list includes Ann", like "has Ann"
    if opener in listed("causes") or opener in listed("purposes"):
        return "cause" if opener in listed("causes") else "purpose"
    if not slot.clausal and (name := _by_preposition(tree, clause, slot, timely)):
        return name
    measures = (
        _MEASURES & names
        or slot.tag == "EXT"
        or (not opener and slot.tag != "PRD" and _is_number(tree, slot))
    )
    if part.is_core and not slot.clausal and measures:
        return "time" if timely else "amount"
    if "Instrument" in names and slot.lead in ("", "with", "using"):
        return "instrument"
    if slot.clausal and opener in ("by", "using"):
        return "manner" if opener == "by" else "instrument"
    if part.is_core and slot.clausal and is_a(tree.keys(clause.node), "talking"):
        return "other" if implication(tree.keys(clause.node), "to") == "causes" else "topic"
    if slot.tag == "PRD" and (slot.clausal or opener not in ("", "as")):
        return "attribute" if clause.action in ("be", "become") else "other"
    if slot.tag == "LOC" and is_a(keys, "units") and not is_a(keys, "places"):
        return "other"  # "in dollars"
    if part.is_core and slot.tag in ("LOC", "MNR"):
        return "other" if slot.tag == "LOC" or not opener else "manner"
    describes = names & {"Attribute", "Result"} or is_a(tree.keys(clause.node), "defining")
    attribute = part.is_core and opener in ("", "of") and not slot.clausal and describes
    return "attribute" if attribute else _BY_TAG.get(slot.tag or "", "other")


def _by_preposition(tree: Tree, clause: Clause, slot: Slot, timely: bool) -> str | None:
    part, opener, keys = slot.part, slot.lead, tree.keys(slot.part.head)
    if opener in ("for", "by", "at") and _is_number(tree, slot) and not timely:
        return "amount"
    if opener == "to" and timely and is_a(tree.keys(clause.node), "judging"):
        return "amount"  # "sentenced to five years"
    if opener == "as":
        return "attribute"
    if opener in ("of", "from") and is_a(tree.keys(clause.node), "ailing"):
        return "cause"
    if opener in ("from", "out of") and slot.tag != "CAU" and not timely:
        return "origin"
    moves = slot.tag not in ("LOC", "PPT", "COM", "ADV", "UNLABELLED") or _is_number(tree, slot)
    moves = moves or opener in ("into", "onto") or is_a(tree.keys(clause.node), "moving")
    if opener in _TOWARDS and moves and clause.kind != "adjective":
        becomes = opener == "into" and is_a(tree.keys(clause.node), "becoming")
        return "attribute" if becomes else "destination"
    if opener == "on behalf of" or (opener == "for" and "Beneficiary" in slot.names):
        return "beneficiary"
    if opener in ("with", "using", "by means of") and (
        slot.tag == "MNR" or _is_tool(tree, clause, slot)
    ):
        return (
            "manner"
            if is_a(keys, "manners") or (part.head in tree.senses and tree.under(part.head, "nmod"))
            else "instrument"
        )
    if slot.tag == "UNLABELLED":
        if timely or opener in ("after", "before", "since", "until"):
            return "time"
        proper = tree.tags[part.head].startswith("NNP") or is_a(keys, "places")
        return "place" if opener in ("in", "at", "near") and proper else None
    if part.is_core and (
        opener in listed("locatives") or tree.wording(part.words) in listed("here")
    ):
        if timely and clause.action == "be":
            return "time"
        # "Is in Lisbon" and "is in the yard" say where. "Is in trouble" does not.
        definite = tree.tags[part.head].startswith(("NNP", "RB")) or tree.under(part.head, "det")
        located = is_a(tree.keys(clause.node), "staying") and (definite or is_a(keys, "places"))
        placed = slot.tag == "LOC" or {"Location", "Destination"} & set(slot.names)
        if located or (placed and clause.action not in ("result", "consist")):
            return "place"
    return None


def _is_tool(tree: Tree, clause: Clause, slot: Slot) -> bool:
    """As in "cut it with a knife", where the frame does not say so."""
    head = slot.part.head
    partner = slot.tag == "COM" or is_a(tree.keys(clause.node), "supplying")
    indefinite = any(tree.words[c] in ("a", "an") for c in tree.under(head, "det"))
    thing = tree.tags[head] in ("NN", "NNS") and (slot.part.is_core or indefinite)
    return thing and not partner and bool(tree.under(clause.node, "obj"))


def _best_first(tree: Tree, times: list[Part]) -> list[Part]:
    """A date before a clause, and a clause before "then". "At noon yesterday" is one time."""
    found: list[Part] = []
    for part in times:
        last = found[-1] if found else None
        if last and last.words.stop == part.words.start and len(part.words) <= 4:
            part = Part(last.role, hull(found.pop().words, part.words), last.head, last.score)
        found.append(part)
    vague = listed("vague times")
    return sorted(found, key=lambda p: (tree.wording(p.words) in vague, is_clausal(tree, p)))

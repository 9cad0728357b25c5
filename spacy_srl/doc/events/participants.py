"""Who acts, who undergoes and who receives, by each role's function tag and VerbNet names."""

from __future__ import annotations

import re

from spacy.tokens import Span

from ..descriptions import function_tag, verbnet_roles
from . import phrases, words
from .clauses import Clause
from .parts import Part
from .words import lower

# A goal without a VerbNet name is a recipient if its description speaks of one.
_RECEIVES = re.compile(
    r"recipient|receiver|benef|hearer|listener|audience|addressee|buyer|lender|importer|being paid"
    r"|(given|sent|told|paid|owed|shown|offered|delivered|shipped|submitted|mailed|assigned"
    r"|apologized|appealed|transferred|handed)[- ]to",
    re.IGNORECASE,
)
# These hand something over, though their frame files speak only of a destination.
_HANDING = frozenset({"forward", "hand over", "hand back", "give back", "throw", "toss", "pass"})
_PLACES_AND_AMOUNTS = frozenset({"LOC", "DIR", "EXT", "TMP", "MNR"})
_QUALITIES = frozenset({"EXT", "MNR", "PRD"})
_SINGULAR = frozenset({"is", "was", "has", "does"})


def _tag(clause: Clause, role: str) -> str | None:
    tag = function_tag(clause.roleset, role) if clause.roleset else None
    return tag or {"ARG0": "PAG", "ARGA": "PAG", "ARG1": "PPT"}.get(role)


def _names(clause: Clause, role: str) -> list[str]:
    return verbnet_roles(clause.roleset, role) if clause.roleset else []


def _acts(clause: Clause, part: Part) -> bool:
    role = part.role
    tag, names = _tag(clause, role), _names(clause, role)
    if clause.frame.kind == "adjective":
        # "Afraid of dogs" and "able to pay" have one who feels or acts. "Large" only describes.
        about = any(other.is_core and other.role != role for other in clause.parts)
        ahead = part.span.start < clause.frame.token.i and not clause.is_clausal(part)
        return ahead and (tag == "PAG" or role == "ARG0") and (about or "Experiencer" in names)
    if role in ("ARG0", "ARGA"):
        return tag != "EXT" and not (tag == "PPT" and names[:1] == ["Patient"])
    # Where a roleset has an ARG0, a second doer is one that is made to act.
    alone = clause.roleset is None or "ARG0" not in clause.roleset.roles
    return tag == "PAG" and (alone or all(other.role != "ARG0" for other in clause.parts))


def _receives(clause: Clause, part: Part) -> bool:
    marker = lower(part.span[0]) if phrases.preposition(part.span) else None
    if clause.is_clausal(part) or marker not in (None, "to", "for"):
        return False
    if part.role == "ARGM-GOL":
        return True
    if not part.is_core or clause.roleset is None:
        return False
    names, tag = _names(clause, part.role), _tag(clause, part.role)
    given = [p for p in clause.parts if p.role == "ARG1" and p is not part]
    described = _RECEIVES.search(clause.roleset.roles.get(part.role, ""))
    if tag != "GOL":
        fits = "Recipient" in names or described
        return bool(fits and part.role > "ARG1" and (marker == "to" or (given and not marker)))
    if "Recipient" in names or (marker == "to" and clause.action in _HANDING):
        return True
    if "Beneficiary" in names or described:
        # One who is helped, with nothing given, is a patient.
        return marker is not None or bool(given)
    # The first of two objects: "threw Bob the ball".
    first = marker is None and part.span.start == clause.verb.i + 1
    return first and any(p.span.start == part.span.end and not _is_marked(p) for p in given)


def _is_marked(part: Part) -> bool:
    return bool(phrases.preposition(part.span))


def _undergoes(clause: Clause, part: Part) -> bool:
    tag, marked = _tag(clause, part.role), phrases.preposition(part.span)
    if part.role in ("ARG1", "ARGM-PRR"):
        return not (marked and tag in _PLACES_AND_AMOUNTS and lower(part.span[0]) != "of")
    if part.is_core and clause.frame.kind == "adjective" and part.span.end <= clause.frame.token.i:
        return True
    return part.is_core and (tag in ("PPT", "COM") or (tag == "GOL" and not marked))


def _patients(clause: Clause, others: list[Part]) -> list[Part]:
    # In "persuaded him to go" the patient is the person, whichever role comes first.
    first = min(others, key=lambda part: (clause.is_clausal(part), part.role), default=None)
    found = [part for part in others if first and part.role == first.role]
    if len(found) > 1 and lower(found[-1].span[0]) == "to":
        return found[-1:]  # "He is said to have left" does not say him.
    parent, slot = clause.parent, clause.slot
    describes = parent is not None and slot is not None and not parent.is_clausal(slot)
    if first is clause.subject and not (
        clause.is_passive or (describes and not clause.is_relative)
    ):
        # "Acme merged with Bolt" is "Acme and Bolt merged".
        partners = [part for part in others if lower(part.span[0]) == "with"]
        found += [p for p in partners if "Co-Patient" in _names(clause, p.role) and p is not first]
    return found


def sort_parts(clause: Clause) -> tuple[list[Part], list[Part], list[Part]]:
    """The arguments that are agents, patients and recipients."""
    parts = [p for p in clause.parts if not p.continues or clause.action in words.REPORTING]
    if clause.action in words.IDIOMS:
        parts = [part for part in parts if part.wording != clause.action.split()[-1]]
    rest = [part for part in clause.parts if part.continues and clause.is_clausal(part)]
    subject = clause.subject if rest else None
    if clause.action in words.ASPECTUAL and subject and subject.role == rest[0].role:
        return [subject], rest, []  # PropBank has "workers ... to dig" as one argument of "began".
    agents = [part for part in parts if part.is_core and _acts(clause, part)]
    recipients = [part for part in parts if part not in agents and _receives(clause, part)]
    left = [part for part in parts if part not in agents and part not in recipients]
    others = [part for part in left if _undergoes(clause, part)]
    if agents and not others:  # A direct object is a patient, under whatever number.
        objects = [part for part in left if part.is_core and part.span.start == clause.verb.i + 1]
        others = [
            p for p in objects if not _is_marked(p) and _tag(clause, p.role) not in _QUALITIES
        ]
    return agents, _patients(clause, others), recipients


def members(clause: Clause, part: Part, span: Span, negated: bool) -> list[Span]:
    """Each thing that the span names. It is the part's span, or that without its preposition."""
    if clause.is_clausal(part):
        return [span]
    span = phrases.without_asides(span, part.head, clause.verbs)
    # "Did not sign A or B" denies both, but "signed A or B" states neither.
    joiners = {"and", "nor", "or"} if negated else {"and", "nor"}
    if part is clause.subject and _is_singular(clause) and not part.relative:
        joiners.remove("and")  # "Marks and Spencer has closed"
    found = phrases.conjuncts(span, part.head, clause.verbs, joiners)
    return found if len(found) > 1 else [phrases.without_description(span, part.head)]


def _is_singular(clause: Clause) -> bool:
    word = lower((clause.auxiliaries or [clause.verb])[0])
    inflected = clause.is_verbal and not clause.is_bare and word.endswith("s")
    return word in _SINGULAR or inflected


def named(clause: Clause, parts: list[Part], negated: bool) -> list[Span]:
    """What the parts name, without their prepositions, possessive endings or "that"."""
    found = []
    for part in parts:
        span = part.span
        if clause.is_clausal(part):
            span = span[1:] if lower(span[0]) == "that" and len(span) > 2 else span
        elif lower(span[0]) == "between" and len(span) > 1:
            span = span[1:]
        elif part is not clause.subject:
            span = span[phrases.preposition(span) :]
        if len(span) > 1 and lower(span[-1]) in ("'s", "'") and not clause.is_verbal:
            span = span[:-1]
        found += members(clause, part, phrases.trim(span), negated)
    return found


def time(clause: Clause) -> Span | None:
    """The most telling of the times: a date before a clause, and a clause before "then"."""
    times = [p for p in clause.parts if p.role == "ARGM-TMP" and p.wording not in words.NOT_TIMES]
    times.sort(key=lambda part: (part.wording in words.MID_ADVERBS, clause.is_clausal(part)))
    return _with_neighbours(times[0], times) if times else None


def _with_neighbours(first: Part, parts: list[Part]) -> Span:
    """PropBank has "at noon yesterday" as two times."""
    span = first.span
    for part in parts:
        if part.span.start == span.end and len(part.span) <= 4:
            span = span.doc[span.start : part.span.end]
    return span


def place(clause: Clause) -> Span | None:
    for part in clause.parts:
        located = _tag(clause, part.role) in ("LOC", "GOL") and _is_located(clause, part)
        if (part.role == "ARGM-LOC" or located) and part.wording != "where":
            return part.span
    return None


def _is_located(clause: Clause, part: Part) -> bool:
    if lower(part.span[0]) not in words.LOCATIVES or not phrases.preposition(part.span):
        return False
    names = set(_names(clause, part.role))
    if clause.action in ("result", "consist"):
        return False  # What follows their "in" is no place.
    return _tag(clause, part.role) == "LOC" or bool(names & {"Location", "Destination"})

"""The subjects, objects and conditions that a clause leaves understood."""

from __future__ import annotations

from dataclasses import replace

from ..doc.descriptions import function_tag, verbnet_roles
from ..records import ROOT
from . import grammar
from .clauses import Clause, Clauses
from .overlooked import mend, supply_modifiers
from .parts import Part, described, from_tree, is_clausal, is_condition, lead, with_antecedent
from .tree import Tree, overlap
from .words import implication, is_a

_OWN_DOING = "says", "denies", "presupposes", "entails", "causes", "fails", "averts", "tries"


def complete(tree: Tree, clauses: Clauses) -> None:
    for clause in clauses.values():
        if clause.is_verbal:
            mend(tree, clause)
    for clause in reversed(clauses.values()):
        _share_object(tree, clause, clauses)
    # A clause may take its subject from a later one, which then must have found its own.
    for clause in clauses.values():
        clause.subject = _own_subject(tree, clause) if clause.is_verbal else None
    for clause in clauses.values():
        if clause.subject is None and (found := _understood_subject(tree, clause, clauses)):
            _supply_subject(tree, clause, found)
        if clause.is_verbal:
            supply_modifiers(tree, clause)
            if (first := clauses.get(tree.first_conjunct(clause.node), clause)) is not clause:
                _share_conditions(tree, clause, first)


def _share_object(tree: Tree, clause: Clause, clauses: Clauses) -> None:
    """ "Sell" has the object of "lend" in "sell or lend the van"."""
    following = range(max([clause.node, *clause.particles]) + 1, len(tree.words))
    after = next((w for w in following[:4] if tree.tags[w] not in (",", "CC", "RB")), ROOT)
    other = clauses.get(after)
    if other is None or tree.first_conjunct(after) != tree.first_conjunct(clause.node):
        return
    shared = next((p for p in other.core if p.role == "ARG1" and p.words.start > after), None)
    if shared is None or lead(tree, shared) or grammar.is_passive(tree, clause.node):
        return
    own = next((part for part in clause.parts if part.role == "ARG1"), None)
    alternative = any(tree.words[c] in ("or", "nor") for c in tree.under(after, "cc"))
    if own and overlap(own.words, shared.words):
        clause.parts.remove(own)
        clause.add(shared)
    elif own is None and (alternative or not is_a(tree.keys(clause.node), "objectless")):
        if not clause.roleset or function_tag(clause.roleset, "ARG1") in ("PPT", "PRD", "VSP"):
            clause.add(shared)
    elif (
        own and alternative and not clause.has("ARG0") and is_a(tree.keys(clause.node), "changing")
    ):
        clause.make_transitive()
        clause.add(shared)


def _own_subject(tree: Tree, clause: Clause) -> Part | None:
    subject = tree.child(clause.node, "nsubj", "csubj")
    if subject is not None and (part := clause.part_with(subject)):
        return part if part.is_core else None
    if subject is not None and any(tree.tags[c] == "WP$" for c in tree.children[subject]):
        noun = tree.heads[tree.first_conjunct(clause.node)]  # It was not the firm that fell.
        clause.parts = [part for part in clause.parts if noun not in part.words]
    if subject is not None and tree.tags[subject] not in ("WP", "WDT"):
        return _supply_subject(tree, clause, from_tree(tree, "", subject))
    ahead = [p for p in clause.core if p.words.stop <= clause.verb and not is_clausal(tree, p)]
    if not ahead:
        pronoun = None if subject is None else from_tree(tree, "", subject)
        return pronoun and _supply_subject(
            tree, clause, with_antecedent(tree, pronoun, clause.node)
        )
    part = _named(tree, ahead[-1], clause.node)
    if part is not ahead[-1]:
        clause.parts.remove(ahead[-1])
        clause.add(part)
    return part


def _named(tree: Tree, part: Part, verb: int) -> Part:
    """In "Ann was a chemist, known for her dyes" it is Ann who is known."""
    aside = tree.word(part.words.stop) == "," and grammar.form(tree, verb) == "ed"
    if aside and tree.deps[part.head] == "pred":
        name = tree.child(tree.heads[part.head], "nsubj")
        return part if name is None else from_tree(tree, part.role, name)
    return part


def _supply_subject(tree: Tree, clause: Clause, part: Part) -> Part | None:
    """Give the part the role that a subject has, if that is free."""
    roleset, passive = clause.roleset, grammar.is_passive(tree, clause.node)
    roles = ["ARG1", "ARG2"] if passive else ["ARG0"]
    if roleset and not passive:
        changes = "Patient" in verbnet_roles(roleset, "ARG1") and not clause.has("ARG1")
        if "ARG0" not in roleset.roles or (changes and is_a(tree.keys(clause.node), "changing")):
            has_object = any(p.role == "ARG1" and p.head > clause.node for p in clause.parts)
            # One who is accused of "lying" acts, though the model may take it for reclining.
            above = tree.heads[clause.node]
            blamed = tree.under(clause.node, "mark") and is_a(tree.keys(above), "judging")
            roles = ["ARG0" if clause.kind == "verb" and (has_object or blamed) else "ARG1"]
    role = next((role for role in roles if not clause.has(role)), None)
    if role is not None and clause.add(part := replace(part, role=role, continues=False)):
        clause.subject = part if clause.is_verbal else None
    return clause.subject


def _understood_subject(tree: Tree, clause: Clause, clauses: Clauses) -> Part | None:
    node = clause.node
    if tree.under(node, "nsubj", "csubj", "expl"):
        return None
    if clause.is_verbal and (first := grammar.leader(tree, node)) is not None:
        if first in clauses:
            return clauses[first].subject
        subject = tree.child(first, "nsubj")
        return None if subject is None else from_tree(tree, "", subject)
    node = tree.first_conjunct(node)
    above, form = tree.heads[node], grammar.form(tree, node)
    if above == ROOT or form == "that" or tree.rel(node) in ("nsubj", "csubj", "parataxis"):
        return None
    marker = grammar.marked(tree, node)
    if tree.rel(node) == "acl" and form in ("ing", "ed") and not marker:
        return _named(tree, described(tree, "", above, tree.extent(node).start), node)
    if tree.deps[above] == "pred":  # "is on trial for killing"
        above = tree.heads[above]
    if above in clauses:
        return _controller(tree, clauses[above], node, form, marker)
    # "Ann's plan to sell", "had the right to sell"
    owner = tree.child(above, "nmod:poss")
    if form == "to" and owner is not None:
        return from_tree(tree, "", owner, "case")
    holder = clauses.get(tree.heads[above])
    holds = holder is not None and holder.action == "have" and is_a(tree.keys(above), "powers")
    return holder.subject if holder and holds else None


def _controller(tree: Tree, above: Clause, node: int, form: str, marker: str) -> Part | None:
    """Who does what a subjectless clause says: the subject or the object of the clause above."""
    keys, slot = tree.keys(above.node), above.part_with(node)
    others = [p for p in above.core if p is not slot and not is_clausal(tree, p)]
    subject = above.subject or next((p for p in others if p.role == "ARG0"), None)
    objects = [p for p in others if p is not subject and p.role != "ARG0" and p.head < node]
    objects = [p for p in objects if lead(tree, p) in ("", "on", "upon") or not above.is_verbal]
    target = objects[0] if objects and not grammar.is_passive(tree, above.node) else subject
    if is_a(keys, "judging") and marker in ("of", "for", "with", "over", "on"):
        return None if target is None or (target is subject and target.role == "ARG0") else target
    if form in ("noun", "adjective"):
        return subject if is_a(keys, "owning") and (slot is None or slot.is_core) else None
    if marker == "for":  # "was given ten years for robbing it"
        punished = grammar.is_passive(tree, above.node) and slot and slot.role == "ARGM-CAU"
        return subject if punished or above.kind == "adjective" or is_a(keys, "owning") else None
    if tree.rel(node) == "advcl" and not (slot and slot.is_core) and marker != "from":
        passive = grammar.is_passive(tree, above.node)
        return None if passive and marker in ("by", "to") else subject
    if form == "ing" and target is subject and not grammar.is_passive(tree, above.node):
        own = implication(keys, "ing") in _OWN_DOING or is_a(keys, "owning")
        return subject if own else None  # "denied selling", unlike "banned selling"
    return subject if is_a(keys, "promising") else target


def _share_conditions(tree: Tree, clause: Clause, first: Clause) -> None:
    """A condition before or after a series of verbs holds for each of them."""
    for part in first.parts:
        if part.words.stop <= first.node and is_condition(tree, part):
            clause.add(part)
    between = range(first.node, clause.node)
    plain = len(between) < 40 and not any(tree.words[w] in (";", "(") for w in between)
    if plain and tree.parse.sentence(first.node) == tree.parse.sentence(clause.node):
        for part in clause.parts if grammar.helped_by(tree, clause.node) == first.node else ():
            if is_condition(tree, part):
                first.add(part)

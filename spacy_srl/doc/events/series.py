"""Verbs in a series: "shall not sell, lend or copy it" has one subject and one "shall not"."""

from __future__ import annotations

from dataclasses import replace

from . import words
from .clauses import Clause
from .words import lower

_JOINERS = frozenset({"and", "or", "nor", "and/or", ",", ";", ")"})
# How many clauses may lie between two members, which keeps an endless sentence's time linear.
_REACH = 8


def joiner(clause: Clause) -> str | None:
    """The word before the verb that joins it to another: "or", a comma, or the end of "(b)"."""
    for token in reversed(clause.verb.doc[clause.sentence.start : clause.group.start]):
        word = lower(token)
        if not (token.is_space or word in words.MID_ADVERBS or word.endswith("ly")):
            return word if word in _JOINERS else None
    return None


def _can_lead(first: Clause, clause: Clause) -> bool:
    if not first.is_verbal or first.is_gerund != clause.is_gerund:
        return False
    if first.is_bare != clause.is_bare:
        return False
    if first.subject is not None and clause.subject is not None:
        return first.subject.head == clause.subject.head
    return (clause.subject is None or first.is_infinitive) and first.parent is clause.parent


def link(clauses: list[Clause]) -> None:
    """Find the verb that each continues, and give it that one's subject if it has none."""
    for n, clause in enumerate(clauses):
        if not clause.is_verbal or clause.auxiliaries or clause.is_infinitive:
            continue
        word = joiner(clause)
        # After a comma alone, a participle is mostly a modifier: "was sold, signed by all".
        if word is None or (word in (",", ";", ")") and not clause.is_bare):
            continue
        earlier = [c for c in clauses[max(0, n - _REACH) : n] if _can_lead(c, clause)]
        # A verb of the same rank before a nearer one: "must try to win and report back".
        peers = [c for c in earlier if c.parent is clause.parent]
        if earlier:
            previous = (peers or earlier)[-1]
            previous.alternative = clause.alternative = word == "or"
            clause.continue_from(previous.leader or previous)
            _share_subject(previous, clause)


def _share_subject(previous: Clause, clause: Clause) -> None:
    subject = previous.subject
    # A passive's subject, or that of a participle such as "baked", would need another role.
    if subject is None or clause.subject is not None or previous.is_passive:
        return
    if subject.role != previous.subject_role:
        return
    if all(part.role != clause.subject_role for part in clause.parts):
        clause.add(replace(subject, role=clause.subject_role))

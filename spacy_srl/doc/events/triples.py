"""``Triple``: an event as a subject, a relation and an object, in the text's words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from spacy.tokens import Span, Token

from ..frames import Frame
from . import participants, phrases, repairs, words
from .clauses import Clause
from .event import Event, by_sentence
from .parts import Part
from .stance import is_negated
from .words import lower

_FROM_EVENT = "action", "negated", "source", "asserted", "predicate_token", "predicate_start_char"


@dataclass(frozen=True)
class Triple:
    """A statement in the text's words. ``object`` is empty in "Prices fell"."""

    subject: str
    relation: str
    object: str
    context: tuple[str, ...]
    score: float
    event: Event

    def to_dict(self) -> dict[str, Any]:
        """A row of plain data. ``predicate_token`` is that of the event's row."""
        event = self.event.to_dict()
        return {
            "subject": self.subject,
            "relation": self.relation,
            "object": self.object,
            "context": list(self.context),
            "score": self.score,
            **{key: event[key] for key in _FROM_EVENT},
        }


@dataclass
class _Reading:
    """What a clause says of its subject."""

    clauses: list[Clause]  # itself, then each infinitive that the relation took in
    relation: set[Token]
    object: Part | None
    context: list[Part]


def _predicate_phrase(clause: Clause) -> Part | None:
    """What follows a light verb or a copula: "a decision", "very hot"."""
    doc, verb, i = clause.verb.doc, clause.verb.i, clause.frame.token.i
    if clause.support is None:
        return None
    apart = [p for p in clause.parts if p.role in ("ARGM-NEG", "ARGM-DIS") or p is clause.subject]
    start = max([verb + 1, *(p.span.end for p in apart if p.span.end <= i)]) if verb < i else i
    return Part("ARG1", doc[start : i + 1], i, 1.0)


def _verb_words(clause: Clause) -> set[Token]:
    doc, start = clause.verb.doc, clause.group.start
    found = {*clause.auxiliaries, *clause.group, *clause.particles}
    if (leader := clause.helped_by) is not None:
        # "Were washed and dried" has "were dried", and "did not buy or sell" has "did not sell".
        kept = words.AUXILIARIES | {"to"} | (words.NEGATIONS if is_negated(clause) else set())
        found.update(t for t in (*leader.auxiliaries, *leader.group[:-1]) if lower(t) in kept)
    if start > 0 and lower(doc[start - 1]) == "without":
        found.add(doc[start - 1])
    for part in clause.parts:
        # A negation may stand apart, as in "did not buy or sell", and the triple needs it.
        adverb = not part.is_core and (part.span.start, part.span.end) == (start - 1, start)
        if part.role in ("ARGM-NEG", "ARGM-MOD") or (adverb and _is_adverb(part)):
            found.update(part.span)
    return found


def _is_adverb(part: Part) -> bool:
    return part.span.text in words.MID_ADVERBS | {"never"} or part.span.text.endswith("ly")


def _unlabelled(clause: Clause, rest: list[Part]) -> list[Part]:
    """The other arguments, with phrases next to them that the frame overlooked."""
    end = max(token.i for token in (clause.verb, *clause.particles)) + 1
    if not any(part.is_core for part in rest) and (span := repairs.unclaimed_after(clause, end)):
        rest = [Part("ARG1", span, span.start, repairs.GUESSED), *rest]
    last = max((part.span.end for part in rest), default=0)
    span = repairs.unclaimed_after(clause, last) if last > end else None
    if span is not None and phrases.preposition(span):
        rest = [*rest, Part("ARGM-ADV", span, span.start, repairs.GUESSED)]
    return rest


def _read(clause: Clause, subject: Part | None) -> _Reading:
    relation, phrase, verb = _verb_words(clause), _predicate_phrase(clause), clause.verb.i
    rest = [
        part
        for part in clause.parts
        if part is not subject
        and part.role != "ARGM-DIS"
        and part.wording not in ("when", "where")
        and part.span[0] not in relation
        and not (phrase and phrase.covers(part.span.start))
    ]
    rest.sort(key=lambda part: (not part.is_core, part.span.start < verb))
    if phrase is not None and rest and rest[0].is_core and rest[0].span.start == phrase.span.end:
        relation.update(phrase.span)  # "is afraid of", "made a payment to"
    elif phrase is not None:
        rest.insert(0, phrase)
    rest = _unlabelled(clause, rest)
    objects = [part for part in rest if part.is_core or _completes(clause, part)]
    first = objects[0] if objects else None
    return _Reading([clause], relation, first, [part for part in rest if part is not first])


def _completes(clause: Clause, part: Part) -> bool:
    """Whether a modifier can be the object of a verb that has none: "died in Nepal"."""
    after = part.span.start > clause.verb.i
    return after and bool(phrases.preposition(part.span)) and not clause.is_clausal(part)


def _chain(clause: Clause, subject: Part, infinitives: dict[Part, Clause]) -> _Reading:
    """Take "to pay" into "refused", so that the object is what was not paid."""
    reading = _read(clause, subject)
    while reading.object is not None and (inner := infinitives.get(reading.object)) is not None:
        if inner.subject is None or inner.subject.head != subject.head:
            break
        more = _read(inner, inner.subject)
        seen = {part.span for part in (more.object, *more.context) if part is not None}
        context = more.context + [part for part in reading.context if part.span not in seen]
        relation = reading.relation | more.relation
        reading = _Reading([*reading.clauses, inner], relation, more.object, context)
    return reading


def _text(tokens: Iterable[Token]) -> str:
    """With the text's own spacing where they are neighbours: "didn't sign"."""
    kept = [token for token in tokens if not token.is_space]
    gaps = [a.whitespace_ if a.i + 1 == b.i else " " for a, b in pairwise(kept)]
    return "".join(token.text + gap for token, gap in zip(kept, [*gaps, ""], strict=False))


def _subject(clause: Clause) -> Part | None:
    if clause.subject is None and clause.frame.roleset == "be.02":
        return next((part for part in clause.parts if part.is_core), None)
    return clause.subject


def _members(clause: Clause, part: Part, span: Span, negated: bool) -> list[Span]:
    if phrases.opening(span, words.NEGATIVE_PRONOUNS):
        return [span]  # Apart, "neither Ann nor Bob" would lose its negation.
    return participants.members(clause, part, span, negated)


def _triples(event: Event, subject: Part, reading: _Reading) -> Iterator[Triple]:
    relation, objects, score = sorted(reading.relation), [""], event.frame.score * subject.score
    if (part := reading.object) is not None:
        span, clause = part.span, reading.clauses[-1]
        marker = phrases.preposition(span)
        if clause.is_clausal(part):
            marker = 0 if lower(span[0]) == "to" else marker
            span = span[1:] if lower(span[0]) == "that" and len(span) > 2 else span
        relation += span[:marker]
        members = _members(clause, part, phrases.trim(span[marker:]), event.negated)
        objects, score = [_text(member) for member in members], score * part.score
    context = tuple(_text(part.span) for part in reading.context)
    for member in _members(event._clause, subject, subject.span, event.negated):
        for text in objects:
            yield Triple(_text(member), _text(relation), text, context, score, event)


def _sentence_triples(chosen: list[Event], events: list[Event]) -> Iterator[Triple]:
    clauses = [event._clause for event in events if event._clause.is_verbal]
    infinitives = {
        clause.slot: clause
        for clause in clauses
        if clause.slot is not None
        and clause.slot.is_core
        and clause.slot.span.start == clause.group.start
        and (clause.is_infinitive or clause.is_gerund)
    }
    subjects = {clause: part for clause in clauses if (part := _subject(clause)) is not None}
    readings = {clause: _chain(clause, part, infinitives) for clause, part in subjects.items()}
    taken = {inner for reading in readings.values() for inner in reading.clauses[1:]}
    for event in chosen:
        if (clause := event._clause) in readings and clause not in taken:
            yield from _triples(event, subjects[clause], readings[clause])


def find_triples(frames: Iterable[Frame]) -> list[Triple]:
    """The triples of these frames' events, in text order."""
    return [triple for group in by_sentence(frames) for triple in _sentence_triples(*group)]

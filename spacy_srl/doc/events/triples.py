"""``Triple``: an event as a subject, a relation and an object, in the text's words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ..frames import Frame
from . import participants, phrases
from .event import Event, by_sentence


@dataclass(frozen=True)
class Triple:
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


_FROM_EVENT = "action", "negated", "source", "asserted", "predicate_token", "predicate_start_char"


def _triples(event: Event) -> Iterator[Triple]:
    clause = event._clause
    subject = clause.subject
    if subject is None or not clause.is_verbal:
        return
    skipped = "ARGM-NEG", "ARGM-MOD", "ARGM-DIS"
    rest = [p for p in clause.parts if p is not subject and p.role not in skipped]
    rest.sort(key=lambda part: (not part.is_core, part.span.start < clause.verb.i))
    relation = " ".join([clause.group.text, *(token.text for token in clause.particles)])
    objects = [""]
    if rest:
        span = rest[0].span
        length = phrases.preposition(span)
        relation = f"{relation} {span[:length].text}".strip()
        objects = [
            m.text for m in participants.members(clause, rest[0], span[length:], event.negated)
        ]
    context = tuple(part.span.text for part in rest[1:])
    for member in participants.members(clause, subject, subject.span, event.negated):
        for text in objects:
            yield Triple(
                member.text, relation, text, context, event.frame.score * subject.score, event
            )


def find_triples(frames: Iterable[Frame]) -> list[Triple]:
    """The triples of these frames' events, in text order."""
    return [t for events, _ in by_sentence(frames) for event in events for t in _triples(event)]

"""``Event``: a clause with its participants, and the text's stance on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Span

from .. import storage
from ..frames import Frame
from . import participants, repairs, reports, stance
from .assembly import find_clauses
from .clauses import Clause


def _text(span: Span | None) -> str | None:
    return None if span is None else span.text


@dataclass(frozen=True, eq=False, repr=False)
class Event:
    """Who did what to whom. Events with the same content are equal."""

    frame: Frame
    action: str
    agents: list[Span]
    patients: list[Span]
    recipients: list[Span]
    time: Span | None
    place: Span | None
    negated: bool
    modal: Span | None
    parent: Event | None
    source: Span | None
    asserted: bool
    _clause: Clause
    _reported: bool  # which "it is said that" is, without a source

    def to_dict(self) -> dict[str, Any]:
        """A row of plain data. ``parent_token`` is the ``predicate_token`` of the parent's row."""
        token, parent = self.frame.token, self.parent
        return {
            "action": self.action,
            "agents": [span.text for span in self.agents],
            "patients": [span.text for span in self.patients],
            "recipients": [span.text for span in self.recipients],
            "time": _text(self.time),
            "place": _text(self.place),
            "negated": self.negated,
            "modal": _text(self.modal),
            "source": _text(self.source),
            "asserted": self.asserted,
            "parent": None if parent is None else parent.action,
            "parent_token": None if parent is None else parent.frame.token.i,
            "predicate": self.frame.predicate.text,
            "predicate_token": token.i,
            "predicate_start_char": token.idx,
            "roleset": self.frame.roleset,
            "kind": self.frame.kind,
            "score": self.frame.score,
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(self.frame)

    def __repr__(self) -> str:
        row = self.to_dict()
        names = "agents", "patients", "recipients", "time", "place", "negated", "modal", "source"
        shown = [f"{name}={row[name]!r}" for name in names if row[name]]
        shown += [] if self.asserted else ["asserted=False"]
        return f"Event({', '.join([repr(self.action), *shown])})"


def _speakers(clause: Clause) -> Span | None:
    found = participants.named(clause, participants.sort_parts(clause)[0], negated=False)
    return found[0].doc[found[0].start : found[-1].end] if found else None


def _report(clause: Clause, parent: Event | None) -> tuple[bool, Span | None]:
    """Whether the clause is somebody's word, and whose, if the text says."""
    if (source := reports.attribution(clause)) is not None:
        return True, source
    if parent is not None:
        if reports.is_reported(clause):
            # Nobody vouches for it in "did not say that" or "would not say whether".
            silent = parent.negated or (clause.slot and stance.is_condition(clause.slot))
            return True, None if silent else _speakers(parent._clause) or parent.source
        return parent._reported, parent.source
    quoted = reports.quotation(clause)
    return (False, None) if quoted is None else (True, reports.speaker(quoted))


def _event(clause: Clause, parent: Event | None) -> Event:
    repairs.supply_subject(clause)
    negated, modal = stance.is_negated(clause), stance.modal(clause)
    agents, patients, recipients = (
        participants.named(clause, parts, negated) for parts in participants.sort_parts(clause)
    )
    reported, source = _report(clause, parent)
    asserted = not (negated or reported) and modal is None
    ahead = parent is not None and (parent.modal is not None or stance.is_order(parent._clause))
    return Event(
        clause.frame,
        clause.action,
        agents,
        patients,
        recipients,
        participants.time(clause),
        participants.place(clause),
        negated,
        modal,
        parent,
        source,
        asserted and stance.is_asserted(clause, parent is None or parent.asserted, ahead),
        clause,
        reported,
    )


def _sentence_events(sentence: Span) -> list[Event]:
    doc = sentence.doc
    records = storage.load_frames(doc, range(sentence.start_char, sentence.end_char))
    clauses = find_clauses(sentence, [Frame(doc, record) for record in records])
    events: dict[Clause | None, Event] = {}
    for clause in clauses:
        # Parents first, and without recursion, since clauses can nest to any depth.
        chain = []
        above: Clause | None = clause
        while above is not None and above not in events:
            chain.append(above)
            above = above.parent
        for link in reversed(chain):
            events[link] = _event(link, events.get(link.parent))
    return [events[clause] for clause in clauses]


def by_sentence(frames: Iterable[Frame]) -> Iterator[tuple[list[Event], list[Event]]]:
    """For each sentence that the frames touch: the events of these frames, and all its events."""
    groups: list[tuple[Span, set[int]]] = []
    for token in (frame.token for frame in frames):
        last = groups[-1][0] if groups else None
        if last is None or token.doc is not last.doc or not last.start <= token.i < last.end:
            groups.append((storage.sentence_of(token)[1], set()))
        groups[-1][1].add(token.i)
    for sentence, chosen in groups:
        events = _sentence_events(sentence)
        yield [e for e in events if chosen & {e.frame.token.i, e._clause.verb.i}], events


def find_events(frames: Iterable[Frame]) -> list[Event]:
    """The events of these frames, in text order. Each is read with its whole sentence in view."""
    return [event for events, _ in by_sentence(frames) for event in events]

"""``Event``: a clause with its roles, and what the text says of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from spacy.tokens import Doc, Span

from ..doc.frames import Frame
from . import links
from .analysis import analysis_of
from .clauses import Clause
from .members import members
from .parts import Part, lead
from .pronouns import referent
from .roles import PARTICIPANTS, ROLES, name_parts
from .stance import FACT
from .tree import one
from .words import listed

# The key of each role's list in a row. "time" and "place" are the first of theirs.
COLUMNS = {role: role for role in ROLES}
COLUMNS |= {role: f"{role}s" for role in ("agent", "patient", "recipient", "time", "place")}

_CONTEXT = 100  # words on either side, so that an endless sentence is not repeated for each event


def _text(span: Span | None) -> str | None:
    return None if span is None else span.text


def offsets(role: str, span: Span) -> dict[str, Any]:
    return {"role": role, "start_char": span.start_char, "end_char": span.end_char}


@dataclass(frozen=True, eq=False, repr=False)
class Event:
    """Who did what to whom, and whether it is so. Events with the same content are equal."""

    frame: Frame
    action: str
    roles: dict[str, list[Span]]
    status: str
    cue: Span | None
    rule: str  # the name of the rule that gave the status
    negated: bool
    modal: Span | None
    parent: Event | None
    source: Span | None
    sentence: Span
    verbnet: tuple[str, ...]

    @property
    def agents(self) -> list[Span]:
        return self.roles.get("agent", [])

    @property
    def patients(self) -> list[Span]:
        return self.roles.get("patient", [])

    @property
    def recipients(self) -> list[Span]:
        return self.roles.get("recipient", [])

    @property
    def time(self) -> Span | None:
        return next(iter(self.roles.get("time", ())), None)

    @property
    def place(self) -> Span | None:
        return next(iter(self.roles.get("place", ())), None)

    @property
    def asserted(self) -> bool:
        return self.status == FACT

    def to_dict(self) -> dict[str, Any]:
        """A row of plain data. ``parent_token`` is the ``predicate_token`` of the parent's row."""
        token, parent = self.frame.token, self.parent
        lists = {COLUMNS[role]: [s.text for s in self.roles.get(role, ())] for role in ROLES}
        return {
            "action": self.action,
            **{key: lists.pop(key) for key in ("agents", "patients", "recipients")},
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
            **lists,
            "status": self.status,
            "cue": _text(self.cue),
            "sentence_text": self.sentence.text,
            "offsets": [
                offsets(role, span) for role, spans in self.roles.items() for span in spans
            ],
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(self.frame)

    def __repr__(self) -> str:
        row = self.to_dict()
        names = *COLUMNS.values(), "negated", "modal", "source"
        shown = [f"{name}={row[name]!r}" for name in names if row[name]]
        shown += [] if self.asserted else [f"status={self.status!r}"]
        return f"Event({', '.join([repr(self.action), *shown])})"


class Reader:
    """Puts the analysis of one Doc into spans."""

    def __init__(self, doc: Doc, resolve: bool) -> None:
        self.doc, self.resolve, self.analysis = doc, resolve, analysis_of(doc)
        self.tree, self.stances = self.analysis.tree, self.analysis.stances
        self._events: dict[Clause | None, Event] = {}

    def span(self, words: range) -> Span:
        return self.tree.parse.span(self.doc, words)

    def __contains__(self, word: object) -> bool:
        """Whether a word lies inside one of the pipeline's entities."""
        return isinstance(word, int) and self.span(one(word))[0].ent_iob_ == "I"

    def members(self, part: Part, negated: bool) -> list[Span]:
        return [self.named(words) for words in members(self.tree, part, negated, self)]

    def named(self, words: range) -> Span:
        """The words, or with ``resolve`` what they stand for."""
        if not self.resolve:
            return self.span(words)
        quotation = self.stances.sources.quoted.get(words[0])
        if quotation and quotation.speaker and self.tree.wording(words) in listed("first person"):
            words = quotation.speaker
        return referent(span := self.span(words)) or span

    def event(self, clause: Clause) -> Event:
        # Parents first, and without recursion, since clauses can nest to any depth.
        chain: list[Clause | None] = [clause]
        while (last := chain[-1]) is not None and last not in self._events:
            chain.append(links.parent(self.tree, self.analysis.clauses, last.node))
        for link, above in reversed(list(zip(chain, chain[1:], strict=False))):
            if link is not None:
                self._events[link] = self._event(link, self._events.get(above))
        return self._events[clause]

    def _event(self, clause: Clause, parent: Event | None) -> Event:
        tree, node, stance = self.tree, clause.node, self.stances.of(clause)
        negated = self.stances.qualifiers.negation(node) is not None
        roles = {
            role: [span for part in parts for span in self._spans(role, part, negated)]
            for role, parts in name_parts(tree, clause).items()
        }
        modal = next(iter(self.stances.qualifiers.modals(node)), None)
        source = stance.report and stance.report.source
        sentence = tree.parse.sentence(node)
        near = range(max(sentence.start, node - _CONTEXT), min(sentence.stop, node + _CONTEXT))
        return Event(
            Frame(self.doc, clause.frame),
            clause.action,
            roles,
            stance.status,
            self.span(stance.cue) if stance.cue else None,
            stance.rule,
            negated,
            self.span(modal) if modal else None,
            parent,
            self.named(source) if source else None,
            self.span(near),
            clause.roleset.classes if clause.roleset else (),
        )

    def _spans(self, role: str, part: Part, negated: bool) -> list[Span]:
        # "Is on trial" needs its preposition, where "serves as chair" does not.
        state = role == "attribute" and lead(self.tree, part) not in ("", "as", "into", "that")
        if role in PARTICIPANTS and not state:
            return self.members(part, negated)
        return [self.span(part.words)]


def chosen(frames: Iterable[Frame], resolve: bool) -> Iterator[tuple[Reader, list[Clause]]]:
    """For each Doc that the frames come from, their clauses in text order."""
    for doc, group in groupby(frames, key=lambda frame: frame.token.doc):
        reader = Reader(doc, resolve)
        found = {reader.analysis.by_token.get(frame.token.i) for frame in group}
        yield reader, sorted(filter(None, found), key=lambda clause: clause.node)


def find_events(frames: Iterable[Frame], resolve: bool = False) -> list[Event]:
    """The events of these frames, in text order. Each is read with its whole Doc in view."""
    return [reader.event(c) for reader, clauses in chosen(frames, resolve) for c in clauses]

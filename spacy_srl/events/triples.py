"""``Triple``: an event as a subject, a relation and an object, in the text's words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from spacy.tokens import Span

from ..doc.frames import Frame
from ..records import ROOT
from . import grammar
from .clauses import Clause
from .event import COLUMNS, Event, Reader, chosen, offsets
from .parts import Part, is_clausal, lead, preposition
from .tree import Tree
from .words import implication, listed

_FROM_EVENT = "action", "negated", "source", "asserted", "predicate_token", "predicate_start_char"
_FROM_EVENT_TOO = *COLUMNS.values(), "status", "cue", "sentence_text"
_LONGEST_CHAIN = 6


@dataclass(frozen=True)
class Triple:
    """A statement in the text's words. ``object`` is empty in "Prices fell"."""

    subject: str
    relation: str
    object: str
    context: tuple[str, ...]
    score: float
    event: Event
    _ends: tuple[tuple[str, Span], ...] = field(default=(), compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """A row of plain data. ``predicate_token`` is that of the event's row."""
        event = self.event.to_dict()
        return {
            "subject": self.subject,
            "relation": self.relation,
            "object": self.object,
            "context": list(self.context),
            "score": self.score,
            **{key: event[key] for key in (*_FROM_EVENT, *_FROM_EVENT_TOO)},
            "offsets": [offsets(*end) for end in self._ends] + event["offsets"],
        }


@dataclass
class _Statement:
    """What a clause says of its subject."""

    clause: Clause  # the last one that the relation took in
    relation: set[int]
    object: Part | None
    context: list[Part]


def _verb_words(tree: Tree, clause: Clause) -> set[int]:
    """With the auxiliaries and the negation, however far away they stand."""
    node, verb = clause.node, clause.verb
    found = {verb, *grammar.auxiliaries(tree, node), *(clause.support or clause).particles}
    found.update(grammar.negation(tree, node) or (), *grammar.modals(tree, node))
    if grammar.form(tree, node) != "that":
        marker = grammar.marker(tree, node) or ()
        if grammar.form(tree, node) == "to" or grammar.marked(tree, node) in listed("not done"):
            found.update(marker if len(marker) < 3 else marker[-1:])
    first = min(word for word in found if word == verb or tree.heads[word] == node)
    for adverb in tree.under(node, "advmod"):
        hedge = implication((tree.words[adverb],), "modifier", only=True) in ("averts", "opens")
        if tree.tags[adverb] == "RB" and (first - 1 <= adverb < verb or (hedge and adverb < verb)):
            found.update(tree.extent(adverb))
    return found


def _predicate_phrase(tree: Tree, clause: Clause) -> Part | None:
    """What follows a light verb or a copula: "a decision", "very hot"."""
    if clause.support is None:
        return None
    node, negation = clause.node, grammar.negation(tree, clause.node) or ()
    own = tree.under(
        node, "det", "amod", "compound", "nummod", "advmod", "nmod:poss", "obl:unmarked"
    )
    starts = [tree.extent(c).start for c in own if clause.verb < c < node and c not in negation]
    return Part("ARG1", range(min([node, *starts]), node + 1), node, 1.0)


def _read(tree: Tree, clause: Clause, subject: Part) -> _Statement:
    relation, phrase = _verb_words(tree, clause), _predicate_phrase(tree, clause)
    rest = [
        part
        for part in clause.parts
        if part is not subject
        and part.role != "ARGM-DIS"
        and tree.wording(part.words) not in ("when", "where", "respectively")
        and part.words.start not in relation
        and not (phrase and part.words.start in phrase.words)
    ]
    rest.sort(key=lambda part: (not part.is_core, part.words.start < clause.verb))
    if phrase and rest and rest[0].is_core and rest[0].words.start == phrase.words.stop:
        relation.update(phrase.words)  # "is afraid of", "made a payment to"
    elif phrase:
        rest.insert(0, phrase)
    # A modifier can be the object of a verb that has none: "died in Nepal".
    objects = [
        part
        for part in rest
        if part.is_core
        or (part.head > clause.verb and lead(tree, part) and not is_clausal(tree, part))
    ]
    first = objects[0] if objects else None
    return _Statement(clause, relation, first, [part for part in rest if part is not first])


def _governor(reader: Reader, clause: Clause) -> Clause | None:
    """The clause whose infinitive or "-ing" form this is, as "refused" has "to pay"."""
    tree, first = reader.tree, reader.tree.first_conjunct(clause.node)
    above = reader.analysis.clauses.get(tree.heads[first])
    if above is None or not above.is_verbal or grammar.form(tree, clause.node) == "that":
        return None
    slot = above.part_with(first)
    return above if tree.rel(first) == "xcomp" or (slot and slot.is_core) else None


def _continuations(reader: Reader, said: _Statement, subject: Part) -> list[Clause]:
    """The verbs that the relation goes on into, so that the object is what was not paid."""
    tree, clauses = reader.tree, reader.analysis.clauses
    inner = clauses.get(said.object.head) if said.object else None
    if inner is None or not inner.is_verbal or _governor(reader, inner) is not said.clause:
        return []
    series = [inner, *filter(None, map(clauses.get, tree.conjuncts[inner.node]))]
    return [c for c in series if c.subject and c.subject.head == subject.head and c.is_verbal]


def _statements(
    reader: Reader, clause: Clause, subject: Part, depth: int = 0
) -> Iterator[_Statement]:
    said = _read(reader.tree, clause, subject)
    inners = _continuations(reader, said, subject) if depth < _LONGEST_CHAIN else []
    for inner in inners:
        marker = grammar.marker(reader.tree, inner.node) or ()
        for more in _statements(reader, inner, inner.subject or subject, depth + 1):
            seen = {part.words for part in (more.object, *more.context) if part}
            context = more.context + [part for part in said.context if part.words not in seen]
            yield replace(more, relation={*said.relation, *marker, *more.relation}, context=context)
    if not inners:
        yield said


def _governing_words(reader: Reader, clause: Clause) -> set[int]:
    """Of one who is only asked or kept from doing it: "prevented from" before "entering"."""
    tree, first = reader.tree, reader.tree.first_conjunct(clause.node)
    above, stance = tree.heads[first], reader.stances.of(clause)
    if above == ROOT or stance.status == "fact" or grammar.form(tree, clause.node) == "that":
        return set()
    marker = grammar.marker(tree, clause.node)
    if stance.supposed or (tree.rel(first) == "advcl" and _governor(reader, clause) is None):
        return set(marker or ())
    if tree.rel(first) == "acl" and not marker:
        return set()
    return {above, *(reader.stances.qualifiers.negation(above) or ())[:1], *(marker or ())}


def _text(tree: Tree, words: Iterable[int]) -> str:
    """With the text's own spacing where they are neighbours: "didn't sign"."""
    pieces, last = [], None
    for word in sorted(words):
        touches = last == word - 1 and not tree.gap(word)
        pieces.append(("" if touches or last is None else " ") + tree.as_written(word))
        last = word
    return "".join(pieces)


def _members(reader: Reader, part: Part, negated: bool) -> list[Span]:
    if grammar.negative_phrase(reader.tree, part.head):
        # Apart, "neither Ann nor Bob" would lose its negation.
        return [reader.span(part.words[len(preposition(reader.tree, part)) :])]
    return reader.members(part, negated)


def _triples(reader: Reader, clause: Clause, subject: Part) -> Iterator[Triple]:
    tree, event = reader.tree, reader.event(clause)
    subjects, governing = _members(reader, subject, event.negated), _governing_words(reader, clause)
    for said in _statements(reader, clause, subject):
        relation, score = said.relation | governing, event.frame.score * subject.score
        objects: list[Span | None] = [None]
        if part := said.object:
            if tree.words[part.words.start] != "that":
                relation.update(preposition(tree, part))
            objects, score = [*_members(reader, part, event.negated)], score * part.score
        context = tuple(_text(tree, part.words) for part in said.context)
        paired = "respectively" in tree.words[clause.node : tree.extent(clause.node).stop + 2][:60]
        pairs = product(subjects, objects)
        for one, other in (
            zip(subjects, objects, strict=True)
            if paired and len(subjects) == len(objects)
            else pairs
        ):
            ends = (("subject", one), *([("object", other)] if other else []))
            texts = [" ".join(span.text.split()) if span else "" for span in (one, other)]
            yield Triple(texts[0], _text(tree, relation), texts[1], context, score, event, ends)


def _subject(clause: Clause) -> Part | None:
    if clause.subject is None and clause.frame.roleset == "be.02":
        return next(iter(clause.core), None)
    return clause.subject if clause.is_verbal else None


def _is_taken(reader: Reader, clause: Clause) -> bool:
    """Whether the clause is part of the relation of the one above."""
    above = _governor(reader, clause)
    subject = _subject(above) if above else None
    if above is None or subject is None:
        return False
    return clause in _continuations(reader, _read(reader.tree, above, subject), subject)


def find_triples(frames: Iterable[Frame], resolve: bool = False) -> list[Triple]:
    """The triples of these frames' events, in text order."""
    return [
        triple
        for reader, clauses in chosen(frames, resolve)
        for clause in clauses
        if (subject := _subject(clause)) and not _is_taken(reader, clause)
        for triple in _triples(reader, clause, subject)
    ]

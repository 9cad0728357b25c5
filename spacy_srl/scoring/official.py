"""The rules of the shared tasks' scripts, ``srl-eval.pl`` and ``eval09.pl``."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..records import Frame
from .items import Comparison, Item, Pair, frame_items, pair_frames

SENSE = "sense"


def conll05_frames(pair: Pair, match_lemmas: bool) -> Iterator[tuple[Frame, Frame | None]]:
    """Each gold frame with its prediction. The script skips spurious predicates."""
    for truth, guess in pair_frames(*pair):
        if truth is not None:
            other_lemma = match_lemmas and guess is not None and guess.lemma != truth.lemma
            yield truth, None if other_lemma else guess


def compare_conll05(pairs: Sequence[Pair], match_lemmas: bool) -> Iterator[list[Comparison]]:
    for pair in pairs:
        yield [
            Comparison(frame_items(t, "span"), frame_items(g, "span"), t.kind, g is not None)
            for t, g in conll05_frames(pair, match_lemmas)
        ]


def compare_verbs(pairs: Sequence[Pair], match_lemmas: bool) -> Iterator[Comparison]:
    """The script's ``V`` row, which is outside its total."""
    for pair in pairs:
        for truth, guess in conll05_frames(pair, match_lemmas):
            yield Comparison(_verb(truth), _verb(guess), truth.kind, guess is not None)


def _verb(frame: Frame | None) -> list[Item]:
    if frame is None:
        return []
    return [Item("V", (frame.extent, *(a.span for a in frame.arguments if a.role == "C-V")))]


def compare_conll09(pairs: Sequence[Pair]) -> Iterator[list[Comparison]]:
    """Arguments and senses together, with every predicted predicate counted."""
    for pair in pairs:
        yield [_compare_arcs(truth, guess) for truth, guess in pair_frames(*pair)]


def _compare_arcs(truth: Frame | None, guess: Frame | None) -> Comparison:
    sensed = truth is None or not truth.partial or truth.roleset is not None
    in_both = truth is not None and guess is not None
    return Comparison(_arcs(truth, sensed), _arcs(guess, sensed), None, in_both)


def _arcs(frame: Frame | None, sensed: bool) -> list[Item]:
    if frame is None:
        return []
    sense = (frame.roleset or "").rpartition(".")[2]
    arcs = [Item(a.role, a.head) for a in frame.arguments if a.head is not None]
    number = Item(SENSE, sense.lstrip("0") if sense.isdigit() else sense)
    return [number, *arcs] if sensed else arcs


def without_labels(comparison: Comparison) -> Comparison:
    def strip(items: list[Item]) -> list[Item]:
        return [Item("", None if item.label == SENSE else item.place) for item in items]

    return comparison._replace(gold=strip(comparison.gold), predicted=strip(comparison.predicted))

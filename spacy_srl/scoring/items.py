"""What each metric counts in a frame, and which frames are compared."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..errors import SRLError
from ..records import KINDS, Argument, Frame, Sentence, split_role

ARGUMENT_METRICS = ("span", "head", "uniform")
METRICS = (*ARGUMENT_METRICS, "predicate", "sense")

Pair = tuple[Sentence, Sentence]


class Item(NamedTuple):
    """Something to get right within a frame: a label, and where it applies."""

    label: str
    place: Hashable


class Comparison(NamedTuple):
    """The items of one predicate. A missed or spurious predicate has none on one side."""

    gold: list[Item]
    predicted: list[Item]
    kind: str | None
    in_both: bool


def pair_frames(gold: Sentence, predicted: Sentence) -> Iterator[tuple[Frame | None, Frame | None]]:
    """Pair frames by the position of their predicates."""
    if len(gold.words) != len(predicted.words):
        raise SRLError(
            f"gold has {len(gold.words)} words and the prediction {len(predicted.words)}"
        )
    waiting: dict[int, list[Frame]] = {}
    for frame in predicted.frames:
        waiting.setdefault(frame.predicate, []).append(frame)
    for frame in gold.frames:
        candidates = waiting.get(frame.predicate)
        yield frame, _judged(candidates.pop(0), frame) if candidates else None
    for frames in waiting.values():
        for frame in frames:
            yield None, frame


def _judged(guess: Frame, truth: Frame) -> Frame:
    """The guess without the roles of which a partial gold frame says nothing."""
    if not truth.partial:
        return guess
    listed = {argument.role.removeprefix("C-") for argument in truth.arguments}
    kept = (a for a in guess.arguments if a.role.removeprefix("C-") in listed)
    return replace(guess, arguments=tuple(kept))


def is_spurious(frame: Frame, gold: Sentence) -> bool:
    """Whether gold would have this frame, which it lacks, if the frame were right."""
    return frame.kind in gold.complete if frame.kind in KINDS else bool(gold.complete)


def join_pieces(arguments: Iterable[Argument]) -> list[tuple[str, list[Argument]]]:
    """Join each ``C-X`` to the nearest earlier ``X``. With none, it counts as ``X``."""
    joined: list[tuple[str, list[Argument]]] = []
    latest: dict[str, list[Argument]] = {}
    for argument in arguments:
        prefix, base = split_role(argument.role)
        role = base if prefix == "C-" else argument.role
        if prefix != "C-" or role not in latest:
            latest[role] = []
            joined.append((role, latest[role]))
        latest[role].append(argument)
    return joined


def _has(argument: Argument, metric: str) -> bool:
    return (metric == "head" or argument.span is not None) and (
        metric == "span" or argument.head is not None
    )


def frame_items(frame: Frame | None, metric: str) -> list[Item]:
    if frame is None:
        return []
    if metric == "predicate":
        return [Item("V", None)]
    if metric == "sense":
        return [] if frame.roleset is None else [Item(frame.roleset, None)]
    arguments = [a for a in frame.arguments if a.role not in ("V", "C-V") and _has(a, metric)]
    if metric == "head":
        return [Item(argument.role, argument.head) for argument in arguments]
    return [
        Item(role, tuple(a.span if metric == "span" else (a.span, a.head) for a in pieces))
        for role, pieces in join_pieces(arguments)
    ]


def _annotates(frames: Iterable[Frame], metric: str) -> bool | None:
    """Whether gold frames have what the metric needs; None if they give no evidence."""
    if metric == "predicate":
        return True
    if metric == "sense":
        evidence = [frame.roleset is not None for frame in frames]
    else:
        evidence = [_has(argument, metric) for frame in frames for argument in frame.arguments]
    return any(evidence) if evidence else None


def compare(pairs: Sequence[Pair], metric: str) -> Iterator[list[Comparison]]:
    """Yield each sentence's comparisons, leaving out whatever gold does not annotate.

    A spurious frame, or a gold frame without arguments, cannot show whether gold has
    spans or heads. Its sentence decides then, and failing that the corpus.
    """
    by_sentence = [_annotates(gold.frames, metric) for gold, _ in pairs]
    in_corpus = True in by_sentence or False not in by_sentence
    for (gold, predicted), annotated in zip(pairs, by_sentence, strict=True):
        comparisons = []
        for truth, guess in pair_frames(gold, predicted):
            frame = truth or guess
            if frame is None or (truth is None and not is_spurious(frame, gold)):
                continue
            own = None if truth is None else _annotates([truth], metric)
            if not next(known for known in (own, annotated, in_corpus) if known is not None):
                continue
            guessed = frame_items(guess, metric)
            if truth is not None and metric in ARGUMENT_METRICS:
                guessed = _without_unknown(guessed, truth, metric)
            in_both = truth is not None and guess is not None
            comparisons.append(Comparison(frame_items(truth, metric), guessed, frame.kind, in_both))
        yield comparisons


def _without_unknown(guessed: list[Item], truth: Frame, metric: str) -> list[Item]:
    """Excuse one wrong guess for each gold argument of its role that cannot be judged."""
    unknown = [argument.role for argument in truth.arguments if not _has(argument, metric)]
    if not unknown:
        return guessed
    right, kept = frame_items(truth, metric), []
    for item in guessed:
        if item.label in unknown and item not in right:
            unknown.remove(item.label)
        else:
            kept.append(item)
    return kept


def matched(gold: Sequence[Item], predicted: Sequence[Item]) -> list[Item]:
    """The items on both sides. A gold item is matched once at most."""
    remaining, found = list(gold), []
    for item in predicted:
        if item in remaining:
            remaining.remove(item)
            found.append(item)
    return found

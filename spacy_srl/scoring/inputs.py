"""Whether two corpora can be compared, and how. The command and the functions share these."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..errors import SRLError
from ..formats.blocks import MASKED_WORD
from ..records import Sentence


def default_metric(gold: Sequence[Sentence]) -> str:
    return "conll09" if _lacks(gold, "span") else "conll05"


def check_gold(gold: Sequence[Sentence], metric: str, name: str = "gold") -> None:
    """Gold without frames would give a report of zeros, which looks like a bad system."""
    frames = [frame for sentence in gold for frame in sentence.frames]
    if not gold:
        raise SRLError(f"{name}: no sentences to score")
    if not frames:
        raise SRLError(f"{name}: no frames in its {len(gold):,} sentence(s), so nothing to score")
    if all(f.partial and not f.arguments and not f.roleset for f in frames):
        raise SRLError(f"{name}: it marks predicates, but has no senses or arguments to score")
    _check_parts(gold, metric, name)


def check_system(
    predicted: Sequence[Sentence], gold: Sequence[Sentence], metric: str, name: str = "predicted"
) -> None:
    for number, (truth, guess) in enumerate(zip(gold, predicted, strict=False), 1):
        if len(truth.words) != len(guess.words):
            sizes = f"{len(guess.words)} words, but gold's has {len(truth.words)}"
            raise SRLError(f"{name}: sentence {number} has {sizes}")
        pairs = zip(truth.words, guess.words, strict=True)
        # Quotes and escapes may differ between formats, but not most of the words.
        others = sum(a.lower() != b.lower() and not {a, b} & {MASKED_WORD, "_"} for a, b in pairs)
        if others > max(2, len(truth.words) // 2):
            raise SRLError(f"{name}: sentence {number} has other words than gold's")
    if len(predicted) != len(gold):
        raise SRLError(f"{name}: {len(predicted)} sentences, but gold has {len(gold)}")
    _check_parts(predicted, metric, name)


def _lacks(sentences: Sequence[Sentence], part: str) -> bool:
    """Whether there are arguments, and none has a ``span``, or a ``head``."""
    values = [getattr(a, part) for s in sentences for frame in s.frames for a in frame.arguments]
    return bool(values) and all(value is None for value in values)


def _check_parts(sentences: Sequence[Sentence], metric: str, name: str) -> None:
    for part, exempt in (("span", ("conll09", "head")), ("head", ("conll05", "span"))):
        if metric not in exempt and _lacks(sentences, part):
            raise SRLError(f"{name}: the arguments have no {part}s, which {metric} scores")


def are_props(sentences: Iterable[Sentence]) -> bool:
    """Whether they hold what a CoNLL-2005 file does and no more, so their lemmas are targets.

    In every other format a lemma follows from the predicted sense, which the script ignores.
    """
    return all(
        sentence.complete == ("verb",)
        and not (sentence.id or sentence.spaces or sentence.lemmas or sentence.heads)
        and all(frame.lemma and frame.kind == "verb" for frame in sentence.frames)
        for sentence in sentences
    )

"""Comparing a model's labels before and after a change to its weights."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from spacy.language import Language

from ..records import KINDS, Sentence
from .evaluation import Pair, argument_f1, label_gold

_MOST_LOST, _LEAST_AGREEMENT = 0.005, 0.96  # in packing


@dataclass(frozen=True)
class Labels:
    """A model's frames: beside the gold ones of a dev set, and on text that has none."""

    dev: list[Pair]
    general: list[Sentence]

    @classmethod
    def of(cls, nlp: Language, dev: Sequence[Sentence], general: Sequence[Sentence]) -> Labels:
        labelled = (replace(found, complete=KINDS) for _, found in label_gold(nlp, general))
        return cls(label_gold(nlp, dev), list(labelled))

    def agreement(self, earlier: Labels) -> float:
        """F1 on the general text, with the earlier model's arguments in the place of gold."""
        both = (*earlier.general, *self.general)
        if not any(frame.arguments for sentence in both for frame in sentence.frames):
            return 1.0
        return argument_f1(zip(earlier.general, self.general, strict=True))


def packing_warnings(trained: Labels, packed: Labels) -> Iterator[str]:
    before, after = argument_f1(trained.dev), argument_f1(packed.dev)
    if after < before - _MOST_LOST:
        yield f"packing lowered F1 on the dev set from {100 * before:.1f} to {100 * after:.1f}"
    if (agreement := packed.agreement(trained)) < _LEAST_AGREEMENT:
        yield f"packing changed the labels of general text: they agree at {100 * agreement:.1f} F1"

"""What the joint model computes in training. Shapes are named in ``arrays.batches``."""

from __future__ import annotations

from dataclasses import dataclass

from torch import Tensor

from ..arrays.batches import Record


@dataclass(frozen=True)
class ScaffoldLogits(Record):
    """Syntax, as ``Scaffold`` predicts it.

    tags: (B, N, tags)
    arcs: (B, N, N) each word's governor
    deps: (B, N, labels) of the arc to the gold governor
    phrases: (B, S, labels)
    """

    tags: Tensor
    arcs: Tensor
    deps: Tensor
    phrases: Tensor


@dataclass(frozen=True)
class WordLogits(Record):
    """The first stage.

    states: (B, N, width) the words in context
    span_scores: (B, S), ``MASKED`` past a sentence's end
    kinds: (B, N, 1 + kinds)
    """

    states: Tensor
    span_scores: Tensor
    kinds: Tensor
    scaffold: ScaffoldLogits | None = None


@dataclass(frozen=True)
class RoleLogits(Record):
    """The second stage.

    senses: (P, C)
    roles: (P, K, R), against 0 for "no role"
    heads: (P, K, N), ``MASKED`` outside each span
    reading: (P, N, width) the reader's states, if there is a reader
    order: (B, K) which of the S spans were kept, in training
    """

    senses: Tensor
    roles: Tensor
    heads: Tensor
    reading: Tensor | None = None
    order: Tensor | None = None

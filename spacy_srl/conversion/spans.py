"""The heads of argument spans, read off a dependency tree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..records import Argument, Sentence


def span_heads(heads: Sequence[int], start: int, end: int) -> list[int]:
    """The words of a span whose own head lies outside it."""
    return [word for word in range(start, end) if not start <= heads[word] < end]


def with_argument_heads(sentence: Sentence, heads: Sequence[int]) -> Sentence:
    """Give each span that lacks a head the leftmost of its heads."""

    def headed(argument: Argument) -> Argument:
        if argument.span is None or argument.head is not None:
            return argument
        return replace(argument, head=span_heads(heads, *argument.span)[0])

    frames = (replace(f, arguments=tuple(map(headed, f.arguments))) for f in sentence.frames)
    return replace(sentence, frames=tuple(frames))

"""The heads of argument spans, read off a dependency tree."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ..records import Argument, Sentence, split_role


def span_heads(heads: Sequence[int], start: int, end: int) -> list[int]:
    """The words of a span whose own head lies outside it."""
    return [word for word in range(start, end) if not start <= heads[word] < end]


def split_span(heads: Sequence[int], start: int, end: int) -> list[tuple[int, int, int]]:
    """Cut a span into contiguous pieces with one head each, as (start, end, head).

    The words under each head form a piece. In a non-projective tree they need not be
    adjacent, and each run of them can have several heads again, so the runs are cut in turn.
    """
    pieces, pending = [], [(start, end)]
    while pending:
        start, end = pending.pop()
        tops = [_top(heads, word, start, end) for word in range(start, end)]
        if len(set(tops)) == 1:
            pieces.append((start, end, tops[0]))
            continue
        for _, run in groupby(tops):
            pending.append((start, start + len(list(run))))
            start = pending[-1][1]
    return sorted(pieces)


def _top(heads: Sequence[int], word: int, start: int, end: int) -> int:
    while start <= heads[word] < end:
        word = heads[word]
    return word


def with_argument_heads(sentence: Sentence, heads: Sequence[int], split: bool = False) -> Sentence:
    """Give each span that lacks a head the leftmost of its heads, or ``split`` it at them."""

    def headed(argument: Argument) -> Iterator[Argument]:
        if argument.span is None or (argument.head is not None and not split):
            yield argument
        elif len(found := span_heads(heads, *argument.span)) == 1 or not split:
            yield replace(argument, head=found[0] if argument.head is None else argument.head)
        else:
            role = argument.role
            for start, end, head in split_span(heads, *argument.span):
                yield replace(argument, role=role, span=(start, end), head=head)
                role = role if split_role(role)[0] == "C-" else f"C-{role}"

    frames = (
        replace(frame, arguments=tuple(piece for a in frame.arguments for piece in headed(a)))
        for frame in sentence.frames
    )
    return replace(sentence, frames=tuple(frames))

"""Moving annotation from one numbering of words to another."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from .records import Argument, Constituent, Frame, Tree

NOWHERE = -1

Lookup = Callable[[int], int]


@dataclass(frozen=True)
class Mapping:
    """Where a word goes, and where it goes as a span's first or last word; else ``NOWHERE``."""

    word: Lookup
    first: Lookup
    last: Lookup

    @classmethod
    def of(cls, lookup: Lookup) -> Mapping:
        return cls(lookup, lookup, lookup)

    @classmethod
    def shift(cls, offset: int) -> Mapping:
        return cls.of(lambda i: i + offset)

    @classmethod
    def between(cls, source: Sequence[str], target: Sequence[str]) -> Mapping:
        """Between two tokenisations of one text. Empty words in the target are skipped."""
        owners = [i for i, word in enumerate(target) for _ in word]
        edges = [0]
        for word in source:
            edges.append(edges[-1] + len(word))

        def owner(offset: int) -> int:
            return owners[offset] if 0 <= offset < len(owners) else NOWHERE

        def edge(inside: int, outside: int) -> int:
            return owner(inside) if owner(inside) != owner(outside) else NOWHERE

        return cls(
            lambda i: owner(edges[i]),
            lambda i: edge(edges[i], edges[i] - 1),
            lambda i: edge(edges[i + 1] - 1, edges[i + 1]),
        )

    def span(self, span: tuple[int, int]) -> tuple[int, int]:
        first, last = self.first(span[0]), self.last(span[1] - 1)
        return (first, last + 1) if 0 <= first <= last else (NOWHERE, NOWHERE)

    def argument(self, argument: Argument) -> Argument:
        head = None if argument.head is None else self.word(argument.head)
        return Argument(
            argument.role, argument.span and self.span(argument.span), head, argument.score
        )

    def frame(self, frame: Frame) -> Frame:
        """What has no place keeps ``NOWHERE`` as its index, and so matches nothing in scoring."""
        return replace(
            frame,
            predicate=self.word(frame.predicate),
            span=frame.span and self.span(frame.span),
            arguments=tuple(map(self.argument, frame.arguments)),
        )

    def placed_frames(self, frames: Iterable[Frame]) -> tuple[Frame, ...]:
        """The frames, less whatever has no place."""
        placed: dict[int, Frame] = {}
        for frame in frames:
            if self.word(frame.predicate) != NOWHERE:
                frame = self.frame(frame)
                arguments = tuple(
                    a for a in frame.arguments if a.extent[0] != NOWHERE and a.head != NOWHERE
                )
                span = frame.span if frame.extent[1] - frame.extent[0] > 1 else None
                placed.setdefault(frame.predicate, replace(frame, arguments=arguments, span=span))
        return tuple(placed.values())

    def tree(self, tree: Tree) -> Tree:
        phrases = (Constituent(label, *self.span((start, end))) for label, start, end in tree)
        return tuple(phrase for phrase in phrases if phrase.start != NOWHERE)


class Uneven(Mapping):
    """From words to tokens, where a word may be several tokens, and a token several words."""

    def frame(self, frame: Frame) -> Frame:
        """Two arguments never share a token. One may share the predicate's, as in "isn&#39;t"."""
        start, end = self.span(frame.extent)
        arguments = tuple(map(self.argument, frame.arguments))
        extents = sorted([(start, end), *(argument.extent for argument in arguments)])
        if any(left[1] > right[0] for left, right in pairwise(extents)):
            arguments = _apart(arguments, range(start, end))
        predicate, span = self.word(frame.predicate), (start, end) if end - start > 1 else None
        return replace(frame, predicate=predicate, span=span, arguments=arguments)


def _apart(arguments: Sequence[Argument], predicate: range) -> tuple[Argument, ...]:
    """A token goes to a negation before any other argument, and then to the shortest."""

    def rank(argument: Argument) -> tuple[bool, int]:
        return argument.role != "ARGM-NEG", argument.extent[1] - argument.extent[0]

    kept: list[Argument] = []
    taken: set[int] = set()
    for argument in sorted(arguments, key=rank):
        if free := [token for token in range(*argument.extent) if token not in taken]:
            free = [t for t in free if t not in predicate or t == argument.head] or free
            head = None if argument.head is None else min(max(argument.head, free[0]), free[-1])
            kept.append(replace(argument, span=(free[0], free[-1] + 1), head=head))
            taken.update(range(free[0], free[-1] + 1))
    return tuple(sorted(kept, key=lambda argument: argument.extent))

"""Which stretches of a Doc's text came from which labelled Doc, as checksums show it."""

from __future__ import annotations

import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

NOBODY = -1

_PIECE, _NEIGHBOUR, _SENTENCE = range(3)  # the grounds of a claim, from the weakest


class Seal(NamedTuple):
    """A text, cut at the edges of its sentences and at each anchor."""

    edges: Sequence[int]
    checksums: Sequence[int]  # of the piece between two edges
    sentences: Sequence[Sequence[int]]  # the first piece of each, and the one after its last


class _Claim(NamedTuple):
    ground: int
    start: int
    end: int


def make_seal(text: str, starts: Iterable[int], anchors: Iterable[int]) -> Seal:
    """``starts`` are the first characters of the sentences."""
    sentences = [
        (end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip()))
        for start, end in pairwise(sorted({0, *starts, len(text)}))
    ]
    edges = sorted({0, len(text), *anchors, *(edge for pair in sentences for edge in pair)})
    return Seal(
        edges,
        [zlib.crc32(text[start:end].encode()) for start, end in pairwise(edges)],
        [[bisect_left(edges, a), bisect_left(edges, b)] for a, b in sentences if a < b],
    )


def owners(text: str, seals: Sequence[tuple[int, Seal]]) -> tuple[np.ndarray, set[int]]:
    """For each character, the index of its seal, and the seals that have a whole sentence here.

    Each seal comes with the place where its text would start.
    """
    claims = [list(_claims(text, shift, seal)) for shift, seal in seals]
    # A short sentence may match inside a longer one. Of two seals with the same sentence, the one
    # with less else to show is the likelier source.
    ranked = sorted(
        (ground, end - start, -len(found), index, start)
        for index, found in enumerate(claims)
        for ground, start, end in found
    )
    owner = np.full(len(text) + 1, NOBODY, np.int32)
    for _, length, _, index, start in ranked:
        owner[max(0, start) : max(0, start + length)] = index
    return owner, {index for ground, _, _, index, _ in ranked if ground == _SENTENCE}


def _claims(text: str, shift: int, seal: Seal) -> Iterator[_Claim]:
    edges = [shift + edge for edge in seal.edges]
    same = [
        start >= 0 and zlib.crc32(text[start:end].encode()) == checksum
        for (start, end), checksum in zip(pairwise(edges), seal.checksums, strict=True)
    ]
    whole = [(first, end) for first, end in seal.sentences if all(same[first:end])]
    if not whole:
        yield from (_Claim(_PIECE, *edges[i : i + 2]) for i, found in enumerate(same) if found)
    reached = 0
    for first, end in whole:
        yield _Claim(_SENTENCE, edges[first], edges[end])
        if end <= reached:
            continue
        # A part may start or end inside a sentence. What this Doc cuts off cannot be checked.
        while first > 0 and (same[first - 1] or edges[first - 1] < 0):
            first -= 1
        while end < len(same) and (same[end] or edges[end + 1] > len(text)):
            end += 1
        reached = end
        yield _Claim(_NEIGHBOUR, edges[first], edges[end] + 1)

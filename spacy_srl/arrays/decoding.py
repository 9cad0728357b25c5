"""Scores to frames: which spans survive, which words are predicates, which arguments fit."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

import numpy as np

from ..records import KINDS, Argument, Frame, split_role
from .inventory import PARTICLE, Inventory

_DIGITS = 3  # of a score; further ones are noise from the order of floating-point sums
_CORE = frozenset(f"ARG{number}" for number in range(7))


def prune(scores: np.ndarray, keep: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The best ``keep[b]`` spans of each sentence: (B, K) indices, and their unary scores.

    A sentence that keeps fewer than K has minus infinity for the rest.
    """
    order = np.argsort(-scores, axis=1, kind="stable")[:, : keep.max()]
    kept = np.take_along_axis(scores, order, axis=1)
    kept[np.arange(order.shape[1]) >= keep[:, None]] = -math.inf
    return order, kept


def select(predicate: int, candidates: Iterable[Argument], self_arguments: bool) -> list[Argument]:
    """Take the likeliest candidates that fit together, and return them in text order.

    No two overlap, a core role appears once, and a continuation or a reference has its base.
    """
    chosen: list[Argument] = []
    taken: set[int] = set()
    for candidate in sorted(candidates, key=lambda argument: -(argument.score or 0)):
        words = range(*candidate.extent)
        if predicate in words and not (self_arguments and len(words) == 1):
            continue
        if candidate.role in _CORE and any(a.role == candidate.role for a in chosen):
            continue
        if taken.isdisjoint(words):
            taken.update(words)
            chosen.append(candidate)
    return _with_bases(sorted(chosen, key=lambda argument: argument.extent))


def _with_bases(arguments: list[Argument]) -> list[Argument]:
    roles = {argument.role for argument in arguments}
    kept: list[Argument] = []
    for argument in arguments:
        prefix, base = split_role(argument.role)
        continues = prefix == "C-" and any(earlier.role == base for earlier in kept)
        if argument.role == PARTICLE or not prefix or continues:
            kept.append(argument)
        elif base in roles:
            if prefix == "R-":
                kept.append(argument)
        elif prefix == "C-":
            # With nothing to continue, the piece is the argument itself, as the scorer reads it.
            kept.append(Argument(base, argument.span, argument.head, argument.score))
    return kept


def make_frame(
    words: Sequence[str],
    predicate: int,
    arguments: Sequence[Argument],
    kind: int,
    sense: int,
    score: float,
    inventory: Inventory,
) -> Frame:
    """Name the roleset, and join adjacent particles to the predicate."""
    lexicon = inventory.lexicon
    roleset = lexicon.rolesets[sense] if sense >= 0 else None
    lemma = lexicon.lemma(words[predicate], KINDS[kind], roleset)
    if roleset is None and lexicon.rolesets:
        roleset = f"{lemma}.01"
    start, end, rest = predicate, predicate + 1, []
    for argument in arguments:
        if argument.role == PARTICLE and argument.extent[0] == end:
            end = argument.extent[1]
        elif argument.role == PARTICLE and argument.extent[1] == start:
            start = argument.extent[0]
        else:
            rounded = round(argument.score or 0.0, _DIGITS)
            rest.append(Argument(argument.role, argument.span, argument.head, rounded))
    span = (start, end) if end - start > 1 else None
    return Frame(predicate, tuple(rest), roleset, KINDS[kind], lemma, span, round(score, _DIGITS))

"""From the scores of arcs to dependency trees."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..records import ROOT


def best_tree(scores: np.ndarray) -> list[int]:
    """Each word's governor, from (words, governors) scores in which a root governs itself.

    Every word takes its best governor. Each cycle is then opened where that costs least. A text
    that runs several sentences together may keep several roots.
    """
    heads = [ROOT if head == i else head for i, head in enumerate(scores.argmax(1).tolist())]
    while cycle := find_cycle(heads):
        costs = scores[cycle, [heads[word] for word in cycle]][:, None] - scores[cycle]
        as_roots = costs[range(len(cycle)), cycle]
        costs[:, _under(heads, cycle)] = np.inf
        costs[range(len(cycle)), cycle] = as_roots
        member, head = divmod(int(costs.argmin()), len(heads))
        heads[cycle[member]] = ROOT if head == cycle[member] else head
    return heads


def find_cycle(heads: Sequence[int]) -> list[int]:
    """The words of one cycle, or none."""
    reached_from = [ROOT] * len(heads)
    for start in range(len(heads)):
        word = start
        while word != ROOT and reached_from[word] == ROOT:
            reached_from[word], word = start, heads[word]
        if word != ROOT and reached_from[word] == start:
            cycle = [word]
            while heads[cycle[-1]] != word:
                cycle.append(heads[cycle[-1]])
            return cycle
    return []


def _under(heads: Sequence[int], cycle: Sequence[int]) -> list[int]:
    """The cycle and all that hangs from it."""
    found = set(cycle)
    while more := {word for word, head in enumerate(heads) if head in found} - found:
        found |= more
    return list(found)

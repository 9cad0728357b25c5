"""Rows of unequal length as one array."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

Places = Sequence[tuple[int, int]]  # of predicates in a batch: (sentence, word)

UNKNOWN = -1  # a target that is not annotated, and has no loss


def pad(rows: Sequence[Sequence[int]], length: int, fill: int = 0) -> np.ndarray:
    padded = np.full((len(rows), length), fill, np.int64)
    for i, row in enumerate(rows):
        padded[i, : len(row)] = row
    return padded


def pad_vectors(rows: Sequence[np.ndarray]) -> np.ndarray:
    """(B, N, width), from a (words, width) array for each sentence."""
    padded = np.zeros((len(rows), max(map(len, rows)), rows[0].shape[1]), np.float32)
    for i, row in enumerate(rows):
        padded[i, : len(row)] = row
    return padded

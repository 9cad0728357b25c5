"""The vocabulary that every array-making module shares."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

Arrays = dict[str, Any]
Predicates = Sequence[tuple[int, int]]  # (sentence, word)

UNKNOWN = -1  # a target that is not annotated, and has no loss


def pad(rows: Sequence[Sequence[int]], length: int, fill: int = 0) -> np.ndarray:
    padded = np.full((len(rows), length), fill, np.int64)
    for i, row in enumerate(rows):
        padded[i, : len(row)] = row
    return padded

"""Rounding a matrix that was packed once, and then trained a little more.

Each of its weights lies near an 8-bit value, and has moved by much less than the step to the next.
Rounding to the nearest value would put it back, and so undo the training.
"""

from __future__ import annotations

import numpy as np

from .weights import SCALE, quantize

# The mean distance to the nearest value, in steps. It is 0.25 for weights that were never rounded.
_UNCHANGED, _NEVER_ROUNDED = 1e-4, 0.245


def keep_changes(weight: np.ndarray, multiplied: bool, chance: np.random.Generator) -> None:
    """Round such a matrix in place, at random, so that each weight keeps its value on average."""
    scale = quantize({"": weight}, [""] * multiplied).get(SCALE)
    if scale is None:
        return
    steps = weight / scale[:, None]
    nearest = np.round(steps)
    distance = np.abs(steps - nearest)
    if _UNCHANGED < distance.mean() < _NEVER_ROUNDED:
        # A row's largest weight sets its scale, and must stay where it is.
        moves = chance.random(weight.shape, np.float32) < np.where(
            distance > _UNCHANGED, distance, 0
        )
        weight[:] = (nearest + moves * np.sign(steps - nearest)) * scale[:, None]

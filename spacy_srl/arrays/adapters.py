"""Merging low-rank adapters into a pretrained encoder's matrices, without torch."""

from __future__ import annotations

import numpy as np

from .weights import SCALE, Weights, dequantize

GAIN = 2.0


def is_adapter(name: str) -> bool:
    return name.removesuffix(SCALE).endswith((".up", ".down"))


def merged(weight: np.ndarray, adapters: Weights, name: str) -> np.ndarray:
    """The tensor of this name, with its layer's adapter if it is a matrix that has one."""
    layer, _, part = name.rpartition(".")
    if part != "weight" or f"{layer}.up" not in adapters:
        return weight
    up, down = (dequantize(adapters, f"{layer}.{half}") for half in ("up", "down"))
    return weight + GAIN * up @ down

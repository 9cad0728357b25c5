"""Weights at 8 bits, stored once in torch's layout for torch and ONNX Runtime alike."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

import numpy as np

Weights = Mapping[str, np.ndarray]

SCALE = ":scale"
_SMALLEST = 20_000  # a smaller matrix would save no space worth its rounding


def quantize(weights: Weights, multiplied: Collection[str]) -> dict[str, np.ndarray]:
    """Round each large matrix to int8, with a scale for each row under ``name + SCALE``.

    Those that are ``multiplied`` as integers use half of the range. Without VNNI, x86's fast
    product adds pairs in 16 bits, which the full range would saturate.
    """
    packed = {}
    for name, weight in weights.items():
        if weight.ndim == 2 and weight.size >= _SMALLEST and weight.dtype == np.float32:
            scale = np.maximum(np.abs(weight).max(axis=1), 1e-12) / (
                63 if name in multiplied else 127
            )
            packed[name] = np.round(weight / scale[:, None]).astype(np.int8)
            packed[name + SCALE] = scale
        else:
            packed[name] = np.ascontiguousarray(weight)
    return packed


def dequantize(packed: Weights, name: str) -> np.ndarray:
    if name + SCALE not in packed:
        return packed[name]
    return packed[name].astype(np.float32) * packed[name + SCALE][:, None]


def assemble(packed: Weights, recipe: Sequence[str]) -> np.ndarray:
    """A graph's constant from its recipe: a form, then the tensors whose rows it stacks."""
    form, *names = recipe
    parts = [dequantize(packed, name) if form == "float" else packed[name] for name in names]
    stacked = parts[0] if len(parts) == 1 else np.concatenate(parts)
    return np.ascontiguousarray(stacked.T if form == "transposed" else stacked)

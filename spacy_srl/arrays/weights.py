"""Weights at 8 bits, stored once in torch's layout for torch and ONNX Runtime alike."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence

import numpy as np

Weights = Mapping[str, np.ndarray]

SCALE = ":scale"
_SMALLEST = 20_000  # a smaller matrix would save no space worth its rounding
_TYPES = {"BOOL": "?", "U8": "u1", "I8": "i1", "I16": "<i2", "I32": "<i4", "I64": "<i8"}
_TYPES |= {"F16": "<f2", "F32": "<f4", "F64": "<f8"}


def quantize(
    weights: Weights, multiplied: Collection[str], smallest: int = _SMALLEST
) -> dict[str, np.ndarray]:
    """Round each large matrix to int8, with a scale for each row under ``name + SCALE``.

    Those that are ``multiplied`` as integers use half of the range. Without VNNI, x86's fast
    product adds pairs in 16 bits, which the full range would saturate.
    """
    packed = {}
    for name, weight in weights.items():
        if weight.ndim == 2 and weight.size >= smallest and weight.dtype == np.float32:
            scale = np.maximum(np.abs(weight).max(axis=1), 1e-12) / (
                63 if name in multiplied else 127
            )
            packed[name] = np.round(weight / scale[:, None]).astype(np.int8)
            packed[name + SCALE] = scale
        else:
            packed[name] = np.ascontiguousarray(weight)
    return packed


def view(file: bytes) -> dict[str, np.ndarray]:
    """The arrays of a safetensors file, in place. Its own library would copy them all."""
    start = 8 + int.from_bytes(file[:8], "little")
    data = np.frombuffer(file, np.uint8, offset=start)
    return {
        name: data[slice(*entry["data_offsets"])]
        .view(_TYPES[entry["dtype"]])
        .reshape(entry["shape"])
        for name, entry in json.loads(file[8:start]).items()
        if name != "__metadata__"
    }


def dequantize(packed: Weights, name: str) -> np.ndarray:
    if name + SCALE not in packed:
        return packed[name]
    return packed[name].astype(np.float32) * packed[name + SCALE][:, None]


def assemble(packed: Weights, recipe: Sequence[str]) -> np.ndarray:
    """A graph's constant from its recipe: a form, then the tensors whose rows it stacks."""
    form, *names = recipe
    parts = [dequantize(packed, name) if form == "float" else packed[name] for name in names]
    stacked = parts[0] if len(parts) == 1 else np.concatenate(parts)
    return _transposed(stacked) if form == "transposed" else np.ascontiguousarray(stacked)


def _transposed(matrix: np.ndarray) -> np.ndarray:
    """A few rows at a time stay in the cache, which is three times as fast for a large matrix."""
    result = np.empty(matrix.shape[::-1], matrix.dtype)
    for first in range(0, len(matrix), 16):
        result[:, first : first + 16] = matrix[first : first + 16].T
    return result

"""The few dimensions of a wide encoder that are too large to round along with the rest.

Those of RoBERTa-large are fifty times the usual size, so a step that fits them leaves the others
two or three levels. They are the same dimensions for any text, and are multiplied as floats.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import nn

_COUNT = 8
_RATIO = 3  # of the largest dimension to the largest that would still be rounded
_NARROWEST = 512  # in a narrower encoder, the extra operators would be a large share of the time


def find_outliers(encoder: nn.Module, width: int, run: Callable[[], Any]) -> dict[str, list[int]]:
    """By the name of each matrix that meets some, while ``run`` has the encoder read a text."""
    found: dict[str, list[int]] = {}

    def look(name: str, layer: nn.Module, inputs: tuple[torch.Tensor, ...]) -> None:
        sizes, dimensions = inputs[0].reshape(-1, width).abs().mean(0).topk(_COUNT + 1)
        if sizes[0] > _RATIO * sizes[-1]:
            found[f"encoder.{name}.weight"] = sorted(dimensions[:_COUNT].tolist())

    hooks = [
        layer.register_forward_pre_hook(partial(look, name))
        for name, layer in encoder.named_modules()
        if isinstance(layer, nn.Linear) and layer.in_features == width >= _NARROWEST
    ]
    try:
        run()
    finally:
        for hook in hooks:
            hook.remove()
    return found

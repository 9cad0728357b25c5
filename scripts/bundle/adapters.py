"""Low-rank adapters (Hu et al., 2021): what a frozen encoder learns, in a few megabytes."""

from __future__ import annotations

import re

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from spacy_srl.arrays.adapters import GAIN


class Adapted(nn.Module):
    """A linear layer whose matrix is ``weight + GAIN * up @ down``, with the same names."""

    def __init__(self, linear: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias
        bound = linear.in_features**-0.5
        self.down = nn.Parameter(torch.empty(rank, linear.in_features).uniform_(-bound, bound))
        self.up = nn.Parameter(torch.zeros(linear.out_features, rank))
        self.rounded: nn.Module | None = None  # stands in for the weight and the bias
        self.halved = False  # whether the adapter alone multiplies in bfloat16

    def forward(self, x: Tensor) -> Tensor:
        rows = x.flatten(0, -2)
        frozen = self.rounded(rows) if self.rounded else F.linear(rows, self.weight, self.bias)
        if self.halved:
            with torch.autocast(x.device.type, torch.bfloat16):
                change = F.linear(F.linear(rows, self.down) * GAIN, self.up)
            return (frozen + change).unflatten(0, x.shape[:-1])
        change = F.linear(rows, self.down) * GAIN
        return torch.addmm(frozen, change, self.up.T).unflatten(0, x.shape[:-1])


def add_adapters(encoder: nn.Module, rank: int, frozen_layers: int) -> None:
    """Freeze the encoder, and adapt each linear layer above its lowest ``frozen_layers``."""
    encoder.requires_grad_(False)
    for name, module in list(encoder.named_modules()):
        depth = re.search(r"\.(\d+)\.", name)
        if isinstance(module, nn.Linear) and depth and int(depth[1]) >= frozen_layers:
            encoder.set_submodule(name, Adapted(module, rank))

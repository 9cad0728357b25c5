"""Gold syntax as extra training targets: tags, labelled arcs and phrases. Labelling skips it."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from ..arrays.inventory import Inventory
from .base import Tensors
from .layers import MASKED, cross_entropy, positions, take

_WIDTH = 128
_REACH = 16


class Scaffold(nn.Module):
    def __init__(self, width: int, span_width: int, inventory: Inventory) -> None:
        super().__init__()
        self.tags = nn.Linear(width, 1 + len(inventory.values["tag"]))
        self.dependent = nn.Linear(width, _WIDTH)
        self.governor = nn.Linear(width, _WIDTH)
        self.distance = nn.Linear(width, 2 * _REACH + 1)
        self.deps = nn.Linear(width + _WIDTH, 1 + len(inventory.values["dep"]))
        self.phrases = nn.Linear(span_width, 1 + len(inventory.values["phrase"]))
        nn.init.constant_(self.phrases.bias[1:], -5.0)

    def forward(self, x: Tensor, spans: Tensor, batch: Tensors) -> Tensors:
        """The logits. ``spans`` is (B, S, width): the unary scorer's hidden layer."""
        words, governors = positions(x, 1), self.governor(x)
        offsets = (words[None] - words[:, None]).clamp(-_REACH, _REACH) + _REACH
        arcs = self.dependent(x) @ governors.transpose(1, 2) / _WIDTH**0.5
        arcs = arcs + self.distance(x).gather(2, offsets.expand(len(x), -1, -1))
        arcs = arcs.masked_fill(words >= batch["lengths"][:, None, None], MASKED)
        gold = take(governors, positions(x, 0)[:, None], batch["gold_governors"].clamp(min=0))
        return {
            "tags": self.tags(x),
            "arcs": arcs,
            "deps": self.deps(torch.cat([x, gold], dim=-1)),
            "phrases": self.phrases(spans),
        }

    def loss(self, logits: Tensors, batch: Tensors) -> Tensor:
        first, last = batch["spans"].unbind(-1)
        return (
            cross_entropy(logits["tags"], batch["gold_tags"])
            + cross_entropy(logits["arcs"], batch["gold_governors"])
            + cross_entropy(logits["deps"], batch["gold_deps"])
            + cross_entropy(logits["phrases"], batch["gold_phrases"][:, first, last])
        )

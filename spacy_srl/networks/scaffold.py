"""Gold syntax as extra training targets: tags, labelled arcs and phrases. Labelling skips it."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from ..arrays.batches import TrainingBatch, present
from ..arrays.inventory import Inventory
from .layers import MASKED, cross_entropy, positions, take
from .logits import ScaffoldLogits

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

    def forward(self, x: Tensor, spans: Tensor, batch: TrainingBatch[Tensor]) -> ScaffoldLogits:
        """The logits. ``spans`` is (B, S, width): the unary scorer's hidden layer."""
        words, governors = positions(x, 1), self.governor(x)
        offsets = (words[None] - words[:, None]).clamp(-_REACH, _REACH) + _REACH
        arcs = self.dependent(x) @ governors.transpose(1, 2) / _WIDTH**0.5
        arcs = arcs + self.distance(x).gather(2, offsets.expand(len(x), -1, -1))
        arcs = arcs.masked_fill(words >= batch.words.lengths[:, None, None], MASKED)
        # A teacher may be given a batch without these targets, made for a student that has none.
        gold = batch.gold.scaffold
        chosen = words.new_zeros(x.shape[:2]) if gold is None else gold.governors.clamp(min=0)
        above = take(governors, positions(x, 0)[:, None], chosen)
        return ScaffoldLogits(
            tags=self.tags(x),
            arcs=arcs,
            deps=self.deps(torch.cat([x, above], dim=-1)),
            phrases=self.phrases(spans),
        )

    def loss(self, logits: ScaffoldLogits, batch: TrainingBatch[Tensor]) -> Tensor:
        gold, (first, last) = present(batch.gold.scaffold), present(batch.words.spans).unbind(-1)
        return (
            cross_entropy(logits.tags, gold.tags)
            + cross_entropy(logits.arcs, gold.governors)
            + cross_entropy(logits.deps, gold.deps)
            + cross_entropy(logits.phrases, gold.phrases[:, first, last])
        )

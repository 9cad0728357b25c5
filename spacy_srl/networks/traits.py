"""Matching spans with what the frame files say of the chosen roleset. See ``arrays.traits``."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from ..arrays.inventory import Inventory
from ..arrays.traits import NUMBERED
from ..records import split_role
from .layers import positions, take

_WIDTH = 48


class Traits(nn.Module):
    """Its outputs start at zero, so a trained network that gains it labels as it did."""

    def __init__(self, width: int, span_width: int, inventory: Inventory) -> None:
        super().__init__()
        self.embed = nn.Embedding(1 + len(inventory.values["trait"]), _WIDTH, padding_idx=0)
        self.embed.weight.data *= 0.3
        self.predicate = nn.Linear(len(NUMBERED) * _WIDTH, width, bias=False)
        self.query = nn.Linear(span_width, _WIDTH)
        for weight in self.predicate.weight, self.query.weight, self.query.bias:
            nn.init.zeros_(weight)
        bases = [split_role(role)[1] for role in inventory.roles]
        self.roles: Tensor
        roles = torch.tensor([[float(base == role) for base in bases] for role in NUMBERED])
        self.register_buffer("roles", roles, persistent=False)

    def keys(self, ids: Tensor, sense_scores: Tensor) -> Tensor:
        """(P, numbered roles, width), for the best roleset of each predicate."""
        chosen = take(ids.flatten(2), positions(ids, 0), sense_scores.argmax(-1))
        return self.embed(chosen.reshape(-1, len(NUMBERED), ids.shape[-1])).sum(2)

    def shift(self, keys: Tensor) -> Tensor:
        """What to add to the predicates' vectors."""
        return self.predicate(keys.flatten(1)) * 0.25

    def forward(self, keys: Tensor, spans: Tensor) -> Tensor:
        """(P, K, span width) to what to add to the role logits."""
        return self.query(spans) @ keys.transpose(1, 2) @ self.roles * 0.5

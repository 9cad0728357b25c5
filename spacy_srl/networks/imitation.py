"""The loss of a joint model that imitates another: its word vectors and every distribution."""

from __future__ import annotations

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from .base import Tensors
from .joint import PREDICATE_WEIGHT, SENSE_WEIGHT, UNARY_WEIGHT, with_no_role
from .layers import MASKED, positions

_STATE_WEIGHT = 2.0
_HEAD_WEIGHT = 0.5


class Imitation(nn.Module):
    def __init__(self, width: int, teacher_width: int, scaffold: float) -> None:
        super().__init__()
        self.scaffold = scaffold
        # From zero, it passes the student no gradient until it has learnt what to ask for.
        self.states = nn.Linear(width, teacher_width)
        nn.init.zeros_(self.states.weight)
        nn.init.zeros_(self.states.bias)

    def forward(self, student: Tensors, teacher: Tensors, lengths: Tensor) -> Tensor:
        """The summed loss. Both have the logits of the same predicates and kept spans."""

        def divergence(name: str, weights: Tensor) -> Tensor:
            return (_divergence(student[name], teacher[name]) * weights).sum()

        words = positions(teacher["states"], 1) < lengths[:, None]
        spans = teacher["span_scores"] > MASKED
        # A pretrained encoder has a few huge dimensions, which would be all of the error.
        wanted = teacher["states"][words]
        wanted = (wanted - wanted.mean(0)) / (wanted.std(0, correction=0) + 1e-3)
        error = (self.states(student["states"][words]) - wanted).square().mean(-1).sum()
        unary = F.binary_cross_entropy_with_logits(
            student["span_scores"], teacher["span_scores"].sigmoid(), spans.float(), reduction="sum"
        )
        loss = _STATE_WEIGHT * error + UNARY_WEIGHT * unary
        loss = loss + PREDICATE_WEIGHT * divergence("kinds", words)
        if "arcs" in student and "arcs" in teacher:
            syntax = divergence("tags", words) + divergence("arcs", words)
            loss = loss + self.scaffold * (syntax + divergence("phrases", spans))
        if "roles" not in teacher:
            return loss
        roles = with_no_role(teacher["roles"])
        loss = loss + _divergence(with_no_role(student["roles"]), roles).sum()
        loss = loss + _HEAD_WEIGHT * divergence("heads", 1 - roles.softmax(-1)[..., 0])
        return loss + SENSE_WEIGHT * _divergence(student["senses"], teacher["senses"]).sum()


def _divergence(student: Tensor, teacher: Tensor) -> Tensor:
    """Kullback-Leibler, over the last dimension."""
    wanted = teacher.log_softmax(-1)
    return torch.sum(wanted.exp() * (wanted - student.log_softmax(-1)), -1)

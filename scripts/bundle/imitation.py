"""The loss of a joint model that imitates another: its word vectors and every distribution."""

from __future__ import annotations

import torch.nn.functional as F
from torch import Tensor, nn

from spacy_srl.networks.joint import PREDICATE_WEIGHT, SENSE_WEIGHT, UNARY_WEIGHT, with_no_role
from spacy_srl.networks.layers import MASKED, divergence, positions
from spacy_srl.networks.logits import RoleLogits, WordLogits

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

    def forward(
        self,
        student: WordLogits,
        student_roles: RoleLogits,
        teacher: WordLogits,
        teacher_roles: RoleLogits,
        lengths: Tensor,
        pull: float,
    ) -> Tensor:
        """The summed loss. Both have the logits of the same predicates and kept spans.

        ``pull`` scales the loss of the word vectors.
        """
        words = positions(teacher.states, 1) < lengths[:, None]
        spans = teacher.span_scores > MASKED
        # A pretrained encoder has a few huge dimensions, which would be all of the error.
        wanted = teacher.states[words]
        wanted = (wanted - wanted.mean(0)) / (wanted.std(0, correction=0) + 1e-3)
        error = (self.states(student.states[words]) - wanted).square().mean(-1).sum()
        unary = F.binary_cross_entropy_with_logits(
            student.span_scores, teacher.span_scores.sigmoid(), spans.float(), reduction="sum"
        )
        loss = pull * _STATE_WEIGHT * error + UNARY_WEIGHT * unary
        loss = loss + PREDICATE_WEIGHT * divergence(student.kinds, teacher.kinds, words)
        if (ours := student.scaffold) and (theirs := teacher.scaffold):
            syntax = divergence(ours.tags, theirs.tags, words)
            syntax = syntax + divergence(ours.arcs, theirs.arcs, words)
            syntax = syntax + divergence(ours.phrases, theirs.phrases, spans)
            loss = loss + self.scaffold * syntax
        roles = with_no_role(teacher_roles.roles)
        loss = loss + divergence(with_no_role(student_roles.roles), roles)
        has_role = 1 - roles.softmax(-1)[..., 0]
        loss = loss + _HEAD_WEIGHT * divergence(student_roles.heads, teacher_roles.heads, has_role)
        return loss + SENSE_WEIGHT * divergence(student_roles.senses, teacher_roles.senses)

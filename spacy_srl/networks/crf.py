"""A linear-chain CRF over BIO tags. ``arrays.tags`` decodes it."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from ..arrays.tags import legal_moves
from .layers import MASKED


class CRF(nn.Module):
    def __init__(self, roles: int) -> None:
        super().__init__()
        self.moves = nn.Parameter(torch.zeros(1 + 2 * roles, 1 + 2 * roles))
        self.illegal: Tensor
        illegal = torch.from_numpy(~legal_moves(roles)) * MASKED
        self.register_buffer("illegal", illegal, persistent=False)

    def transitions(self) -> Tensor:
        return self.moves + self.illegal

    def log_partition(self, emissions: Tensor, lengths: Tensor) -> Tensor:
        """(P,): the log of the summed scores of all sequences, for (P, N, tags) emissions."""
        transitions = self.transitions()
        if emissions.is_mps:  # Apple's GPU has no doubles
            transitions, emissions, lengths = transitions.cpu(), emissions.cpu(), lengths.cpu()
        # A matrix product in place of a (P, tags, tags) sum. Doubles keep it from underflowing.
        moves = transitions.double().exp()
        words = emissions.double().unbind(1)
        alpha = transitions[0] + words[0]
        for i, word in enumerate(words[1:], 1):
            peak = alpha.detach().amax(-1, keepdim=True)
            step = ((alpha - peak).exp() @ moves + 1e-300).log() + peak + word
            alpha = torch.where(i < lengths[:, None], step, alpha)
        return alpha.logsumexp(-1)

    def loss(self, emissions: Tensor, allowed: Tensor, lengths: Tensor) -> Tensor:
        """The summed negative log-likelihood of the sequences that the annotation allows."""
        both = torch.cat([emissions, emissions.masked_fill(~allowed, MASKED)])
        everything, gold = self.log_partition(both, lengths.repeat(2)).chunk(2)
        return (everything - gold).sum().float().to(emissions.device)

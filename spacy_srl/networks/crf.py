"""A linear-chain CRF over BIO tags. ``arrays.tags`` decodes it."""

from __future__ import annotations

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ..arrays.tags import legal_moves
from .layers import MASKED, positions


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
        # Products of probabilities, rescaled at each word, leave no exp or log inside the loop.
        # Doubles keep them from underflowing, and the floor lets overlapping arguments through.
        moves = transitions.double().exp() + 1e-100
        peaks = emissions.detach().amax(-1)
        totals, arriving = [], moves[0]
        for word in (emissions - peaks[..., None]).double().exp().unbind(1):
            alpha = arriving * word
            totals.append(alpha.sum(-1, keepdim=True))
            arriving = alpha / totals[-1] @ moves
        return _over_words(torch.cat(totals, dim=1).log() + peaks, lengths)

    def loss(self, emissions: Tensor, allowed: Tensor, lengths: Tensor) -> Tensor:
        """The summed negative log-likelihood of the sequences that the annotation allows."""
        if (allowed.sum(-1) == 1).all():  # known spans allow one sequence, which needs no loop
            tags = allowed.byte().argmax(-1)
            moves = self.moves[F.pad(tags, (1, -1)), tags]
            gold = _over_words(moves + emissions.gather(-1, tags[..., None])[..., 0], lengths)
        else:
            gold = self.log_partition(emissions.masked_fill(~allowed, MASKED), lengths)
        everything = self.log_partition(emissions, lengths)
        return (everything - gold.to(everything.device)).sum().float().to(emissions.device)


def _over_words(scores: Tensor, lengths: Tensor) -> Tensor:
    """(P, N) to (P,), without the padding."""
    return scores.where(positions(scores, 1) < lengths[:, None], 0).sum(1)

"""A network's two stages as labelling calls them: on NumPy arrays, and without dropout."""

from __future__ import annotations

import numpy as np
import torch

from ..arrays.batches import KeptSpans, Predicates, Proposal, SpanScores, TagScores, Words
from .base import Network, to_device, to_numpy


class NetworkStages:
    def __init__(self, network: Network) -> None:
        self.network, self.device = network.eval(), next(network.parameters()).device

    @torch.no_grad()
    def propose(self, vectors: np.ndarray, words: Words[np.ndarray]) -> Proposal[np.ndarray]:
        tensor = torch.as_tensor(vectors, device=self.device)
        return to_numpy(self.network.propose(tensor, to_device(words, self.device)))

    @torch.no_grad()
    def label(
        self,
        words: Words[np.ndarray],
        proposal: Proposal[np.ndarray],
        spans: KeptSpans[np.ndarray] | None,
        predicates: Predicates[np.ndarray],
    ) -> SpanScores[np.ndarray] | TagScores[np.ndarray]:
        scores = self.network.label(
            to_device(words, self.device),
            to_device(proposal, self.device),
            None if spans is None else to_device(spans, self.device),
            to_device(predicates, self.device),
        )
        return to_numpy(scores)

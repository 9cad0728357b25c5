"""Training a thinned encoder to give the word vectors that it gave before.

No head runs and no teacher labels, so this is the cheapest way to win back what thinning lost.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from spacy_srl.arrays.pieces import batch_by_length
from spacy_srl.networks.base import to_device
from spacy_srl.records import Sentence

from .labeller import Labeller, Pieces, readable, to_pieces
from .loop import Course
from .thinning import sensitivity

# Of the weight of an error, what falls on all directions alike: other heads read the vectors too.
_EVEN = 0.25


class MendingCourse(Course):
    """An error counts as far as the loss on ``golds`` is sensitive to it."""

    def __init__(
        self, before: Labeller, texts: Sequence[Sentence], golds: Sequence[Sentence], size: int
    ) -> None:
        super().__init__()
        self.read, self.pieces = before.read, before.encoder.pieces
        self.texts = [readable(text).words for text in texts]
        self.batches = batch_by_length(list(map(self.pieces.count, self.texts)), size)
        [root] = sensitivity(before, [before.encoder], golds)
        fisher = root.T @ root
        weights = (1 - _EVEN) * fisher / fisher.diag().mean() + _EVEN * torch.eye(len(fisher))
        self.weights: Tensor
        self.register_buffer("weights", weights, persistent=False)

    def __len__(self) -> int:
        return len(self.batches)

    def __getitem__(self, index: int) -> tuple[Pieces[np.ndarray], list[Sequence[str]]]:
        texts: list[Sequence[str]] = [self.texts[i] for i in self.batches[index]]
        return to_pieces(self.pieces, texts), texts

    def loss(
        self,
        labeller: Labeller,
        batch: tuple[Pieces[np.ndarray], list[Sequence[str]]],
        noise: float,
        progress: float,
    ) -> Tensor:
        pieces, texts = batch
        with torch.no_grad():
            wanted = self.read(texts).to(labeller.device)
        errors = labeller.vectors(to_device(pieces, labeller.device), noise) - wanted
        errors = torch.cat([row[: len(words)] for row, words in zip(errors, texts, strict=True)])
        return ((errors @ self.weights) * errors).sum(-1).mean()

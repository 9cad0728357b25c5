"""What both networks share: word features, finding predicates, and choosing rolesets.

A network labels in two stages, with NumPy choosing between them: ``propose`` reads the
words once, and ``label`` scores the chosen predicates. ``loss`` runs both on gold predicates.
Shapes are named in ``arrays.batches``.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn

from ..arrays.batches import (
    KeptSpans,
    Predicates,
    Proposal,
    Record,
    SpanScores,
    TagScores,
    TrainingBatch,
    Words,
    present,
)
from ..arrays.inputs import WORD_BUCKETS
from ..arrays.inventory import Inventory
from ..arrays.lexicon import SENSE_FEATURES
from ..arrays.settings import Settings
from ..records import KINDS
from .layers import MASKED
from .syntax import SYNTAX_WIDTH, word_embeddings

_SENSE_WIDTH = 48


def to_device(record: Record, device: torch.device | str) -> Any:
    """The same record, of tensors on that device."""
    return record.map(lambda array: torch.as_tensor(array, device=device))


def to_numpy(record: Record) -> Any:
    """The same record, of NumPy arrays."""
    return record.map(lambda tensor: tensor.cpu().numpy())


class WordFeatures(nn.Module):
    """Equation 1's input: word embeddings and a character CNN and syntax beside the encoder."""

    def __init__(self, width: int, settings: Settings, inventory: Inventory) -> None:
        super().__init__()
        self.syntax = word_embeddings(settings, inventory)
        width += settings.word_width + settings.char_width
        self.output_width = width + SYNTAX_WIDTH * len(self.syntax)
        self.words = self.characters = None
        if settings.word_width:
            self.words = nn.Embedding(WORD_BUCKETS, settings.word_width)
            nn.init.zeros_(self.words.weight)  # so an unseen word is no noise
        if settings.char_width:
            self.characters = nn.Embedding(256, 16)
            self.convolution = nn.Conv1d(16, settings.char_width, 3, padding=1)
        self.dropout = nn.Dropout(settings.dropout)

    def forward(self, vectors: Tensor, words: Words[Tensor]) -> Tensor:
        parts = [vectors]
        if self.words is not None:
            parts.append(self.words(words.word_ids))
        if self.characters is not None:
            characters = self.characters(present(words.characters).flatten(0, 1)).transpose(1, 2)
            pooled = self.convolution(characters).relu().amax(-1)
            parts.append(pooled.reshape(parts[0].shape[0], parts[0].shape[1], -1))
        parts += [embed(present(words.syntax)[..., i]) for i, embed in enumerate(self.syntax)]
        return self.dropout(torch.cat(parts, dim=-1))


class PredicateScorer(nn.Module):
    """The unary scorer of predicates, which also tells their kind. Class 0 is no predicate."""

    def __init__(self, width: int, hidden_width: int, inventory: Inventory) -> None:
        super().__init__()
        self.hidden = nn.Linear(width, hidden_width)
        self.output = nn.Linear(hidden_width, 1 + len(KINDS))
        unseen = [0.0, *(0.0 if kind in inventory.kinds else MASKED for kind in KINDS)]
        self.unseen: Tensor
        self.register_buffer("unseen", torch.tensor(unseen), persistent=False)

    def forward(self, x: Tensor) -> Tensor:
        return self.output(self.hidden(x).relu()) + self.unseen


def kinds_loss(logits: Tensor, allowed: Tensor) -> Tensor:
    """The likelihood of any class that the annotation allows."""
    return (logits.logsumexp(-1) - logits.masked_fill(~allowed, MASKED).logsumexp(-1)).sum()


class SenseScorer(nn.Module):
    """Ranks the lexicon's candidates. Their features let it rank rolesets that it never saw."""

    def __init__(self, width: int, inventory: Inventory) -> None:
        super().__init__()
        self.query = nn.Linear(width, _SENSE_WIDTH)
        self.rolesets = nn.Embedding(1 + len(inventory.lexicon.rolesets), _SENSE_WIDTH)
        self.features = nn.Linear(SENSE_FEATURES, _SENSE_WIDTH + 1, bias=False)
        nn.init.zeros_(self.rolesets.weight)

    def forward(self, states: Tensor, predicates: Predicates[Tensor]) -> Tensor:
        features = self.features(predicates.sense_features)
        keys = self.rolesets(predicates.senses + 1) + features[..., 1:]
        scores = (keys * self.query(states)[:, None]).sum(-1) + features[..., 0]
        return scores.masked_fill(predicates.senses < 0, MASKED)


class Network(nn.Module):
    """``vectors`` is (B, N, width): the encoder's output, padded."""

    def propose(self, vectors: Tensor, words: Words[Tensor]) -> Proposal[Tensor]:
        raise NotImplementedError

    def label(
        self,
        words: Words[Tensor],
        proposal: Proposal[Tensor],
        spans: KeptSpans[Tensor] | None,
        predicates: Predicates[Tensor],
    ) -> SpanScores[Tensor] | TagScores[Tensor]:
        raise NotImplementedError

    def loss(self, vectors: Tensor, batch: TrainingBatch[Tensor]) -> Tensor:
        """Summed over the batch."""
        raise NotImplementedError

    def forward(self, vectors: Tensor, batch: TrainingBatch[Tensor]) -> Tensor:
        return self.loss(vectors, batch)

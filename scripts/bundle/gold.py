"""Learning from annotated corpora."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

import numpy as np
import torch
from torch import Tensor

from spacy_srl.arrays.batches import A, Record, TrainingBatch, present
from spacy_srl.arrays.pieces import batch_by_length
from spacy_srl.arrays.targets import training_batch
from spacy_srl.networks.base import to_device
from spacy_srl.networks.joint import with_no_role
from spacy_srl.networks.layers import MASKED
from spacy_srl.records import Sentence

from .labeller import Labeller, Pieces, readable, to_pieces
from .loop import Course

_PRIOR_ARGUMENTS = 5  # keeps a rare role's discount near zero


@dataclass(frozen=True)
class GoldBatch(Record, Generic[A]):
    """``unlisted``: (P, R) the chance that the annotation leaves out an argument with a role."""

    pieces: Pieces[A]
    batch: TrainingBatch[A]
    unlisted: A


class GoldCourse(Course):
    """Batches of like length that mix the corpora. A sentence given twice is read twice."""

    def __init__(
        self, labeller: Labeller, sentences: Sequence[Sentence], size: int, seed: int
    ) -> None:
        super().__init__()
        self.pieces, self.settings = labeller.encoder.pieces, labeller.settings
        self.inventory = labeller.inventory
        self.sentences = random.Random(seed).sample(sentences, len(sentences))
        counts = [self.pieces.count(sentence.words) for sentence in self.sentences]
        self.batches = batch_by_length(counts, size)
        self.unlisted = unlisted_modifiers(sentences, self.inventory.roles)

    def __len__(self) -> int:
        return len(self.batches)

    def __getitem__(self, index: int) -> GoldBatch[np.ndarray]:
        golds = [readable(self.sentences[i]) for i in self.batches[index]]
        batch = training_batch(golds, golds, self.settings, self.inventory)
        traits = present(batch.predicates.traits).astype(np.int16)  # most of a batch's bytes
        examples = np.array([not gold.complete for gold in golds for _ in gold.frames], bool)
        return GoldBatch(
            to_pieces(self.pieces, [gold.words for gold in golds]),
            replace(batch, predicates=replace(batch.predicates, traits=traits)),
            np.outer(examples, self.unlisted),
        )

    def loss(
        self, labeller: Labeller, arrays: GoldBatch[np.ndarray], noise: float, progress: float
    ) -> Tensor:
        tensors: GoldBatch[Tensor] = to_device(arrays, labeller.device)
        network, batch = labeller.network, tensors.batch
        traits = present(batch.predicates.traits).long()
        batch = replace(batch, predicates=replace(batch.predicates, traits=traits))
        logits = network.word_logits(labeller.vectors(tensors.pieces, noise), batch)
        roles = network.role_logits(logits, network.kept_spans(logits, batch), batch)
        if roles is not None:
            roles = replace(roles, roles=as_annotated(roles.roles, tensors.unlisted[:, None]))
        return network.gold_loss(logits, roles, batch) / int(arrays.batch.words.lengths.sum())


def unlisted_modifiers(sentences: Sequence[Sentence], roles: Sequence[str]) -> np.ndarray:
    """(R,) the share of each modifier that partly annotated sentences leave out.

    The frame files' examples are written to show numbered roles. Their verbs have as many times
    as EWT's, half the adverbials, and few discourse words.
    """
    verbs: Counter[bool] = Counter()
    listed: Counter[tuple[bool, str]] = Counter()
    for sentence in sentences:
        for frame in sentence.frames:
            if frame.kind == "verb" and frame.arguments:
                verbs[bool(sentence.complete)] += 1
                listed.update((bool(sentence.complete), a.role) for a in frame.arguments)

    def share(role: str) -> float:
        expected = listed[True, role] * verbs[False] / max(verbs[True], 1)
        return max(0.0, expected - listed[False, role]) / (expected + _PRIOR_ARGUMENTS)

    return np.array([share(role) if "ARGM" in role else 0.0 for role in roles], np.float32)


def as_annotated(roles: Tensor, unlisted: Tensor) -> Tensor:
    """The logits of what an annotation lists, where an argument that it leaves out has no role."""
    no_role = with_no_role(roles + unlisted.log().clamp(min=MASKED)).logsumexp(-1, keepdim=True)
    return roles + torch.log1p(-unlisted) - no_role

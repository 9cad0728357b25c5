"""One loss for annotated and general text: what is not annotated should stay as it was.

The targets are the starting model's probabilities. Its best guesses alone would teach the model
to be sure of its own mistakes.
"""

from __future__ import annotations

import copy
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

import torch
import torch.nn.functional as F
from thinc.api import Model
from torch import Tensor

from ...arrays.batches import TrainingBatch, present
from ...arrays.padding import UNKNOWN
from ...arrays.pieces import batch_by_length
from ...arrays.settings import Settings
from ...arrays.targets import training_batch
from ...errors import SRLError
from ...models.torch.encoder import ENCODER_LAYER, get_encoder
from ...models.torch.model import get_network
from ...networks.base import to_device
from ...networks.joint import (
    PREDICATE_WEIGHT,
    SENSE_WEIGHT,
    UNARY_WEIGHT,
    JointNetwork,
    gold_spans,
    open_span_roles,
    with_no_role,
)
from ...networks.layers import MASKED, divergence
from ...networks.logits import RoleLogits, WordLogits
from ...records import Frame, Sentence
from .encoders import Encoders

OWN_WORDS, _GENERAL_WORDS = 200, 250  # in each step
_GENERAL_WEIGHT = 2.0
_LIKELY_PREDICATE = 0.2
_HEAD_WEIGHT = 0.5
# Where the user's sentence is silent, a new role may be right, though the starting model cannot
# say so. This share of its probability counts as agreement.
_MAY_BE_NEW = 0.5
# The most weights of the encoder to train: 4 of small's layers, and 1 of large's.
_TUNED_WEIGHTS, _TUNED_LAYERS = 15_000_000, 4


def check_settings(settings: Settings) -> None:
    if settings.network != "joint" or settings.reads_phrases or settings.reads_dependencies:
        raise SRLError(
            "fine-tuning with rehearsal takes a joint model that reads no syntax: train this one "
            "with continue.cfg, on your sentences mixed with its own corpus"
        )


def _batches(sentences: Sequence[Sentence], words: int) -> Iterator[list[Sentence]]:
    """Batches of like length, drawn anew for each pass."""
    chance = random.Random(0)
    while sentences:
        shuffled = chance.sample(sentences, len(sentences))
        groups = batch_by_length([len(sentence.words) for sentence in shuffled], words)
        for group in chance.sample(groups, len(groups)):
            yield [shuffled[i] for i in group]


class Rehearsal:
    """Remembers a model as it is now, and freezes the lower layers of its encoder."""

    def __init__(self, model: Model, own: Sequence[Sentence], general: Sequence[Sentence]) -> None:
        self._own, self._general = _batches(own, OWN_WORDS), _batches(general, _GENERAL_WORDS)
        self.settings, self.inventory = model.attrs["settings"], model.attrs["inventory"]
        check_settings(self.settings)
        tok2vec = model.get_ref("tok2vec")
        if tok2vec.name != ENCODER_LAYER:
            raise SRLError("rehearsal takes a packed model, or one over spacy_srl.Encoder.v1")
        encoder = get_encoder(tok2vec)
        layers = min(_TUNED_LAYERS, max(1, _TUNED_WEIGHTS // (12 * encoder.width**2)))
        self.encoders = Encoders(encoder, layers)
        tok2vec.attrs.update(frozen_layers=self.encoders.frozen_layers, train_embeddings=False)
        self.network = cast(JointNetwork, get_network(model))
        self.start = copy.deepcopy(self.network).eval().requires_grad_(False)
        self.old_roles = self.network.biaffine.trained_roles()

    def set_training(self, training: bool) -> None:
        self.network.train(training)
        self.encoders.tuned.train(training)

    def passes(self, steps: int) -> Iterator[None]:
        """Each step's gradients: of a batch of the user's sentences, and one of general text."""
        for _ in range(steps):
            self.set_training(True)
            annotated, change = self.losses(next(self._own))
            (annotated + change).backward()
            (_GENERAL_WEIGHT * self.losses(next(self._general))[1]).backward()
            yield

    def losses(self, golds: Sequence[Sentence]) -> tuple[Tensor, Tensor]:
        """For each word: the loss on the annotation, and on the change in everything else."""
        encoders, words = self.encoders, [gold.words for gold in golds]
        vectors, old_vectors = encoders.vectors(words, encoders.tuned, encoders.start)
        annotated = self._batch(golds)
        old = self.start.word_logits(old_vectors, annotated)
        new = self.network.word_logits(vectors, annotated)
        old = replace(old, kinds=old.kinds.masked_fill(~annotated.gold.kinds, MASKED))

        batch = self._batch(_with_likely_predicates(golds, old.kinds))
        batch = replace(batch, gold=replace(batch.gold, kinds=annotated.gold.kinds))
        either = replace(new, span_scores=torch.maximum(new.span_scores, old.span_scores))
        order = self.network.kept_spans(either, batch)
        roles = self.network.role_logits(new, order, batch)
        change = _change_in_words(new, old, batch)
        if roles is not None:
            old_roles = present(self.start.role_logits(old, order, batch))
            own = [_MAY_BE_NEW * bool(gold.frames) for gold in golds]
            share = vectors.new_tensor(own)[batch.predicates.predicates[:, 0]]
            change = change + self._change_in_frames(roles, old_roles, batch, share)
        size = sum(map(len, words))
        return self.network.gold_loss(new, roles, batch) / size, change / size

    def _batch(self, golds: Sequence[Sentence]) -> TrainingBatch[Tensor]:
        arrays = training_batch(golds, golds, self.settings, self.inventory)
        return to_device(arrays, self.encoders.device)

    def _change_in_frames(
        self, new: RoleLogits, old: RoleLogits, batch: TrainingBatch[Tensor], share: Tensor
    ) -> Tensor:
        """``share``: (P,) how much of a new role's probability counts as agreement."""
        gold = batch.gold
        loss = SENSE_WEIGHT * divergence(new.senses, old.senses, gold.senses == UNKNOWN)
        old_roles = old.roles.masked_fill(~self.old_roles, MASKED)
        free_heads = ~gold.heads_known[:, None]
        if gold.open_roles is not None:
            unknown = open_span_roles(present(new.order), batch)
            free_heads = free_heads | unknown.any(-1)
            wanted = with_no_role(old_roles.masked_fill(~unknown, MASKED)).log_softmax(-1)
            found = with_no_role(new.roles).log_softmax(-1)
            added = found[..., 1:].masked_fill(self.old_roles | ~unknown, MASKED)
            excused = added.logsumexp(-1) + share.log().clamp(min=MASKED)[:, None]
            found = torch.logaddexp(found, excused[..., None] + wanted)
            loss = loss + ((wanted.exp() * (wanted - found)).sum(-1) * unknown.any(-1)).sum()
        has_role = 1 - with_no_role(old_roles).softmax(-1)[..., 0]
        return loss + _HEAD_WEIGHT * divergence(new.heads, old.heads, has_role * free_heads)


def _with_likely_predicates(golds: Sequence[Sentence], kinds: Tensor) -> list[Sentence]:
    """Add a frame that says nothing, wherever the starting model sees one that is not annotated."""
    likely = (kinds.softmax(-1)[..., 0] < 1 - _LIKELY_PREDICATE).tolist()
    extended = []
    for gold, flags in zip(golds, likely, strict=True):
        known = {frame.predicate for frame in gold.frames}
        more = (i for i in range(len(gold.words)) if flags[i] and i not in known)
        extended.append(
            replace(gold, frames=(*gold.frames, *(Frame(i, partial=True) for i in more)))
        )
    return extended


def _change_in_words(new: WordLogits, old: WordLogits, batch: TrainingBatch[Tensor]) -> Tensor:
    gold, lengths = batch.gold, batch.words.lengths
    words = torch.arange(new.kinds.shape[1], device=lengths.device) < lengths[:, None]
    kinds = divergence(new.kinds, old.kinds, words & (gold.kinds.sum(-1) > 1))
    free = (old.span_scores > MASKED) & ~gold.exhaustive[:, None]
    _, p, span = gold_spans(batch)
    free[batch.predicates.predicates[p, 0], span] = False
    spans = F.binary_cross_entropy_with_logits(
        new.span_scores, old.span_scores.sigmoid(), free.float(), reduction="sum"
    )
    return PREDICATE_WEIGHT * kinds + UNARY_WEIGHT * spans

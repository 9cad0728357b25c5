"""Fine-tuning's schedule: it stops when the dev set stops improving, and keeps the best weights."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from spacy.training import Example
from thinc.api import Model

from ...arrays.inventory import PARTICLE
from ...arrays.pieces import batch_by_length
from ...models.labelling import label_docs
from ...models.task import training_task
from ...models.windows import Window
from ...networks.stages import NetworkStages
from ...records import Sentence
from ..evaluation import argument_f1
from ..loop import Loop
from ..scorer import scoring_pair
from .rehearsal import OWN_WORDS, Rehearsal

_RATE, _ENCODER_RATE = 1e-3, 1e-4
_WIDTH = 384  # a wider encoder gets lower rates, since more weights move each of its outputs
_WARMUP_STEPS = 10
_MAX_STEPS, _MAX_PASSES = 400, 4  # whichever is longer
_AVERAGED_STEPS = 15  # the weights that are scored and kept are a moving average over about these
_CHECK_STEPS = 20  # or a quarter of a pass over the sentences, if that is longer
_PATIENCE = 3  # checks
# The dev loss improves if it falls by this share of itself, and by this much for each word.
_LEAST_GAIN, _LEAST_FALL = 0.1, 0.001


@dataclass(frozen=True)
class Check:
    step: int
    f1: float
    loss: float


class _Stages(NetworkStages):
    """Labelling that reads the lower layers from their cache: see ``labelling.Stages``."""

    batch_words = 800

    def __init__(self, rehearsal: Rehearsal) -> None:
        super().__init__(rehearsal.network)
        self.encoders = rehearsal.encoders

    def encode(self, windows: Sequence[Window]) -> list[np.ndarray]:
        sentences = [window.request.sentence.words for window in windows]
        [vectors] = self.encoders.vectors(sentences, self.encoders.tuned)
        return [v[: len(s)] for v, s in zip(vectors.cpu().numpy(), sentences, strict=True)]


def tune(
    model: Model,
    train: Sequence[Example],
    dev: Sequence[Example],
    general: Sequence[Sentence],
    threshold: float,
    max_steps: int | None,
    progress: Callable[[Check], None],
) -> Check:
    """Train the model in place, and return the check at which its weights were kept."""
    torch.manual_seed(0)
    golds = training_task(train, model.attrs["settings"]).golds
    rehearsal = Rehearsal(model, golds, general)
    one_pass = sum(len(gold.words) for gold in golds) // OWN_WORDS
    interval = max(_CHECK_STEPS, one_pass // 4)
    steps = max_steps or max(_MAX_STEPS, _MAX_PASSES * one_pass)
    scale = min(1.0, _WIDTH / model.attrs["width"])
    parts = (rehearsal.network, _RATE), (rehearsal.encoders.tuned, _ENCODER_RATE)
    loop = Loop(parts, memory=lambda step: min(step, _AVERAGED_STEPS))
    best, lowest, waited = Check(0, -1.0, math.inf), math.inf, 0

    def improving(_: None) -> bool:
        nonlocal best, lowest, waited
        if loop.step % interval and loop.step < steps:
            return True
        with loop.averaged():
            check = _check(rehearsal, dev, threshold, loop.step)
            progress(check)
            # The F1 of a few sentences moves in jumps, and their loss shows progress between those.
            fell = check.loss < min(lowest * (1 - _LEAST_GAIN), lowest - _LEAST_FALL)
            waited = 0 if fell or check.f1 > best.f1 else waited + 1
            lowest = min(lowest, check.loss)
            if (check.f1, -check.loss) > (best.f1, -best.loss):
                best = check
                loop.keep()
        return waited < _PATIENCE

    loop.run(rehearsal.passes(steps), lambda: scale * min(1, loop.step / _WARMUP_STEPS), improving)
    return best


@torch.no_grad()
def _check(rehearsal: Rehearsal, dev: Sequence[Example], threshold: float, step: int) -> Check:
    rehearsal.set_training(False)
    task = training_task(dev, rehearsal.settings)
    found = label_docs(
        task.docs, _Stages(rehearsal), rehearsal.settings, rehearsal.inventory, threshold
    )
    f1 = argument_f1(
        scoring_pair(example.predicted, example.reference, prediction.frames)
        for example, prediction in zip(dev, found, strict=True)
    )
    roles = rehearsal.inventory.roles
    lengths, loss = [len(gold.words) for gold in task.golds], 0.0
    for batch in batch_by_length(lengths, _Stages.batch_words):
        annotated, _ = rehearsal.losses([_with_roles(task.golds[i], roles) for i in batch])
        loss += annotated.item() * sum(lengths[i] for i in batch)
    return Check(step, f1, loss / sum(lengths))


def _with_roles(gold: Sentence, roles: Sequence[str]) -> Sentence:
    """A role that only the dev set has lowers F1, and can have no loss."""
    frames = (
        replace(
            frame,
            arguments=tuple(a for a in frame.arguments if a.role in roles),
            span=frame.span if PARTICLE in roles else None,
        )
        for frame in gold.frames
    )
    return replace(gold, frames=tuple(frames))

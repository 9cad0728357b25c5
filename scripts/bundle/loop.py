"""The loop that every step of training shares. A run that is stopped resumes."""

from __future__ import annotations

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

from spacy_srl.files import replacing
from spacy_srl.records import Sentence

from .labeller import Labeller
from .replicas import backward_passes

_WARMUP = 0.04  # of the run
_REPORTS = 5
_CHECKPOINT_SECONDS = 600


@dataclass(frozen=True)
class Plan:
    """A run ends after ``steps``, or after ``minutes`` if those are set and come first.

    ``noise`` is the share of pieces to mask, and ``threads`` how many batches run side by side.
    """

    steps: int
    rate: float
    encoder_rate: float
    noise: float = 0.0
    minutes: float = 0.0
    seed: int = 0
    workers: int = 0
    threads: int = 1


class Course(nn.Module):
    """Numbered batches and their loss. Its own parameters are trained with the model's."""

    def __len__(self) -> int:
        raise NotImplementedError

    def __getitem__(self, index: int) -> Any:
        """A batch as arrays. This runs in a worker process."""
        raise NotImplementedError

    def loss(self, labeller: Labeller, batch: Any, noise: float, progress: float) -> Tensor:
        """The loss for each word. ``progress`` rises from 0 to 1 over the run."""
        raise NotImplementedError


class Mixture(Course):
    """The batches of several courses, each with its own course's loss."""

    def __init__(self, *courses: Course) -> None:
        super().__init__()
        self.courses: Any = nn.ModuleList(courses)
        self.places = [(c, i) for c, course in enumerate(courses) for i in range(len(course))]

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, index: int) -> tuple[int, Any]:
        course, place = self.places[index]
        return course, self.courses[course][place]

    def loss(self, labeller: Labeller, batch: Any, noise: float, progress: float) -> Tensor:
        course, arrays = batch
        return self.courses[course].loss(labeller, arrays, noise, progress)


def _order(batches: int, seed: int) -> Iterator[int]:
    for epoch in count():
        yield from random.Random(f"{seed} {epoch}").sample(range(batches), batches)


def unchanged(batch: Any) -> Any:
    return batch


def train(
    labeller: Labeller, course: Course, plan: Plan, dev: Sequence[Sentence], output: Path
) -> None:
    """Train, and save the model as ``output``. Until then, checkpoints lie beside it."""
    torch.manual_seed(plan.seed)
    course.to(labeller.device)
    heads = [*labeller.network.parameters(), *course.parameters()]
    encoder = [weight for weight in labeller.encoder.parameters() if weight.requires_grad]
    groups = [{"params": heads}, {"params": encoder}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-7, fused=True)
    checkpoint, first, started = output.with_suffix(".resume"), 0, time.monotonic()
    if checkpoint.exists():
        state = torch.load(checkpoint, "cpu")
        labeller.restore(state["weights"])
        course.load_state_dict(state["course"])
        optimizer.load_state_dict(state["optimizer"])
        first, started = state["step"], started - state["seconds"]

    order = list(islice(_order(len(course), plan.seed), first, plan.steps))
    data: Any = course
    batches = DataLoader(data, None, sampler=order, num_workers=plan.workers, collate_fn=unchanged)
    progress, saved, losses = _progress(plan, first, started), time.monotonic(), []
    labeller.train()

    def learn(both: Any, batch: Any) -> Tensor:
        return both[1].loss(both[0], batch, plan.noise, progress)

    steps = backward_passes(nn.ModuleList([labeller, course]), learn, batches, plan.threads)
    for step, loss in enumerate(steps, first + 1):
        share = max(0.0, 1 - progress) * min(1.0, (progress + 1e-3) / _WARMUP)
        for group, rate in zip(optimizer.param_groups, (plan.rate, plan.encoder_rate), strict=True):
            group["lr"] = rate * share
            nn.utils.clip_grad_norm_(group["params"], 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss)

        before, progress = progress, _progress(plan, step, started)
        if int(progress * _REPORTS) > int(before * _REPORTS):
            scores, seconds = labeller.score(dev), time.monotonic() - started
            print(
                f"{output.name}, step {step}: loss {torch.stack(losses).mean():.3f}, dev spans "
                f"{100 * scores['span']['f1']:.2f}, heads {100 * scores['head']['f1']:.2f}, "
                f"{seconds / 60:.1f} minutes done and {seconds / 60 * (1 / progress - 1):.1f} left",
                flush=True,
            )
            labeller.train()
            losses.clear()
        if progress >= 1:
            break
        if time.monotonic() - saved > _CHECKPOINT_SECONDS:
            saved = time.monotonic()
            state = {"weights": labeller.learnt(), "step": step, "seconds": saved - started}
            state |= {"course": course.state_dict(), "optimizer": optimizer.state_dict()}
            with replacing(checkpoint) as scratch:
                torch.save(state, scratch)
    steps.close()
    labeller.save(output)
    checkpoint.unlink(missing_ok=True)


def _progress(plan: Plan, step: int, started: float) -> float:
    timed = (time.monotonic() - started) / 60 / plan.minutes if plan.minutes else 0.0
    return min(1.0, max(step / plan.steps, timed))

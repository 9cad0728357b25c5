"""A run of the package's loop over a course. A run that is stopped resumes."""

from __future__ import annotations

import random
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

from spacy_srl.files import replacing
from spacy_srl.records import Sentence
from spacy_srl.training.loop import Loop

from .labeller import Labeller
from .replicas import backward_passes

_WARMUP = 0.04  # of the run
_AVERAGED = 0.1  # of the steps so far
_WEIGHT_DECAY = 0.01
_CHECKPOINT_SECONDS = 300


@dataclass(frozen=True)
class Plan:
    """A run ends after ``steps``, or after ``minutes`` if those are set and come first.

    ``noise`` is the share of pieces to mask, and ``threads`` how many batches run side by side.
    Dev is scored ``reports`` times, the last at the end.
    """

    steps: int
    rate: float
    encoder_rate: float
    noise: float = 0.0
    minutes: float = 0.0
    seed: int = 0
    workers: int = 0
    threads: int = 1
    reports: int = 5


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
    heads = nn.ModuleList([labeller.network, course])
    parts = (heads, plan.rate), (labeller.encoder, plan.encoder_rate)
    loop = Loop(parts, lambda step: 1 + _AVERAGED * (step - 1), _WEIGHT_DECAY)
    checkpoint, started = output.with_suffix(".resume"), time.monotonic()
    if checkpoint.exists():
        state = torch.load(checkpoint, "cpu")
        loop.load_state_dict(state)
        started -= state["seconds"]

    order = list(islice(_order(len(course), plan.seed), loop.step, plan.steps))
    data: Any = course
    batches = DataLoader(data, None, sampler=order, num_workers=plan.workers, collate_fn=unchanged)
    progress, saved = _progress(plan, loop.step, started), time.monotonic()
    losses: list[Tensor] = []

    def learn(both: Any, batch: Any) -> Tensor:
        return both[1].loss(both[0], batch, plan.noise, progress)

    def pace() -> float:
        return (1 - progress) * min(1.0, (progress + 1e-3) / _WARMUP)

    def report() -> None:
        print(
            f"{output.name}, step {loop.step}: loss {torch.stack(losses).mean():.3f}, "
            f"dev {summary(labeller.score(dev))}, {(time.monotonic() - started) / 60:.1f} minutes",
            flush=True,
        )
        losses.clear()

    def unfinished(loss: Tensor) -> bool:
        nonlocal progress, saved
        losses.append(loss)
        before, progress = progress, _progress(plan, loop.step, started)
        if int(before * plan.reports) < int(progress * plan.reports) < plan.reports:
            with loop.averaged():
                report()
            labeller.train()
        if time.monotonic() - saved > _CHECKPOINT_SECONDS and progress < 1:
            saved = time.monotonic()
            with replacing(checkpoint) as scratch:
                torch.save(loop.state_dict() | {"seconds": saved - started}, scratch)
        return progress < 1

    both = nn.ModuleList([labeller.train(), course])
    with closing(backward_passes(both, learn, batches, plan.threads)) as passes:
        loop.run(passes, pace, unfinished)
    labeller.save(output)
    checkpoint.unlink(missing_ok=True)
    if plan.reports:
        report()


def summary(scores: dict[str, Any]) -> str:
    parts = (name for name in ("span", "head") if scores[name])
    return ", ".join(f"{name}s {100 * scores[name]['f1']:.2f}" for name in parts)


def _progress(plan: Plan, step: int, started: float) -> float:
    timed = (time.monotonic() - started) / 60 / plan.minutes if plan.minutes else 0.0
    return min(1.0, max(step / plan.steps, timed))

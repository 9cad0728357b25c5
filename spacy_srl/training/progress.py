"""A training logger that also says how long the run will still take."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import IO, Any

from spacy.language import Language
from tqdm import tqdm

from .preparation import epoch_steps
from .schedule import known_steps

LogStep = Callable[[dict[str, Any] | None], None]
Logging = tuple[LogStep, Callable[[], None]]

_QUIET_SECONDS = 60  # the longest wait for a line, where there is no terminal for a bar


def run_steps(nlp: Language) -> int:
    """The updates in the config's run, or 0 if it has no end. spaCy counts its steps from 0."""
    last = nlp.config.interpolate()["training"]["max_steps"]
    return known_steps(last and last + 1, epoch_steps(nlp))


@dataclass(frozen=True)
class TimedLogger:
    """``spacy_srl.Logger.v1``. An earlier run has ``done`` some of the steps."""

    logger: Callable[[Language, IO, IO], Logging]
    bar: bool = True
    done: int = 0

    def __call__(self, nlp: Language, stdout: IO = sys.stdout, stderr: IO = sys.stderr) -> Logging:
        total = run_steps(nlp)
        log_step, finalize = self.logger(nlp, stdout, stderr)
        progress = _Progress(self.done, total, stderr, self.bar)

        def timed_step(info: dict[str, Any] | None) -> None:
            if info is None:
                log_step(info)
            else:
                with tqdm.external_write_mode(stderr):
                    log_step(info)
            progress.advance(scored=info is not None)

        def close() -> None:
            progress.close()
            finalize()

        return timed_step, close


class _Progress:
    def __init__(self, done: int, total: int, stream: IO, bar: bool) -> None:
        self.first = self.done = self.scored = done
        self.total, self.stream = total, stream
        self.started = self.shown = monotonic()
        self.bar = tqdm(
            total=total,
            initial=done,
            file=stream,
            disable=None if bar and total else True,  # None asks whether it is a terminal
            leave=False,
            bar_format="{bar:20} {desc}",
        )

    def advance(self, scored: bool) -> None:
        self.done, now = self.done + 1, monotonic()
        self.scored = self.done if scored else self.scored
        timed = self.done - self.first - 1
        if not timed:  # the first step also reads the corpus, and warms up
            self.started = self.shown = now
            return
        if self.done >= self.total:
            return
        left = (now - self.started) / timed * (self.total - self.done)
        text = f"step {self.done - 1:,} of {self.total - 1:,}, about {duration(left)} left"
        if not self.bar.disable:
            self.bar.set_description_str(text, refresh=False)
            self.bar.update(self.done - self.bar.n)
        elif scored or now - self.shown >= _QUIET_SECONDS:
            print(text, file=self.stream, flush=True)
            self.shown = now

    def close(self) -> None:
        self.bar.close()
        if self.scored < self.done >= self.total > 0:
            print(
                f"Nothing after step {self.scored - 1:,} was scored, so model-best lacks those "
                "steps: use model-last, or lower --training.eval_frequency",
                file=self.stream,
            )


def duration(seconds: float) -> str:
    hours, minutes = divmod(round(seconds / 60), 60)
    if hours:
        return f"{hours} h {minutes} min"
    return f"{minutes} min" if seconds >= 90 else f"{seconds:.0f} s"

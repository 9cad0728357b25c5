"""spaCy's training loop, written anew because its own can only start at step 0."""

from __future__ import annotations

import random
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import islice
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any

from spacy import registry
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training import Example, loop
from spacy.training.initialize import init_nlp
from spacy.util import resolve_dot_names
from thinc.api import Config, fix_random_seed

from ...files import check_own_folder, own_folder
from ..progress import TimedLogger
from .checkpoint import Checkpoint, Place

CHECKPOINT = "checkpoint"

_CHECKPOINT_SECONDS = 300  # the most work that a killed process loses


def train(config: Config, output: Path, gpu_id: int = -1) -> bool:
    """Run a config, or go on with the stopped run in ``output``. False if it is stopped again."""
    checkpoint = Checkpoint(output / CHECKPOINT, config.interpolate())
    place = checkpoint.place()
    for name in () if place.done else (CHECKPOINT, loop.DIR_MODEL_BEST, loop.DIR_MODEL_LAST):
        check_own_folder(output / name)
    return _Run(init_nlp(config, use_gpu=gpu_id), output, checkpoint, place).go()


class _Run:
    def __init__(self, nlp: Language, output: Path, checkpoint: Checkpoint, place: Place) -> None:
        self.nlp, self.output, self.checkpoint, self.place = nlp, output, checkpoint, place
        config = nlp.config.interpolate()
        schema: Any = ConfigSchemaTraining
        self.settings = settings = registry.resolve(config["training"], schema=schema)
        self.optimizer, self.frozen = settings["optimizer"], settings["frozen_components"]
        self.seed = random.getrandbits(32) if settings["seed"] is None else settings["seed"]
        corpus, dev = resolve_dot_names(config, [settings["train_corpus"], settings["dev_corpus"]])
        self.evaluate = loop.create_evaluation_callback(nlp, dev, settings["score_weights"])
        batches = loop.create_train_batches(
            nlp, corpus, settings["batcher"], settings["max_epochs"]
        )
        self.batches = islice(_with_own_seed(batches, self.seed), place.done, None)

    def go(self) -> bool:
        # The corpus is read before the weights are restored, since a reader may use the model.
        upcoming, place = next(self.batches, None), self.place
        if place.done:
            self.checkpoint.restore(self.nlp, self.optimizer, place)
            print(f"Resuming at step {place.done:,}, from {self.checkpoint.folder}", flush=True)
        with self._logging() as log_step, _stop_requests() as stop:
            saved = monotonic()
            started = saved - place.seconds
            while upcoming is not None:
                epoch, batch = upcoming
                self._update(epoch, batch)
                step, place.seconds = place.done - 1, monotonic() - started
                upcoming = (
                    None if 0 < self.settings["max_steps"] <= step else next(self.batches, None)
                )
                scored = upcoming is None or not step % (self.settings["eval_frequency"] or inf)
                log_step(self._score(epoch, step) if scored else None)
                if upcoming is None or self._has_stalled(step):
                    break
                if scored or stop.is_set() or monotonic() - saved > _CHECKPOINT_SECONDS:
                    self.checkpoint.save(self.nlp, self.optimizer, place)
                    saved = monotonic()
                if stop.is_set():
                    return False
        if place.losses:
            self._write(loop.DIR_MODEL_LAST)
        self.checkpoint.remove()
        return True

    @contextmanager
    def _logging(self) -> Iterator[Any]:
        logger = self.settings["logger"]
        timed = logger if isinstance(logger, TimedLogger) else TimedLogger(logger)
        with self.nlp.select_pipes(disable=self.frozen):
            log_step, finalize = replace(timed, done=self.place.done)(
                self.nlp, sys.stdout, sys.stderr
            )
        try:
            yield log_step
        finally:
            finalize()

    def _update(self, epoch: int, batch: list[Example]) -> None:
        nlp, settings, place = self.nlp, self.settings, self.place
        # A seed for each step, so that dropout is the same whether or not the run was stopped.
        fix_random_seed((self.seed * 1_000_003 + place.done) % 2**32)
        if settings["before_update"]:
            settings["before_update"](nlp, {"step": place.done, "epoch": epoch})
        no_step: Any = False
        for part in loop.subdivide_batch(batch, settings["accumulate_gradient"]):
            place.losses = nlp.update(
                part,
                drop=settings["dropout"],
                losses=place.losses,
                sgd=no_step,
                exclude=self.frozen,
                annotates=settings["annotating_components"],
            )
        component: Any
        for name, component in nlp.pipeline:
            if name not in self.frozen and getattr(component, "is_trainable", False):
                component.finish_update(self.optimizer)
        self.optimizer.step_schedules()
        place.done += 1
        place.words += sum(map(len, batch))

    def _score(self, epoch: int, step: int) -> dict[str, Any]:
        """Score the pipeline and write it. Returns what a logger takes."""
        place, last = self.place, self.output / loop.DIR_MODEL_LAST
        with self.nlp.use_params(self.optimizer.averages):
            score, others = self.evaluate()
        place.scores.append((float(score), step))
        info = {
            "epoch": epoch,
            "step": step,
            "score": score,
            "other_scores": others,
            "losses": place.losses,
            "checkpoints": place.scores,
            "seconds": int(place.seconds),
            "words": place.words,
            "output_path": str(last),
        }
        place.losses = {}
        with self.nlp.select_pipes(disable=self.frozen):
            loop.update_meta(self.settings, self.nlp, info)
        self._write(last.name)
        if score >= max(place.scores)[0]:
            self._write(loop.DIR_MODEL_BEST)
        return info

    def _write(self, name: str) -> None:
        before_to_disk = loop.create_before_to_disk_callback(self.settings["before_to_disk"])
        with (
            self.nlp.use_params(self.optimizer.averages),
            own_folder(self.output / name) as scratch,
        ):
            before_to_disk(self.nlp).to_disk(scratch)

    def _has_stalled(self, step: int) -> bool:
        _, best = max(self.place.scores, key=lambda scored: scored[0])
        return 0 < self.settings["patience"] <= step - best


def _with_own_seed(batches: Iterator[Any], seed: int) -> Iterator[Any]:
    """Batchers shuffle with ``random``. Given a stream of their own, they repeat their order."""
    state = random.Random(seed).getstate()
    while True:
        random.setstate(state)
        batch, state = next(batches, None), random.getstate()
        if batch is None:
            return
        yield batch


@contextmanager
def _stop_requests() -> Iterator[threading.Event]:
    """Ctrl-C, or a scheduler's SIGTERM, lets the step finish. A second one does not wait."""
    stop = threading.Event()

    def request(number: int, frame: Any) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in signal.SIGINT, signal.SIGTERM:
                stack.callback(signal.signal, number, signal.signal(number, request))
        yield stop

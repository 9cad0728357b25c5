"""What a run learns from its corpus that spaCy's initialisation leaves out."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable
from contextlib import suppress

from spacy import registry
from spacy.language import Language
from spacy.training import Example
from spacy.util import resolve_dot_names

from ..errors import SRLError
from ..pipeline.component import JointSRL
from .schedule import known_steps


def prepare(nlp: Language) -> None:
    """The callback ``spacy_srl.prepare.v1``, for ``[initialize] after_init``."""
    # spaCy switches off the components that it does not initialise: the sourced and the frozen.
    frozen = nlp.config.interpolate()["training"]["frozen_components"]
    for name, component in nlp.components:
        if isinstance(component, JointSRL) and name in nlp.disabled and name not in frozen:
            component.add_labels_from(train_corpus(nlp)(nlp))
    # `nlp.initialize` may be given examples of its own, when the config's corpus is long gone.
    with suppress(SRLError, OSError):
        _fit_to_length(nlp, epoch_steps(nlp))


def _fit_to_length(nlp: Language, by_epochs: int) -> None:
    """spaCy reads ``[training]`` again after initialising, so these changes reach the run."""
    training, values = nlp.config["training"], nlp.config.interpolate()["training"]
    schedule = training["optimizer"].get("learn_rate")
    if isinstance(schedule, dict) and schedule.get("@schedules") == "spacy_srl.ramp.v1":
        schedule["epoch_steps"] = by_epochs
    # Otherwise a short run would score step 0 alone, and save that as its best model.
    last = known_steps(values["max_steps"], by_epochs and max(1, by_epochs - 1))
    if last and not 0 < values["eval_frequency"] <= last:
        training["eval_frequency"] = last


def epoch_steps(nlp: Language) -> int:
    """The batches in ``max_epochs``, or 0 if that sets no limit."""
    training = nlp.config.interpolate()["training"]
    if training["max_epochs"] <= 0:
        return 0
    batcher = registry.resolve({"batcher": training["batcher"]})["batcher"]
    state = random.getstate()  # counting must not change the run
    examples = list(train_corpus(nlp)(nlp))
    random.shuffle(examples)
    batches = sum(1 for _ in batcher(examples))
    random.setstate(state)
    return batches * training["max_epochs"]


def train_corpus(nlp: Language) -> Callable[[Language], Iterable[Example]]:
    config = nlp.config.interpolate()
    return resolve_dot_names(config, [config["training"]["train_corpus"]])[0]

"""Fine-tuning from start to end: a pipeline in, the same pipeline tuned and packed out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from spacy.language import Language

from ...pipeline.loading import find_component
from ...records import Sentence
from ..comparison import Labels
from ..export import pack_component
from ..reader import make_examples
from .general import general_text
from .loop import Check, tune
from .rehearsal import check_settings


@dataclass(frozen=True)
class Outcome:
    before: Labels
    trained: Labels
    packed: Labels
    new_roles: list[str]
    kept: Check


def finetune(
    nlp: Language,
    train: Sequence[Sentence],
    dev: Sequence[Sentence],
    text: Path | None,
    max_steps: int | None,
    threads: int | None,
    progress: Callable[[Check], None],
) -> Outcome:
    """``text`` is a file of more text to rehearse."""
    if threads:
        torch.set_num_threads(threads)
    component = find_component(nlp)
    check_settings(component.settings)
    rehearsed, general = general_text(nlp, text)
    examples, dev_examples = list(make_examples(nlp, train)), list(make_examples(nlp, dev))
    if not component.is_packed:
        # That gives every kind of encoder one form, and refuses now what could not be packed later.
        component = pack_component(nlp)
    before, roles, calibration = (
        Labels.of(nlp, dev, general),
        component.labels,
        component.calibration,
    )

    component.add_labels_from(examples)
    model = component.torch_model(to_change=True)
    # Rehearsal keeps the scores on their scale, and one domain's few sentences would fit it worse.
    component.set_calibration(calibration)
    kept = tune(model, examples, dev_examples, rehearsed, component.threshold, max_steps, progress)
    trained = Labels.of(nlp, dev, general)
    if threads:  # they are this run's, and not those of whoever loads the result
        nlp.get_pipe_config(component.name)["threads"] = 0
    new_roles = [role for role in pack_component(nlp).labels if role not in roles]
    return Outcome(before, trained, Labels.of(nlp, dev, general), new_roles, kept)

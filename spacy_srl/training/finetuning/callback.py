"""Rehearsal under ``spacy train``."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import resolve_dot_names

from ...models.task import training_task
from ...pipeline.loading import find_component
from .general import general_text
from .rehearsal import Rehearsal


class Rehearse:
    """``spacy_srl.rehearse.v1``: its gradients join those of the update that follows it."""

    def __init__(self, text: Path | None) -> None:
        self.text = text
        self.rehearsal: Rehearsal | None = None

    def __call__(self, nlp: Language, info: dict[str, Any]) -> None:
        if self.rehearsal is None:
            component, config = find_component(nlp), nlp.config.interpolate()
            model = component.torch_model(to_change=True)
            [corpus] = resolve_dot_names(config, [config["training"]["train_corpus"]])
            golds = training_task(list(corpus(nlp)), model.attrs["settings"]).golds
            self.rehearsal = Rehearsal(model, golds, general_text(nlp, self.text)[0])
        self.rehearsal.add_gradients(annotation=False)

"""Rehearsal under ``spacy train``."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from spacy.language import Language

from ...models.task import training_task
from ...pipeline.loading import find_component
from ..preparation import train_corpus
from .general import general_text
from .rehearsal import Rehearsal


class Rehearse:
    """``spacy_srl.rehearse.v1``: its gradients join those of the update that follows it."""

    def __init__(self, text: Path | None) -> None:
        self.text = text
        self.rehearsal: Rehearsal | None = None

    def __call__(self, nlp: Language, info: dict[str, Any]) -> None:
        if self.rehearsal is None:
            component = find_component(nlp)
            model = component.torch_model(to_change=True)
            golds = training_task(list(train_corpus(nlp)(nlp)), model.attrs["settings"]).golds
            self.rehearsal = Rehearsal(model, golds, general_text(nlp, self.text)[0])
        self.rehearsal.add_gradients(annotation=False)

"""The pipeline of a command or a Ray worker: its model, and what identifies it."""

from __future__ import annotations

import hashlib
import json
import sys
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..about import __version__
from ..errors import SRLError
from ..pipeline.component import JointSRL
from ..pipeline.loading import _labellers, load_pipeline


def check_choice(model: str | Path | None, pretrained: str | None) -> None:
    if pretrained and model is not None and _labellers(model):
        raise SRLError(
            f"{model} has its own joint_srl, so it cannot use the pretrained model {pretrained!r}: "
            "leave out --pretrained or --model"
        )


def open_pipeline(model: str | Path | None, **settings: Any) -> Language:
    check_choice(model, settings.get("pretrained"))
    return load_pipeline(model, **settings)


def lift_length_limit(nlp: Language) -> None:
    """spaCy's limit guards the memory of its parser and the like. ``joint_srl`` needs none."""
    if set(nlp.pipe_factories.values()) <= {"joint_srl", "sentencizer"}:
        nlp.max_length = sys.maxsize


def fingerprint(nlp: Language) -> str:
    """A digest that changes with any weight of the pipeline, and not with its folder's name.

    A saved pipeline's files are read as they lie. A pretrained model gives its files' checksums.
    """
    digest = hashlib.sha256(__version__.encode())
    entries = sorted(Path(nlp.path).iterdir()) if nlp.path else []
    components = dict(nlp.pipeline)
    for name in ["config", "tokenizer", "vocab", *components]:
        saved = [entry for entry in entries if name in (entry.name, entry.stem)]
        for path in [path for entry in saved for path in (entry, *sorted(entry.rglob("*")))]:
            if path.is_file():
                with path.open("rb") as file:
                    while block := file.read(2**20):
                        digest.update(block)
        if not saved and isinstance(component := components.get(name), JointSRL):
            digest.update(json.dumps(component._backend.save().meta).encode())
    return digest.hexdigest()

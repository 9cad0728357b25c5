"""What stands in for AllenNLP's archives and models: a spaCy pipeline, and its device."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.language import Language

from ..errors import SRLError
from ..pipeline.loading import _labellers, load_pipeline

_HOST = (
    r"https?://(storage\.googleapis\.com/allennlp-public-models"
    r"|s3[\w.-]*\.amazonaws\.com/allennlp/models|allennlp\.s3[\w.-]*\.amazonaws\.com/models)/"
)
_NAME = (
    r"(structured-prediction-srl(-bert)?|bert-base-srl|srl-model|openie-model)"
    r"([.-]\d{4}[.-]\d\d[.-]\d\d)?(\.tar\.gz)?"
)
_told = False


class Model:
    """A pipeline, with the methods by which programs move AllenNLP's models between devices."""

    def __init__(self, nlp: Language, reload: Callable[[], Language] | None = None) -> None:
        self.nlp, self._reload, self.device = nlp, reload, -1

    def cuda(self, device: int | None = None) -> Model:
        return self.to(0 if device is None else device)

    def cpu(self) -> Model:
        return self.to(-1)

    def to(self, device: object) -> Model:
        """Move to a device: its number, or a name such as ``"cuda:1"``."""
        number = _number(device)
        if number == self.device:
            return self
        if self._reload is None:
            warnings.warn(
                "a pipeline that you made stays on its device: call spacy.require_gpu() before "
                "you make it",
                stacklevel=3,
            )
        elif _select(number):
            # spaCy chooses a model's device as it loads.
            self.nlp, self.device = self._reload(), number
        return self

    def eval(self) -> Model:
        """Labelling never uses dropout, so there is no mode to change."""
        return self


class Archive(NamedTuple):
    model: Model
    config: dict[str, Any]
    dataset_reader: None = None
    validation_dataset_reader: None = None


def load_archive(
    archive_file: str | Path | None = None,
    cuda_device: int = -1,
    overrides: str | dict[str, Any] = "",
    weights_file: str | None = None,
    *,
    pretrained: str | None = None,
) -> Archive:
    """Load a saved spaCy pipeline, or a pretrained model in place of AllenNLP's public ones."""
    if weights_file:
        raise SRLError(f"cannot load {weights_file}: AllenNLP's weights do not fit this model")
    if overrides not in ("", "{}", {}, None):
        warnings.warn("spacy_srl ignores `overrides`, which configure AllenNLP", stacklevel=2)
    name = _pipeline_name(archive_file, pretrained)
    if pretrained and name is not None and _labellers(name):
        raise SRLError(f"{name} has a model of its own: leave out either the path or `pretrained`")
    load = partial(load_pipeline, name, pretrained=pretrained)
    on_gpu = cuda_device >= 0 and _select(cuda_device)
    model = Model(load(), load)
    model.device = cuda_device if on_gpu else -1
    return Archive(model, {"model": {"type": "srl"}})


def _pipeline_name(archive: str | Path | None, pretrained: str | None) -> str | Path | None:
    global _told
    name = str(archive)
    # In a folder, only an archive's name counts: any other may be a mistyped pipeline's.
    folder = _HOST if "://" in name or not name.endswith(".gz") else r".*[/\\]"
    # A file of the user's own may be a model that they trained, whatever its name.
    if re.fullmatch(f"({folder})?{_NAME}", name) and not Path(name).exists():
        if not _told:
            ours = "bundled" if pretrained in (None, "small") else pretrained
            warnings.warn(f"spacy_srl uses its {ours} model in place of {name}", stacklevel=4)
        _told = True
        return None
    if re.match(_HOST, name):
        raise SRLError(
            f"cannot load the archive {name}: of AllenNLP's public models, spacy_srl stands in "
            "only for those of semantic roles and Open IE"
        )
    unpacked = Path(name, "weights.th").is_file()
    if unpacked or "://" in name or name.endswith((".gz", ".tgz", ".tar", ".zip")):
        raise SRLError(
            f"cannot load the archive {name}: AllenNLP's weights do not fit this model. Pass "
            "the folder of a saved spaCy pipeline, or no path for the bundled model"
        )
    return archive


def _number(device: object) -> int:
    found = re.fullmatch(r"(cpu|-1)|cuda|(?:cuda:)?(\d+)", str(device))
    if found is None:
        raise SRLError(f'a device is "cpu", "cuda" or a GPU\'s number, not {device!r}')
    return -1 if found[1] else int(found[2] or 0)


def _select(device: int) -> bool:
    """Programs ask for a GPU because AllenNLP was slow without one. The CPU gives the same."""
    if device < 0:
        return spacy.require_cpu()
    if spacy.prefer_gpu(device):
        return True
    warnings.warn(
        "spacy_srl runs on the CPU: spaCy finds no GPU. One needs CuPy and the extra [train]",
        stacklevel=4,
    )
    return False

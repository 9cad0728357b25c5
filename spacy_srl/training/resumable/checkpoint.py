"""All that a stopped run needs to go on: its pipeline, its optimiser's state and its place."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from spacy.language import Language
from spacy.util import dict_to_dot
from thinc.api import Model, Optimizer, get_current_ops, to_numpy

from ...errors import ModelError, SRLError
from ...files import own_folder, remove_own_folder

_FORMAT = 1
_RUN, _PIPELINE, _OPTIMIZER = "run.json", "pipeline", "optimizer.safetensors"
_TABLES = "mom1", "mom2", "averages", "nr_update"


@dataclass
class Place:
    done: int = 0  # updates
    words: int = 0
    seconds: float = 0.0
    losses: dict[str, float] = field(default_factory=dict)  # since the last score
    scores: list[tuple[float, int]] = field(default_factory=list)  # each with its step


class Checkpoint:
    def __init__(self, folder: Path, config: Mapping[str, Any]) -> None:
        self.folder = folder
        self.settings = json.loads(json.dumps(dict_to_dot(dict(config))))

    def place(self) -> Place:
        """Where the stopped run is, or the start if there is none."""
        if not (self.folder / _RUN).exists():
            return Place()
        try:
            run = json.loads((self.folder / _RUN).read_bytes())
            if run["format"] > _FORMAT:
                raise ModelError(f"{self.folder} is in a newer format: upgrade spacy_srl")
            old, new, place = dict(run["settings"]), self.settings, Place(**run["place"])
        except ModelError:
            raise
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise self._damaged(error) from error
        if changed := [key for key in old | new if old.get(key) != new.get(key)]:
            key = changed[0]
            raise SRLError(
                f"{self.folder} holds a stopped run in which {key} is {old.get(key)!r}, not "
                f"{new.get(key)!r}: give the same settings, or delete that folder to start anew"
            )
        place.scores = [(score, step) for score, step in place.scores]
        return place

    def save(self, nlp: Language, optimizer: Optimizer, place: Place) -> None:
        names = dict(_owners(nlp))
        arrays = {
            f"{table} {names[owner]} {weight}": np.asarray(
                value if table == "nr_update" else to_numpy(value), order="C"
            )
            for table in _TABLES
            for (owner, weight), value in (getattr(optimizer, table) or {}).items()
        }
        run = {"format": _FORMAT, "settings": self.settings, "place": asdict(place)}
        with own_folder(self.folder) as scratch:
            nlp.to_disk(scratch / _PIPELINE)
            safetensors.numpy.save_file(arrays, scratch / _OPTIMIZER)
            (scratch / _RUN).write_text(json.dumps(run), encoding="utf-8")

    def restore(self, nlp: Language, optimizer: Optimizer, place: Place) -> None:
        try:
            nlp.from_disk(self.folder / _PIPELINE)
            owners = {name: owner for owner, name in _owners(nlp)}
            ops: Any = get_current_ops()
            for key, array in safetensors.numpy.load_file(self.folder / _OPTIMIZER).items():
                table, name, weight = key.split(" ", 2)
                value = array.item() if table == "nr_update" else ops.asarray(array)
                getattr(optimizer, table)[owners[name], weight] = value
        except (OSError, ValueError, KeyError, safetensors.SafetensorError) as error:
            raise self._damaged(error) from error
        for _ in range(place.done):
            optimizer.step_schedules()

    def remove(self) -> None:
        remove_own_folder(self.folder)

    def _damaged(self, error: Exception) -> ModelError:
        return ModelError(f"{self.folder} is damaged ({error}): delete it to start anew")


def _owners(nlp: Language) -> Iterator[tuple[int, str]]:
    """An optimiser knows a layer by an id that lasts for one process. Its position lasts longer."""
    models = (getattr(component, "model", None) for _, component in nlp.components)
    nodes = (node for model in models if isinstance(model, Model) for node in model.walk())
    for i, node in enumerate(nodes):
        yield node.id, str(i)
        yield from ((shim.id, f"{i}.{j}") for j, shim in enumerate(node.shims))

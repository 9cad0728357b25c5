"""The Thinc model of a packed ``joint_srl``, which labels on ONNX Runtime without torch."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from thinc.api import Model

from .heads import Heads
from .labelling import label_docs
from .runtime import Runtime
from .saved import Saved
from .task import Task

NAME = "srl_packed"


def build_model(path: Path | None) -> Model[Task, Any]:
    """An empty model that names its files. The component reads them when it first needs them."""
    return Model(NAME, _forward, attrs={"path": path})


def load_model(saved: Saved, threads: int, gpu: int | None = None) -> Model[Task, Any]:
    runtime = Runtime(saved.meta, saved.files, threads, gpu)
    inventory = saved.inventory()
    attrs = {"runtime": runtime, "settings": saved.settings, "inventory": inventory}
    return Model(NAME, _forward, attrs=attrs | {"heads": Heads.of(saved, inventory)})


def _forward(model: Model, task: Task, is_train: bool) -> tuple[Any, Callable]:
    runtime, settings, inventory = (model.attrs[k] for k in ("runtime", "settings", "inventory"))
    predictions = label_docs(
        task.docs, runtime, settings, inventory, task.threshold, runtime.lanes, model.attrs["heads"]
    )
    return predictions, lambda _: None

"""The Thinc model of a packed ``joint_srl``, which labels on ONNX Runtime without torch."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from thinc.api import Model

from . import cascade
from .runtime import Runtime
from .saved import Saved
from .task import Task

NAME = "srl_packed"


def build_model(path: Path | None) -> Model[Task, Any]:
    """An empty model that names its files. The component reads them when it first needs them."""
    return Model(NAME, _forward, attrs={"path": path})


def load_model(saved: Saved, threads: int, gpu: int | None = None) -> Model[Task, Any]:
    def build(saved: Saved) -> Model:
        attrs = {"settings": saved.settings, "inventory": saved.inventory()}
        runtime = Runtime(saved.meta, saved.files, threads, gpu)
        return Model(NAME, _forward, attrs=attrs | {"runtime": runtime})

    return cascade.load(saved, build)


def _forward(model: Model, task: Task, is_train: bool) -> tuple[Any, Callable]:
    return cascade.label(model, task, lambda part: part.attrs["runtime"]), lambda _: None

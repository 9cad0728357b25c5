"""The Thinc model of a packed ``joint_srl``, which labels on ONNX Runtime without torch."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from thinc.api import Model

from .runtime import Runtime
from .saved import Saved
from .task import Task, label_windows
from .windows import Window

NAME = "srl_packed"

BATCH_WORDS = 192  # small enough that a layer's activations stay in the cache


def build_model(path: Path | None) -> Model[Task, Any]:
    """An empty model that names its files. The component reads them when it first needs them."""
    return Model(NAME, _forward, attrs={"path": path})


def load_model(saved: Saved, threads: int) -> Model[Task, Any]:
    runtime = Runtime(saved.meta, saved.files, threads)
    attrs = {"runtime": runtime, "settings": saved.settings, "inventory": saved.inventory()}
    return Model(NAME, _forward, attrs=attrs)


def _forward(model: Model, task: Task, is_train: bool) -> tuple[Any, Callable]:
    runtime, attrs = model.attrs["runtime"], model.attrs

    def encode(windows: list[Window]) -> list[np.ndarray]:
        return runtime.encode([window.request.sentence.words for window in windows])

    results = label_windows(
        task, encode, runtime.run, attrs["settings"], attrs["inventory"], BATCH_WORDS
    )
    return results, lambda _: None

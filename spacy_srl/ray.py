"""Labelling on Ray Data: one pipeline an actor. It needs the ``ray`` extra."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any
from unittest import mock

from .batch.units import UNITS, as_dicts
from .errors import SRLError
from .extras import needs
from .files import record_limit

__all__ = ["label_dataset", "start_local"]


def start_local(**options: Any) -> None:
    """Start a Ray cluster that talks to this machine alone. The options go to ``ray.init``."""
    os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
    with needs("ray", "Labelling on Ray"):
        import ray
    # The variable keeps Ray on loopback, but Ray read it when it was first imported.
    ray._private.ray_constants.ENABLE_RAY_CLUSTER = False
    # With the dashboard and usage statistics both off, Ray still starts an API server whose one
    # job is to ask the clouds' metadata addresses where it runs. No option prevents that.
    with mock.patch.object(ray._private.node.Node, "start_api_server"):
        # Ray would ask the same addresses about any TPU that it found.
        resources = {"TPU": 0, **options.pop("resources", {})}
        ray.init(address="local", include_dashboard=False, resources=resources, **options)


class _Labeller:
    def __init__(
        self,
        model: str | None,
        settings: dict[str, Any],
        *,
        column: str,
        unit: str,
        gpu: bool,
        limit: int,
    ) -> None:
        from .batch.pipelines import lift_length_limit, open_pipeline

        self.column, self.unit, self.gpu = column, unit, gpu
        self._choose_device()
        self.nlp = open_pipeline(model, **settings)
        lift_length_limit(self.nlp)
        self.limit = min(limit, self.nlp.max_length)

    def _choose_device(self) -> None:
        from .batch.pipelines import use_gpu

        if self.gpu:
            use_gpu(0)  # Ray shows an actor no GPU but its own.

    def __call__(self, batch: Any) -> Any:
        import pyarrow

        from .batch.parquet import unit_type
        from .batch.stream import label_texts

        self._choose_device()  # Ray calls from another thread than the one that built the actor.
        texts = batch[self.column].to_pylist()
        errors = [self._fault(text) for text in texts]
        good = [text for text, error in zip(texts, errors, strict=True) if error is None]
        found = iter(label_texts(self.nlp, good, lambda _, doc: as_dicts(doc, self.unit)))
        results = [None if error else next(found) for error in errors]
        batch = batch.append_column(self.unit, pyarrow.array(results, unit_type(self.unit)))
        return batch.append_column("error", pyarrow.array(errors, pyarrow.string()))

    def _fault(self, text: Any) -> str | None:
        if not isinstance(text, str):
            return f"its {self.column} is not text, but {json.dumps(text, default=repr):.60}"
        if len(text) > self.limit:
            return f"is longer than the limit of {self.limit:,} characters"
        return None


def label_dataset(
    dataset: Any,
    *,
    model: str | Path | None = None,
    text_column: str = "text",
    workers: int = 1,
    cpus: int = 1,
    gpus: float = 0,
    batch_size: int = 256,
    threshold: float | None = None,
    pretrained: str | None = None,
    backend: str | None = None,
    unit: str = "frames",
) -> Any:
    """Add the columns ``frames`` and ``error`` to a Ray dataset. A bad row gets an error alone.

    Each of the ``workers`` has its own pipeline, ``cpus`` cores and ``gpus`` of a GPU. One that
    dies is started again, and its batch is labelled again. Each gets a ``pretrained`` model by
    its name, so a node that lacks it downloads it. With ``unit="events"`` or ``"triples"``, that
    column takes the place of ``frames``.
    """
    from .batch.pipelines import check_choice

    if unit not in UNITS:
        raise SRLError(f"unit is one of {', '.join(UNITS)}, not {unit!r}")
    if model is not None and Path(model).exists():
        model = Path(model).resolve()
        check_choice(model, pretrained)
    with needs("ray", "Labelling on Ray"):
        from ray import data
    settings = {
        "pretrained": pretrained,
        "threshold": threshold,
        "backend": backend,
        "threads": cpus,
    }
    options = {"column": text_column, "unit": unit, "gpu": gpus > 0, "limit": record_limit()}
    return dataset.map_batches(
        _Labeller,
        fn_constructor_args=(model and str(model), settings),
        fn_constructor_kwargs=options,
        batch_format="pyarrow",
        batch_size=batch_size,
        compute=data.ActorPoolStrategy(size=workers),
        num_cpus=cpus,
        num_gpus=gpus,
        max_restarts=-1,
        max_task_retries=5,
    )

"""Labelling on Ray Data: one pipeline an actor. It needs the ``ray`` extra."""

from __future__ import annotations

import json
import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unittest import mock

from .batch.units import as_dicts, check_unit
from .extras import needs
from .files import LIMIT_VARIABLE, record_limit

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from .batch.writers import Writer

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
        resolve: bool = False,
        writer: Writer | None = None,
    ) -> None:
        from .batch.pipelines import lift_length_limit, open_pipeline
        from .models.devices import Device, require_gpu

        self.column, self.unit, self.resolve, self.writer = column, unit, resolve, writer
        # Ray shows an actor no GPU but its own.
        self.device = require_gpu(0) if gpu else Device.current()
        self.nlp = open_pipeline(model, **settings)
        lift_length_limit(self.nlp)
        self.limit = min(limit, self.nlp.max_length)

    def __call__(self, batch: Any) -> Any:
        import pyarrow

        from .batch.parts import WARNINGS

        if self.writer is None:
            return self._label(batch)
        # The command shows no worker's log, so warnings travel with the rows.
        with warnings.catch_warnings(record=True) as caught:
            batch = self._label(batch)
        said = "\n".join(str(warning.message) for warning in caught)
        return batch.append_column(WARNINGS, pyarrow.array([said] * len(batch), pyarrow.string()))

    def _label(self, batch: Any) -> Any:
        import pyarrow

        from .batch.parquet import unit_type
        from .batch.parts import COLUMN_FORMATS
        from .batch.stream import label_texts

        writer = self.writer if self.writer and self.writer.format not in COLUMN_FORMATS else None
        texts = batch[self.column].to_pylist()
        errors = [self._fault(text) for text in texts]
        good = [row for row, error in enumerate(errors) if error is None]

        def read(i: int, doc: Doc) -> Any:
            if writer is None:
                return as_dicts(doc, self.unit, self.resolve)
            return writer.record(json.loads(batch["id"][good[i]].as_py()), doc)

        with self.device.use():  # Ray calls from another thread than the one that built the actor.
            found = iter(label_texts(self.nlp, [texts[row] for row in good], read))
        results = [None if error else next(found) for error in errors]
        kind = pyarrow.large_string() if writer else unit_type(self.unit)
        batch = batch.append_column(self.unit, pyarrow.array(results, kind))
        return batch.append_column("error", pyarrow.array(errors, pyarrow.string()))

    def _fault(self, text: Any) -> str | None:
        if not isinstance(text, str):
            return f"its {self.column} is not text, but {json.dumps(text, default=repr):.60}"
        if len(text) > self.limit:
            advice = f": raise it with --max-record-chars or {LIMIT_VARIABLE}"
            ours = self.limit < self.nlp.max_length
            return f"is longer than the limit of {self.limit:,} characters{advice * ours}"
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
    resolve: bool = False,
    _writer: Writer | None = None,  # The command's: workers write what takes a Doc to write.
) -> Any:
    """Add the columns ``frames`` and ``error`` to a Ray dataset. A bad row gets an error alone.

    Each of the ``workers`` has its own pipeline, ``cpus`` cores and ``gpus`` of a GPU. One that
    dies is started again, and its batch is labelled again. Each gets a ``pretrained`` model by
    its name, so a node that lacks it downloads it. With ``unit="events"`` or ``"triples"``, that
    column takes the place of ``frames``, and ``resolve`` puts antecedents for its pronouns.
    """
    from .batch.pipelines import check_choice

    check_unit(unit, resolve)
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
        fn_constructor_kwargs={**options, "resolve": resolve, "writer": _writer},
        batch_format="pyarrow",
        batch_size=batch_size,
        compute=data.ActorPoolStrategy(size=workers),
        num_cpus=cpus,
        num_gpus=gpus,
        # Or a batch that kills its worker is tried for ever. Ray 2.64 is to drop these two
        # arguments, which is why the extra stops below it.
        max_restarts=-1,
        max_task_retries=5,
    )

"""Labelling on Ray Data: one pipeline an actor. It needs the ``ray`` extra."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any
from unittest import mock

from .extras import needs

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


def frames_type() -> Any:
    """The Arrow type of ``Frame.to_dict``'s lists, so that a batch with no frame has it too."""
    with needs("ray", "Labelling on Ray"):
        import pyarrow as arrow
    text, number, score = arrow.string(), arrow.int64(), arrow.float64()
    characters = {"start_char": number, "end_char": number}
    word = arrow.struct({"text": text, "i": number, **characters})
    place = {"text": text, "start": number, "end": number, **characters}
    argument = arrow.struct({"role": text, **place, "head": word, "score": score})
    frame = {"token": word, "predicate": arrow.struct(place), "roleset": text, "kind": text}
    return arrow.list_(arrow.struct({**frame, "score": score, "arguments": arrow.list_(argument)}))


class _Labeller:
    def __init__(self, model: str | None, column: str, gpu: bool, settings: dict[str, Any]) -> None:
        import spacy

        from .batch.stream import lift_length_limit
        from .pipeline.loading import load_pipeline

        if gpu:
            spacy.require_gpu()
        self.nlp, self.column = load_pipeline(model, **settings), column
        lift_length_limit(self.nlp)

    def __call__(self, batch: Any) -> Any:
        import pyarrow

        from .batch.stream import label_texts

        texts = batch[self.column].to_pylist()
        errors = [self._fault(text) for text in texts]
        good = [text for text, error in zip(texts, errors, strict=True) if error is None]
        found = iter(label_texts(self.nlp, good, lambda _, doc: [f.to_dict() for f in doc._.srl]))
        frames = [None if error else next(found) for error in errors]
        batch = batch.append_column("frames", pyarrow.array(frames, frames_type()))
        return batch.append_column("error", pyarrow.array(errors, pyarrow.string()))

    def _fault(self, text: Any) -> str | None:
        if not isinstance(text, str):
            return f"its {self.column} is not text, but {json.dumps(text, default=repr):.60}"
        if len(text) > self.nlp.max_length:
            return f"is longer than this pipeline's limit of {self.nlp.max_length} characters"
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
) -> Any:
    """Add the columns ``frames`` and ``error`` to a Ray dataset. A bad row gets an error alone.

    Each of the ``workers`` has its own pipeline, ``cpus`` cores and ``gpus`` of a GPU. One that
    dies is started again, and its batch is labelled again.
    """
    with needs("ray", "Labelling on Ray"):
        from ray import data
    if model is not None and Path(model).exists():
        model = Path(model).resolve()
    settings = {"threshold": threshold, "threads": cpus}
    return dataset.map_batches(
        _Labeller,
        fn_constructor_args=(model and str(model), text_column, gpus > 0, settings),
        batch_format="pyarrow",
        batch_size=batch_size,
        compute=data.ActorPoolStrategy(size=workers),
        num_cpus=cpus,
        num_gpus=gpus,
        max_restarts=-1,
        max_task_retries=5,
    )

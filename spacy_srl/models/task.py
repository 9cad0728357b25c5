"""The input of every ``joint_srl`` model, and the labelling loop that the back ends share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from ..arrays.inventory import Inventory
from ..arrays.labelling import Result, Run, label_batch
from ..arrays.pieces import batch_by_length
from ..arrays.settings import Settings
from ..doc import storage
from ..errors import SRLError
from ..records import Sentence
from .parses import with_parse
from .windows import Window, gold_windows, split


@dataclass(frozen=True)
class Task:
    docs: Sequence[Doc]
    windows: Sequence[Window]
    threshold: float = 0.5
    golds: Sequence[Sentence] = ()  # in training, the annotation of each window


def split_parsed(doc: Doc, place: int, settings: Settings) -> tuple[list[int], list[Window]]:
    """``split``, with the syntax that these settings read."""
    starts, windows = split(doc, place)
    return starts, with_parse(doc, windows, settings)


def training_task(examples: Sequence[Example], settings: Settings) -> Task:
    windows: list[Window] = []
    golds: list[Sentence] = []
    for place, example in enumerate(examples):
        if storage.is_labelled(example.reference):
            _, found = split_parsed(example.predicted, place, settings)
            windows += found
            golds += gold_windows(example.predicted, example.reference, found)
    return Task([example.predicted for example in examples], windows, golds=golds)


def check_roles(golds: Sequence[Sentence], inventory: Inventory) -> None:
    seen = Inventory()
    seen.learn(golds)
    if unknown := sorted(set(seen.roles).difference(inventory.roles)):
        raise SRLError(
            f"the model has no role {', '.join(unknown)}: call nlp.initialize with these examples, "
            "or add_label"
        )


def label_windows(
    task: Task,
    encode: Callable[[list[Window]], list[np.ndarray]],
    run: Run,
    settings: Settings,
    inventory: Inventory,
    budget: int,
) -> list[Result]:
    """Label in batches of like length, each padded to at most ``budget`` words."""
    results: dict[int, Result] = {}
    for batch in batch_by_length([len(window.tokens) for window in task.windows], budget):
        windows = [task.windows[i] for i in batch]
        rows = encode(windows)
        vectors = np.zeros((len(rows), max(map(len, rows)), rows[0].shape[1]), np.float32)
        for i, row in enumerate(rows):
            vectors[i, : len(row)] = row
        requests = [window.request for window in windows]
        labelled = label_batch(requests, vectors, run, settings, inventory, task.threshold)
        results.update(zip(batch, labelled, strict=True))
    return [results[i] for i in range(len(task.windows))]

"""Labelling a stream of texts in batches, in memory that does not grow with the stream."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import FormatError
from .sources import Record

T = TypeVar("T")

BATCH_CHARACTERS = 50_000
_BATCH_RECORDS = 1000


def batches(
    records: Iterable[Record | FormatError], characters: int = BATCH_CHARACTERS
) -> Iterator[list[Record | FormatError]]:
    batch, size = [], 0
    for record in records:
        batch.append(record)
        size += len(record.text) if isinstance(record, Record) else 0
        if size >= characters or len(batch) == _BATCH_RECORDS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def lift_length_limit(nlp: Language) -> None:
    """spaCy's limit guards the memory of its parser and the like. ``joint_srl`` needs none."""
    if set(nlp.pipe_factories.values()) <= {"joint_srl", "sentencizer"}:
        nlp.max_length = sys.maxsize


def label_texts(nlp: Language, texts: Sequence[str], read: Callable[[int, Doc], T]) -> list[T]:
    """``read`` gets each Doc with its index, and must not keep it.

    spaCy remembers every word that it has seen. The memory zone makes it forget this batch's.
    """
    with nlp.memory_zone():
        return [read(i, doc) for i, doc in enumerate(nlp.pipe(texts, batch_size=_BATCH_RECORDS))]

"""Labelling a stream of texts in batches, in memory that does not grow with the stream."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import FormatError
from .records import Record
from .tokens import tokenise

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


def label_texts(nlp: Language, texts: Sequence[str], read: Callable[[int, Doc], T]) -> list[T]:
    """``read`` gets each Doc with its index, and must not keep it.

    spaCy remembers every word that it has seen. The memory zone makes it forget this batch's,
    so no other thread may use ``nlp`` meanwhile.
    """
    with nlp.memory_zone():
        docs = nlp.pipe((tokenise(nlp, text) for text in texts), batch_size=_BATCH_RECORDS)
        return [read(i, doc) for i, doc in enumerate(docs)]

"""spaCy's DocBin as a corpus format. A Doc holds consecutive sentences of one document."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from ..errors import FormatError
from ..records import Sentence
from .convert import to_doc, to_sentences


def read_docbin(path: str | Path) -> Iterator[Sentence]:
    data = Path(path).read_bytes()
    try:
        docs = DocBin(store_user_data=True).from_bytes(data)
    except (ValueError, KeyError, TypeError, AssertionError, zlib.error) as error:
        raise FormatError(path, None, "is not a DocBin, or is damaged") from error
    for doc in docs.get_docs(Vocab()):
        yield from to_sentences(doc)


def docbin_bytes(sentences: Iterable[Sentence]) -> bytes:
    docs, vocab = DocBin(store_user_data=True), Vocab()
    for _, group in groupby(sentences, key=lambda sentence: sentence.document or object()):
        docs.add(to_doc(vocab, list(group)))
    return docs.to_bytes()


def write_docbin(sentences: Iterable[Sentence], path: str | Path) -> None:
    Path(path).write_bytes(docbin_bytes(sentences))

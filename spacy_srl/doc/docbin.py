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


def _open(path: str | Path) -> DocBin:
    data = Path(path).read_bytes()
    try:
        return DocBin(store_user_data=True).from_bytes(data)
    except (ValueError, KeyError, TypeError, AssertionError, zlib.error) as error:
        raise FormatError(path, None, "is not a DocBin, or is damaged") from error


def check_user_data(path: str | Path) -> None:
    """Without it a DocBin can still give a parser's trees, but it has lost its frames."""
    if (found := _open(path).user_data) and not any(found):
        cause = "was saved without user data, which holds the frames"
        raise FormatError(path, None, f"{cause}: save it with DocBin(store_user_data=True)")


def read_docbin(path: str | Path) -> Iterator[Sentence]:
    for doc in _open(path).get_docs(Vocab()):
        yield from to_sentences(doc)


def write_docbin(sentences: Iterable[Sentence], path: str | Path) -> None:
    docs, vocab = DocBin(store_user_data=True), Vocab()
    for _, group in groupby(sentences, key=lambda sentence: sentence.document or object()):
        docs.add(to_doc(vocab, list(group)))
    Path(path).write_bytes(docs.to_bytes())

"""Readers and writers of the corpus formats. Nothing here imports spaCy."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..records import Sentence
from . import jsonl, propbank
from .checks import OnInvalid
from .files import StrPath, open_output, plain_name

__all__ = ["read", "write"]

_MODULES = {"jsonl": jsonl, "propbank": propbank}


def _named(path: StrPath) -> str:
    return "jsonl" if plain_name(path).endswith(".jsonl") else "propbank"


def read(
    path: StrPath, format: str | None = None, *, on_invalid: OnInvalid = None
) -> Iterator[Sentence]:
    """Stream the sentences of a file."""
    return _MODULES[format or _named(path)].read(path, on_invalid)


def write(sentences: Iterable[Sentence], path: StrPath, format: str | None = None) -> None:
    """Write the sentences to a file, which appears only once it is whole."""
    with open_output(path) as output:
        for number, sentence in enumerate(sentences):
            output.write(_MODULES[format or _named(path)].render(sentence, number))

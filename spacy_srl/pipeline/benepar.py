"""The ``srl_benepar`` component: benepar's parser, leaving plain data on the Doc."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import srsly
from spacy.tokens import Doc
from spacy.util import minibatch
from thinc.api import get_torch_default_device

from ..doc import storage
from ..extras import needs
from ..models.devices import Device
from ..models.saved import write_files
from ..models.windows import visible_sentences
from ..records import Tree


class Benepar:
    """Sets no tags and no sentences. A saved one holds its parser, and never reads ``model``."""

    def __init__(self, model: str) -> None:
        self._source: str | dict[str, bytes] = model
        self._parser: Any = None
        self._device = Device.current()

    def __getstate__(self) -> dict[str, Any]:
        return {"_source": self._files(), "_parser": None, "_device": self._device}

    def _loaded(self) -> Any:
        if self._parser is None:
            with needs("benepar", "srl_benepar"):
                from ..models.torch.benepar import from_files, open_parser

            source = self._source
            parser = open_parser(source) if isinstance(source, str) else from_files(source)
            with self._device.use():
                self._parser = parser.to(get_torch_default_device())
            self._source = ""
        return self._parser

    def _files(self) -> dict[str, bytes]:
        with needs("benepar", "srl_benepar"):
            from ..models.torch.benepar import to_files

        return to_files(self._loaded())

    def _parse(self, sentences: list[tuple[list[str], list[bool]]]) -> list[Tree]:
        with needs("benepar", "srl_benepar"):
            from ..models.torch.benepar import parse

        return parse(self._loaded(), sentences)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            found = [[s for s in visible_sentences(doc) if s.tokens] for doc in docs]
            inputs = [
                (s.words, [_space_after(doc, end - 1) for end in s.ends])
                for doc, sentences in zip(docs, found, strict=True)
                for s in sentences
            ]
            trees = iter(self._parse(inputs) if inputs else ())
            for doc, sentences in zip(docs, found, strict=True):
                placed = [(s.tokens[0], s.to_tokens.tree(next(trees))) for s in sentences]
                storage.store_trees(doc, placed)
            yield from docs

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._files())

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Benepar:
        return self._open(srsly.msgpack_loads(bytes_data))

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_files(self._files(), Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Benepar:
        return self._open(str(path))

    def _open(self, source: str | dict[str, bytes]) -> Benepar:
        self._source, self._parser = source, None
        self._loaded()
        return self


def _space_after(doc: Doc, i: int) -> bool:
    return bool(doc[i].whitespace_) or (i + 1 < len(doc) and doc[i + 1].is_space)

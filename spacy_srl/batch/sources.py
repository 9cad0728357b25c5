"""Texts to label, streamed from files.

A bad record is yielded as an error, so that the rest are labelled. A bad file raises one.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import FormatError
from ..files import is_utf8, plain_name, record_limit, too_long
from . import delimited, objects, plain, tables
from .decoding import STDIN, display_name, open_texts
from .ids import Ids
from .records import Found, Place, Reading, Record, as_json

_TEXT_READERS = {
    "lines": plain.read_lines,
    "paragraphs": plain.read_paragraphs,
    "whole": plain.read_whole,
    "jsonl": objects.read_jsonl,
    "json": objects.read_json,
    "csv": delimited.read_csv,
}
_BINARY_READERS = {"xlsx": tables.read_xlsx, "parquet": tables.read_parquet}

INPUT_FORMATS = (*_TEXT_READERS, *_BINARY_READERS)
ENDINGS = {
    **dict.fromkeys([".txt", ".text", ".md"], "lines"),
    **dict.fromkeys([".jsonl", ".ndjson", ".jsonlines"], "jsonl"),
    **dict.fromkeys([".csv", ".tsv"], "csv"),
    **dict.fromkeys([".xlsx", ".xlsm"], "xlsx"),
    ".json": "json",
    ".parquet": "parquet",
}
# Read or written as text, these would give nonsense.
FOREIGN_ENDINGS = ".xls", ".ods", ".doc", ".docx", ".pdf", ".zip", ".bz2", ".xz", ".zst"


def ending(path: str | Path) -> str:
    return Path(plain_name(path)).suffix.lower()


def format_of(path: str) -> str | None:
    """By the file's ending. Hive and Athena give their Parquet parts none."""
    if ending(path) not in ENDINGS and os.path.isfile(path):
        with open(path, "rb") as file:
            return "parquet" if file.read(5) == b"PAR1\x15" else None
    return ENDINGS.get(ending(path))


def read_files(paths: list[str], reading: Reading, named: bool) -> Iterator[Record | FormatError]:
    """With ``named``, a number that stands in for an id follows its file's name."""
    piped = not all(map(os.path.isfile, paths))
    ids, limit = Ids(_own_ids(paths, reading), piped), record_limit()
    for path in paths:
        name, prefix = display_name(path), f"{path}:" if named else ""
        for line, found in _read(path, reading):
            if isinstance(found, str):
                yield FormatError(name, line, found)
            elif len(found.text) > limit:
                raise too_long(name, line)
            elif not is_utf8(found.text):
                yield FormatError(name, line, "its text has half of a surrogate pair")
            elif isinstance(id := Place(line) if found.id is None else found.id, Place):
                yield Record(as_json(ids.supply(Place(id.number, prefix + id.prefix))), found.text)
            elif ids.accept(id):
                yield Record(as_json(id), found.text)
            else:
                cause = f"its id {id} was given to an earlier record without one"
                yield FormatError(name, line, f"{cause}: name a file in place of the pipe")


def read_records(path: str, reading: Reading) -> Iterator[Record | FormatError]:
    return read_files([path], reading, named=False)


def _own_ids(paths: list[str], reading: Reading) -> Iterator[Any]:
    for path in paths:
        format = reading.format or format_of(path) or "lines"
        if format not in ("lines", "paragraphs", "whole") and os.path.isfile(path):
            with suppress(FormatError):  # It is raised when the labelling gets there.
                for _, found in _read(path, replace(reading, hint=lambda message: None)):
                    if isinstance(found, Record) and not isinstance(found.id, Place | None):
                        yield found.id


def _read(path: str, reading: Reading) -> Found:
    if not reading.format and ending(path) in FOREIGN_ENDINGS:
        cause = f"{ending(path)} files are not read: save it as text, CSV, JSON, .xlsx or Parquet"
        raise FormatError(path, None, cause)
    format = reading.format or format_of(path) or "lines"
    if format in _TEXT_READERS:
        with open_texts(path, reading.encoding) as file:
            yield from _TEXT_READERS[format](file, reading)
    elif path == STDIN:
        raise FormatError(display_name(path), None, f"{format} is read from a file, not a pipe")
    else:
        yield from _BINARY_READERS[format](path, reading)

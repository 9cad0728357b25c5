"""Texts to label, streamed from files and folders.

A bad record is yielded as an error, so that the rest are labelled. A bad file raises one.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..errors import FormatError
from ..files import is_utf8, plain_name, record_limit, too_long
from . import delimited, objects, plain, tables
from .decoding import STDIN, display_name, open_texts
from .records import Found, Reading, Record, as_json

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


def files_in(folder: str, reading: Reading) -> list[str]:
    """The files at any depth that have a known ending, in order. If none has, all of them."""
    found = []
    for parent, folders, names in os.walk(folder, onerror=_raise):
        folders[:] = filter(_is_shown, folders)
        found += [os.path.join(parent, name) for name in filter(_is_shown, names)]
    if not found:
        raise FormatError(folder, None, "is a folder with no files")
    known = [path for path in found if ending(path) in ENDINGS] or found
    if others := sorted(set(found).difference(known)):
        reading.hint(f"{folder}: files of other kinds left out: {len(others)}, such as {others[0]}")
    return sorted(known)


def _is_shown(name: str) -> bool:
    """Not hidden, nor what Excel, Spark or macOS leave beside the data."""
    return not name.startswith((".", "~$", "_SUCCESS", "__MACOSX"))


def _raise(error: OSError) -> None:
    raise error


def expand(inputs: list[str], reading: Reading) -> list[str]:
    """The inputs, with each folder's files in its place."""
    return [
        path
        for name in inputs
        for path in (files_in(name, reading) if name != STDIN and os.path.isdir(name) else [name])
    ]


def read_files(paths: list[str], reading: Reading, named: bool) -> Iterator[Record | FormatError]:
    """With ``named``, a number that stands in for an id follows its file's name."""
    for path in paths:
        yield from read_records(path, replace(reading, prefix=f"{path}:" if named else ""))


def read_records(path: str, reading: Reading) -> Iterator[Record | FormatError]:
    name, limit = display_name(path), record_limit()
    for line, found in _read(path, reading):
        if isinstance(found, str):
            yield FormatError(name, line, found)
        elif len(found.text) > limit:
            raise too_long(name, line)
        elif not is_utf8(found.text):
            yield FormatError(name, line, "its text has half of a surrogate pair")
        else:
            yield Record(as_json(reading.place(line) if found.id is None else found.id), found.text)


def _read(path: str, reading: Reading) -> Found:
    if not reading.format and ending(path) in FOREIGN_ENDINGS:
        cause = f"{ending(path)} files are not read: save it as text, CSV, JSON, .xlsx or Parquet"
        raise FormatError(path, None, cause)
    format = reading.format or ENDINGS.get(ending(path), "lines")
    if format in _TEXT_READERS:
        with open_texts(path, reading.encoding) as file:
            yield from _TEXT_READERS[format](file, reading)
    elif path == STDIN:
        raise FormatError(display_name(path), None, f"{format} is read from a file, not a pipe")
    else:
        yield from _BINARY_READERS[format](path, reading)

"""Texts to label, streamed from plain text, JSONL or CSV. A bad record is yielded, not raised."""

from __future__ import annotations

import csv
import gzip
import io
import json
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from ..errors import FormatError

INPUT_FORMATS = "lines", "paragraphs", "jsonl", "csv"
STDIN = "-"

_BY_SUFFIX = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".csv": "csv", ".tsv": "csv"}
_TITLE_ROWS = 20  # how far down a CSV file its header may be

Lines = Iterable[tuple[int, str]]


@dataclass(frozen=True)
class Record:
    id: Any
    text: str


@dataclass(frozen=True)
class Fields:
    text: str = "text"
    id: str | None = None  # None: "id" where there is one, and else the line's number


def format_of(path: str) -> str:
    return _BY_SUFFIX.get(Path(path.lower().removesuffix(".gz")).suffix, "lines")


def read_records(
    path: str, format: str | None, fields: Fields, prefix: str = ""
) -> Iterator[Record | FormatError]:
    """``prefix`` goes before the line numbers that stand in for ids, to tell files apart."""
    name = "standard input" if path == STDIN else path
    readers = {"lines": _lines, "paragraphs": _paragraphs, "jsonl": _jsonl, "csv": _csv}
    for line, found in readers[format or format_of(path)](_read(path, name), fields, name):
        if isinstance(found, str):
            yield FormatError(name, line, found)
        elif not _is_unicode(f"{found.id}{found.text}"):
            yield FormatError(name, line, "is not valid UTF-8")
        else:
            yield Record(_or_line(found.id, prefix, line), found.text)


def _or_line(id: Any, prefix: str, line: int) -> Any:
    return id if id is not None else f"{prefix}{line}" if prefix else line


def _is_unicode(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def _read(path: str, name: str) -> Lines:
    """Numbered lines with their ends. Bytes that are not UTF-8 spoil their own record alone."""
    with ExitStack() as stack:
        binary: Any = sys.stdin.buffer if path == STDIN else stack.enter_context(open(path, "rb"))
        if not hasattr(binary, "peek"):
            binary = io.BufferedReader(binary)
        number = 0
        try:
            if binary.peek(2)[:2] == b"\x1f\x8b":
                binary = gzip.GzipFile(fileobj=binary)
            wide = binary.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff")
            text = io.TextIOWrapper(binary, "utf-16" if wide else "utf-8", "surrogateescape", "")
            stack.callback(text.detach)  # closing it would close standard input
            for number, line in enumerate(text, 1):
                yield number, line.lstrip("\ufeff")
        except (gzip.BadGzipFile, EOFError, zlib.error, UnicodeError) as error:
            raise FormatError(name, number + 1, f"is damaged: {error}") from None


def _lines(lines: Lines, fields: Fields, name: str) -> Iterator[tuple[int, Record | str]]:
    return ((number, Record(None, line.rstrip("\r\n"))) for number, line in lines if line.strip())


def _paragraphs(lines: Lines, fields: Fields, name: str) -> Iterator[tuple[int, Record | str]]:
    for filled, group in groupby(lines, key=lambda line: bool(line[1].strip())):
        if filled:
            numbers, texts = zip(*group, strict=True)
            yield numbers[0], Record(None, "\n".join(text.rstrip("\r\n") for text in texts))


def _jsonl(lines: Lines, fields: Fields, name: str) -> Iterator[tuple[int, Record | str]]:
    for number, line in lines:
        if line.strip():
            try:
                yield number, _record(json.loads(line), fields)
            except (ValueError, RecursionError) as error:
                yield number, f"is not valid JSON: {getattr(error, 'msg', error)}"


def _record(values: Any, fields: Fields) -> Record | str:
    if not isinstance(values, dict):
        return "is not a JSON object"
    for field in filter(None, (fields.text, fields.id)):
        if field not in values:
            return f"has no field {field!r}, only {', '.join(map(repr, values)) or 'none'}"
    if not isinstance(values[fields.text], str):
        return f"its field {fields.text!r} is not text"
    return Record(values.get(fields.id or "id"), values[fields.text])


def _csv(lines: Lines, fields: Fields, name: str) -> Iterator[tuple[int, Record | str]]:
    csv.field_size_limit(2**31 - 1)
    lines = iter(lines)
    found = _header(lines, fields, name)
    if found is None:
        return
    header_line, separator, header = found
    rows = csv.reader(
        (line for _, line in lines),
        delimiter=separator[0],
        skipinitialspace=len(separator) > 1,
        strict=True,
    )
    while True:
        number = header_line + rows.line_num + 1
        try:
            row = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            yield number, f"is not valid CSV, up to line {header_line + rows.line_num}: {error}"
            continue
        if not any(cell.strip() for cell in row):
            continue
        if any(row[len(header) :]) or len(row) < len(header):
            yield number, f"has {len(row)} fields, and the header has {len(header)}"
        else:
            yield number, _record(dict(zip(header, row, strict=False)), fields)


def _header(lines: Lines, fields: Fields, name: str) -> tuple[int, str, list[str]] | None:
    """The line that names the text column, its separator, and its names. None if all is blank."""
    wanted = {field.lower(): field for field in (fields.text, fields.id or "id")}
    first = None
    for number, line in lines:
        options = []
        for delimiter in ",;\t|":
            cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter), [])]
            cells = [
                c if wanted.get(c.lower()) in cells else wanted.get(c.lower(), c) for c in cells
            ]
            if fields.text in cells:
                options.append((number, delimiter, cells))
        if options:
            number, delimiter, cells = max(options, key=lambda option: len(option[2]))
            while not cells[-1]:
                cells.pop()
            for field in filter(None, (fields.text, fields.id)):
                if cells.count(field) != 1:
                    cause = f"needs one column {field!r}, and has {cells.count(field)}"
                    raise FormatError(name, number, cause)
            return number, delimiter + " " * (delimiter + " " in line), cells
        first = first or (line.strip() and (number, line.strip()))
        if number >= _TITLE_ROWS and first:
            break
    if first:
        cause = f"has no column {fields.text!r} in {first[1][:80]!r}: name one with --text-field"
        raise FormatError(name, first[0], cause)
    return None


def read_all(
    paths: list[str], format: str | None, fields: Fields
) -> Iterator[Record | FormatError]:
    several = len(paths) > 1
    return chain.from_iterable(
        read_records(path, format, fields, f"{path}:" if several else "") for path in paths
    )

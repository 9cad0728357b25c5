"""Texts in CSV and TSV, where one stray quotation mark could join many rows into one."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, dropwhile, islice
from statistics import median_low
from typing import Any

from ..errors import FormatError
from ..files import record_limit, too_long
from .decoding import TextFile
from .headers import TITLE_ROWS, Header, find_header, no_header, trimmed
from .records import Found, Reading

Lines = Iterator[tuple[int, str]]

_DELIMITERS = "\t,;|"  # A tab is first so that a table of one column keeps its commas.
_SETTLE = "add --quoting none if they are rows, or --quoting csv if they are one"


@dataclass(frozen=True)
class _Layout:
    header: Header
    delimiter: str
    spaced: bool  # Whether a space follows each delimiter.

    def split(self, line: str) -> list[str]:
        """The cells of a line whose quotation marks are only text."""
        cells = line.rstrip("\r\n").split(self.delimiter)
        return [cell.lstrip(" ") for cell in cells] if self.spaced else cells


def read_csv(file: TextFile, reading: Reading) -> Found:
    csv.field_size_limit(2**31 - 1)
    lines = dropwhile(lambda line: not line[1].strip(), file.lines())
    head = list(islice(lines, TITLE_ROWS))
    if found := _find_layout(head, reading, file.name):
        layout, used = found
        read = _unquoted if reading.quoting == "none" else _quoted
        yield from read(chain(head[used:], lines), layout, reading, file.name)


def _find_layout(
    head: list[tuple[int, str]], reading: Reading, name: str
) -> tuple[_Layout, int] | None:
    """The layout, and how many lines the header and its title take. None if all is blank."""
    quoting: Any = csv.QUOTE_NONE if reading.quoting == "none" else csv.QUOTE_MINIMAL
    found, tables = [], []
    for delimiter in _DELIMITERS:
        texts = (line for _, line in head)
        reader = csv.reader(texts, delimiter=delimiter, quoting=quoting, skipinitialspace=True)
        rows, starts = [], [0]
        for row in reader:
            rows.append(row)
            starts.append(reader.line_num)
        if not any(map(trimmed, rows)):
            return None
        tables.append((rows, [head[start][0] for start in starts[:-1]]))
        if (index := find_header(rows, reading)) is not None:
            found.append((starts[index], starts[index + 1], delimiter, rows[index]))
    if not found:
        rows, numbers = max(tables, key=lambda table: _usual_width(table[0]))
        raise no_header(rows, numbers, reading, name)
    start, end, delimiter, row = min(found, key=lambda option: (option[0], -len(option[3])))
    number, line = head[start]
    return _Layout(Header.of(row, reading, name, number), delimiter, f"{delimiter} " in line), end


def _usual_width(rows: list[list[str]]) -> int:
    return median_low(len(row) for row in rows if trimmed(row))


def _unquoted(lines: Lines, layout: _Layout, reading: Reading, name: str) -> Found:
    for number, line in lines:
        if trimmed(row := layout.split(line)):
            yield number, layout.header.record(row)


class _RowLines:
    """Feeds ``csv.reader``, and keeps the lines of the row that it is reading."""

    def __init__(self, lines: Lines) -> None:
        self._lines, self._limit = lines, record_limit()
        self.start_row()

    def start_row(self) -> None:
        self.taken: list[tuple[int, str]] = []
        self._size = 0

    @property
    def full(self) -> bool:
        return len(self.taken) > 1 and self._size > self._limit

    def __iter__(self) -> _RowLines:
        return self

    def __next__(self) -> str:
        self.taken.append(next(self._lines))
        self._size += len(self.taken[-1][1])
        if self.full:
            raise csv.Error
        return self.taken[-1][1]


def _quoted(lines: Lines, layout: _Layout, reading: Reading, name: str) -> Found:
    feed = _RowLines(lines)
    rows = csv.reader(feed, delimiter=layout.delimiter, skipinitialspace=layout.spaced, strict=True)
    undecided, hinted = reading.quoting is None, False
    while True:
        feed.start_row()
        try:
            row = next(rows)
        except StopIteration:
            return
        except csv.Error:
            if undecided and layout.delimiter == "\t":
                # Much TSV has no quoting at all, and no program that quotes wrote this row.
                yield from _unquoted(chain(feed.taken, lines), layout, reading, name)
                return
            yield feed.taken[0][0], _bad_quote(feed, name)
            continue
        first, last = feed.taken[0][0], feed.taken[-1][0]
        if undecided and first < last:
            joined = f"quotation marks join lines {first} to {last} into one row"
            if _are_rows([line for _, line in feed.taken], layout):
                yield first, f"{joined}, though each looks like a row: {_SETTLE}"
                continue
            if layout.header.width == 1 and not hinted:
                reading.hint(f"{name}: {joined}: if each line is a row, add --quoting none")
                hinted = True
        if trimmed(row):
            yield first, layout.header.record(row)


def _bad_quote(feed: _RowLines, name: str) -> str:
    first, last = feed.taken[0][0], feed.taken[-1][0]
    if feed.full:
        cause = too_long(name, first).cause
        raise FormatError(name, first, f"a quotation mark here is not closed, or {cause}")
    advice = "mend it, or add --quoting none if quotation marks are only text"
    if first == last:
        return f"a quotation mark does not enclose its whole cell: {advice}"
    lost = f"{last - first} more went with it, up to line {last} ({last - first + 1} lines in all)"
    return f"a quotation mark on this line is not closed, and {lost}: {advice}"


def _are_rows(lines: list[str], layout: _Layout) -> bool:
    """Whether the lines of one quoted row would pass for rows of their own."""
    header = layout.header
    first, *rest = [layout.split(line) for line in lines if line.strip()]
    if header.width == 1 or len(first) < header.width:
        return False
    others = [column for column in range(header.width) if column != header.text]
    key = header.id if header.id in others else others[0]

    def is_prose(row: list[str]) -> bool:
        """There, a space or the line's end follows a comma."""
        if layout.delimiter == "\t":
            return False
        empty = any(not row[column].strip('"') for column in (key, header.text))
        return empty or any(cell.startswith(" ") for cell in row[1 : header.width])

    def like_first(row: list[str]) -> bool:
        if isinstance(header.record(row), str):
            return False
        return not is_prose(row) and _has_digit(row[key]) == _has_digit(first[key])

    return bool(rest) and not is_prose(first) and 2 * sum(map(like_first, rest)) >= len(rest)


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))

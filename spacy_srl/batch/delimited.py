"""Texts in CSV and TSV, where one stray quotation mark could join many rows into one."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, dropwhile, islice
from statistics import median_low
from tempfile import SpooledTemporaryFile
from typing import Any

from ..errors import FormatError
from ..files import record_limit, too_long
from .decoding import TextFile
from .headers import TITLE_ROWS, Header, find_header, no_header, trimmed
from .records import Found, Reading, Record

Lines = Iterator[tuple[int, str]]
Taken = list[tuple[int, str]]

_DELIMITERS = "\t,;|"  # A tab is first so that a table of one column keeps its commas.
_GOES_ON = re.compile(r" +\S+( +\S|[.!?]$)")
_GOES_ON_AFTER_STOP = re.compile(r" +[a-z].*[.!?]$")  # as in "Acme Inc., the maker."
_SETTLE = "add --quoting none if they are rows, or --quoting csv if they are one"


@dataclass(frozen=True)
class _Layout:
    header: Header
    delimiter: str
    spaced: bool  # Whether a space follows each delimiter.
    padded: int  # The most cells in a row, with the empty ones that a program adds to each.
    quoting: str | None

    def split(self, line: str) -> list[str]:
        """The cells of a line whose quotation marks are only text."""
        cells = line.rstrip("\r\n").split(self.delimiter)
        return [cell.lstrip(" ") for cell in cells] if self.spaced else cells

    def record(self, row: list[str], line: str) -> Record | str:
        """A row may lack cells that are not read. One with too many may have a text cut in two."""
        width, text, id = self.header.width, self.header.text, self.header.id
        after = len(trimmed(row)) > text + 1
        if len(row) <= max(text, id or 0) or len(trimmed(row)) > width:
            return f"has {len(row)} fields, and the header has {width}"
        if after and (len(row) > self.padded or self._spills(row, line)):
            cut = f"its text seems to be cut at a {self.delimiter!r}, before {row[text + 1]!r:.40}"
            if len(row) > self.padded:
                return f"has {len(row)} fields, and the header has {width}: {cut}"
            return f"{cut}: put it in quotation marks, or add --quoting csv if it is whole"
        return Record(row[id] if id is not None and row[id].strip() else None, row[text])

    def _spills(self, row: list[str], line: str) -> bool:
        """Whether the next cell goes on with the text's sentence."""
        text, following = row[self.header.text : self.header.text + 2]
        if self.quoting or self.delimiter not in ",;" or f'"{self.delimiter}{following}' in line:
            return False
        goes_on = _GOES_ON_AFTER_STOP if text.endswith((".", "!", "?")) else _GOES_ON
        return bool(text[:1].strip() and goes_on.match(following))


def read_csv(file: TextFile, reading: Reading) -> Found:
    csv.field_size_limit(2**31 - 1)
    lines = dropwhile(lambda line: not line[1].strip(), file.lines())
    head = list(islice(lines, TITLE_ROWS))
    if found := _find_layout(head, reading, file.name):
        layout, used = found
        read = _unquoted if reading.quoting == "none" else _quoted
        if not reading.quoting and layout.delimiter == "\t" and '"' not in head[used - 1][1]:
            read = _maybe_quoted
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
            found.append((starts[index], starts[index + 1], delimiter, rows[index:]))
    if not found:
        rows, numbers = max(tables, key=lambda table: _usual_width(table[0]))
        raise no_header(rows, numbers, reading, name)
    start, end, delimiter, (row, *below) = min(found, key=lambda way: (way[0], -len(way[3][0])))
    number, line = head[start]
    # The last row of a full head may be cut short.
    sizes = [len(cells) for cells in below[: -1 if len(head) == TITLE_ROWS else None] if any(cells)]
    padded = max(len(row), min(sizes) if len(sizes) > 1 else 0)
    header = Header.of(row, reading, name, number)
    return _Layout(header, delimiter, f"{delimiter} " in line, padded, reading.quoting), end


def _usual_width(rows: list[list[str]]) -> int:
    return median_low(len(row) for row in rows if trimmed(row))


def _unquoted(lines: Lines, layout: _Layout, reading: Reading, name: str) -> Found:
    for number, line in lines:
        if trimmed(row := layout.split(line)):
            yield number, layout.record(row, line)


def _rows(lines: Lines, layout: _Layout) -> Iterator[tuple[Taken, list[str] | None]]:
    """Each quoted row with its lines. One that is badly quoted, or past the limit, is None."""
    taken: Taken = []
    size, limit = 0, record_limit()

    def feed() -> Iterator[str]:
        nonlocal size
        for line in lines:
            taken.append(line)
            size += len(line[1])
            if len(taken) > 1 and size > limit:
                return
            yield line[1]

    rows = csv.reader(
        feed(), delimiter=layout.delimiter, skipinitialspace=layout.spaced, strict=True
    )
    while True:
        taken, size = [], 0
        try:
            row: list[str] | None = next(rows)
        except StopIteration:
            return
        except csv.Error:
            row = None
        yield taken, row


def _maybe_quoted(lines: Lines, layout: _Layout, reading: Reading, name: str) -> Found:
    """Much TSV has no quoting at all. Rows wait in a scratch file until one shows which it is."""
    read, start = _quoted, 0
    with SpooledTemporaryFile(2**20, "w+", encoding="utf-8", newline="") as waiting:
        for taken, row in _rows(lines, layout):
            texts = [line for _, line in taken]
            if not start and (row == layout.split(texts[0]) or not texts[0].strip()):
                yield from _unquoted(iter(taken), layout, reading, name)
                continue
            start = start or taken[0][0]
            waiting.writelines(texts)
            if row is None:  # No program that quotes wrote this row.
                read = _unquoted
                break
            if any('""' in cell.strip('"') for line in texts for cell in layout.split(line)):
                break
        waiting.seek(0)
        yield from read(chain(enumerate(waiting, start), lines), layout, reading, name)


def _quoted(lines: Lines, layout: _Layout, reading: Reading, name: str) -> Found:
    hinted = False
    for taken, row in _rows(lines, layout):
        first, last, texts = taken[0][0], taken[-1][0], [line for _, line in taken]
        if row is None:
            yield first, _bad_quote(first, last, sum(map(len, texts)), name)
            continue
        if not reading.quoting and first < last:
            joined = f"quotation marks join lines {first} to {last} into one row"
            if _are_rows(texts, layout):
                yield first, f"{joined}, though each looks like a row: {_SETTLE}"
                continue
            if layout.header.width == 1 and not hinted:
                reading.hint(f"{name}: {joined}: if each line is a row, add --quoting none")
                hinted = True
        if trimmed(row):
            yield first, layout.record(row, "".join(texts))


def _bad_quote(first: int, last: int, size: int, name: str) -> str:
    advice = "mend it, or add --quoting none if quotation marks are only text"
    if first == last:
        return f"a quotation mark does not enclose its whole cell: {advice}"
    if size > record_limit():
        cause = too_long(name, first).cause
        raise FormatError(name, first, f"a quotation mark here is not closed, or {cause}")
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
        if len(row) < header.width or len(trimmed(row)) > header.width:
            return False
        return not is_prose(row) and _has_digit(row[key]) == _has_digit(first[key])

    return bool(rest) and not is_prose(first) and 2 * sum(map(like_first, rest)) >= len(rest)


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))

"""Finding a table's header under its title, without taking a row of data for it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import FormatError
from .records import Reading, find_field, listed

TITLE_ROWS = 25  # How far down a header may be.

_LIKE_DATA = re.compile(r"^\W?\d|[.!?]$|(\s\S+){4}")
_NOTE = re.compile(r"^#|^[\w ]{1,30}: |^sep=.?$")
_SENTENCE = re.compile(r"\s\S+[.!]$")


@dataclass(frozen=True)
class Header:
    width: int
    text: int
    id: int | None

    @classmethod
    def of(cls, row: Sequence[str], reading: Reading, name: str, line: int | None) -> Header:
        names = trimmed(row)
        for field in reading.required:
            if not (count := len(find_field(field, names))):
                raise no_column(field, names, reading, name, line)
            if count > 1:
                raise FormatError(name, line, f"needs one column {field!r}, and has {count}")
        text, ids = (find_field(field, names) for field in (reading.text_field, reading.id_name))
        return cls(len(names), names.index(text[0]), names.index(ids[-1]) if ids else None)


def trimmed(row: Sequence[str]) -> list[str]:
    """Without spaces around its cells, or the empty cells with which spreadsheets pad a row."""
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def find_header(rows: Sequence[Sequence[str]], reading: Reading) -> int | None:
    """The index of the first row that names the text column, if all above it is a title."""
    table = [trimmed(row) for row in rows]
    for index, row in enumerate(table):
        if find_field(reading.text_field, row):
            return index if _is_header(table, index, reading) else None
    return None


def _is_header(table: list[list[str]], index: int, reading: Reading) -> bool:
    row, above = table[index], [row for row in table[:index] if row]
    if _is_like_next(table, index, reading):
        return False
    if not above:
        return True
    # In a file with an empty line after every row, one sets nothing apart.
    gap = not table[index - 1] and (len(above) == 1 or table[index + 1 : index + 2] != [[]])
    rivals = [row for row in above if sum(map(bool, row)) > 1]
    if not rivals:
        # In a table of one column, only its wording tells a title from a header and its data.
        titles = [row[-1] for row in above if not _NOTE.search(row[-1])]
        return len(row) > 1 or gap or (len(titles) < 2 and all(" " in title for title in titles))
    # A row above could be the header too, so this one needs two signs of three.
    has_id = bool(find_field(reading.id_name, row))
    if not has_id and any(find_field(reading.id_name, rival) for rival in rivals):
        return False
    only_names = not any(_LIKE_DATA.search(cell[:200]) for cell in row)
    apart = gap or len(row) > max(map(len, rivals))
    return has_id + only_names + apart >= 2


def _is_like_next(table: list[list[str]], index: int, reading: Reading) -> bool:
    """Whether this row and the next have a sentence in one column, and a word in that of "text".

    It is how a file without a header looks, if one of its first row's values is that word.
    """
    row, below = table[index], next(filter(None, table[index + 1 :]), [])
    if len(below) != len(row) or find_field(reading.id_name, row):
        return False
    column = row.index(find_field(reading.text_field, row)[0])
    pairs = zip(row, below, strict=True)
    prose = any(all(_SENTENCE.search(cell[-200:]) for cell in pair) for pair in pairs)
    return prose and " " not in below[column]


def likely_header(rows: Sequence[Sequence[str]]) -> int:
    """Where no row names the text column: the first that is as wide as most rows are."""
    widths = [len(trimmed(row)) for row in rows]
    usual = max(filter(None, widths), key=lambda width: (widths.count(width), width))
    return next(index for index, width in enumerate(widths) if width >= usual)


def no_column(
    field: str, row: Sequence[str], reading: Reading, name: str, line: int | None
) -> FormatError:
    names = trimmed(row)
    option = "--text-field" if field == reading.text_field else "--id-field"
    cause = f"has no column {field!r}, only {listed(names)}: name one with {option}"
    return FormatError(name, line, cause)


def no_header(
    rows: Sequence[Sequence[str]], lines: Sequence[int], reading: Reading, name: str
) -> FormatError:
    """The error for a table in which ``find_header`` found none. ``lines`` numbers the rows."""
    named = [i for i, row in enumerate(rows) if find_field(reading.text_field, trimmed(row))]
    if named and not any(map(trimmed, rows[: named[0]])):
        cause = f"looks like data, and not a header: add a row that names {reading.text_field!r}"
        return FormatError(name, lines[named[0]], cause)
    index = likely_header(rows[: named[0]] if named else rows)
    error = no_column(reading.text_field, rows[index], reading, name, lines[index])
    if named:
        advice = f"If line {lines[named[0]]} is the header and not data, delete what is above it"
        return FormatError(name, error.line, f"{error.cause}. {advice}")
    return error

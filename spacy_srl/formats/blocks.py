"""Files with a word a line and blank lines between sentences."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..files import StrPath, read_lines
from ..records import Sentence
from .checks import Invalid, OnInvalid, check_encoding, check_sentence, located, to_int

# Not str.split(): a no-break space belongs to its word.
_CELL = re.compile(r"[^ \t]+")
_SPACE = re.compile(r"[ \t\r\n\ufeff]")


# The PropBank release's stand-in for a licensed word, used wherever a file has no words.
MASKED_WORD = "[WORD]"


@dataclass
class Block:
    """The word lines of one sentence, their numbers in the file, and its comments."""

    lines: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


def starts_with_hash(line: str) -> bool:
    return line.startswith("#")


def read_blocks(
    path: StrPath, is_comment: Callable[[str], bool] = starts_with_hash
) -> Iterator[Block]:
    block = Block()
    for number, raw in read_lines(path):
        line = raw.strip(" \t")
        if line and is_comment(line):
            block.comments.append(line)
        elif line:
            block.lines.append(line)
            block.numbers.append(number)
        elif block.lines:
            yield block
            block = Block()
    if block.lines:
        yield block


def read_sentences(
    path: StrPath,
    on_invalid: OnInvalid,
    parse: Callable[[Block], Sentence],
    is_comment: Callable[[str], bool] = starts_with_hash,
) -> Iterator[Sentence]:
    for block in read_blocks(path, is_comment):
        with located(path, block.numbers, on_invalid):
            check_encoding(block.lines)
            yield check_sentence(parse(block))


def split_cells(line: str) -> list[str]:
    return _CELL.findall(line)


def split_fields(line: str, least: int) -> list[str]:
    """Split a dependency format's line. Between tabs, a word or a lemma may hold spaces."""
    cells = [cell for cell in (part.strip(" ") for part in line.split("\t")) if cell]
    if len(cells) >= least and not any(
        " " in cell for cell in (cells[0], *cells[4:9], *cells[10:])
    ):
        return cells
    return split_cells(line)


def check_indices(column: Sequence[str], first: int) -> None:
    """Words are numbered in order. A jump means a lost line, or a lost blank line."""
    for row, cell in enumerate(column):
        if to_int(cell, "the word index", row) != row + first:
            raise Invalid(f"the word index is {cell}, expected {row + first}", row)


def check_rising(column: Sequence[str]) -> None:
    """Numbers may skip words that a corpus has removed. A fall means a lost blank line."""
    previous = -1
    for row, cell in enumerate(column):
        if to_int(cell, "the word index", row) <= previous:
            raise Invalid(f"the word index is {cell}, expected more than {previous}", row)
        previous = int(cell)


def to_columns(rows: Sequence[Sequence[str]], least: int) -> list[tuple[str, ...]]:
    """Transpose rows that all have the same number of cells, ``least`` or more."""
    usual = max(Counter(map(len, rows)).most_common(1)[0][0], least)
    for index, row in enumerate(rows):
        if len(row) != usual:
            expected = usual if usual in map(len, rows) else f"at least {least}"
            raise Invalid(f"{len(row)} column(s), expected {expected}", index)
    return list(zip(*rows, strict=True))


def check_column_count(predicates: int, columns: int) -> None:
    if predicates != columns:
        raise Invalid(f"{predicates} predicate(s) but {columns} role column(s)")


def known(column: Sequence[str], blank: str) -> tuple[str, ...] | None:
    """The column, or None if every cell is the format's blank."""
    return None if all(cell == blank for cell in column) else tuple(column)


def to_cell(value: str | None, blank: str) -> str:
    """A value as one cell. Whitespace in it would shift the columns."""
    return _SPACE.sub("_", value) if value else blank


def to_cells(values: Sequence[str | None] | None, size: int, blank: str) -> list[str]:
    return [to_cell(value, blank) for value in values or [None] * size]


def document_cell(document: str | None) -> str:
    """A document's name as a first cell, which a ``#`` would turn into a comment."""
    return re.sub("^#", "_", to_cell(document, "-"))


def write_rows(
    front: Sequence[Sequence[str]],
    roles: Sequence[Mapping[int, str]] = (),
    blank: str = "_",
    back: Sequence[Sequence[str]] = (),
) -> Iterator[str]:
    """A sentence's lines, and the blank one after them.

    A role column lists only the rows that are not ``blank``. Held whole, those of a long
    sentence would take memory for its words times its predicates.
    """
    marks: dict[int, list[tuple[int, str]]] = {}
    for index, column in enumerate(roles, len(front)):
        for row, cell in column.items():
            marks.setdefault(row, []).append((index, cell))
    blanks = [blank] * len(roles)
    for row, first in enumerate(zip(*front, strict=True)):
        cells = [*first, *blanks, *(column[row] for column in back)]
        for index, cell in marks.get(row, ()):
            cells[index] = cell
        yield "\t".join(cells) + "\n"
    yield "\n"

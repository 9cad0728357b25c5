"""Refusing a workbook that has a cell past the limit, which openpyxl would read whole."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile, ZipInfo

from ..files import record_limit, too_long

_SHEET = re.compile(r"worksheets/[^/]*\.xml$")
_ESCAPE = len("_x000D_")  # The most that one character takes in a cell.


@dataclass
class _Cell:
    """A sheet's cell, or an entry of the table of strings that such a cell may point to."""

    row: int = 0
    points: bool = False
    size: int = 0
    start: str = ""


def check_cells(file: IO[bytes], name: str) -> None:
    """A cell that is only a little past the limit is left to the reader, which counts exactly."""
    most = _ESCAPE * record_limit()
    with ZipFile(file) as book:
        sheets = [part for part in book.infolist() if _SHEET.search(part.filename)]
        for part in book.infolist():
            strings = part.filename.endswith("sharedStrings.xml")
            if part.file_size > most and (strings or part in sheets):
                for index, cell in enumerate(_cells(book, part, most)):
                    if cell.size > most:
                        row = _row_of(index, book, sheets, most) if strings else cell.row
                        raise too_long(name, row)


def _row_of(string: int, book: ZipFile, sheets: list[ZipInfo], most: int) -> int | None:
    cells = (cell for sheet in sheets for cell in _cells(book, sheet, most))
    return next((cell.row for cell in cells if cell.points and cell.start == str(string)), None)


def _cells(book: ZipFile, part: ZipInfo, most: int) -> Iterator[_Cell]:
    """Each cell in turn, up to the first that has over ``most`` characters."""
    cells: list[_Cell] = []
    row = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row
        tag = tag.rpartition(":")[2]
        if tag == "row":
            row = int(attributes.get("r", row + 1))
        elif tag in ("c", "si"):
            cells.append(_Cell(row, attributes.get("t") == "s"))

    def text(data: str) -> None:
        if cells:
            cells[-1].size += len(data)
            cells[-1].start = cells[-1].start or data[:20].strip()

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = start, text
    parser.buffer_text = True
    with book.open(part) as xml:
        while not (cells and cells[-1].size > most) and (block := xml.read(2**20)):
            parser.Parse(block)
            yield from cells[:-1]
            del cells[:-1]
    yield from cells

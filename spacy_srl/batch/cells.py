"""The rows of a workbook, streamed.

openpyxl reads a cell past the limit whole, hides a formula that has no value, spoils escapes and
finds no rows in Strict Open XML. python-calamine holds a sheet as one dense grid, and gives such
a formula, or an error, as an empty cell.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import fromstring
from xml.parsers import expat
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import coordinate_to_tuple, datetime, escape

from ..files import record_limit, too_long

Rows = Iterator[tuple[int, dict[int, Any]]]

_ESCAPE = len("_x000D_")  # The most that one character takes in a cell.


class NoValue(str):
    """Why a cell has no value."""


@dataclass
class _Cell:
    """A sheet's cell, or an entry of the table of strings that such a cell may point to."""

    row: int
    column: int
    type: str
    style: int
    formula: bool = False
    size: int = 0
    parts: list[str] = field(default_factory=list)


class Workbook:
    def __init__(self, archive: ZipFile, name: str) -> None:
        self._archive, self._name, self._most = archive, name, _ESCAPE * record_limit()
        main = self._links("")["officeDocument"]
        book, links = fromstring(archive.read(main)), self._links(main)
        settings = {key: value for part in book for key, value in part.items()}
        flags = {key for key, value in settings.items() if value in ("1", "true")}
        self._epoch = datetime.MAC_EPOCH if "date1904" in flags else datetime.WINDOWS_EPOCH
        # XlsxWriter stores 0 for every formula, and asks Excel to work them out.
        self._unset = ("", "0") if "fullCalcOnLoad" in flags else ("",)
        self.sheets = [
            (sheet.attrib["name"], sheet.get("state", "visible") == "visible", links[link])
            for sheet in book.iterfind("{*}sheets/{*}sheet")
            for key, link in sheet.items()
            if key.endswith("}id") and link
        ]
        styles = fromstring(archive.read(links["styles"]) if "styles" in links else "<none/>")
        own = styles.iterfind("{*}numFmts/*")
        codes = BUILTIN_FORMATS | {int(e.attrib["numFmtId"]): e.get("formatCode") for e in own}
        used = styles.iterfind("{*}cellXfs/*")
        self._formats = {i: codes.get(int(e.get("numFmtId", 0))) for i, e in enumerate(used)}
        self._strings: list[str] = []
        strings = links.get("sharedStrings", "xl/sharedStrings.xml")
        for cell in self._cells(strings) if strings in archive.namelist() else ():
            if cell.size > self._most:
                cells = (cell for *_, part in self.sheets for cell in self._cells(part))
                index = [str(len(self._strings))]
                rows = (cell.row for cell in cells if (cell.type, cell.parts) == ("s", index))
                raise too_long(name, next(rows, None))
            self._strings.append(escape.unescape("".join(cell.parts)))

    def _links(self, part: str) -> dict[str, str]:
        """The parts that one refers to, by their ids and by their kinds."""
        folder, name = posixpath.split(part)
        links = {}
        for link in fromstring(self._archive.read(posixpath.join(folder, "_rels", f"{name}.rels"))):
            path = posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
            links[link.attrib["Id"]] = links[posixpath.basename(link.attrib["Type"])] = path
        return links

    def rows(self, part: str) -> Rows:
        """Each row that is not empty, with its number. Its values' columns count from 0."""
        for number, cells in groupby(self._cells(part), key=lambda cell: cell.row):
            values = ((cell.column - 1, self._value(cell)) for cell in cells)
            if row := {column: value for column, value in values if value != ""}:
                yield number, row

    def _value(self, cell: _Cell) -> Any:
        if cell.size > self._most:
            raise too_long(self._name, cell.row)
        text = "".join(cell.parts)
        if cell.formula and cell.type != "str" and text in self._unset:
            return NoValue("a formula without a stored value: save the workbook again in Excel")
        if cell.type == "e":
            return NoValue(f"the error {text:.20}")
        if cell.type == "s" and text:
            return self._strings[int(text)]
        if cell.type not in ("n", "b") or not text:
            return escape.unescape(text)
        number = int(text) if text.lstrip("-").isdecimal() else float(text)
        if is_date_format(code := self._formats.get(cell.style)) and 0 <= number < 2_900_000:
            return datetime.from_excel(number, self._epoch, is_timedelta_format(code))
        return bool(number) if cell.type == "b" else number

    def _cells(self, part: str) -> Iterator[_Cell]:
        """Each cell in turn, up to the first that is far past the limit."""
        cells: list[_Cell] = []
        path: list[str] = []
        row = column = 0

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal row, column
            path.append(tag := tag.rpartition(":")[2])
            if tag == "row":
                row, column = int(attributes.get("r", row + 1)), 0
            elif tag in ("c", "si"):
                place = attributes.get("r")
                column = coordinate_to_tuple(place)[1] if place else column + 1
                style = int(attributes.get("s") or 0)
                cells.append(_Cell(row, column, attributes.get("t", "n"), style))
            elif path[-2:] == ["c", "f"]:
                cells[-1].formula = True

        def text(data: str) -> None:
            # Not the formula's own text, nor a guide to pronunciation.
            if cells and path[-1] in ("t", "v") and path[-2] in ("c", "is", "si", "r"):
                cells[-1].size += len(data)
                cells[-1].parts.append(data)

        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.CharacterDataHandler = start, text
        parser.EndElementHandler, parser.buffer_text = lambda _: path.pop(), True
        with self._archive.open(part) as xml:
            while not (cells and cells[-1].size > self._most):
                parser.Parse(block := xml.read(2**16), not block)
                if not block:
                    break
                yield from cells[:-1]
                del cells[:-1]
        yield from cells

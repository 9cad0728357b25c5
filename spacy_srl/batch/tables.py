"""Texts in Excel workbooks and Parquet files. Both need the ``tables`` extra."""

from __future__ import annotations

import warnings
import zlib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Any
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from ..errors import FormatError
from ..extras import needs
from ..files import record_limit, too_long
from .cells import check_cells
from .headers import TITLE_ROWS, Header, find_header, no_header, trimmed
from .records import Found, Reading, Record, as_json, to_record

# openpyxl has no error of its own for a damaged file. An XML parser's is a SyntaxError.
_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, SyntaxError, TypeError, ValueError)
_SMALL_COLUMN = 2**27  # Bytes of Parquet that are safe to unpack, whatever they hold.


def read_xlsx(path: str, reading: Reading) -> Found:
    """Every visible sheet that has the text column."""
    with needs("tables", "Reading an Excel workbook"):
        import openpyxl
    try:
        with open(path, "rb") as file:
            check_cells(file, path)
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # They are about styles.
                book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            with closing(book):
                yield from _sheets(book, path, reading)
    except FormatError:
        raise
    except (*_DAMAGE, ExpatError) as error:
        raise FormatError(path, None, f"is damaged, or is no .xlsx workbook: {error}") from None


def _sheets(book: Any, path: str, reading: Reading) -> Found:
    tables, skipped = [], []
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs state too few rows, and openpyxl believes them.
        head = [_texts(row) for row in islice(sheet.values, TITLE_ROWS)]
        index = find_header(head, reading)
        if index is not None and sheet.sheet_state == "visible":
            tables.append((sheet, index + 1, Header.of(head[index], reading, path, index + 1)))
        elif any(any(value is not None for value in row) for row in sheet.values):
            skipped.append((sheet.title, head, index))
    if not tables and skipped:
        raise _no_sheet(skipped, path, reading)
    if skipped:
        titles = ", ".join(repr(title) for title, _, _ in skipped)
        reading.hint(f"{path}: left out sheets that are hidden or have no text column: {titles}")
    for sheet, line, header in tables:
        prefix = f"{reading.prefix}{sheet.title}:" if len(tables) > 1 else reading.prefix
        yield from _rows(sheet, line, header, replace(reading, prefix=prefix))


def _no_sheet(skipped: list[Any], path: str, reading: Reading) -> FormatError:
    for _, head, index in skipped:
        if index is None and any(map(trimmed, head)):
            return no_header(head, range(1, len(head) + 1), reading, path)
    return FormatError(path, None, f"no visible sheet has a header in its first {TITLE_ROWS} rows")


def _rows(sheet: Any, header_line: int, header: Header, reading: Reading) -> Found:
    for line, values in islice(enumerate(sheet.values, 1), header_line, None):
        row = [*values, *[None] * (header.width - len(values))]
        if trimmed(texts := _texts(row)):
            id = None if header.id is None else as_json(row[header.id])
            yield line, Record(reading.place(line) if id is None else id, texts[header.text])


def _texts(row: Any) -> list[str]:
    from openpyxl.utils.escape import unescape

    # Excel writes a carriage return as _x000D_.
    return ["" if value is None else unescape(str(value)) for value in row]


def read_parquet(path: str, reading: Reading) -> Found:
    for number, values in enumerate(_parquet_rows(path, reading), 1):
        yield number, to_record(values, reading)


def _parquet_rows(path: str, reading: Reading) -> Iterator[dict[str, Any]]:
    with needs("tables", "Reading Parquet"):
        import pyarrow.parquet
    # Given a name and not an open file, pyarrow would also take it for a remote address.
    with open(path, "rb") as file:
        try:
            table = pyarrow.parquet.ParquetFile(file, buffer_size=2**20)
            names = table.schema_arrow.names
            header = Header.of(names, reading, path, None)
            columns = [names[i] for i in {header.text, header.id} if i is not None]
            _check_row_groups(table.metadata, names[header.text], path)
            done = 0
            for batch in table.iter_batches(batch_size=64, columns=columns):
                _check_rows(batch, done, path)
                done += len(batch)
                yield from batch.to_pylist()
        except (pyarrow.ArrowException, OSError, UnicodeError) as error:
            raise FormatError(path, None, f"is damaged, or is not Parquet: {error}") from None


def _check_row_groups(metadata: Any, column: str, path: str) -> None:
    """Refuse, before it is unpacked, a group whose size shows that some row is past the limit."""
    done = 0
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        chunks = map(group.column, range(group.num_columns))
        size = sum(c.total_uncompressed_size for c in chunks if c.path_in_schema == column)
        if size > _SMALL_COLUMN + _most_bytes() * group.num_rows:
            rows = f"in rows {done + 1} to {done + group.num_rows}"
            raise FormatError(path, done + 1, f"{rows}, {too_long(path, None).cause}")
        done += group.num_rows


def _check_rows(batch: Any, done: int, path: str) -> None:
    """Refuse a text that is far past the limit before Python makes a copy of it."""
    if batch.nbytes > _SMALL_COLUMN:
        from pyarrow import compute, types

        for column in batch.columns:
            if types.is_string(column.type) or types.is_large_string(column.type):
                for row, size in enumerate(compute.binary_length(column).to_pylist(), done + 1):
                    if (size or 0) > _most_bytes():
                        raise too_long(path, row)


def _most_bytes() -> int:
    return 4 * record_limit()  # in UTF-8

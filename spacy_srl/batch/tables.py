"""Texts in Excel workbooks and Parquet files. Both need the ``tables`` extra."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from ..errors import FormatError
from ..extras import needs
from ..files import record_limit, too_long
from .headers import TITLE_ROWS, Header, find_header, no_header
from .records import Found, Place, Reading, Record, as_json, to_record

if TYPE_CHECKING:
    from .cells import Rows, Workbook

# ElementTree's error is a SyntaxError.
_DAMAGE = BadZipFile, zlib.error, EOFError, LookupError, SyntaxError, ValueError, ExpatError
_SMALL_COLUMN = 2**27  # Bytes of Parquet that are safe to unpack, whatever they hold.


def read_xlsx(path: str, reading: Reading) -> Found:
    """Every visible sheet that has the text column."""
    with needs("tables", "Reading an Excel workbook"):
        from .cells import Workbook
    try:
        with ZipFile(path) as archive:
            yield from _sheets(Workbook(archive, path), path, reading)
    except FormatError:
        raise
    except _DAMAGE as error:
        raise FormatError(path, None, f"is damaged, or is no .xlsx workbook: {error}") from None


def _sheets(book: Workbook, path: str, reading: Reading) -> Found:
    tables, skipped, error = [], [], None
    for title, visible, part in book.sheets:
        first = dict(islice(book.rows(part), TITLE_ROWS))
        rows = (first.get(number, {}) for number in range(1, TITLE_ROWS + 1))
        head = [[str(row.get(i, "")) for i in range(max(row, default=-1) + 1)] for row in rows]
        index = find_header(head, reading)
        if index is not None and visible:
            tables.append(
                (title, part, index + 1, Header.of(head[index], reading, path, index + 1))
            )
        elif first:
            skipped.append(repr(title))
            if index is None and any(cell.strip() for row in head for cell in row):
                error = error or no_header(head, range(1, TITLE_ROWS + 1), reading, path)
    if skipped and not tables:
        cause = f"no visible sheet has a header in its first {TITLE_ROWS} rows"
        raise error or FormatError(path, None, cause)
    if skipped:
        titles = ", ".join(skipped)
        reading.hint(f"{path}: left out sheets that are hidden or have no text column: {titles}")
    for title, part, line, header in tables:
        below = (row for row in book.rows(part) if row[0] > line)
        yield from _records(below, header, f"{title}:" if len(tables) > 1 else "")


def _records(rows: Rows, header: Header, sheet: str) -> Found:
    from .cells import NoValue

    for line, row in rows:
        text, id = row.get(header.text, ""), None if header.id is None else row.get(header.id)
        if isinstance(text, NoValue):
            yield line, f"its text is {text}"
        elif isinstance(id, NoValue):
            yield line, f"its id is {id}"
        elif any(str(value).strip() for value in row.values()):
            yield line, Record(Place(line, sheet) if id is None else as_json(id), str(text))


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

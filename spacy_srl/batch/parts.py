"""The Parquet parts that go into a run on Ray, and the parts that come out of it."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pyarrow
import pyarrow.dataset
import pyarrow.parquet

from ..errors import FormatError
from ..files import open_output
from .parquet import METADATA, id_text
from .records import Reading, Record, as_json, find_field, listed
from .stream import batches
from .writers import Writer, json_record

Report = Callable[[object], None]

# These keep the columns of Parquet input. The workers write each record of any other format.
COLUMN_FORMATS = "parquet", "jsonl"

_PART_ROWS = 20_000


def text_column(path: str, reading: Reading, unit: str) -> str:
    """Its name in a Parquet file or folder, which must lack the columns that labelling adds."""
    try:
        names = pyarrow.dataset.dataset(Path(path).resolve()).schema.names
    except pyarrow.ArrowException as error:
        raise FormatError(path, None, f"is not Parquet: {error}") from None
    found = find_field(reading.text_field, names)
    if len(found) != 1:
        raise FormatError(path, None, f"has no column {reading.text_field!r}, only {listed(names)}")
    if clash := {unit, "error"}.intersection(names):
        raise FormatError(path, None, f"already has the column {clash.pop()!r}")
    return found[0]


def stage(records: Iterator[Record | FormatError], folder: Path, report: Report) -> list[str]:
    """Write records as Parquet parts. Ids may be of any JSON type, so they travel as JSON."""
    paths: list[str] = []
    for batch in batches(records):
        for error in (record for record in batch if isinstance(record, FormatError)):
            report(error)
        if good := [record for record in batch if isinstance(record, Record)]:
            columns = {"id": [json.dumps(r.id) for r in good], "text": [r.text for r in good]}
            paths.append(str(folder / f"{len(paths):09}.parquet"))
            pyarrow.parquet.write_table(pyarrow.table(columns), paths[-1])
    return paths


def write_parts(
    labelled: Any, folder: Path, writer: Writer, gzip: bool, staged: bool, report: Report
) -> None:
    """Write a labelled dataset in parts whose names sort in the input's order."""
    rows = 0
    ending = ("txt" if writer.format == "text" else writer.format) + ".gz" * gzip
    tables = labelled.iter_batches(batch_size=_PART_ROWS, batch_format="pyarrow")
    for part, table in enumerate(tables):
        for row, error in enumerate(table["error"].to_pylist(), rows + 1):
            if error:
                report(f"row {row}: {error}")
        rows += len(table)
        path = folder / f"part-{part:06}.{ending}"
        if writer.format == "parquet":
            _write_parquet(table, path, staged)
            continue
        with open_output(path) as file:
            if writer.format == "jsonl":
                file.writelines(_line(row, staged) for row in table.to_pylist())
            else:
                records = table[writer.unit].drop_null().to_pylist()
                file.write(writer.start() + writer.separator.join(records) + writer.end())


def _write_parquet(table: Any, path: Path, staged: bool) -> None:
    if staged:
        ids = [id_text(json.loads(id)) for id in table["id"].to_pylist()]
        table = table.set_column(table.column_names.index("id"), "id", pyarrow.array(ids))
    pyarrow.parquet.write_table(table.replace_schema_metadata(METADATA), path)


def _line(row: dict[str, Any], staged: bool) -> str:
    if row["error"] is None:
        del row["error"]
    return json_record(row | {"id": json.loads(row["id"])} if staged else as_json(row)) + "\n"

"""The Parquet parts that go into a run on Ray, and the parts that come out of it."""

from __future__ import annotations

import json
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import pyarrow
import pyarrow.dataset
import pyarrow.parquet

from ..errors import FormatError
from ..files import open_output
from .headers import Header
from .parquet import METADATA, id_text
from .records import Reading, Record, as_json, listed
from .stream import batches
from .writers import Writer, json_record

Report = Callable[[object], None]

# These keep the columns of Parquet input. The workers write each record of any other format.
COLUMN_FORMATS = "parquet", "jsonl"
WARNINGS = "spacy_srl_warnings"

_STAGED_ROWS, _PART_ROWS = 5_000, 20_000


def stage_parquet(paths: list[str], reading: Reading, unit: str, folder: Path) -> str:
    """Copy Parquet files into parts that all have every column. Returns the text's column."""
    schemas, columns, reading = [], set(), replace(reading, id_field=None)
    for path in paths:
        with _reading(path):
            schemas.append(schema := pyarrow.parquet.read_schema(Path(path).resolve()))
        columns.add(schema.names[Header.of(schema.names, reading, path, None).text])
        if clash := {unit, "error"}.intersection(schema.names):
            raise FormatError(path, None, f"already has the column {clash.pop()!r}")
        if len(columns) > 1:
            raise FormatError(path, None, f"the inputs name their text {listed(sorted(columns))}")
    with _reading(", ".join(paths[:2])):
        schema = pyarrow.unify_schemas(schemas, promote_options="permissive")
    # Hive keeps a column's value in the name of a folder, as in year=2024.
    pairs = (name.split("=") for path in paths for name in Path(path).parts[:-1] if "=" in name)
    keys = pyarrow.schema({key: "string" for key, *_ in pairs if key not in schema.names})
    hive = pyarrow.dataset.partitioning(keys, flavor="hive")
    schema, names = pyarrow.schema([*schema, *keys]), _part_names(folder)
    for path in paths:
        with _reading(path):
            table = pyarrow.dataset.dataset([str(Path(path).absolute())], schema, partitioning=hive)
            for batch in filter(len, table.to_batches(batch_size=_STAGED_ROWS, batch_readahead=1)):
                pyarrow.parquet.write_table(pyarrow.table(batch), next(names))
    return str(columns.pop())


@contextmanager
def _reading(path: str) -> Iterator[None]:
    try:
        yield
    except pyarrow.ArrowException as error:
        raise FormatError(path, None, f"cannot be read as one Parquet table: {error}") from None


def _part_names(folder: Path) -> Iterator[Path]:
    return (folder / f"{number:09}.parquet" for number in count())


def stage(records: Iterator[Record | FormatError], folder: Path, report: Report) -> None:
    """Write records as Parquet parts. Ids may be of any JSON type, so they travel as JSON."""
    names = _part_names(folder)
    for batch in batches(records):
        for error in (record for record in batch if isinstance(record, FormatError)):
            report(error)
        if good := [record for record in batch if isinstance(record, Record)]:
            columns = {"id": [json.dumps(r.id) for r in good], "text": [r.text for r in good]}
            pyarrow.parquet.write_table(pyarrow.table(columns), next(names))


def write_parts(
    labelled: Any, folder: Path, writer: Writer, gzip: bool, staged: bool, report: Report
) -> None:
    """Write a labelled dataset in parts whose names sort in the input's order."""
    rows, warned = 0, {""}
    ending = ("txt" if writer.format == "text" else writer.format) + ".gz" * gzip
    tables = labelled.iter_batches(batch_size=_PART_ROWS, batch_format="pyarrow")
    for part, table in enumerate(tables):
        for row, error in enumerate(table["error"].to_pylist(), rows + 1):
            if error:
                report(f"row {row}: {error}")
        said = {line for text in table[WARNINGS].unique().to_pylist() for line in text.split("\n")}
        for message in sorted(said - warned):
            warnings.warn(message, stacklevel=1)
        rows, warned, table = rows + len(table), warned | said, table.drop_columns(WARNINGS)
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

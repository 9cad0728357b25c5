"""Results as Arrow columns and Parquet files. It needs pyarrow."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow
import pyarrow.parquet

from .units import FIELDS, OUTPUT_VERSION

METADATA = {"spacy_srl_version": str(OUTPUT_VERSION)}

_GROUP_BYTES = 2**24
_TYPES = {str: "string", int: "int64", float: "float64", bool: "bool"}


def unit_type(unit: str) -> Any:
    """The Arrow type of a text's frames, events or triples."""
    return _type([FIELDS[unit]])


def _type(kind: Any) -> Any:
    if isinstance(kind, list):
        return pyarrow.list_(_type(kind[0]))
    if isinstance(kind, dict):
        return pyarrow.struct({name: _type(field) for name, field in kind.items()})
    return pyarrow.type_for_alias(_TYPES[kind])


def id_text(id: Any) -> str:
    """Ids may be of any JSON type, and a column has one."""
    return id if isinstance(id, str) else json.dumps(id, ensure_ascii=False)


def from_jsonl(source: Path, target: Path, unit: str) -> None:
    """Rewrite the command's JSONL as Parquet. Ids stay numbers if all of them are."""
    numbers = all(_fits_int64(row["id"]) for rows in _groups(source) for row in rows)
    columns = {"id": _type(int if numbers else str), "text": _type(str), unit: unit_type(unit)}
    schema = pyarrow.schema(columns, METADATA)
    with open(target, "wb") as file, pyarrow.parquet.ParquetWriter(file, schema) as writer:
        for rows in _groups(source):
            typed = rows if numbers else [row | {"id": id_text(row["id"])} for row in rows]
            writer.write_table(pyarrow.Table.from_pylist(typed, schema))


def _fits_int64(id: Any) -> bool:
    return type(id) is int and abs(id) < 2**63


def _groups(source: Path) -> Iterator[list[dict[str, Any]]]:
    with source.open("rb") as file:
        while lines := file.readlines(_GROUP_BYTES):
            yield [json.loads(line) for line in lines]

"""What every reader of texts shares: a record, the options of reading, and a record's fields."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Record:
    id: Any
    text: str


@dataclass(frozen=True)
class Place:
    """What stands in for a missing id, where that is not the line's number."""

    number: int
    prefix: str = ""


@dataclass(frozen=True)
class Reading:
    """How to read the input. None leaves a choice to the file."""

    format: str | None = None
    text_field: str = "text"
    id_field: str | None = None
    encoding: str | None = None
    quoting: str | None = None
    hint: Callable[[str], None] = lambda message: None

    @property
    def id_name(self) -> str:
        return self.id_field or "id"

    @property
    def required(self) -> list[str]:
        return [self.text_field, self.id_field] if self.id_field else [self.text_field]


# What a reader yields: a line's number, with the record there or with what is wrong with it.
Found = Iterator[tuple[int, Record | str]]


def find_field(field: str, names: Iterable[str]) -> list[str]:
    """The names that are ``field``, or else those that are in another letter case."""
    names = list(names)
    exact = [name for name in names if name == field]
    return exact or [name for name in names if name.strip().lower() == field.lower()]


def listed(names: Iterable[str]) -> str:
    shown = [repr(name[:40]) for name in names if name]
    return ", ".join(shown[:30] + ["..."] * (len(shown) > 30)) or "none"


def to_record(values: dict[str, Any], reading: Reading) -> Record | str:
    for field in reading.required:
        if len(find_field(field, values)) != 1:
            return f"has no field {field!r}, only {listed(values)}"
    text = values[find_field(reading.text_field, values)[0]]
    if not isinstance(text, str):
        return f"its field {reading.text_field!r} is not text"
    try:
        ids = [as_json(values[name]) for name in find_field(reading.id_name, values)]
    except RecursionError:
        return "its id is nested too deeply"
    return Record(ids[0] if ids else None, text)


def as_json(value: Any) -> Any:
    """A value that strict JSON holds: NaN is None, half a character U+FFFD, and a date text."""
    if isinstance(value, dict):
        return {as_json(str(key)): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, int):
        return value
    return _SURROGATE.sub("\ufffd", str(value))

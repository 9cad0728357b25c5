"""Texts in JSON: an object on each line, or an array that is read an item at a time."""

from __future__ import annotations

import json
import re
from typing import Any

from ..formats.arrays import Values
from .decoding import TextFile
from .records import Found, Place, Reading, Record, to_record

_ARRAY = re.compile(r"\[\s*(\{|$)")


def read_jsonl(file: TextFile, reading: Reading) -> Found:
    """Some ``.jsonl`` files hold one array of objects."""
    return (_read_values if _ARRAY.match(file.peek()) else _read_lines)(file, reading)


def read_json(file: TextFile, reading: Reading) -> Found:
    """Many ``.json`` files are JSONL."""
    start = file.peek()
    return (_read_values if start.startswith("[") or start == "{" else _read_lines)(file, reading)


def _read_lines(file: TextFile, reading: Reading) -> Found:
    for number, line in file.lines():
        if line.strip():
            try:
                yield number, _record(json.loads(line), reading)
            except (ValueError, RecursionError) as error:
                yield number, f"is not valid JSON: {getattr(error, 'msg', error)}"


def _read_values(file: TextFile, reading: Reading) -> Found:
    """An array or indented objects, whose ids count from 1."""
    values = Values(file.readline, file.name, json.JSONDecoder(), flatten=False)
    for count, (line, _, value) in enumerate(values, 1):
        found = Record(None, value) if isinstance(value, str) else _record(value, reading)
        if isinstance(found, Record) and found.id is None:
            found = Record(Place(count), found.text)
        yield line, found


def _record(value: Any, reading: Reading) -> Record | str:
    return to_record(value, reading) if isinstance(value, dict) else "is not a JSON object"

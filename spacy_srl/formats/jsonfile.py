"""JSON records from lines or from one array, typed access to their values, and strict output."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..errors import FormatError
from ..files import GZIP_ERRORS, StrPath, is_stream, open_text, read_lines
from .arrays import TOO_DEEP, Values
from .checks import Invalid, OnInvalid, check_encoding, located

Object = dict[str, Any]

_TYPE_NAMES = {
    str: "a string",
    list: "a list",
    dict: "an object",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
}
_CHUNK = 1 << 16
_DOCUMENT = re.compile(r'[\s\ufeff]*(?:\[[\s\[]*(?:\{\s*["}]|null|\]\s*\Z)|\{[ \t]*[\r\n]\s*")')
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
# JSON allows these raw, but a terminal obeys them, or a reader ends a line there.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\u202d\u202e]")


class Record(NamedTuple):
    """``place`` tells the records of an array apart, as they often share one line."""

    line: int
    place: str
    value: Object


def _number(text: str) -> float | None:
    """Data frames write the offset 4 as 4.0, and a missing value as NaN."""
    value = float(text)
    if not math.isfinite(value):
        return None
    return int(value) if value.is_integer() else value


_DECODER = json.JSONDecoder(parse_float=_number, parse_constant=_number)


def is_document(path: StrPath) -> bool:
    """Whether a file is an array or indented objects, and not a record a line."""
    if is_stream(path):
        return False  # A pipe can be read only once.
    try:
        with open_text(path, errors="replace") as text:
            return _DOCUMENT.match(text.read(_CHUNK)) is not None
    except GZIP_ERRORS:
        return False  # Reading its lines says where it is damaged.


def read_records(path: StrPath, on_invalid: OnInvalid) -> Iterator[Record]:
    if is_document(path):
        yield from _read_document(path, on_invalid)
        return
    for number, line in read_lines(path):
        if line.strip() and not line.lstrip().startswith("#"):
            with located(path, [number], on_invalid):
                value = _decode_line(line)
                batch = value if isinstance(value, list) else [value]
                _check(batch, line)
                for index, item in enumerate(batch, 1):
                    yield Record(number, f"record {index}: " if batch is value else "", item)


def _decode_line(line: str) -> Any:
    check_encoding([line])
    try:
        return _DECODER.decode(line)
    except json.JSONDecodeError as error:
        raise Invalid(f"not one JSON object a line: {error.msg}, column {error.colno}") from None
    except (ValueError, RecursionError):
        raise Invalid(TOO_DEEP) from None


def _check(values: list[Any], source: str) -> None:
    if not all(isinstance(value, dict) for value in values):
        raise Invalid(f"{source.strip()!r:.40} is not a JSON object")
    if _ESCAPED_SURROGATE.search(source):
        source = json.dumps(values, ensure_ascii=False)
    check_encoding([source])


def _read_document(path: StrPath, on_invalid: OnInvalid) -> Iterator[Record]:
    try:
        with open_text(path, errors="surrogateescape") as text:
            values = Values(text.readline, path, _DECODER, flatten=True)
            for index, (line, source, value) in enumerate(values, 1):
                place = f"record {index}: "
                with located(path, [line], on_invalid, place):
                    _check([value], source)
                    yield Record(line, place, value)
    except (*GZIP_ERRORS, UnicodeError) as error:
        raise FormatError(path, None, f"the file is damaged: {error}") from None


def get(record: Object, key: str, *types: type, required: bool = False) -> Any:
    value = record.get(key)
    if value is None and required:
        raise Invalid(f'"{key}" is missing')
    if value is not None and type(value) not in types:
        raise Invalid(f'"{key}" is {value!r:.40}, not {_TYPE_NAMES[types[0]]}')
    return value


def get_all(record: Object, key: str, *types: type, required: bool = False) -> Any:
    """A list of values of these types, as a tuple."""
    values = get(record, key, list, required=required)
    if values is not None and not set(map(type, values)) <= set(types):
        raise Invalid(f'each of "{key}" must be {_TYPE_NAMES[types[0]]}')
    return None if values is None else tuple(values)


def get_name(record: Object, key: str) -> str | None:
    """An id, which other tools let be any value."""
    value = record.get(key)
    return value if value is None or isinstance(value, str) else json.dumps(value)


def present(**fields: Any) -> Object:
    return {name: value for name, value in fields.items() if value is not None}


def encode(record: Object, separators: tuple[str, str] = (",", ":")) -> str:
    line = json.dumps(record, ensure_ascii=False, allow_nan=False, separators=separators)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def as_lines(records: Iterable[Object]) -> Iterator[str]:
    return (encode(record) + "\n" for record in records)


def as_array(records: Iterable[Object]) -> Iterator[str]:
    yield "["
    for index, record in enumerate(records):
        yield ("," if index else "") + "\n" + encode(record)
    yield "\n]\n"

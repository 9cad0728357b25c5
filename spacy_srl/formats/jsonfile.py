"""JSON records from lines or from one array, typed access to their values, and strict output."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any, NamedTuple

from ..errors import FormatError
from ..files import GZIP_ERRORS, StrPath, is_stream, open_text, read_lines, record_limit, too_long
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
_BETWEEN = re.compile(r"[\s\ufeff,\[\]]*")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
# A terminal obeys the first of these, and str.splitlines ends a line at the others.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029]")
_TOO_DEEP = "the JSON is nested too deeply, or has too long a number"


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
        raise Invalid(_TOO_DEEP) from None


def _check(values: list[Any], source: str) -> None:
    if not all(isinstance(value, dict) for value in values):
        raise Invalid(f"{source.strip()!r:.40} is not a JSON object")
    if _ESCAPED_SURROGATE.search(source):
        source = json.dumps(values, ensure_ascii=False)
    check_encoding([source])


def _read_document(path: StrPath, on_invalid: OnInvalid) -> Iterator[Record]:
    try:
        with open_text(path, errors="surrogateescape") as text:
            for index, (line, source, value) in enumerate(_Scanner(path, text), 1):
                place = f"record {index}: "
                with located(path, [line], on_invalid, place):
                    _check([value], source)
                    yield Record(line, place, value)
    except (*GZIP_ERRORS, UnicodeError) as error:
        raise FormatError(path, None, f"the file is damaged: {error}") from None


class _Scanner:
    """The values inside a file's arrays, one at a time. An array may be a line of gigabytes."""

    def __init__(self, path: StrPath, text: IO[str]) -> None:
        self.path, self.text, self.limit = path, text, record_limit()
        self.buffer, self.position, self.line = "", 0, 1

    def __iter__(self) -> Iterator[tuple[int, str, Any]]:
        depth = 0
        while self.position < len(self.buffer) or self._read_more():
            match = _BETWEEN.match(self.buffer, self.position)
            if match and match[0]:
                depth += match[0].count("[") - match[0].count("]")
                self._take(match.end())
            else:
                value, end = self._decode()
                yield self.line, self._take(end), value
        if depth:
            cause = "the brackets of the JSON array do not match: the file may be cut short"
            raise FormatError(self.path, self.line, cause)

    def _read_more(self) -> bool:
        rest = self.buffer[self.position :]
        more = self.text.read(max(_CHUNK, len(rest)))
        if more:
            self.buffer, self.position = rest + more, 0
        return bool(more)

    def _take(self, end: int) -> str:
        source, self.position = self.buffer[self.position : end], end
        self.line += source.count("\n")
        return source

    def _decode(self) -> tuple[Any, int]:
        while True:
            try:
                value, end = _DECODER.raw_decode(self.buffer, self.position)
            except json.JSONDecodeError as error:
                # The decoder stops at the start of a string or a word that the buffer cuts.
                cut = error.msg.startswith("Unterminated") or error.pos > len(self.buffer) - 16
                if cut and len(self.buffer) - self.position > self.limit:
                    raise too_long(self.path, self.line) from None
                if not (cut and self._read_more()):
                    self._take(error.pos)
                    raise FormatError(self.path, self.line, f"not JSON: {error.msg}") from None
            except (ValueError, RecursionError):
                raise FormatError(self.path, self.line, _TOO_DEEP) from None
            else:
                if end - self.position > self.limit:
                    raise too_long(self.path, self.line)
                return value, end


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


def encode(record: Object) -> str:
    line = json.dumps(record, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def as_lines(records: Iterable[Object]) -> Iterator[str]:
    return (encode(record) + "\n" for record in records)


def as_array(records: Iterable[Object]) -> Iterator[str]:
    yield "["
    for index, record in enumerate(records):
        yield ("," if index else "") + "\n" + encode(record)
    yield "\n]\n"

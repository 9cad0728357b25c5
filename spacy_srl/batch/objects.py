"""Texts in JSON: an object on each line, or an array that is read an item at a time."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from ..errors import FormatError
from ..files import record_limit, too_long
from .decoding import TextFile
from .records import Found, Reading, Record, to_record

_BLANK = re.compile(r"[\s\ufeff]*")
_ARRAY = re.compile(r"\[\s*(\{|$)")
_BLOCK = 2**16
_MARGIN = 32  # A number or a keyword this near the buffer's end may have been cut.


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
                yield number, _invalid(error)


def _read_values(file: TextFile, reading: Reading) -> Found:
    """An array or indented objects, whose ids count from 1."""
    for count, (line, value) in enumerate(_Values(file), 1):
        found = Record(None, value) if isinstance(value, str) else _record(value, reading)
        if isinstance(found, Record) and found.id is None:
            found = Record(reading.place(count), found.text)
        yield line, found


def _record(value: Any, reading: Reading) -> Record | str:
    return to_record(value, reading) if isinstance(value, dict) else "is not a JSON object"


def _invalid(error: Exception) -> str:
    return f"is not valid JSON: {getattr(error, 'msg', error)}"


class _Values:
    """A file's values with their lines, an array's items one by one, in bounded memory."""

    def __init__(self, file: TextFile) -> None:
        self._file, self._buffer, self._at, self._line = file, "", 0, 1
        self._decode, self._limit = json.JSONDecoder().raw_decode, record_limit()

    def __iter__(self) -> Iterator[tuple[int, Any]]:
        while self._next():
            if not self._take("["):
                yield self._value()
            elif not self._take("]"):
                yield self._value()
                while self._take(","):
                    yield self._value()
                if not self._take("]"):
                    cause = "is not valid JSON: the array lacks a comma or its end"
                    raise FormatError(self._file.name, self._line, cause)

    def _next(self) -> str:
        """Pass over blanks to the next character. There is none at the end."""
        while True:
            blank = _BLANK.match(self._buffer, self._at)
            self._advance(blank.end() if blank else self._at)
            if self._at < len(self._buffer) or not self._fill():
                return self._buffer[self._at : self._at + 1]

    def _take(self, mark: str) -> bool:
        found = self._next() == mark
        self._at += found
        return found

    def _value(self) -> tuple[int, Any]:
        self._next()
        line = self._line
        while True:
            try:
                value, end = self._decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                cut = error.msg.startswith("Unterminated") or self._near_end(error.pos)
                if cut and len(self._buffer) - self._at > self._limit:
                    raise too_long(self._file.name, line) from None
                if cut and self._fill():
                    continue
                line += self._buffer.count("\n", self._at, error.pos)
                raise FormatError(self._file.name, line, _invalid(error)) from None
            except (ValueError, RecursionError) as error:
                raise FormatError(self._file.name, line, _invalid(error)) from None
            if end - self._at > self._limit:
                raise too_long(self._file.name, line)
            if not (self._near_end(end) and self._fill()):
                self._advance(end)
                return line, value

    def _near_end(self, place: int) -> bool:
        return place > len(self._buffer) - _MARGIN

    def _advance(self, place: int) -> None:
        self._line += self._buffer.count("\n", self._at, place)
        self._at = place

    def _fill(self) -> bool:
        """Double what is unread, so that decoding a long value again and again stays linear."""
        parts, wanted = [], max(_BLOCK, len(self._buffer) - self._at)
        while wanted > 0 and (part := self._file.readline(wanted)):
            parts.append(part)
            wanted -= len(part)
        if parts:
            self._buffer, self._at = self._buffer[self._at :] + "".join(parts), 0
        return bool(parts)

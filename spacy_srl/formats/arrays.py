"""The items of a JSON array, one at a time. An array may be a line of gigabytes.

ijson would name no line, read an item past the limit whole, and refuse the NaN of data frames.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from ..errors import FormatError
from ..files import StrPath, record_limit, too_long

TOO_DEEP = "the JSON is nested too deeply, or has too long a number"

_FILLED = re.compile(r"[^\s\ufeff]|\Z")
_BLOCK = 2**16
_MARGIN = 32  # A number or a keyword this near the buffer's end may have been cut.


class Values:
    """Yields each value's line, its source and itself. ``flatten`` opens inner arrays too."""

    def __init__(
        self,
        readline: Callable[[int], str],
        name: StrPath,
        decoder: json.JSONDecoder,
        flatten: bool,
    ) -> None:
        self._readline, self._name, self._decoder, self._flatten = readline, name, decoder, flatten
        self._buffer, self._at, self._line, self._limit = "", 0, 1, record_limit()

    def __iter__(self) -> Iterator[tuple[int, str, Any]]:
        depth = 0
        while self._next():
            if (self._flatten or not depth) and self._take("["):
                depth += 1
                continue
            if depth and self._take("]"):
                depth -= 1
            else:
                yield self._value()
            if not self._take(",") and depth and self._next() != "]":
                break
        if depth:
            cause = "the array lacks a comma or its end, and the file may be cut short"
            raise FormatError(self._name, self._line, f"is not valid JSON: {cause}")

    def _next(self) -> str:
        """Pass over blanks to the next character. There is none at the end."""
        while found := _FILLED.search(self._buffer, self._at):
            self._advance(found.start())
            if found[0] or not self._fill():
                return found[0]
        return ""

    def _take(self, mark: str) -> bool:
        found = self._next() == mark
        self._at += found
        return found

    def _value(self) -> tuple[int, str, Any]:
        while True:
            try:
                value, end = self._decoder.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                cut = error.msg.startswith("Unterminated") or self._near_end(error.pos)
                if cut and len(self._buffer) - self._at > self._limit:
                    raise too_long(self._name, self._line) from None
                if cut and self._fill():
                    continue
                self._advance(error.pos)
                cause = f"is not valid JSON: {error.msg}"
                raise FormatError(self._name, self._line, cause) from None
            except (ValueError, RecursionError):
                raise FormatError(self._name, self._line, TOO_DEEP) from None
            if end - self._at > self._limit:
                raise too_long(self._name, self._line)
            if not (self._near_end(end) and self._fill()):
                return self._line, self._advance(end), value

    def _near_end(self, place: int) -> bool:
        return place > len(self._buffer) - _MARGIN

    def _advance(self, place: int) -> str:
        passed, self._at = self._buffer[self._at : place], place
        self._line += passed.count("\n")
        return passed

    def _fill(self) -> bool:
        """Double what is unread, so that decoding a long value again and again stays linear."""
        parts, wanted = [], max(_BLOCK, len(self._buffer) - self._at)
        while wanted > 0 and (part := self._readline(wanted)):
            parts.append(part)
            wanted -= len(part)
        if parts:
            self._buffer, self._at = self._buffer[self._at :] + "".join(parts), 0
        return bool(parts)

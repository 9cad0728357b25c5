"""A file of texts as characters. One that does not decode stops with one message."""

from __future__ import annotations

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from ..errors import FormatError
from ..files import GZIP_ERRORS, numbered_lines, open_text, record_limit

STDIN = "-"

_MOST_BLANKS = 4096
_WIDE = re.compile("(?:[^\0]\0{1,3}){3}")  # UTF-16 or UTF-32, read a byte at a time


def display_name(path: str) -> str:
    return "standard input" if path == STDIN else path


class TextFile:
    """An open text, whose errors name the line and ``--encoding``."""

    def __init__(self, text: IO[str], name: str, encoding_named: bool) -> None:
        self.name, self._text, self._encoding_named = name, text, encoding_named
        self._ahead = io.StringIO()
        self._line = 1

    def lines(self) -> Iterator[tuple[int, str]]:
        return numbered_lines(self.readline, self.name)

    def peek(self) -> str:
        """The first line that is not blank, or its start. Reading gives it again."""
        start, size = "", record_limit() + 3
        while len(start) < _MOST_BLANKS and not start.strip("\ufeff \t\r\n"):
            if not (line := self._checked(size)):
                break
            start += line
        self._ahead = io.StringIO(start, newline="")
        return start.strip("\ufeff \t\r\n")

    def readline(self, size: int) -> str:
        line = self._ahead.readline(size)
        return line if line.endswith(("\n", "\r")) else line + self._checked(size - len(line))

    def _checked(self, size: int) -> str:
        try:
            text = self._text.readline(size)
        except GZIP_ERRORS as error:
            raise FormatError(self.name, self._line, f"is damaged: {error}") from None
        except UnicodeError as error:
            raise self._undecodable(error) from None
        if "\0" in text and ((wide := _WIDE.search(text)) or not self._encoding_named):
            cause = "holds NUL characters, as UTF-16 without its mark does"
            advice = _advice("utf-16-le" if wide else "utf-16-le, or utf-8 to keep them")
            raise FormatError(self.name, self._line, f"{cause}: {advice}")
        self._line += text.endswith(("\n", "\r"))
        return text

    def _undecodable(self, error: UnicodeError) -> FormatError:
        encoding: str = getattr(self._text, "encoding", "")
        if not isinstance(error, UnicodeDecodeError):
            return FormatError(self.name, self._line, f"{error}: {_advice('utf-16-le')}")
        # The decoder works a block ahead of the lines that it has given out.
        before = error.object[: error.start]
        byte = error.object[error.start]
        cause = f"is not valid {encoding.upper()} (byte {byte:#04x})"
        example = "utf-16-le" if b"\0" in before else "cp1252" if encoding == "utf-8" else "utf-8"
        line = self._line + before.count(b"\n")
        return FormatError(self.name, line, f"{cause}: {_advice(example)}")


def _advice(example: str) -> str:
    return f"name the file's encoding, as in --encoding {example}"


@contextmanager
def open_texts(path: str, encoding: str | None) -> Iterator[TextFile]:
    with open_text(sys.stdin.buffer if path == STDIN else path, encoding) as text:
        yield TextFile(text, display_name(path), encoding is not None)

"""Errors that name their cause. The command line prints them as one line."""

from __future__ import annotations

import re
from os import PathLike

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Spell out the control characters of a file's text, which a terminal would obey."""
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


class SRLError(ValueError):
    """Base class of the errors that this package raises on bad input."""

    def __str__(self) -> str:
        return printable(super().__str__())


class FormatError(SRLError):
    """A file that cannot be read, with the place and the cause."""

    def __init__(self, path: str | PathLike[str], line: int | None, cause: str) -> None:
        super().__init__(path, line, cause)
        self.path, self.line, self.cause = str(path), line, cause

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        return printable(f"{place}: {self.cause}")


class ModelError(SRLError):
    """A saved model that is damaged, or that a newer release wrote."""

"""Errors that name their cause. The command line prints them as one line."""

from __future__ import annotations

from os import PathLike


class SRLError(ValueError):
    """Base class of the errors that this package raises on bad input."""


class FormatError(SRLError):
    """A file that cannot be read, with the place and the cause."""

    def __init__(self, path: str | PathLike[str], line: int | None, cause: str) -> None:
        super().__init__(path, line, cause)
        self.path, self.line, self.cause = str(path), line, cause

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        return f"{place}: {self.cause}"


class ModelError(SRLError):
    """A saved model that is damaged, or that a newer release wrote."""

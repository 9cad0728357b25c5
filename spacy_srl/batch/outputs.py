"""Where results go, and the format that a file's ending asks for."""

from __future__ import annotations

import gzip
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from ..errors import FormatError
from ..files import is_gzip
from .sources import FOREIGN_ENDINGS, ending

FORMATS = "text", "jsonl", "json", "csv", "tsv", "html", "parquet"

_BY_ENDING = {f".{name}": name for name in FORMATS} | {
    ".ndjson": "jsonl",
    ".jsonlines": "jsonl",
    ".htm": "html",
    ".txt": "text",
}


def output_format(path: Path | None, named: str | None, default: str = "text") -> str:
    if path is None:
        return named or default
    if not named and ending(path) in (*FOREIGN_ENDINGS, ".xlsx", ".xlsm"):
        endings = ", ".join(f".{name}" for name in ("txt", *FORMATS[1:]))
        raise FormatError(path, None, f"{ending(path)} files are not written: use one of {endings}")
    return named or _BY_ENDING.get(ending(path), default)


def encoded(text: str, path: Path | None) -> bytes:
    """UTF-8, whatever the locale. A gzip file may have many members, so each batch is one."""
    data = text.encode()
    return gzip.compress(data, mtime=0) if path and is_gzip(path) else data


class StreamOutput:
    """Standard output, a pipe or a device, which gets each batch at once and cannot resume."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._file: IO[bytes] = open(path, "ab") if path else sys.stdout.buffer  # noqa: SIM115

    def skip_done(self, records: Iterator[Any]) -> Iterator[Any]:
        return iter(())

    def write(self, text: str, records: list[Any]) -> None:
        self._file.write(encoded(text, self._path))
        self._file.flush()

    def finish(self, text: str) -> None:
        self.write(text, [])

    def close(self) -> None:
        if self._path:
            self._file.close()

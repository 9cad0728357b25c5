"""An output file that survives ``kill -9``: it appears whole, and a new run picks up the old.

Results go to ``NAME.partial``. After each batch, ``NAME.progress`` records how many bytes of it
are good, how many input records they cover, and a digest of those records and of the options.
"""

from __future__ import annotations

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from ..errors import FormatError, SRLError

_VERSION = 1


class ResumableOutput:
    def __init__(self, path: Path, options: Any, restart: bool) -> None:
        if path.is_dir():
            raise FormatError(path, None, "is a folder: name a file to write")
        self.path = path.resolve()
        self._partial = self.path.with_name(self.path.name + ".partial")
        self._progress = self.path.with_name(self.path.name + ".progress")
        self._digest = hashlib.sha256(repr(options).encode())
        self.records = 0
        self._file = open(self._partial, "ab")  # noqa: SIM115 (close() and finish() close it)
        try:
            _lock(self._file, path)
            self._saved = None if restart else self._read_progress()
        except SRLError:
            self._file.close()
            raise

    def _read_progress(self) -> dict[str, Any] | None:
        if not self._progress.exists():
            return None
        try:
            saved = json.loads(self._progress.read_text())
            if saved["version"] == _VERSION and saved["records"] >= 0 and saved["digest"]:
                # With less on disk, the last run finished, or its results were deleted.
                return saved if saved["bytes"] <= self._partial.stat().st_size else None
        except (ValueError, KeyError, TypeError):
            pass
        raise FormatError(self._progress, None, "cannot be read: run again with --restart")

    def skip_done(self, records: Iterator[Any]) -> Iterator[Any]:
        """Yield the records that an earlier run wrote, and check that they are the same ones."""
        if self._saved is None:
            self._progress.unlink(missing_ok=True)
        else:
            for record in islice(records, self._saved["records"]):
                self._count(record)
                yield record
            if self._digest.hexdigest() != self._saved["digest"]:
                raise SRLError(
                    f"{self._partial} comes from other input or other options: run the first "
                    "command again to finish it, or add --restart to discard it"
                )
        self._file.truncate(self._saved["bytes"] if self._saved else 0)

    def _count(self, record: Any) -> None:
        self._digest.update(ascii(record).encode())
        self.records += 1

    def write(self, text: str, records: list[Any]) -> None:
        self._append(text)
        for record in records:
            self._count(record)
        state = {
            "version": _VERSION,
            "records": self.records,
            "bytes": self._partial.stat().st_size,
            "digest": self._digest.hexdigest(),
        }
        scratch = self._progress.with_name(self._progress.name + ".new")
        with scratch.open("w") as file:
            json.dump(state, file)
            file.flush()
            os.fsync(file.fileno())
        os.replace(scratch, self._progress)

    def _append(self, text: str) -> None:
        self._file.write(text.encode())
        self._file.flush()
        os.fsync(self._file.fileno())

    def finish(self, text: str) -> None:
        self._append(text)
        self._file.close()
        os.replace(self._partial, self.path)
        self._progress.unlink(missing_ok=True)

    def close(self) -> None:
        """Stop early. What was written stays for the next run; an empty attempt leaves nothing."""
        self._file.close()
        if not self._progress.exists():
            self._partial.unlink(missing_ok=True)


def _lock(file: Any, path: Path) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SRLError(f"another run is writing {path}") from None

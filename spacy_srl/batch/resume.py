"""An output file that survives ``kill -9``: it appears whole, and a new run picks up the old.

Results go to ``NAME.partial``. After each batch, ``NAME.progress`` records how many bytes of it
are good, how many input records they cover, a digest of those records and of the options, and
one of the model.
"""

from __future__ import annotations

import hashlib
import json
import os
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any

from ..errors import FormatError, SRLError
from ..files import open_output, put_in_place, replacing, start_scratch, writable
from .outputs import encoded

_VERSION = 1


class ResumableOutput:
    def __init__(
        self,
        path: Path,
        options: Any,
        model: str,
        restart: bool,
        convert: Callable[[Path, Path], None] | None = None,
    ) -> None:
        """``convert`` writes the output from the partial file, in a format that cannot grow."""
        self._name, self._target = path, writable(path)
        self._partial = self._target.with_name(self._target.name + ".partial")
        self._progress = self._target.with_name(self._target.name + ".progress")
        self._digest = hashlib.sha256(repr(options).encode())
        self._model, self._convert, self._records = model, convert, 0
        start_scratch(self._partial, self._target)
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
            saved = json.loads(self._progress.read_bytes())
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
        elif self._saved.get("model") != self._model:
            raise self._mismatch("another model")
        else:
            for record in islice(records, self._saved["records"]):
                self._count(record)
                yield record
            if self._digest.hexdigest() != self._saved["digest"]:
                raise self._mismatch("other input or other options")
        self._file.truncate(self._saved["bytes"] if self._saved else 0)

    def _mismatch(self, source: str) -> SRLError:
        return SRLError(
            f"{self._partial} comes from {source}: run the first command again to finish it, "
            "or add --restart to discard it"
        )

    def _count(self, record: Any) -> None:
        self._digest.update(ascii(record).encode())
        self._records += 1

    def write(self, text: str, records: list[Any]) -> None:
        for record in records:
            self._count(record)
        if not text:
            return  # Bad records alone are nothing to resume from.
        self._append(text)
        state = {
            "version": _VERSION,
            "records": self._records,
            "bytes": self._partial.stat().st_size,
            "digest": self._digest.hexdigest(),
            "model": self._model,
        }
        with open_output(self._progress) as file:
            json.dump(state, file)

    def _append(self, text: str) -> None:
        self._file.write(encoded(text, self._name))
        self._file.flush()
        os.fsync(self._file.fileno())

    def finish(self, text: str) -> None:
        self._append(text)
        if self._convert:
            with replacing(self._target) as scratch:
                self._convert(self._partial, scratch)
        else:
            if sys.platform == "win32":  # It renames no open file. Elsewhere the lock must last.
                self._file.close()
            put_in_place(self._partial, self._target)
        self._progress.unlink(missing_ok=True)

    def close(self) -> None:
        """What an unfinished run wrote stays for the next; an empty attempt leaves nothing."""
        self._file.close()
        if not self._progress.exists():
            self._partial.unlink(missing_ok=True)


def _lock(file: IO[bytes], path: Path) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SRLError(f"another run is writing {path}") from None

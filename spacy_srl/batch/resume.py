"""An output file that survives ``kill -9``: it appears whole, and a new run picks up the old.

Results go to ``NAME.partial``. After each batch, ``NAME.progress`` records how many bytes of it
are good, how many input records they cover, a digest of those records and of the options, and
one of the model.
"""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, SoftFileLock, Timeout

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
        with ExitStack() as stack:
            stack.enter_context(_locked(self._target, path))
            self._saved = self._read_progress(restart)
            start_scratch(self._partial, self._target)
            self._file = stack.enter_context(open(self._partial, "ab"))
            self._open = stack.pop_all()

    def _read_progress(self, restart: bool) -> dict[str, Any] | None:
        """Files of these names that no run wrote are the user's, even with ``restart``."""
        size = self._partial.stat().st_size if self._partial.exists() else 0
        if self._progress.exists():
            with suppress(ValueError, KeyError, TypeError):
                saved = json.loads(self._progress.read_bytes())
                if saved["version"] == _VERSION and saved["records"] >= 0 and saved["digest"]:
                    # With less on disk, the last run finished, or its results were deleted.
                    return saved if 0 < saved["bytes"] <= size and not restart else None
            if size and restart:
                return None
            if size:
                raise FormatError(self._progress, None, "cannot be read: run again with --restart")
        elif not size:
            return None
        cause = "is in the way, and is not from a stopped run: move it, or name another output"
        raise FormatError(self._partial if size else self._progress, None, cause)

    def skip_done(self, records: Iterator[Any]) -> Iterator[Any]:
        """Yield the records that an earlier run wrote, and check that they are the same ones."""
        if self._saved is not None:
            if self._saved.get("model") != self._model:
                raise self._mismatch("another model")
            for record in islice(records, self._saved["records"]):
                self._count(record)
                yield record
            if self._digest.hexdigest() != self._saved["digest"]:
                raise self._mismatch("other input or other options")
        self._file.truncate(self._saved["bytes"] if self._saved else 0)
        if self._saved is None:
            self._progress.unlink(missing_ok=True)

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
        self._note_progress()

    def _note_progress(self) -> None:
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
        if not self._progress.exists():
            self._note_progress()  # So that the partial file is known for ours from its first byte.
        self._file.write(encoded(text, self._name))
        self._file.flush()
        os.fsync(self._file.fileno())

    def finish(self, text: str) -> None:
        self._append(text)
        self._file.close()
        if self._convert:
            with replacing(self._target) as scratch:
                self._convert(self._partial, scratch)
            self._partial.unlink()
        else:
            put_in_place(self._partial, self._target)
        self._progress.unlink()

    def close(self) -> None:
        """What an unfinished run wrote stays for the next; an empty attempt leaves nothing."""
        with self._open:
            self._file.close()
            if not self._progress.exists():
                self._partial.unlink(missing_ok=True)


@contextmanager
def _locked(target: Path, name: Path) -> Iterator[None]:
    path = target.with_name(f".{target.name}.spacy-srl-lock")
    try:
        lock = _system_lock(path)
        if lock is None:
            # The file's presence is the lock. It is another, since each try above clears the first.
            path = path.with_name(f"{path.name}-held")
            (lock := SoftFileLock(path)).acquire(timeout=0.2)
    except Timeout:
        raise SRLError(f"another run is writing {name}: if none is, delete {path}") from None
    try:
        yield
    finally:
        with suppress(OSError):
            path.unlink()
        lock.release()


def _system_lock(path: Path) -> BaseFileLock | None:
    """None where the drive has no locks, as a network drive may not."""
    lock: BaseFileLock = FileLock(path)
    try:
        lock.acquire(timeout=0)
        if not isinstance(lock, SoftFileLock):  # into which filelock turns it on some errors
            return lock
        lock.release()
    except Timeout:
        raise
    except OSError:
        with suppress(OSError):
            path.unlink()
    return None

"""Opening text, and writing a file or a folder so that it is whole or absent."""

from __future__ import annotations

import codecs
import gzip
import io
import json
import os
import shutil
import stat
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import reduce
from pathlib import Path
from typing import IO, Any

from .errors import FormatError, SRLError

StrPath = str | os.PathLike[str]

RECORD_LIMIT = 10_000_000
LIMIT_VARIABLE = "SPACY_SRL_MAX_RECORD_CHARS"
GZIP_ERRORS = (gzip.BadGzipFile, EOFError, zlib.error)

_WRITTEN = ".written-by-spacy-srl.json"  # a folder's files, each with its checksum
_GZIP_MARK = b"\x1f\x8b"
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def record_limit() -> int:
    """The most characters in one line or record. It bounds the memory that a reader needs."""
    value = os.environ.get(LIMIT_VARIABLE) or str(RECORD_LIMIT)
    if not value.isdecimal() or not 0 < int(value) < 2**62:
        raise SRLError(f"{LIMIT_VARIABLE} is {value!r}: it must be a positive whole number")
    return int(value)


def too_long(path: StrPath, line: int | None) -> FormatError:
    return FormatError(
        path,
        line,
        f"a record is longer than the limit of {record_limit():,} characters: "
        f"raise it with --max-record-chars or {LIMIT_VARIABLE}",
    )


@contextmanager
def open_text(
    source: StrPath | IO[bytes], encoding: str | None = None, errors: str = "strict"
) -> Iterator[IO[str]]:
    """Open a file or a stream, gzipped or not, with its line ends as they are.

    The default encoding is UTF-8, or UTF-16 after its mark, which is how PowerShell writes.
    """
    with ExitStack() as stack:
        binary: Any = source
        if isinstance(source, str | os.PathLike):
            binary = stack.enter_context(open(source, "rb"))
        elif not hasattr(binary, "peek"):
            binary = io.BufferedReader(binary)
            stack.callback(binary.detach)
        if binary.peek(2)[:2] == _GZIP_MARK:
            binary = gzip.GzipFile(fileobj=binary)
        encoding = encoding or ("utf-16" if binary.peek(2)[:2] in _UTF16_MARKS else "utf-8")
        text = io.TextIOWrapper(binary, encoding, errors, newline="")
        stack.callback(text.detach)  # Closing it would close the caller's stream.
        yield text


def numbered_lines(readline: Callable[[int], str], name: StrPath) -> Iterator[tuple[int, str]]:
    """Yield each line's number and its text with its end. One past the limit is never read."""
    limit = record_limit()
    # The three more are for a byte-order mark and CRLF.
    for number, line in enumerate(iter(lambda: readline(limit + 3), ""), 1):
        if len(line) > limit and len(line.rstrip("\r\n").removeprefix("\ufeff")) > limit:
            raise too_long(name, number)
        # Files joined with `cat` have a byte-order mark at every seam.
        yield number, line.lstrip("\ufeff")


def read_lines(path: StrPath) -> Iterator[tuple[int, str]]:
    """Yield each line's number and its text without the line end.

    Bytes that are not UTF-8 come through as lone surrogates, so that they spoil one
    sentence (see ``is_utf8``) and not the rest of the file.
    """
    number = 0
    try:
        with open_text(path, errors="surrogateescape") as text:
            for number, line in numbered_lines(text.readline, path):
                yield number, line.rstrip("\r\n")
    except GZIP_ERRORS as error:
        raise FormatError(path, number + 1, f"damaged gzip data: {error}") from None
    except UnicodeError:
        raise FormatError(path, number + 1, "damaged UTF-16 text") from None


def is_utf8(line: str) -> bool:
    try:
        line.encode("utf-8")
    except UnicodeEncodeError:
        return False
    return True


def is_gzip(path: StrPath) -> bool:
    return Path(path).suffix.lower() == ".gz"


def plain_name(path: StrPath) -> str:
    """The file's name without ``.gz``."""
    return Path(path).stem if is_gzip(path) else Path(path).name


def is_stream(path: StrPath) -> bool:
    """Whether ``path`` is a pipe, a device or an open descriptor, which cannot be replaced."""
    link = Path(path)
    if not link.exists() or link.is_dir():
        return False
    # When the shell sends it to a file, /dev/stdout is a link to that file through /dev/fd.
    while link.parent.resolve() != Path("/dev/fd").resolve():
        if not link.is_symlink():
            return not link.is_file()
        link = link.parent / link.readlink()
    return True


def writable(path: StrPath) -> Path:
    """The file that writing to ``path`` replaces, which for a link is what it points to."""
    target = Path(path).resolve()
    if target.is_dir():
        raise FormatError(path, None, "is a folder: name a file to write")
    if not target.parent.is_dir():
        raise FormatError(path, None, "its folder does not exist")
    if not os.access(target.parent, os.W_OK):
        raise FormatError(path, None, "its folder is read-only")
    return target


def check_not_input(output: StrPath, inputs: Iterable[StrPath | None]) -> None:
    """Refuse to replace a file that the command reads, under whatever name."""
    if os.path.isfile(output) and not is_stream(output):
        for path in filter(None, inputs):
            if os.path.exists(path) and os.path.samefile(path, output):
                raise FormatError(output, None, "is both the input and the output")


def start_scratch(scratch: Path, target: Path) -> None:
    """Create the file that will replace ``target``, readable by no one who cannot read that."""
    scratch.touch(stat.S_IMODE(target.stat().st_mode) | 0o600 if target.exists() else 0o666)


def put_in_place(scratch: Path, target: Path) -> None:
    """Rename a finished file over ``target``, whose permissions it takes."""
    with open(scratch, "ab") as file:
        os.fsync(file.fileno())
    if target.exists():
        _copy_permissions(target, scratch)
    os.replace(scratch, target)


def _copy_permissions(old: Path, new: Path) -> None:
    status = old.stat()
    if hasattr(os, "chown"):
        # Only root may give a file away, and only a group's members may give it to the group.
        with suppress(OSError):
            os.chown(new, -1, status.st_gid)
            os.chown(new, status.st_uid, -1)
    shutil.copymode(old, new)


def _scratch_in(folder: Path) -> Path:
    return folder / f".{uuid.uuid4().hex}.tmp"


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield a scratch path that becomes ``path`` only if the block succeeds."""
    if is_stream(path):
        yield Path(path)
        return
    target = writable(path)
    scratch = _scratch_in(target.parent)
    try:
        start_scratch(scratch, target)
        yield scratch
        put_in_place(scratch, target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def replacing_folder(path: StrPath, *, keep_others: bool = False) -> Iterator[Path]:
    """Yield an empty scratch folder that becomes ``path`` only if the block succeeds.

    All that ``path`` held is then gone. With ``keep_others``, for a folder that may hold a
    user's own files, the new files replace their namesakes and the rest stay.
    """
    target = Path(path).resolve()
    if target.exists() and not target.is_dir():
        raise FormatError(path, None, "is a file: name a folder to write")
    merge = keep_others and target.exists()
    scratch = _scratch_in(target if merge else target.parent)
    scratch.mkdir(parents=True)
    try:
        yield scratch
        if merge:
            for file in sorted(file for file in scratch.rglob("*") if file.is_file()):
                place = target / file.relative_to(scratch)
                place.parent.mkdir(parents=True, exist_ok=True)
                put_in_place(file, place)
        elif target.exists():
            _swap(scratch, target)
        else:
            scratch.rename(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _swap(scratch: Path, target: Path) -> None:
    """No rename replaces a folder that holds files, so the old one steps aside first."""
    _copy_permissions(target, scratch)
    old = target.rename(_scratch_in(target.parent))
    try:
        scratch.rename(target)
    except BaseException:
        old.rename(target)
        raise
    shutil.rmtree(old, ignore_errors=True)


def check_own_folder(path: StrPath) -> None:
    """Refuse a folder unless it is new, empty, or as ``own_folder`` left it but for added files."""
    folder, written = Path(path), _written(path)
    if folder.is_file() or (written is None and any(folder.glob("*"))):
        cause = "holds what this command did not write"
    else:
        kept = [name for name in written or () if (folder / name).is_file()]
        changed = [name for name in kept if written and written[name] != _checksum(folder / name)]
        if not changed:
            return
        cause = f"its {changed[0]} was changed after it was written"
    raise FormatError(path, None, f"{cause}: name another folder, or move this one away")


@contextmanager
def own_folder(path: StrPath) -> Iterator[Path]:
    """``replacing_folder``, which lists what it writes so that it never deletes anything else."""
    with replacing_folder(path) as scratch:
        yield scratch
        written = {name: _checksum(scratch / name) for name in _names(scratch)}
        for name in _added(path):
            if name not in written:
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(Path(path, name), scratch / name, follow_symlinks=False)
        (scratch / _WRITTEN).write_text(json.dumps(written), encoding="utf-8")


def remove_own_folder(path: StrPath) -> None:
    if _added(path):
        with own_folder(path):
            return
    shutil.rmtree(path, ignore_errors=True)


def _written(folder: StrPath) -> dict[str, int] | None:
    try:
        return dict(json.loads(Path(folder, _WRITTEN).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def _added(folder: StrPath) -> set[str]:
    return set(_names(Path(folder))) - {_WRITTEN, *(_written(folder) or ())}


def _names(folder: Path) -> list[str]:
    files = (path for path in folder.rglob("*") if path.is_symlink() or path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in files)


def _checksum(path: Path) -> int:
    with path.open("rb") as file:
        return reduce(
            lambda crc, data: zlib.crc32(data, crc), iter(lambda: file.read(2**20), b""), 0
        )


@contextmanager
def open_output(path: StrPath) -> Iterator[IO[str]]:
    """Open ``path`` for atomic writing, compressed if its name ends in ``.gz``."""
    with replacing(path) as scratch, ExitStack() as stack:
        # Appending leaves alone what a shell's `>>` has put behind /dev/stdout.
        binary: IO[bytes] | gzip.GzipFile = stack.enter_context(open(scratch, "ab"))
        if is_gzip(path):
            # No name and no time in the header: the same corpus gives the same bytes.
            binary = stack.enter_context(gzip.GzipFile("", "wb", fileobj=binary, mtime=0))
        yield stack.enter_context(io.TextIOWrapper(binary, encoding="utf-8", newline="\n"))

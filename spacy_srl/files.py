"""Lines in, text out: gzip, byte-order marks, line ends, and output that is whole or absent."""

from __future__ import annotations

import codecs
import gzip
import io
import os
import shutil
import uuid
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from .errors import FormatError

StrPath = str | os.PathLike[str]
GZIP_MAGIC = b"\x1f\x8b"
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def read_lines(path: StrPath) -> Iterator[tuple[int, str]]:
    """Yield each line's number and its text without the line end.

    Bytes that are not UTF-8 come through as lone surrogates, so that they spoil one
    sentence (see ``check_encoding``) and not the rest of the file.
    """
    number = 0
    with open(path, "rb") as raw:
        binary = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == GZIP_MAGIC else raw
        try:
            # PowerShell redirects output as UTF-16.
            encoding = "utf-16" if binary.peek(2)[:2] in UTF16_MARKS else "utf-8"
            with io.TextIOWrapper(binary, encoding=encoding, errors="surrogateescape") as text:
                for number, line in enumerate(text, 1):
                    # Files joined with `cat` have a byte-order mark at every seam.
                    yield number, line.rstrip("\n").lstrip("\ufeff")
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise FormatError(path, number + 1, f"damaged gzip data: {error}") from None
        except UnicodeError:
            raise FormatError(path, number + 1, "damaged UTF-16 text") from None


def is_utf8(line: str) -> bool:
    try:
        line.encode("utf-8")
    except UnicodeEncodeError:
        return False
    return True


def plain_name(path: StrPath) -> str:
    """The file's name without ``.gz``."""
    return Path(path).name.removesuffix(".gz")


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield a scratch path that becomes ``path`` only if the block succeeds."""
    target = Path(path)
    if target.is_dir():
        raise FormatError(path, None, "is a folder: name a file to write")
    if target.exists() and not target.is_file():
        yield target  # A pipe or a device must be written to, not replaced.
        return
    target = target.resolve()
    if not target.parent.is_dir():
        raise FormatError(path, None, "its folder does not exist")
    scratch = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        yield scratch
        if target.exists():
            shutil.copymode(target, scratch)
        os.replace(scratch, target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def open_output(path: StrPath) -> Iterator[IO[str]]:
    """Open ``path`` for atomic writing, compressed if its name ends in ``.gz``."""
    with replacing(path) as scratch, ExitStack() as stack:
        binary: IO[bytes] | gzip.GzipFile = stack.enter_context(open(scratch, "wb"))
        if str(path).endswith(".gz"):
            # No name and no time in the header: the same corpus gives the same bytes.
            binary = stack.enter_context(gzip.GzipFile("", "wb", fileobj=binary, mtime=0))
        yield stack.enter_context(io.TextIOWrapper(binary, encoding="utf-8", newline="\n"))

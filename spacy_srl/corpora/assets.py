"""Fetching an open corpus at a pinned revision, from upstream or a local copy, and verifying it."""

from __future__ import annotations

import hashlib
import sys
import tarfile
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from http.client import HTTPException
from pathlib import Path, PurePosixPath

from ..errors import FormatError, SRLError
from ..files import replacing_folder


@dataclass(frozen=True)
class Source:
    name: str
    url: str  # of a tar archive with one folder at its top
    licence: str
    files: list[str]  # patterns of the files that the checksum covers
    sha256: str
    extra: list[str] = field(default_factory=list)  # files that come along unverified
    without: list[str] = field(default_factory=list)  # files that are left behind
    root: str = ""  # the folder that holds the files, below the archive's top one

    def wants(self, name: str) -> bool:
        patterns = self.files + self.extra
        return name not in self.without and any(fnmatchcase(name, p) for p in patterns)


FRAME_FILES = Source(
    "propbank-frames",
    "https://github.com/propbank/propbank-frames/archive/v3.4.0.tar.gz",
    "CC BY-SA 4.0",
    ["frames/*.xml"],
    "9b2df30ab2ef6dde0b6c1860bbe97f539061bbab5637b5978b8a21b501e69913",
    ["LICENSE"],
)


def _names(folder: Path) -> list[str]:
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def checksum(source: Source, folder: Path) -> str:
    """The SHA-256 of what ``sha256sum`` prints for the source's files, sorted by name."""
    digest = hashlib.sha256()
    for name in _names(folder):
        if any(fnmatchcase(name, pattern) for pattern in source.files):
            content = hashlib.sha256((folder / name).read_bytes()).hexdigest()
            digest.update(f"{content}  {name}\n".encode())
    return digest.hexdigest()


def fetch(source: Source, target: Path, local: Path | None = None) -> None:
    """Make ``target`` a verified copy. It appears whole or not at all."""
    if target.is_dir() and any(target.iterdir()):
        if checksum(source, target) != source.sha256:
            cause = f"is not the expected copy of {source.name}: remove it, or name another folder"
            raise FormatError(target, None, cause)
        return
    with replacing_folder(target) as copy:
        for name, data in _download(source) if local is None else _read(source, local):
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_bytes(data)
        if (found := checksum(source, copy)) != source.sha256:
            cause = f"has the checksum {found}, and {source.name} should have {source.sha256}"
            raise FormatError(local or source.url, None, cause)


def _read(source: Source, folder: Path) -> Iterator[tuple[str, bytes]]:
    if not folder.is_dir():
        raise FormatError(folder, None, f"is not a folder; it should hold {source.name}")
    return ((name, (folder / name).read_bytes()) for name in _names(folder) if source.wants(name))


def _download(source: Source) -> Iterator[tuple[str, bytes]]:
    print(f"downloading {source.url}", file=sys.stderr)
    try:
        with (
            urllib.request.urlopen(source.url, timeout=60) as response,
            tarfile.open(fileobj=response, mode="r|gz") as archive,
        ):
            for member in archive:
                path = PurePosixPath(*PurePosixPath(member.name).parts[1:])
                if ".." in path.parts or not path.is_relative_to(source.root):
                    continue
                if member.isfile() and source.wants(name := str(path.relative_to(source.root))):
                    file = archive.extractfile(member)
                    yield name, file.read() if file else b""
    except (OSError, EOFError, HTTPException, tarfile.TarError) as error:
        raise SRLError(f"cannot download {source.url} ({error}): name a local copy") from None

"""Which files a path stands for, and which format each is in."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from os import PathLike
from pathlib import Path

from ..errors import FormatError
from ..files import StrPath, plain_name, read_lines
from .blocks import split_fields
from .brackets import is_bracket_cell

ENDINGS = {
    "conll05": (".conll05", ".props"),
    "conll09": (".conll09",),
    "conll12": (".conll12",),
    "propbank": (".propbank",),
    "conllu": (".conllu",),
    "conllu-de": (),
    "pointers": (".prop", "prop.txt", "nombank.1.0"),
    "jsonl": (".jsonl",),
    "spacy": (".spacy",),
}
# OntoNotes and the PropBank release share these, and keep them side by side. Best first.
_RELEASE_ENDINGS = ("gold_conll", "auto_conll", "gold_skel", "auto_skel")
_SHARED_TASK_2009 = re.compile(r"CoNLL2009-ST-.*\.txt")
_POINTER_LINE = re.compile(r"\S+\s+[0-9]+\s+[0-9]+\s.*\s[0-9]+:[0-9]\S*-[A-Za-z]")
_WORD_ID = re.compile(r"[0-9]+(?:[-.][0-9]+)?")
_SAMPLE_LINES = 300


def named_format(path: StrPath) -> str | None:
    name = plain_name(path).lower()
    return next((format for format, ends in ENDINGS.items() if name.endswith(ends)), None)


def detect(path: StrPath) -> str:
    """The format that most of a file's first lines look like, or else that its name gives."""
    named = named_format(path)
    if named in ("spacy", "jsonl"):
        return named
    # A pipe can be read only once.
    lines = islice(read_lines(path), _SAMPLE_LINES) if not _is_stream(Path(path)) else ()
    sample = [text for _, line in lines if (text := line.strip()) and not text.startswith("#")]
    for format, votes in Counter(map(_looks_like, sample)).most_common(1):
        if format is not None and 2 * votes > len(sample):
            return format
    if named is None and not sample and plain_name(path).endswith(_RELEASE_ENDINGS):
        return "propbank"  # It has no sentences, so either reader will do.
    if named is None:
        raise FormatError(path, None, f"cannot tell the format: name one of {', '.join(ENDINGS)}")
    return named


def _is_stream(path: Path) -> bool:
    return path.exists() and not path.is_file()


def _looks_like(line: str) -> str | None:
    if re.match(r'\{\s*"[^"]*"\s*:', line):
        return "jsonl"
    cells = split_fields(line, 10)
    if len(cells) >= 8 and cells[2].isdigit() and ("*" in cells[5] or cells[5] == "-"):
        if cells[1].isdigit() and len(cells) >= 12 and "*" not in cells[8]:
            return "conll12"
        if cells[1].isdigit():
            return "propbank"
    if cells[-1] == "-" or is_bracket_cell(cells[-1]):
        return "conll05"
    if len(cells) >= 10 and _WORD_ID.fullmatch(cells[0]):
        if len(cells) < 14 or cells[6].isdigit() or not cells[0].isdigit():
            return "conllu"
        return "conll09" if cells[8].isdigit() or cells[9].isdigit() else None
    return "pointers" if _POINTER_LINE.match(line) else None


def sources(
    paths: StrPath | Sequence[StrPath], format: str | None, prefer_pointers: bool = False
) -> list[tuple[Path, str]]:
    """Each file of the paths with its format. A folder stands for its corpus files.

    The PropBank release keeps pointers beside the columns made from them, so a folder
    gives one or the other.
    """
    found = []
    for path in map(Path, [paths] if isinstance(paths, str | PathLike) else paths):
        files = [path]
        if path.is_dir():
            listing = visible_files(path)
            pointers = _corpus_files(listing, "pointers") if format is None else []
            files = _corpus_files(listing, format)
            files = pointers if pointers and (prefer_pointers or not files) else files
            if not files:
                raise FormatError(path, None, f"no {format or 'corpus'} files in this folder")
        found += [(file, format or detect(file)) for file in files]
    return found


def visible_files(folder: Path) -> list[Path]:
    """A folder's files, recursively and sorted, without hidden ones such as ``._name``."""
    files = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return [f for f in files if not any(p.startswith(".") for p in f.relative_to(folder).parts)]


def _corpus_files(files: Sequence[Path], format: str | None) -> list[Path]:
    ranked = []
    for file in files:
        name, named = plain_name(file), named_format(file)
        rank = next((i for i, end in enumerate(_RELEASE_ENDINGS) if name.endswith(end)), None)
        if rank is not None:
            if format in (None, "conll12", "propbank"):
                ranked.append((rank, file.with_name(name.rpartition(".")[0] or name), file))
        elif _belongs(name, named, format):
            ranked.append((0, file.with_name(name), file))
    # One document is often there twice: as a skeleton and with words, or also gzipped.
    best = {document: file for _, document, file in sorted(ranked, reverse=True)}
    return sorted(best.values())


def _belongs(name: str, named: str | None, format: str | None) -> bool:
    if _SHARED_TASK_2009.fullmatch(name):
        named = "conll09"
    if named is None:
        return name.endswith(".conll") and format not in ("pointers", "jsonl", "spacy")
    return named != "pointers" if format is None else named == format.removesuffix("-de")

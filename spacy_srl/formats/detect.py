"""Which files a path stands for, and which format each is in."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from os import PathLike
from pathlib import Path

from ..errors import FormatError
from ..files import StrPath, is_stream, plain_name, read_lines
from . import bio, conllup
from .blocks import split_cells, split_fields
from .brackets import is_bracket_cell
from .jsonfile import is_document
from .tags import is_tag

ENDINGS = {
    "conll05": (".conll05", ".props"),
    "conll08": (".conll08",),
    "conll09": (".conll09",),
    "conll12": (".conll12",),
    "propbank": (".propbank",),
    "conllu": (".conllu",),
    "conllu-de": (),
    "conllup": (".conllup",),
    "bio": (".bio",),
    "bio-columns": (),
    "allennlp": (),
    "hub": (),
    "lsgn": (".jsonlines",),
    "labelstudio": (),
    "pointers": (".prop", "prop.txt", "nombank.1.0"),
    "jsonl": (".jsonl",),
    "spacy": (".spacy",),
}
# Any of these is detected as "jsonl", whose reader tells them apart by each record's keys.
JSON_FORMATS = ("allennlp", "hub", "lsgn", "labelstudio", "jsonl")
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
    if named == "spacy":
        return named
    if named in JSON_FORMATS or is_document(path):
        return "jsonl"
    # A pipe can be read only once.
    first = () if is_stream(path) else islice(read_lines(path), _SAMPLE_LINES)
    lines = [text for _, line in first if (text := line.strip())]
    if lines and 3 * lines[0].count("\0") > len(lines[0]):
        raise FormatError(
            path, 1, "is full of NULs, like UTF-16 without its mark: save it as UTF-8"
        )
    if any("PRED" in (conllup.column_names(line) or ()) for line in lines):
        return "conllup"
    sample = [line for line in lines if not line.startswith("#")]
    if (format := _vote(sample)) is not None:
        return format
    if plain_name(path).lower().endswith(".json"):
        return "jsonl"
    if named is None and not sample and plain_name(path).endswith(_RELEASE_ENDINGS):
        return "propbank"  # It has no sentences, so either reader will do.
    if named is None and not lines and not is_stream(path):
        raise FormatError(path, None, "is empty")
    if named is None:
        raise FormatError(path, None, f"cannot tell the format: name one of {', '.join(ENDINGS)}")
    return named


def _vote(lines: Sequence[str]) -> str | None:
    """A line without roles looks the same in several formats, and those with roles decide."""
    votes = Counter(map(_looks_like, lines))
    for plain, telling in (("conll05", "bio-columns"), ("conllu", "conllup")):
        if votes[telling] and (plain != "conll05" or not any(map(_ends_in_bracket, lines))):
            votes[telling] += votes.pop(plain, 0) + votes.pop("blank", 0)
    if any(split_fields(line, 13)[12:13] == ["Y"] for line in lines):
        votes["conll09"] += votes.pop("conllu", 0) + votes.pop("headless", 0)
    for format, number in votes.most_common(1):
        if format in ENDINGS and 2 * number > len(lines):
            return format
    return None


def _ends_in_bracket(line: str) -> bool:
    return is_bracket_cell(split_cells(line)[-1])


def _looks_like(line: str) -> str | None:
    if re.match(r'\{\s*"[^"]*"\s*:', line):
        return "jsonl"
    cells = split_fields(line, 10)
    if bio.SEPARATOR in cells[1:] and cells[0].isdigit() and any(map(is_tag, cells[-3:])):
        return "bio"
    if len(cells) >= 8 and cells[2].isdigit() and ("*" in cells[5] or cells[5] == "-"):
        if cells[1].isdigit() and len(cells) >= 12 and "*" not in cells[8]:
            return "conll12"
        if cells[1].isdigit():
            return "propbank"
    if cells[-1] == "-" or is_bracket_cell(cells[-1]):
        return "conll05"
    if len(cells) > 1 and is_tag(cells[-1]):
        return "bio-columns"
    if _WORD_ID.fullmatch(cells[0]) and any(map(conllup.lists_arguments, cells[-2:])):
        return "conllup"
    if len(cells) >= 10 and _WORD_ID.fullmatch(cells[0]):
        return _dependency_format(cells)
    if _POINTER_LINE.match(line):
        return "pointers"
    return "blank" if cells[-1] == "_" else None


def _dependency_format(cells: Sequence[str]) -> str:
    """Each has its heads in another column."""
    if cells[0].isdigit() and cells[8].isdigit() and len(cells) > 10:
        labelled = cells[9] != "_" and not cells[9].isdigit()
        return "conll08" if labelled or len(cells) < 13 else "conll09"
    if len(cells) < 13 or cells[6].isdigit() or not cells[0].isdigit():
        return "conllu"
    if cells[9].isdigit():
        return "conll09"
    return "conllu" if len(cells) == 13 else "headless"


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
            files = files or _loosely_named(listing, format)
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
    treebanks = set(map(conllup.words_beside, best.values()))
    return sorted(set(best.values()) - treebanks)


def _loosely_named(files: Sequence[Path], format: str | None) -> list[Path]:
    """Settings and notes have these endings too, so they count only where nothing else does."""
    ending = ".json" if format in (None, *JSON_FORMATS) else ".txt"
    if format in ("pointers", "spacy"):
        return []
    return [file for file in files if plain_name(file).lower().endswith(ending)]


def _belongs(name: str, named: str | None, format: str | None) -> bool:
    if _SHARED_TASK_2009.fullmatch(name):
        named = "conll09"
    if named is None:
        return name.endswith(".conll") and format not in ("pointers", "spacy", *JSON_FORMATS)
    if format in JSON_FORMATS:
        return named in JSON_FORMATS
    if format == "bio-columns":
        return named == "bio"
    return named != "pointers" if format is None else named == format.removesuffix("-de")

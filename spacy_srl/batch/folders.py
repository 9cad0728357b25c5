"""Which files a folder stands for."""

from __future__ import annotations

import os
import re
from contextlib import suppress

from ..errors import FormatError
from ..files import GZIP_ERRORS, open_text, record_limit
from .decoding import STDIN
from .records import Reading
from .sources import format_of
from .units import FIELDS

# Hidden, or what Excel, Spark, macOS and a stopped run leave beside the data.
_LEFT_BESIDE = re.compile(r"^(\.|~\$|_SUCCESS|_(common_)?metadata$|__MACOSX)|\.(partial|progress)$")
# How each format that `label` writes begins.
_RESULT = re.compile(
    r"""(\[\n)?\{"version":[ ]1,[ ].*"(frames|events|triples)":[ ](\[[\]{]|null)
    | id[,\t](predicate[,\t]\w+[,\t]|action[,\t]agents[,\t]|subject[,\t]relation[,\t]).*score
    | (.*\n([ ]{2}\S+\n)+\n)* .*\n ([ ]{2}\S+\n)* [ ]{2}(
        \(no[ ](predicates|events|triples)\)\n | \(.*;[ ].*\)([ ]{2}\[.*\])?\n | \S+[ ]{2}\[.*\]\n
        | \S.*:[ ](\S+\.\w+,[ ])?(verb|noun|adjective)\b | [ ]{2}(FIELD)[ ]{2}
    )""".replace("FIELD", "|".join(FIELDS["events"])),
    re.VERBOSE,
)


def expand(inputs: list[str], reading: Reading, tables: bool = False) -> list[str]:
    """The inputs, with each folder's files in its place. ``tables`` prefers Parquet."""
    paths = []
    for name in inputs:
        is_folder = name != STDIN and os.path.isdir(name)
        paths += _files_in(name, reading, tables) if is_folder else [name]
    return paths


def _files_in(folder: str, reading: Reading, tables: bool) -> list[str]:
    """Its files at any depth, in order. No filter applies where it would leave none."""
    found = []
    for parent, folders, names in os.walk(folder, onerror=_raise):
        folders[:] = (name for name in folders if not _LEFT_BESIDE.search(name))
        found += [os.path.join(parent, name) for name in names if not _LEFT_BESIDE.search(name)]
    if not found:
        raise FormatError(folder, None, "is a folder with no files")
    texts = [path for path in found if not _is_result(path)] or found
    # Beside the parts of a Parquet table, other files are its notes and manifests.
    parts = [path for path in texts if tables and format_of(path) == "parquet"]
    known = parts or [path for path in texts if format_of(path)] or texts
    for kind, before, after in ("earlier results", found, texts), ("other kinds", texts, known):
        if left := sorted(set(before).difference(after)):
            reading.hint(f"{folder}: files of {kind} left out: {len(left)}, such as {left[0]}")
    return sorted(known)


def _raise(error: OSError) -> None:
    raise error


def _is_result(path: str) -> bool:
    with suppress(OSError, UnicodeError, *GZIP_ERRORS):  # Reading it then names the fault.
        if format_of(path) == "parquet":
            with open(path, "rb") as file:
                file.seek(max(0, os.path.getsize(path) - 2**16))
                return b"spacy_srl_version" in file.read()
        if os.path.isfile(path):
            with open_text(path) as text:
                return bool(
                    _RESULT.match("".join(map(text.readline, [record_limit()] + [999] * 9)))
                )
    return False

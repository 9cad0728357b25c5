"""Plain text, with a record for each line, each paragraph or the whole file."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from ..files import record_limit, too_long
from .decoding import TextFile
from .records import Found, Reading, Record
from .wrapping import unless_wrapped

Lines = Iterable[tuple[int, str]]


def read_lines(file: TextFile, reading: Reading) -> Found:
    lines = file.lines() if reading.format else unless_wrapped(file.lines(), file.name)
    return ((number, Record(None, line.rstrip("\r\n"))) for number, line in lines if line.strip())


def read_paragraphs(file: TextFile, reading: Reading) -> Found:
    for filled, group in groupby(file.lines(), key=lambda line: bool(line[1].strip())):
        if filled:
            number, text = _joined(group, file.name)
            yield number, Record(None, text)


def read_whole(file: TextFile, reading: Reading) -> Found:
    yield 1, Record(file.name, _joined(file.lines(), file.name, keep_ends=True)[1])


def _joined(lines: Lines, name: str, keep_ends: bool = False) -> tuple[int, str]:
    """The first line's number, and the lines as one text."""
    first, parts, room = 0, [], record_limit() + (not keep_ends)
    for number, line in lines:
        first = first or number
        parts.append(line if keep_ends else line.rstrip("\r\n") + "\n")
        room -= len(parts[-1])
        if room < 0:
            raise too_long(name, first)
    text = "".join(parts)
    return first, text if keep_ends else text[:-1]

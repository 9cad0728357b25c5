"""Plain text, with a record for each line, each paragraph or the whole file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

from ..files import record_limit, too_long
from .decoding import TextFile
from .records import Found, Reading, Record

Lines = Iterable[tuple[int, str]]

_SAMPLE_LINES = 200


def read_lines(file: TextFile, reading: Reading) -> Found:
    lines = file.lines() if reading.format else _noting_wraps(file, reading)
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


def _noting_wraps(file: TextFile, reading: Reading) -> Iterator[tuple[int, str]]:
    lines, sample = file.lines(), []
    for number, line in lines:
        yield number, line
        text = line.strip().strip("\"'“”‘’()")
        sample.append(text[:1] + text[-1:])
        if number == _SAMPLE_LINES:
            break
    if _is_wrapped(sample):
        reading.hint(
            f"{file.name}: sentences seem to run on from line to line, and each line is labelled "
            "alone: to join them, add --input-format paragraphs"
        )
    yield from lines


def _is_wrapped(edges: list[str]) -> bool:
    """Given each line's first and last character, whether a fifth go on with a sentence.

    Only sentences with a capital and a full stop count, since chat has neither.
    """
    breaks = pending = 0
    inside = False
    for edge in edges:
        pending = pending + edge[:1].islower() if inside and edge else 0
        ended = edge.endswith((".", "!", "?"))
        breaks += pending if ended else 0
        inside = bool(edge) and not ended and (inside or edge[0].isupper())
    return 5 * breaks >= sum(map(bool, edges)) > 0

"""Dependency files without roles: CoNLL-X (what the LTH converter writes), CoNLL-U, Malt-TAB."""

from __future__ import annotations

from collections.abc import Iterator

from ..files import StrPath
from ..records import Sentence
from . import arcs, blocks
from .checks import check_encoding, check_sentence, located
from .escapes import unescape


def _is_comment(line: str) -> bool:
    # Malt-TAB starts with the word, which can be `#`. Its third cell is a head.
    cells = blocks.split_cells(line)
    return line.startswith("#") and not (len(cells) in (3, 4) and cells[2].isdigit())


def read(path: StrPath) -> Iterator[tuple[int, Sentence]]:
    """Yield each sentence with the line on which it starts."""
    for block in blocks.read_blocks(path, _is_comment):
        with located(path, block.numbers, None):
            check_encoding(block.lines)
            yield block.numbers[0], check_sentence(_parse(block))


def _parse(block: blocks.Block) -> Sentence:
    rows = [blocks.split_fields(line, 8) for line in block.lines]
    if len(rows[0]) <= 4:
        words, _, heads, *labels = blocks.to_columns(rows, 3)
    else:
        # CoNLL-U's ranges (1-2) and empty nodes (8.1) are not words.
        columns = blocks.to_columns([row for row in rows if row[0].isdigit()] or rows, 8)
        blocks.check_indices(columns[0], 1)
        words, heads, labels = columns[1], columns[6], [columns[7]]
    return Sentence(
        words=tuple(map(unescape, words)),
        heads=arcs.read_heads(heads),
        deps=blocks.known(labels[0], "_") if labels else None,
    )

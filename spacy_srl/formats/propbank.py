"""The PropBank release's ``.gold_conll`` and ``.gold_skel`` columns.

File, sentence, index, word, tag, parse bit, frame file, roleset, then a column a predicate.
"""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

from ..files import StrPath
from ..records import Sentence
from . import blocks, brackets
from .checks import OnInvalid
from .escapes import unescape
from .labels import kind_of, read_roleset, split_roleset, write_roleset

logger = logging.getLogger(__name__)


def read(path: StrPath, on_invalid: OnInvalid = None) -> Iterator[Sentence]:
    return blocks.read_sentences(path, on_invalid, partial(parse, path=path))


def parse(block: blocks.Block, path: StrPath) -> Sentence:
    columns = blocks.to_columns([blocks.split_cells(line) for line in block.lines], 8)
    documents, numbers, indices, words, tags, tree, _, rolesets = columns[:8]
    blocks.check_indices(indices, 0)
    predicates = [row for row, roleset in enumerate(rolesets) if roleset != "-"]
    tables = brackets.read_roles(columns[8:], doubled=True)
    brackets.check_columns(predicates, tables)
    frames = []
    for row, phrases in zip(predicates, tables, strict=True):
        # Column 7 is the frame file (`liken` for `like.02`), so the roleset gives the lemma.
        roleset, lemma = read_roleset(rolesets[row]), split_roleset(rolesets[row])[0]
        frames.append(brackets.to_frame(phrases, row, roleset, kind_of(tags[row]), lemma))
    bits = "".join(tree)
    if set(words) == {blocks.MASKED_WORD} and bits.count("(") > bits.count(")"):
        # The release's own converter leaves phrases open in a rare sentence (one in MASC).
        # Its roles are sound, and users cannot be asked to repair the official files.
        logger.warning(
            "%s:%d: unclosed brackets: ignoring this parse column", path, block.numbers[0]
        )
        tree = ("-",)
    return Sentence(
        words=tuple(map(unescape, words)),
        frames=tuple(frames),
        tags=blocks.known(tags, "-"),
        tree=brackets.read_tree(tree),
        id=numbers[0],
        document=None if documents[0] == "-" else documents[0],
    )


def dump(sentences: Iterable[Sentence]) -> Iterator[str]:
    for _, document in groupby(sentences, lambda sentence: sentence.document):
        for number, sentence in enumerate(document):
            name = sentence.id or ""
            numeric = name.isascii() and name.isdigit()
            yield from _render(sentence, name if numeric else str(number))


def _render(sentence: Sentence, number: str) -> Iterator[str]:
    size = len(sentence.words)
    files, rolesets = ["-"] * size, ["-"] * size
    for frame in sentence.frames:
        rolesets[frame.predicate] = blocks.to_cell(write_roleset(frame, sentence), "-")
        files[frame.predicate] = split_roleset(rolesets[frame.predicate])[0]
    return blocks.write_rows(
        [
            [blocks.document_cell(sentence.document)] * size,
            [number] * size,
            [str(index) for index in range(size)],
            *brackets.penn_columns(sentence),
            files,
            rolesets,
        ],
        [brackets.write_roles(frame) for frame in sentence.frames],
        "*",
    )

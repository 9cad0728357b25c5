"""The PropBank release's ``.gold_conll`` and ``.gold_skel`` columns.

File, sentence, index, word, tag, parse bit, frame file, roleset, then a column a predicate.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..records import Sentence
from . import blocks, brackets
from .checks import Invalid, OnInvalid, to_int
from .escapes import escape, unescape
from .files import StrPath
from .labels import kind_of, lemma_of

NO_DOCUMENT = "-"


def read(path: StrPath, on_invalid: OnInvalid = None) -> Iterator[Sentence]:
    return blocks.read_sentences(path, _parse, on_invalid)


def _parse(block: blocks.Block) -> Sentence:
    columns = blocks.to_columns([blocks.split_cells(line) for line in block.lines], 8)
    documents, numbers, indices, words, tags, parse, _, rolesets = columns[:8]
    for row, index in enumerate(indices):
        if to_int(index, "the word index", row) != row:
            raise Invalid(f"the word index is {index}, expected {row}", row)
    predicates = [row for row, roleset in enumerate(rolesets) if roleset != "-"]
    brackets.check_column_count(len(predicates), len(columns) - 8)
    frames = (
        brackets.to_frame(phrases, row, rolesets[row], kind_of(tags[row]), lemma_of(rolesets[row]))
        for row, phrases in zip(predicates, brackets.read_roles(columns[8:]), strict=True)
    )
    return Sentence(
        words=tuple(map(unescape, words)),
        frames=tuple(frames),
        tags=blocks.known(tags, "-"),
        tree=brackets.read_tree(parse),
        id=numbers[0],
        document=None if documents[0] == NO_DOCUMENT else documents[0],
    )


def render(sentence: Sentence, number: int) -> str:
    size = len(sentence.words)
    files, rolesets = ["-"] * size, ["-"] * size
    for frame in sentence.frames:
        files[frame.predicate] = blocks.to_cell(frame.lemma, "-")
        rolesets[frame.predicate] = blocks.to_cell(frame.roleset, "-")
    return blocks.join_columns(
        [
            [blocks.to_cell(sentence.document, NO_DOCUMENT)] * size,
            [str(number)] * size,
            [str(index) for index in range(size)],
            blocks.to_cells([escape(word) for word in sentence.words], size, "-"),
            blocks.to_cells(sentence.tags, size, "-"),
            brackets.write_brackets(sentence.tree or (), size),
            files,
            rolesets,
            *(brackets.write_roles(frame, size) for frame in sentence.frames),
        ]
    )

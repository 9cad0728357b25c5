"""CoNLL-2009, and CoNLL-2008 by way of it.

ID FORM LEMMA PLEMMA POS PPOS FEAT PFEAT HEAD PHEAD DEPREL PDEPREL FILLPRED PRED, then a
column a predicate. The test input ends at FILLPRED.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from ..records import Sentence
from . import arcs, blocks
from .escapes import unescape
from .labels import kind_of, read_roleset, short_role, split_roleset, write_roleset

COMPLETE = ("verb", "noun")


def parse(block: blocks.Block) -> Sentence:
    return _sentence(blocks.to_columns([blocks.split_fields(line, 13) for line in block.lines], 13))


def parse_2008(block: blocks.Block) -> Sentence:
    """ID FORM LEMMA GPOS PPOS SPLIT_FORM SPLIT_LEMMA PPOSS HEAD DEPREL PRED, and the roles."""
    columns = blocks.to_columns([blocks.split_fields(line, 11) for line in block.lines], 11)
    indices, whole, _, gold, _, words, lemmas, guessed, heads, deps, rolesets = columns[:11]
    # The gold tag is that of the whole token, so a piece takes its predicted one.
    tags = [
        gold[row] if gold[row] != "_" and whole[row] == word else guessed[row]
        for row, word in enumerate(words)
    ]
    # SU marks NomBank's support verbs, which are not arguments.
    roles = [["_" if cell == "SU" else cell for cell in column] for column in columns[11:]]
    _ = ("_",) * len(words)
    return _sentence(
        [indices, words, lemmas, _, tags, _, _, _, heads, _, deps, _, _, rolesets, *roles]
    )


def _sentence(columns: Sequence[Sequence[str]]) -> Sentence:
    blocks.check_indices(columns[0], 1)
    # A system's output may fill only the predicted column of each pair.
    lemmas, tags, heads, deps = (
        blocks.known(columns[i], "_") or blocks.known(columns[i + 1], "_") for i in (2, 4, 8, 10)
    )
    blank = ("_",) * len(columns[0])
    rolesets, roles = columns[13] if len(columns) > 13 else blank, columns[14:]
    marked = [row for row, cell in enumerate(columns[12]) if cell == "Y"]
    # The test input marks the predicates, and leaves their senses and arguments to be found.
    blind = rolesets == blank and all(column == blank for column in roles)
    if blind and not roles:
        roles = [blank] * len(marked)
    predicates = [row for row, roleset in enumerate(rolesets) if roleset != "_"]
    if len(predicates) != len(roles) and len(marked) == len(roles):
        predicates = marked
    blocks.check_column_count(len(predicates), len(roles))
    frames = []
    for row, column in zip(predicates, roles, strict=True):
        roleset = None if rolesets[row] == "_" else read_roleset(rolesets[row])
        lemma = lemmas[row] if lemmas and lemmas[row] != "_" else split_roleset(rolesets[row])[0]
        kind = kind_of(tags[row]) if tags else None
        frame = arcs.to_frame(column, row, roleset, kind, None if lemma == "_" else lemma)
        frames.append(replace(frame, partial=blind))
    return Sentence(
        words=tuple(map(unescape, columns[1])),
        frames=tuple(frames),
        complete=COMPLETE,
        lemmas=lemmas,
        tags=tags,
        heads=arcs.read_heads(heads or ()),
        deps=deps,
    )


def dump(sentences: Iterable[Sentence]) -> Iterator[str]:
    return chain.from_iterable(map(_render, sentences))


def _render(sentence: Sentence) -> Iterator[str]:
    size = len(sentence.words)
    marks, rolesets = ["_"] * size, ["_"] * size
    for frame in sentence.frames:
        marks[frame.predicate] = "Y"
        rolesets[frame.predicate] = blocks.to_cell(write_roleset(frame, sentence), "_")
    twice = [
        blocks.to_cells(sentence.lemmas, size, "_"),
        blocks.to_cells(sentence.tags, size, "_"),
        ["_"] * size,
        arcs.write_heads(sentence),
        blocks.to_cells(sentence.deps, size, "_"),
    ]
    return blocks.write_rows(
        [
            [str(index + 1) for index in range(size)],
            blocks.to_cells(sentence.words, size, "_"),
            *(column for column in twice for _ in range(2)),
            marks,
            rolesets,
        ],
        [arcs.write_roles(frame, short_role, False) for frame in sentence.frames],
    )

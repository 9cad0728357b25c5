"""CoNLL-2012, the column form of OntoNotes.

Document, part, index, word, tag, parse bit, lemma, frameset, word sense, speaker, named
entities, a column a predicate, and coreference last.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ..files import StrPath
from ..records import Sentence, Tree
from . import blocks, brackets
from .checks import Invalid, OnInvalid, to_int
from .escapes import unescape
from .labels import UNKNOWN_SENSE, kind_of, split_roleset, write_roleset

# The papers train and score on OntoNotes as if its few nominal predicates were all of them.
COMPLETE = ("verb", "noun")


def read(path: StrPath, on_invalid: OnInvalid = None) -> Iterator[Sentence]:
    seen: Counter[tuple[str, str]] = Counter()
    return blocks.read_sentences(path, on_invalid, lambda block: _parse(block, seen))


def _parse(block: blocks.Block, seen: Counter[tuple[str, str]]) -> Sentence:
    columns = blocks.to_columns([blocks.split_cells(line) for line in block.lines], 12)
    documents, parts, indices, words, tags, tree, lemmas, framesets = columns[:8]
    blocks.check_rising(indices)
    if all("*" in cell for cell in columns[-1]):
        raise Invalid("the last column has roles, where CoNLL-2012 has coreference")
    tables = brackets.read_roles(columns[11:-1], doubled=True)
    marked = [row for row, frameset in enumerate(framesets) if frameset != "-"]
    frames = []
    for index, phrases in enumerate(tables):
        row = _predicate(phrases, marked, marked[index] if len(marked) == len(tables) else None)
        lemma = None if lemmas[row] == "-" else lemmas[row]
        sensed = lemma is not None and framesets[row] not in ("-", UNKNOWN_SENSE)
        roleset = f"{lemma}.{framesets[row]}" if sensed else None
        frames.append(brackets.to_frame(phrases, row, roleset, kind_of(tags[row]), lemma))
    part = documents[0], parts[0]
    seen[part] += 1
    return Sentence(
        words=tuple(map(unescape, words)),
        frames=tuple(sorted(frames, key=lambda frame: frame.predicate)),
        complete=COMPLETE,
        tags=blocks.known(tags, "-"),
        tree=brackets.read_tree(tree),
        id=f"{to_int(parts[0], 'the part number')}:{seen[part] - 1}",
        document=None if documents[0] == "-" else documents[0],
    )


def _predicate(phrases: Tree, marked: Sequence[int], in_order: int | None) -> int:
    """``(V*`` marks the predicate, and a frameset picks the word if ``V`` has several."""
    rows = brackets.verb_rows(phrases)
    if in_order is not None and (in_order in rows or not rows):
        return in_order
    if not rows:
        raise Invalid("a role column has no (V*")
    return next((row for row in rows if row in marked), rows[0])


def _part(sentence: Sentence) -> tuple[str, int]:
    match = re.fullmatch(r"([0-9]{1,9}):[0-9]+", sentence.id or "")
    return blocks.document_cell(sentence.document), int(match[1]) if match else 0


def dump(sentences: Iterable[Sentence]) -> Iterator[str]:
    for (document, part), group in groupby(sentences, _part):
        yield f"#begin document ({document}); part {part:03d}\n"
        for sentence in group:
            yield from _render(sentence, document, part)
        yield "#end document\n"


def _render(sentence: Sentence, document: str, part: int) -> Iterator[str]:
    size = len(sentence.words)
    blank = ["-"] * size
    lemmas, framesets = list(blank), list(blank)
    for frame in sentence.frames:
        lemma, sense = split_roleset(blocks.to_cell(write_roleset(frame, sentence), "-"))
        lemmas[frame.predicate], framesets[frame.predicate] = lemma, sense or UNKNOWN_SENSE
    return blocks.write_rows(
        [
            [document] * size,
            [str(part)] * size,
            [str(index) for index in range(size)],
            *brackets.penn_columns(sentence),
            lemmas,
            framesets,
            blank,
            blank,
            ["*"] * size,
        ],
        [brackets.write_roles(frame) for frame in sentence.frames],
        "*",
        [blank],
    )

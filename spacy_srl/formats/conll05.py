"""CoNLL-2005: a target column and a column a predicate, with anything pasted in front.

The shared task ships each kind of column in its own file, and people paste them in several
orders. So the target is found from the right, and the rest are told apart by their cells.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from pathlib import Path

from ..errors import FormatError
from ..files import StrPath, plain_name
from ..records import Sentence, Tree
from . import blocks, brackets
from .checks import Invalid, OnInvalid, check_encoding, check_sentence, located
from .escapes import escape, unescape
from .labels import read_roleset, short_role, split_roleset

Column = Sequence[str]
_SENSE = re.compile(r"[0-9]+|XX|.+\..+")
_ENTITY_TAG = re.compile(r"O|[BI]-.+")
_ENTITIES = ("PER", "ORG", "LOC", "MISC")


def is_comment(line: str) -> bool:
    """``#`` is also a word (the pound sign), whose line has blanks and brackets."""
    if not line.startswith("#"):
        return False
    cells = blocks.split_cells(line)
    marks = [cell == "-" or brackets.is_bracket_cell(cell) for cell in cells]
    return cells[2:3] == ["="] or not (marks[-1] or sum(marks) > 2)


def read(
    path: StrPath, on_invalid: OnInvalid = None, words: StrPath | None = None
) -> Iterator[Sentence]:
    words = words or _words_beside(Path(path))
    if words is None:
        return blocks.read_sentences(path, on_invalid, _parse, is_comment)
    return _read_with_words(path, words, on_invalid)


def _words_beside(path: Path) -> Path | None:
    """The shared task keeps ``props/NAME.props.gz`` and ``words/NAME.words.gz``."""
    stem, _, suffix = plain_name(path).rpartition(".")
    folders = (path.parent, path.absolute().parent.parent / "words")
    found = (folder / f"{stem}.words{end}" for folder in folders for end in ("", ".gz"))
    return next((file for file in found if file.is_file()), None) if suffix == "props" else None


def _read_with_words(path: StrPath, words: StrPath, on_invalid: OnInvalid) -> Iterator[Sentence]:
    texts = blocks.read_blocks(words, lambda line: " " in line and is_comment(line))
    for block, text in zip_longest(blocks.read_blocks(path, is_comment), texts):
        if block is None:
            raise FormatError(words, text.numbers[0], f"{path} has fewer sentences")
        if text is None:
            raise FormatError(path, block.numbers[0], f"{words} has fewer sentences")
        with located(path, block.numbers, on_invalid):
            if len(text.lines) != len(block.lines):
                place = f"{words}:{text.numbers[0]}"
                raise Invalid(f"{len(block.lines)} lines, but {len(text.lines)} words at {place}")
            block.lines = [f"{a} {b}" for a, b in zip(text.lines, block.lines, strict=True)]
            check_encoding(block.lines)
            yield check_sentence(_parse(block))


def _has_brackets(column: Column) -> bool:
    # Most cells and not all, so that one damaged cell is reported as such.
    return 2 * sum("*" in cell for cell in column) >= len(column)


def _is_target(column: Column) -> bool:
    return not _has_brackets(column) and not all(cell.startswith("(") for cell in column)


def _parse(block: blocks.Block) -> Sentence:
    columns = blocks.to_columns([blocks.split_cells(line) for line in block.lines], 1)
    target = max((i for i, column in enumerate(columns) if _is_target(column)), default=None)
    if target is None:
        raise Invalid("no column of target lemmas before the role columns")
    front, lemmas = columns[:target], columns[target]
    tables = brackets.read_roles(columns[target + 1 :])
    predicates = [row for row, lemma in enumerate(lemmas) if lemma != "-"]
    brackets.check_columns(predicates, tables)
    senses = front.pop() if len(front) > 1 and _is_senses(front[-1], lemmas) else None
    frames = []
    for row, phrases in zip(predicates, tables, strict=True):
        lemma, sense = unescape(lemmas[row]), senses[row] if senses else "-"
        roleset = (
            None if sense == "-" else read_roleset(sense if "." in sense else f"{lemma}.{sense}")
        )
        frames.append(brackets.to_frame(phrases, row, roleset, "verb", lemma))
    return Sentence(
        words=tuple(map(unescape, front[0])) if front else (blocks.MASKED_WORD,) * len(lemmas),
        frames=tuple(frames),
        complete=("verb",),
        tags=_tags(front[1:]),
        tree=_tree(front[1:]),
    )


def _is_senses(column: Column, lemmas: Column) -> bool:
    pairs = zip(column, lemmas, strict=True)
    return all(cell == "-" or (lemma != "-" and _SENSE.fullmatch(cell)) for cell, lemma in pairs)


def _tags(columns: Iterable[Column]) -> tuple[str, ...] | None:
    for column in columns:
        if not _has_brackets(column) and not all(map(_ENTITY_TAG.fullmatch, column)):
            return blocks.known(column, "-")
    return None


def _tree(columns: Iterable[Column]) -> Tree | None:
    """Of entities, chunks, clauses and parses, the fullest that covers the sentence."""
    trees = []
    for column in filter(_has_brackets, columns):
        tree = brackets.read_brackets(column, "a syntax or entity column")
        if tree and tree[0][1:] == (0, len(column)) and tree[0].label not in _ENTITIES:
            trees.append(tree)
    return max(trees, key=len, default=None)


def dump(sentences: Iterable[Sentence]) -> Iterator[str]:
    return chain.from_iterable(map(_render, sentences))


def _render(sentence: Sentence) -> Iterator[str]:
    size = len(sentence.words)
    targets, senses = ["-"] * size, ["-"] * size
    for frame in sentence.frames:
        stem, sense = split_roleset(frame.roleset or "")
        lemma = frame.lemma or stem or sentence.words[frame.predicate]
        # Neither a blank nor a bracket, or the column could not be found again.
        target = re.sub(r"^-$|\*", "_", blocks.to_cell(escape(lemma), "-"))
        targets[frame.predicate] = target
        if sense:
            short = stem == target and sense.isascii() and sense.isdigit()
            senses[frame.predicate] = sense if short else blocks.to_cell(frame.roleset, "-")
    roles = [brackets.write_roles(frame, short_role) for frame in sentence.frames]
    front = [*brackets.penn_columns(sentence), ["*"] * size, senses]
    bare = set(sentence.words) == {blocks.MASKED_WORD} and not (sentence.tags or sentence.tree)
    columns = [targets] if bare and set(senses) == {"-"} else [*front, targets]
    return blocks.write_rows(columns, roles, "*")

"""BIO tags in their two text layouts.

deep_srl has a line for each predicate: ``1 Kim ran ||| B-ARG0 B-V``, then maybe a sense.
The other layout has a line for each word: the word, its target lemma, and a column of tags for
each predicate.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..files import StrPath, read_lines
from ..records import Frame, Sentence
from . import blocks, brackets
from .checks import Invalid, OnInvalid, check_encoding, located, to_int
from .escapes import escape, unescape
from .labels import read_roleset, split_roleset
from .tags import OUTSIDE, is_tag, marked_tags, read_tags, write_tags

COMPLETE = ("verb",)
SEPARATOR = "|||"

_BLANKS = ("-", "_")


def read(path: StrPath, on_invalid: OnInvalid = None) -> Iterator[Sentence]:
    """Lines in a row with the same words are one sentence, until a predicate comes again."""
    words: tuple[str, ...] = ()
    frames: dict[int, Frame] = {}
    complete: tuple[str, ...] = COMPLETE

    def sentence() -> Sentence:
        return Sentence(words, tuple(frames[word] for word in sorted(frames)), complete)

    for number, line in read_lines(path):
        cells = blocks.split_cells(line)
        if not cells or cells[0].startswith("#"):
            continue
        sense = ""
        if cells.count(SEPARATOR) > 1 and SEPARATOR in cells[-2:] and not is_tag(cells[-1]):
            sense = "" if cells[-1] == SEPARATOR else cells.pop()
            cells.pop()
        # The separator can be a word too, but never a tag.
        cut = max((i for i, cell in enumerate(cells) if cell == SEPARATOR), default=len(cells))
        own, frame = tuple(map(unescape, cells[1:cut])), None
        with located(path, [number], on_invalid):
            check_encoding([line])
            frame = _frame(cells, cut, sense)
        if own != words or (frame is not None and frame.predicate in frames):
            if frames:
                yield sentence()
            words, frames, complete = own, {}, COMPLETE
        if frame is None:
            complete = ()  # The skipped predicate must not be learnt as a non-predicate.
        else:
            frames[frame.predicate] = frame
    if frames:
        yield sentence()


def _frame(cells: Sequence[str], cut: int, sense: str) -> Frame:
    if cut == len(cells):
        raise Invalid(f"no {SEPARATOR} between the words and their tags")
    predicate = to_int(cells[0], "the predicate's index")
    phrases = read_tags(cells[cut + 1 :], cut - 1)
    if predicate >= cut - 1:
        raise Invalid(f"the predicate's index is {predicate}, but there are {cut - 1} words")
    if (verbs := brackets.verb_rows(phrases)) and predicate not in verbs:
        raise Invalid(f"the predicate's index is {predicate}, but V is on word {verbs[0]}")
    # A bare number names no roleset, since these lines have no lemma.
    lemma, number = split_roleset(sense)
    roleset = read_roleset(sense) if number else None
    return brackets.to_frame(phrases, predicate, roleset, None, lemma if number else None)


def dump(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        words = " ".join(_cells(sentence))
        for frame in sentence.frames:
            tags = " ".join(write_tags(frame, len(sentence.words)))
            yield f"{frame.predicate} {words} {SEPARATOR} {tags}\n"


def _cells(sentence: Sentence) -> list[str]:
    return [blocks.to_cell(escape(word), "-") for word in sentence.words]


def _is_comment(line: str) -> bool:
    """``#`` is also a word, and starts a hashtag."""
    cells = blocks.split_cells(line)
    return line.startswith("#") and (
        cells[2:3] == ["="] or not (cells[-1] in _BLANKS or is_tag(cells[-1]))
    )


def read_columns(path: StrPath, on_invalid: OnInvalid = None) -> Iterator[Sentence]:
    return blocks.read_sentences(path, on_invalid, _parse, _is_comment)


def _parse(block: blocks.Block) -> Sentence:
    columns = blocks.to_columns([blocks.split_cells(line) for line in block.lines], 2)
    size = len(block.lines)
    # Most cells and not all, so that one damaged tag is reported as such.
    first = len(columns)
    while first > 1 and 2 * sum(map(is_tag, columns[first - 1])) >= size:
        if first == 2 and columns[1].count("-") + columns[1].count("_"):
            break  # It is the target, and a lemma such as "E-mail" looks like a tag.
        first -= 1
    front, tables = columns[:first], [read_tags(column, size) for column in columns[first:]]
    targets = front.pop() if len(front) > 1 else None
    if len(front) > 1 and all(cell.isdigit() for cell in front[0]):
        blocks.check_indices(front.pop(0), 0 if columns[0][0] == "0" else 1)
    if targets is None:
        tables = [phrases for phrases in tables if phrases]
        predicates = [_first_verb(brackets.verb_rows(phrases)) for phrases in tables]
    else:
        predicates = [row for row, cell in enumerate(targets) if cell not in _BLANKS]
        # Some files give a sentence without predicates one column of O.
        tables = tables if predicates or any(tables) else []
        brackets.check_columns(predicates, tables)
    frames = (
        _with_target(brackets.to_frame(phrases, row, None, None, None), targets)
        for row, phrases in zip(predicates, tables, strict=True)
    )
    words = tuple(map(unescape, front[0]))
    in_order = tuple(sorted(frames, key=lambda frame: frame.predicate))
    return Sentence(words, in_order, COMPLETE)


def _first_verb(rows: Sequence[int]) -> int:
    if not rows:
        raise Invalid("a column of tags has no B-V, and there is no target column")
    return rows[0]


def _with_target(frame: Frame, targets: Sequence[str] | None) -> Frame:
    """A target is a lemma, or a whole roleset."""
    if targets is None:
        return frame
    target = targets[frame.predicate]
    lemma, sense = split_roleset(target)
    if sense.isdigit() or sense == "LV":
        return replace(frame, roleset=target, lemma=lemma)
    return replace(frame, lemma=unescape(target))


def dump_columns(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        words, targets = _cells(sentence), ["-"] * len(sentence.words)
        for frame in sentence.frames:
            lemma = frame.lemma or split_roleset(frame.roleset or "")[0]
            target = blocks.to_cell(escape(lemma), words[frame.predicate])
            # Neither a blank nor a tag, or the column could not be found again.
            targets[frame.predicate] = (
                f"_{target}" if target in _BLANKS or is_tag(target) else target
            )
        roles = [marked_tags(frame) for frame in sentence.frames]
        yield from blocks.write_rows([words, targets], roles, OUTSIDE)

"""Start-end columns such as ``(ARG0*``, ``*``, ``*)``: parse bits and role columns."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from ..records import Argument, Constituent, Frame, Sentence, Tree
from .blocks import check_column_count, to_cells
from .checks import Invalid
from .escapes import escape
from .labels import long_role

# Early CoNLL-2005 files repeat the label where a phrase ends: `*A0)`.
_CELL = re.compile(r"((?:\([^()*]+)*)\*((?:[^()*]*\))*)")
_UNWRITABLE = re.compile(r"[()*\s]")


def is_bracket_cell(cell: str) -> bool:
    return cell == "*" or _CELL.fullmatch(cell) is not None


def read_brackets(column: Sequence[str], name: str) -> Tree:
    """The column's phrases in pre-order."""
    phrases: list[Constituent] = []
    unclosed: list[int] = []
    for row, cell in enumerate(column):
        if cell == "*":
            continue
        match = _CELL.fullmatch(cell)
        if match is None:
            raise Invalid(f"{cell[:40]!r} in {name} is not a bracket like (X*, * or *)", row)
        for label in match[1].split("(")[1:]:
            unclosed.append(len(phrases))
            phrases.append(Constituent(label, row, row))
        for _ in range(match[2].count(")")):
            if not unclosed:
                raise Invalid(f"unbalanced brackets in {name}: nothing is open here", row)
            index = unclosed.pop()
            phrases[index] = Constituent(phrases[index].label, phrases[index].start, row + 1)
    if unclosed:
        label, start, _ = phrases[unclosed[-1]]
        raise Invalid(f"unbalanced brackets in {name}: {label} is never closed", start)
    return tuple(phrases)


def _marked_brackets(phrases: Iterable[Constituent]) -> dict[int, str]:
    """The cell of each word at which a phrase opens or closes."""
    opens: dict[int, str] = defaultdict(str)
    closes: dict[int, str] = defaultdict(str)
    for label, start, end in phrases:
        if _UNWRITABLE.search(label):
            raise Invalid(f"the label {label!r} cannot be written between brackets")
        opens[start] += f"({label}"
        closes[end - 1] += ")"
    return {row: f"{opens[row]}*{closes[row]}" for row in {*opens, *closes}}


def penn_columns(sentence: Sentence) -> list[list[str]]:
    """The words, the tags and the parse bits."""
    size, marked = len(sentence.words), _marked_brackets(sentence.tree or ())
    words = to_cells([escape(word) for word in sentence.words], size, "-")
    return [
        words,
        to_cells(sentence.tags, size, "-"),
        [marked.get(row, "*") for row in range(size)],
    ]


def read_tree(column: Sequence[str]) -> Tree | None:
    if all(cell == "-" for cell in column):
        return None
    return read_brackets(column, "the parse column") or None


def read_roles(columns: Sequence[Sequence[str]], doubled: bool = False) -> list[Tree]:
    """Each role column's phrases, which may not nest.

    The PropBank team's files have a few ``doubled`` labels on one span, ``(ARG0(ARG1*))``.
    The outer one was named last in the pointers, so by the release's own rule it stays.
    """
    tables = []
    for number, column in enumerate(columns, 1):
        name = f"role column {number}"
        kept: list[Constituent] = []
        for phrase in read_brackets(column, name):
            if not kept or kept[-1].end <= phrase.start:
                kept.append(phrase)
            elif not (doubled and kept[-1][1:] == phrase[1:]):
                cause = f"nested brackets in {name}: {phrase.label} opens inside {kept[-1].label}"
                raise Invalid(cause, phrase.start)
        tables.append(tuple(kept))
    return tables


def verb_rows(phrases: Tree) -> list[int]:
    return [row for p in phrases if p.label in ("V", "C-V") for row in range(p.start, p.end)]


def check_columns(predicates: Sequence[int], tables: Sequence[Tree]) -> None:
    """There is a role column for each predicate, in the same order."""
    check_column_count(len(predicates), len(tables))
    for predicate, rows in zip(predicates, map(verb_rows, tables), strict=True):
        if predicate not in rows and any(row in predicates for row in rows):
            raise Invalid("this predicate's role column has its V on another one", predicate)


def to_frame(
    phrases: Tree, predicate: int, roleset: str | None, kind: str | None, lemma: str | None
) -> Frame:
    """Make a frame of one role column. The piece of ``V`` at the predicate is its span."""
    span, arguments = None, []
    for label, start, end in phrases:
        if label not in ("V", "C-V"):
            arguments.append(Argument(long_role(label), (start, end)))
        elif not start <= predicate < end:
            arguments.append(Argument("C-V", (start, end)))
        elif end - start > 1:
            span = (start, end)
    return Frame(predicate, tuple(arguments), roleset, kind, lemma, span)


def role_phrases(frame: Frame) -> list[Constituent]:
    """The phrases of a frame's column, which cannot overlap.

    Arguments without a span are left out, as is one that overlaps an earlier one. An
    argument over the predicate (a noun can be its own) takes the place of ``V``.
    """
    spans = [Constituent(a.role, *a.span) for a in frame.arguments if a.span is not None]
    word = Constituent("V", frame.predicate, frame.predicate + 1)
    phrases: list[Constituent] = []
    for phrase in (*spans, Constituent("V", *frame.extent), word):
        if all(phrase.end <= other.start or other.end <= phrase.start for other in phrases):
            phrases.append(phrase)
    # Without its V, a reader would take a distant particle for the predicate.
    has_verb = any(phrase.label == "V" for phrase in phrases)
    return [phrase for phrase in phrases if has_verb or phrase.label != "C-V"]


def write_roles(frame: Frame, spell: Callable[[str], str] = long_role) -> dict[int, str]:
    return _marked_brackets(p._replace(label=spell(p.label)) for p in role_phrases(frame))

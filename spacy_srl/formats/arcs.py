"""Columns that the dependency formats share: heads, and roles marked on head words."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from ..records import Argument, Frame, Sentence
from .blocks import to_cells
from .checks import Invalid, to_int
from .labels import long_role

_ROLE = re.compile(r"[^\s\x00-\x1f|()*]+")


def read_heads(column: Sequence[str]) -> tuple[int, ...] | None:
    if all(cell == "_" for cell in column):
        return None
    return tuple(to_int(cell, "the head", row) - 1 for row, cell in enumerate(column))


def write_heads(sentence: Sentence) -> list[str]:
    heads = [str(head + 1) for head in sentence.heads or ()]
    return to_cells(heads, len(sentence.words), "_")


def to_frame(
    column: Sequence[str], predicate: int, roleset: str | None, kind: str | None, lemma: str | None
) -> Frame:
    """Make a frame of one role column. ``|`` separates the roles of one word."""
    arcs = [
        (row, long_role(role))
        for row, cell in enumerate(column)
        if cell != "_"
        for role in cell.split("|")
    ]
    start, end = predicate, predicate + 1
    while (start - 1, "V") in arcs:
        start -= 1
    while (end, "V") in arcs:
        end += 1
    arguments = []
    for row, role in arcs:
        if not _ROLE.fullmatch(role):
            raise Invalid(f"{column[row][:40]!r} is not a role", row)
        if role != "V" or not start <= row < end:
            arguments.append(Argument("C-V" if role == "V" else role, head=row))
    span = (start, end) if end - start > 1 else None
    return Frame(predicate, tuple(arguments), roleset, kind, lemma, span)


def writable_role(role: str) -> str:
    if not _ROLE.fullmatch(role) or role == "_":
        raise Invalid(f"the role {role!r} cannot be written in a column")
    return role


def write_roles(frame: Frame, spell: Callable[[str], str], mark_verb: bool) -> dict[int, str]:
    roles: dict[int, list[str]] = {}
    for argument in frame.arguments:
        if argument.head is not None:
            roles.setdefault(argument.head, []).append(spell(writable_role(argument.role)))
    if mark_verb:
        for row in range(*frame.extent):
            if row != frame.predicate or row not in roles:
                roles.setdefault(row, []).append("V")
    return {row: "|".join(cell) for row, cell in roles.items()}

"""Events and triples, given as their ``to_dict`` rows: what to show of them, and an HTML table."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import Any

from ..events.event import COLUMNS

Row = dict[str, Any]

EVENT_PARTS = *COLUMNS.values(), "modal", "source"

_TRIPLE_PARTS = "subject", "relation", "object", "context", "source"
_CELL = 'style="padding: 0.25em 0.75em; border-bottom: 1px solid #ddd; text-align: left"'


def joined(value: str | list[str] | None) -> str:
    """A list in one cell. Names have commas in them, and seldom a bar."""
    return " | ".join(value) if isinstance(value, list) else value or ""


def standing(row: Row) -> str:
    """Whatever keeps a reader from taking the row for a fact."""
    if row["asserted"]:
        return ""
    return f"{row['status']}: {row['cue']}" if row["cue"] else row["status"]


def as_table(text: str, rows: Sequence[Row]) -> str:
    """The text, and under it a table of its triples, without the empty columns."""
    columns = {name: [joined(row[name]) for row in rows] for name in _TRIPLE_PARTS}
    columns["status"] = [standing(row) for row in rows]
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    paragraph = f'<p style="margin: 1.5rem 0 0.5rem">{escape(text)}</p>\n'
    if not rows:
        return paragraph
    body = "".join(_row("td", cells) for cells in zip(*columns.values(), strict=True))
    head = _row("th", list(columns))
    return f'{paragraph}<table style="border-collapse: collapse">\n{head}{body}</table>\n'


def _row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag} {_CELL}>{escape(cell)}</{tag}>' for cell in cells)}</tr>\n"

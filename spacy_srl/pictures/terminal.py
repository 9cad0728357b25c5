"""Frames, events and triples as lines of text, in colour on a terminal."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import IO

from spacy.tokens import Doc, Span, Token

from ..doc.frames import Frame
from ..extensions import require_frames
from ..records import split_role
from .controls import without_controls
from .listing import EVENT_PARTS, Row, joined, standing

_COLOURS = {"V": "1;31", "ARG0": "34", "ARG1": "32", "ARG2": "35"}
_LIKE_ROLE = {"agents": "ARG0", "patients": "ARG1", "recipients": "ARG2"}


def wants_colour(stream: IO[str]) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _plain(text: str) -> str:
    """One line, with no control character that a terminal would obey."""
    return without_controls(re.sub(r"\s+", " ", text))


def _paint(text: str, role: str, colour: bool) -> str:
    base = split_role(role)[1]
    code = _COLOURS.get(base, "33" if base.startswith("ARGM") else "36")
    return f"\x1b[{code}m{text}\x1b[0m" if colour else text


def _with_head(span: Span, head: Token | None, colour: bool) -> str:
    if head is None or len(span) == 1:
        return _plain(span.text)
    text, start = span.text, head.idx - span.start_char
    before, word, after = map(_plain, (text[:start], head.text, text[start + len(head) :]))
    return f"{before}\x1b[4m{word}\x1b[24m{after}" if colour else f"{before}[{word}]{after}"


def _lines(frame: Frame, colour: bool, describe: bool) -> list[str]:
    def meaning(description: str | None) -> str:
        return f"  ({_plain(description)})" if description else ""

    title = _paint(_plain(frame.predicate.text), "V", colour)
    labels = ", ".join(_plain(label) for label in (frame.roleset, frame.kind) if label)
    lines = [f"  {title}: {labels}" + (meaning(frame.description) if describe else "")]
    for a in frame.arguments:
        role = _paint(f"{_plain(a.role):9}", a.role, colour)
        text = _with_head(a.span, a.head, colour)
        lines.append(f"    {role} {text}" + (meaning(a.description) if describe else ""))
    return lines


def as_text(doc: Doc, *, colour: bool = False, describe: bool = False) -> str:
    """The text, then each frame. A head is underlined, or without colour in brackets."""
    frames = [line for frame in require_frames(doc) for line in _lines(frame, colour, describe)]
    return _under(doc.text, frames or ["  (no predicates)"])


def events_as_text(text: str, events: Sequence[Row], *, colour: bool = False) -> str:
    lines = []
    for event in events:
        lines.append(f"  {_paint(_plain(event['action']), 'V', colour)}{_note(event)}")
        for name in filter(event.get, EVENT_PARTS):
            label = _paint(f"{name:11}", _LIKE_ROLE.get(name, "ARGM"), colour)
            lines.append(f"    {label} {_plain(joined(event[name]))}")
    return _under(text, lines or ["  (no events)"])


def triples_as_text(text: str, triples: Sequence[Row], *, colour: bool = False) -> str:
    lines = []
    for triple in triples:
        parts = [triple["subject"], triple["relation"], triple["object"], *triple["context"]]
        roles = ["ARG0", "V", "ARG1", *["ARGM"] * len(triple["context"])]
        shown = [_paint(_plain(p), role, colour) for p, role in zip(parts, roles, strict=True) if p]
        lines.append(f"  ({'; '.join(shown)}){_note(triple)}")
    return _under(text, lines or ["  (no triples)"])


def _note(row: Row) -> str:
    return f"  [{_plain(note)}]" if (note := standing(row)) else ""


def _under(text: str, lines: list[str]) -> str:
    return "\n".join([_plain(text).strip(), *lines]) + "\n"

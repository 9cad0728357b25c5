"""What every picture of a frame shows: its sentence, in labelled and unlabelled stretches."""

from __future__ import annotations

from html import escape
from typing import NamedTuple

from spacy.tokens import Span, Token

from ..doc import storage
from ..doc.frames import Frame
from ..extensions import require_frames
from ..records import split_role
from .controls import without_controls

_CONTEXT = 60  # tokens on either side, so that an endless sentence is not repeated for each frame
_AUXILIARY_CONTEXT = 6  # its main verb's picture has the whole sentence
_COLOURS = {"V": "#ffb3ad", "ARG0": "#aed4ff", "ARG1": "#b9ebb0", "ARG2": "#dcc6ff"}


class Part(NamedTuple):
    role: str  # "V" for the predicate
    span: Span
    head: Token | None

    @property
    def word(self) -> Token:
        return self.span[0] if self.head is None else self.head


def colour(role: str) -> str:
    base = split_role(role)[1]
    return _COLOURS.get(base, "#ffe9a8" if base.startswith("ARGM") else "#b8ecec")


def html_text(text: str) -> str:
    return escape(without_controls(text))


def context(frame: Frame) -> tuple[str, Span, str]:
    """The words around a frame, between the marks that say where its sentence goes on."""
    shown, (_, sentence) = parts(frame), storage.sentence_of(frame.token)
    first, last = shown[0].span.start, max(part.span.end for part in shown)
    reach = _AUXILIARY_CONTEXT if _helps_a_verb(frame, sentence) else _CONTEXT
    start = min(first, max(sentence.start, first - reach))
    end = max(last, min(sentence.end, last + reach))
    before, after = "… " * (start > sentence.start), "…" * (end < sentence.end)
    return before, sentence.doc[start:end], after


def _helps_a_verb(frame: Frame, sentence: Span) -> bool:
    if not frame.is_auxiliary or frame.arguments:
        return False
    following = sentence[frame.token.i - sentence.start :][:_AUXILIARY_CONTEXT]
    return bool(require_frames(following).filter(auxiliaries=False))


def parts(frame: Frame) -> list[Part]:
    """In text order. A noun that is its own argument appears once, as the predicate."""
    arguments = [a for a in frame.arguments if not a.span.start <= frame.token.i < a.span.end]
    found = [Part("V", frame.predicate, None), *(Part(a.role, a.span, a.head) for a in arguments)]
    return sorted(found, key=lambda part: part.span.start)

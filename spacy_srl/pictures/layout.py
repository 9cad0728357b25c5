"""What every picture of a frame shows: its sentence, in labelled and unlabelled stretches."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from ..doc import storage
from ..doc.extensions import require_frames
from ..doc.frames import Frame

_CONTEXT = 40  # tokens on either side, so that an endless sentence is not repeated for each frame


class Part(NamedTuple):
    role: str  # "V" for the predicate
    span: Span
    head: Token | None


def frames_in_context(text: Doc | Span) -> Iterator[tuple[Span, Frame]]:
    for frame in require_frames(text):
        shown, (_, sentence) = parts(frame), storage.sentence_of(frame.token)
        first, last = shown[0].span.start, max(part.span.end for part in shown)
        start = min(first, max(sentence.start, first - _CONTEXT))
        yield sentence.doc[start : max(last, min(sentence.end, last + _CONTEXT))], frame


def parts(frame: Frame) -> list[Part]:
    """In text order. A noun that is its own argument appears once, as the predicate."""
    arguments = [a for a in frame.arguments if not a.span.start <= frame.token.i < a.span.end]
    found = [Part("V", frame.predicate, None), *(Part(a.role, a.span, a.head) for a in arguments)]
    return sorted(found, key=lambda part: part.span.start)

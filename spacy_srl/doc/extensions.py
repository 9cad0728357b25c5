"""``doc._.srl``, ``span._.srl`` and ``token._.srl``: getters over what ``storage`` holds."""

from __future__ import annotations

from spacy.tokens import Doc, Span, Token

from ..errors import SRLError
from . import storage
from .frames import Frame, Frames


def _frames(doc: Doc, characters: range | None) -> Frames | None:
    if not storage.is_labelled(doc):
        return None
    return Frames(Frame(doc, record) for record in storage.load_frames(doc, characters))


def doc_frames(doc: Doc) -> Frames | None:
    return _frames(doc, None)


def span_frames(span: Span) -> Frames | None:
    return _frames(span.doc, range(span.start_char, span.end_char))


def token_frame(token: Token) -> Frame | None:
    found = storage.load_frames(token.doc, range(token.idx, token.idx + len(token)))
    return Frame(token.doc, found[0]) if found else None


def require_frames(text: Doc | Span) -> Frames:
    frames = doc_frames(text) if isinstance(text, Doc) else span_frames(text)
    if frames is None:
        raise SRLError('the Doc has no semantic roles: make it after nlp.add_pipe("joint_srl")')
    return frames


def register() -> None:
    Doc.set_extension("srl", getter=doc_frames, force=True)
    Span.set_extension("srl", getter=span_frames, force=True)
    Token.set_extension("srl", getter=token_frame, force=True)

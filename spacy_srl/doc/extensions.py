"""``doc._.srl`` and the other extension attributes: getters over what ``storage`` holds."""

from __future__ import annotations

from spacy.tokens import Doc, Span, Token

from ..errors import SRLError
from . import matching, plain, storage
from .frames import Frame, Frames


def _frames(doc: Doc, characters: range | None) -> Frames | None:
    if not storage.is_labelled(doc):
        return None
    return Frames(Frame(doc, record) for record in storage.load_frames(doc, characters))


def doc_frames(doc: Doc) -> Frames | None:
    return _frames(doc, None)


def span_frames(span: Span) -> Frames | None:
    return _frames(span.doc, range(span.start_char, span.end_char))


def require_frames(text: Doc | Span) -> Frames:
    frames = doc_frames(text) if isinstance(text, Doc) else span_frames(text)
    if frames is None:
        raise SRLError('the Doc has no semantic roles: make it after nlp.add_pipe("joint_srl")')
    return frames


def register() -> None:
    Doc.set_extension("srl", getter=doc_frames, force=True)
    Span.set_extension("srl", getter=span_frames, force=True)
    Token.set_extension("srl", getter=matching.token_frame, force=True)
    # A program may have made attributes of these names for itself, and then keeps its own.
    if not Doc.has_extension("srl_json"):
        Doc.set_extension("srl_json", getter=plain.to_json, setter=plain.from_json)
    for name, getter in matching.GETTERS.items():
        if not Token.has_extension(name):
            Token.set_extension(name, getter=getter)

"""A labelled Doc as the text of a corpus file."""

from __future__ import annotations

from spacy.tokens import Doc

from ..formats import dumps
from .convert import to_sentences
from .extensions import require_frames


def to_conll(doc: Doc, format: str = "conll12") -> str:
    """The Doc's sentences in a corpus format. Whitespace tokens are left out."""
    require_frames(doc)
    return dumps(to_sentences(doc), format)

"""Who or what a pronoun stands for: by a coreference component's clusters, or by our own head."""

from __future__ import annotations

from spacy.tokens import Span, Token

from ...arrays.pieces import normalize
from .. import reading
from .clusters import best_mentions
from .mentions import PRONOUNS


def antecedent(token: Token) -> Span | None:
    """The earlier noun phrase that a third-person pronoun stands for, unless it is in doubt."""
    if normalize(token.text).lower() not in PRONOUNS:
        return None
    if (best := best_mentions(token.doc[token.i : token.i + 1])) is not None:
        return next((mention for mention in best if mention.end <= token.i), None)
    found = reading.link_of(token)
    return found and token.doc.char_span(*found, alignment_mode="expand")


def referent(span: Span) -> Span | None:
    """What to put in place of a participant, or None to leave it as it is."""
    if span.text.lower() in ("hers", "theirs", "mine", "ours", "yours"):  # not their owners
        return None
    if (best := best_mentions(span)) is not None:
        return next((m for m in best[:1] if m.end <= span.start or span.end <= m.start), None)
    return antecedent(span[0]) if len(span) == 1 else None

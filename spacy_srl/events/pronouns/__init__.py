"""Who or what a pronoun stands for: by a coreference component's clusters, or by our own head."""

from __future__ import annotations

from spacy.tokens import Span, Token

from ...arrays.pieces import normalize
from .. import reading
from .clusters import best_mention, cluster_of
from .mentions import PRONOUNS


def antecedent(token: Token) -> Span | None:
    """The earlier noun phrase that a third-person pronoun stands for, unless it is in doubt."""
    if normalize(token.text).lower() not in PRONOUNS:
        return None
    pronoun = token.doc[token.i : token.i + 1]
    if cluster := cluster_of(pronoun):
        return best_mention([mention for mention in cluster if mention.start < token.i])
    found = reading.link_of(token)
    return found and token.doc.char_span(*found, alignment_mode="expand")


def referent(span: Span) -> Span | None:
    """What to put in place of a participant, or None to leave it as it is."""
    if cluster := cluster_of(span):
        best = best_mention(cluster)
        return None if best is None or best.start < span.end and span.start < best.end else best
    return antecedent(span[0]) if len(span) == 1 else None

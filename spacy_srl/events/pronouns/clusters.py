"""The clusters of a coreference component, in spaCy's span groups ``coref_clusters_*``."""

from __future__ import annotations

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span

from ...doc import anchors
from .. import reading
from .mentions import PRONOUNS, Mention, Mentions

_PREFIX = "coref_clusters_"
_OTHER_PRONOUNS = """i me my mine myself we us our ours ourselves you your yours yourself yourselves
    this that these those who whom whose which"""
ALL_PRONOUNS = {*PRONOUNS, *_OTHER_PRONOUNS.split()}

Edges = tuple[int, int]
# Span groups can be added at any time, so each index comes with what it was built from.
_indexes: WeakKeyDictionary[Doc, tuple[object, dict[Edges, str]]] = WeakKeyDictionary()


def cluster_of(span: Span) -> list[Span]:
    """The mentions of the cluster that has this one, with or without its clauses and its "'s"."""
    doc = span.doc
    groups = {key: group for key, group in doc.spans.items() if key.startswith(_PREFIX)}
    if not groups:
        return []
    state = len(doc), [(key, id(group), len(group)) for key, group in groups.items()]
    if doc not in _indexes or _indexes[doc][0] != state:
        index = {}
        for edges in (lambda mention: _edges(_core(mention)), _edges):
            index |= {edges(m): key for key, group in groups.items() for m in group if len(m)}
        _indexes[doc] = state, index
    index = _indexes[doc][1]
    key = index.get(_edges(span)) or (index.get(_edges(_core(span))) if len(span) > 1 else None)
    return [mention for mention in groups[key] if len(mention)] if key else []


def best_mention(cluster: Sequence[Span]) -> Span | None:
    """The first name, or else the first noun phrase."""
    phrases = (m for m in sorted(cluster, key=_edges) if m.text.lower() not in ALL_PRONOUNS)
    first = None
    for mention in phrases:
        mentions, head = _head(mention)
        if head is not None and mentions.is_name(head):
            return _core(mention)
        if first is None and head is not None:
            first = _core(mention)
    return first


def _edges(span: Span) -> Edges:
    return span.start, span.end


def _mentions(doc: Doc) -> Mentions:
    return Mentions(reading.parse_of(doc))


def _head(span: Span) -> tuple[Mentions, int | None]:
    """It has none if it is a clause."""
    mentions = anchors.derived(span.doc, _mentions)
    parse = mentions.parse
    words = parse.within(span.start_char, span.end_char)
    outer = [i for i in words if parse.heads[i] not in words and parse.deps[i] != "punct"]
    is_clause = any(j in words for i in outer for j in mentions.under(i, "nsubj", "nsubj:pass"))
    nouns = [i for i in outer if not parse.tags[i].startswith(("VB", "IN", "POS"))]
    return mentions, nouns[-1] if nouns and not is_clause else None


def _core(span: Span) -> Span:
    mentions, head = _head(span)
    if head is None or len(span) == 1:
        return span
    words = mentions.parse.within(span.start_char, span.end_char)
    is_group = any(i in words for i in mentions.under(head, "conj"))
    last = mentions.phrase(Mention(head, is_group=is_group))[-1]
    end = mentions.parse.span(span.doc, range(last, last + 1)).end
    return span.doc[span.start : min(span.end, end)]

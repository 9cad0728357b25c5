"""The clusters of a coreference component, in spaCy's span groups ``coref_clusters_*``."""

from __future__ import annotations

from collections.abc import Iterable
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
_indexes: WeakKeyDictionary[Doc, tuple[object, dict[Edges, list[Edges]]]] = WeakKeyDictionary()


def best_mentions(span: Span) -> list[Span] | None:
    """The first name and the first noun phrase of the span's cluster, or None if it is in none.

    A span is in a cluster with or without its clauses and its "'s".
    """
    doc = span.doc
    groups = [group for key, group in doc.spans.data.items() if key.startswith(_PREFIX)]
    if not groups:
        return None
    state = len(doc), groups, list(map(len, groups))
    if doc not in _indexes or _indexes[doc][0] != state:
        _indexes[doc] = state, _index(groups)
    index = _indexes[doc][1]
    found = index.get(_edges(span), index.get(_edges(_core(span))))
    return None if found is None else [doc[start:end] for start, end in found]


def _index(groups: Iterable[Iterable[Span]]) -> dict[Edges, list[Edges]]:
    whole, cores = {}, {}
    for group in groups:
        cluster, phrases, names = sorted(filter(len, group), key=_edges), [], []
        for mention in cluster:
            mentions, head = _head(mention)
            if head is not None and mention.text.lower() not in ALL_PRONOUNS:
                phrases.append(mention)
                names += [mention] if mentions.is_name(head) else []
        best = [_edges(_core(mention)) for mention in names[:1] + phrases[:1]]
        for mention in cluster:
            whole[_edges(mention)] = cores[_edges(_core(mention))] = best
    return cores | whole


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

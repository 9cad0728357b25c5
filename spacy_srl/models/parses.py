"""The parse that earlier components left on a Doc, for the models that read one."""

from __future__ import annotations

import warnings
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from spacy.tokens import Doc

from ..arrays.settings import Settings
from ..doc import storage
from ..doc.anchors import user_data
from ..errors import SRLError
from ..records import ROOT, Constituent, Sentence, Tree
from ..syntax.dependencies import scheme_of
from .windows import Window, split

_STOCK = "._.", "_constituent_data", None, None  # where benepar's own pipe leaves its parse


def split_parsed(doc: Doc, place: int, settings: Settings) -> tuple[list[int], list[Window]]:
    """``split``, with the syntax that these settings read."""
    starts, windows = split(doc, place)
    return starts, with_parse(doc, windows, settings)


def with_parse(doc: Doc, windows: Sequence[Window], settings: Settings) -> list[Window]:
    """The Doc's windows, with the dependencies and phrases that these settings read."""
    if not windows or not (settings.reads_dependencies or settings.reads_phrases):
        return list(windows)
    sentences = [window.request.sentence for window in windows]
    if settings.reads_dependencies:
        if not doc.has_annotation("DEP"):
            raise _missing("a dependency parse", "parser")
        sentences = [_with_arcs(s, doc, w.tokens) for s, w in zip(sentences, windows, strict=True)]
    if settings.reads_phrases:
        tree = sorted(doc_tree(doc), key=lambda phrase: phrase.start)
        sentences = [_with_tree(s, tree, w.tokens) for s, w in zip(sentences, windows, strict=True)]
    return [
        replace(window, request=replace(window.request, sentence=sentence))
        for window, sentence in zip(windows, sentences, strict=True)
    ]


def _missing(parse: str, pipe: str) -> SRLError:
    return SRLError(
        f"this joint_srl model reads {parse}, and the Doc has none: add the pipe {pipe!r} before "
        "it or, in training, give the corpus reader a `syntax`"
    )


def has_tree(doc: Doc) -> bool:
    return storage.load_tree(doc) is not None or hasattr(user_data(doc).get(_STOCK), "starts")


def doc_tree(doc: Doc) -> Tree:
    """The phrases from ``srl_benepar``, or else from benepar's own pipe."""
    tree = storage.load_tree(doc)
    if tree is not None:
        return tree
    if not has_tree(doc):
        raise _missing("a constituency parse", "srl_benepar")
    stock = user_data(doc)[_STOCK]
    spans = zip(stock.starts.tolist(), stock.ends.tolist(), stock.labels.tolist(), strict=True)
    return tuple(
        Constituent(label, start, end)
        for start, end, chain in spans
        for label in stock.label_vocab[chain]
    )


def _with_arcs(sentence: Sentence, doc: Doc, tokens: list[int]) -> Sentence:
    places = {token: i for i, token in enumerate(tokens)}
    heads = tuple(ROOT if doc[i].head.i == i else places.get(doc[i].head.i, ROOT) for i in tokens)
    return replace(sentence, heads=heads, deps=tuple(doc[i].dep_ for i in tokens))


def _with_tree(sentence: Sentence, tree: list[Constituent], tokens: list[int]) -> Sentence:
    """Phrases shrink to the window's words, which drops whitespace at their edges."""
    low, high = (
        bisect_left(tree, edge, key=lambda phrase: phrase.start)
        for edge in (tokens[0] - 1, tokens[-1] + 1)
    )
    phrases = (
        Constituent(label, bisect_left(tokens, start), bisect_left(tokens, end))
        for label, start, end in tree[low:high]
    )
    return replace(sentence, tree=tuple(p for p in phrases if p.start < p.end))


def check_scheme(windows: Sequence[Window], expected: str | None) -> None:
    found = expected and scheme_of(window.request.sentence for window in windows)
    if found and found != expected:
        warnings.warn(
            f"joint_srl learnt from {expected} dependencies, and this parser gives {found}",
            stacklevel=2,
        )

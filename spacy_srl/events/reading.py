"""What the heads found in a Doc: stored when it is labelled, or read by ``small`` on demand."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np
from spacy.tokens import Doc, Token

from ..arrays.trees import find_cycle
from ..doc import anchors, storage
from ..doc.antecedents import Links, load_links, store_links
from ..doc.parse import Parse, load_parse, store_parse
from ..errors import ModelError
from ..models import pretrained
from ..models.heads import Heads, Reading
from ..models.labelling import read_docs
from ..models.runtime import Runtime
from ..models.turns import turn
from ..models.windows import Window
from ..records import ROOT
from .pronouns import resolver

Readings = Sequence[tuple[Window, Reading]]  # in text order


def store(doc: Doc, readings: Readings) -> None:
    """After the frames are stored. A model without heads has no readings."""
    parse, links = _found(doc, readings) if readings else (None, {})
    store_parse(doc, parse)
    store_links(doc, links)


def parse_of(doc: Doc) -> Parse:
    """Asking does not change the Doc."""
    return anchors.derived(doc, _stored_or_read)


def link_of(pronoun: Token) -> tuple[int, int] | None:
    """The characters of its antecedent. Asking does not change the Doc."""
    links = anchors.derived(pronoun.doc, load_links)
    if pronoun.idx not in links:
        _, links = anchors.derived(pronoun.doc, _read)
    return links.get(pronoun.idx)


def _stored_or_read(doc: Doc) -> Parse:
    parse = load_parse(doc)
    predicates = (doc[frame.predicate] for frame in storage.load_frames(doc))
    if parse.words and all(parse.within(word.idx, word.idx + len(word)) for word in predicates):
        return parse
    return anchors.derived(doc, _read)[0]


def _read(doc: Doc) -> tuple[Parse, Links]:
    with turn():
        runtime, heads = _small()
    return _found(doc, read_docs([doc], runtime, heads, runtime.lanes)[0])


def _found(doc: Doc, readings: Readings) -> tuple[Parse, Links]:
    parse = join(doc, readings)
    if not readings or (weights := readings[0][1].pronouns) is None:
        return parse, {}
    return parse, resolver.resolve(parse, join_vectors(readings), weights)


@cache
def _small() -> tuple[Runtime, Heads]:
    saved = pretrained.read("small")
    heads = Heads.of(saved, saved.inventory())
    if heads is None:
        raise ModelError("the bundled model lacks the heads that events need: reinstall spacy_srl")
    return Runtime(saved.meta, saved.files, threads=0), heads


def join(doc: Doc, readings: Readings) -> Parse:
    """A long sentence has several windows, and each gives the words that it is responsible for."""
    parse, places = Parse(), doc.to_array(["IDX", "LENGTH"])
    starts, ends = places[:, 0].tolist(), places.sum(1).tolist()
    for window, reading in readings:
        own, words = window.request.words, window.request.sentence.words
        part, shift = slice(own.start, own.stop), len(parse.words) - own.start
        if own.start == 0:
            parse.sentences.append(len(parse.words))
        parse.starts += [starts[token] for token in window.tokens[part]]
        parse.ends += [ends[token - 1] for token in window.ends[part]]
        parse.words += words[part]
        parse.tags += reading.tags[part]
        parse.heads += [head if head == ROOT else head + shift for head in reading.heads[part]]
        parse.deps += reading.deps[part]
        parse.chances += reading.chances[part]
        if own.start:
            _open_cycles(parse, max(0, shift - len(words)))
    return parse


def join_vectors(readings: Readings) -> np.ndarray:
    owned = ((window.request.words, reading) for window, reading in readings)
    return np.concatenate([reading.vectors[own.start : own.stop] for own, reading in owned])


def _open_cycles(parse: Parse, first: int) -> None:
    """Two windows may each hang a word under the other's. Such arcs lie from ``first`` on."""
    known = range(first, len(parse.heads))
    while cycle := find_cycle([h - first if h in known else ROOT for h in parse.heads[first:]]):
        parse.heads[first + min(cycle)], parse.deps[first + min(cycle)] = ROOT, "root"

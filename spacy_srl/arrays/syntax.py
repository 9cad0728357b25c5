"""A parse as arrays: Li et al.'s indicators, and Wang et al.'s encodings as input or target."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from ..records import Sentence
from ..syntax.dependencies import dep_features, scheme_of
from ..syntax.phrases import full_c, srl_c
from .inventory import Inventory
from .padding import UNKNOWN, Places, pad
from .settings import Settings

SRL_C_TAGS = "OBIA"

_COLUMNS = {
    "full-c": ("change", "label"),
    "dep": ("left", "right", "edge", "distance", "label"),
    "srl-c": (),  # its one column belongs to a predicate, and not to the sentence
}


def word_features(encodings: Sequence[str]) -> list[str]:
    return [f"{encoding} {column}" for encoding in encodings for column in _COLUMNS[encoding]]


def _columns(sentence: Sentence, encoding: str, version: int) -> Sequence[list[str]]:
    """Empty ones where the sentence has no such parse."""
    if encoding == "full-c" and sentence.tree is not None:
        return full_c(sentence.tree, len(sentence.words))
    if encoding == "dep" and sentence.heads and sentence.deps:
        return dep_features(sentence.heads, sentence.deps, version)
    return [[] for _ in _COLUMNS[encoding]]


def _named(
    sentence: Sentence, encoding: str, inventory: Inventory
) -> Iterator[tuple[str, list[str]]]:
    columns = _columns(sentence, encoding, inventory.syntax_version)
    return zip(word_features([encoding]), columns, strict=True)


def _source(
    encoding: str, settings: Settings, parsed: Sequence[Sentence], golds: Sequence[Sentence]
) -> Sequence[Sentence]:
    """Output learns the gold parse. The auto-encoder reproduces the parse that it was given."""
    return parsed if encoding in settings.syntax_inputs else golds


def learn_syntax(
    inventory: Inventory, settings: Settings, parsed: Sequence[Sentence], golds: Sequence[Sentence]
) -> None:
    for encoding in {*settings.syntax_inputs, *settings.syntax_targets}:
        seen: dict[str, set[str]] = {feature: set() for feature in word_features([encoding])}
        for sentence in _source(encoding, settings, parsed, golds):
            for feature, values in _named(sentence, encoding, inventory):
                seen[feature].update(values)
        for feature, distinct in seen.items():
            inventory.learn_values(feature, distinct)
    if settings.reads_dependencies:
        inventory.scheme = scheme_of(parsed)


def _ids(
    sentences: Sequence[Sentence], encoding: str, length: int, inventory: Inventory, fill: int
) -> list[np.ndarray]:
    rows = [
        [inventory.ids(*column) for column in _named(s, encoding, inventory)] for s in sentences
    ]
    return [pad(column, length, fill) for column in zip(*rows, strict=True)]


def srl_c_tags(
    sentences: Sequence[Sentence], places: Places, inventory: Inventory, fill: int
) -> np.ndarray:
    """(P, N)"""
    rows = []
    for s, word in places:
        tree, words = sentences[s].tree, sentences[s].words
        tags = [] if tree is None else srl_c(tree, words, word, inventory.syntax_version)
        rows.append([SRL_C_TAGS.index(tag) for tag in tags])
    return pad(rows, max(len(sentence.words) for sentence in sentences), fill)


def constituents(sentences: Sequence[Sentence], length: int) -> np.ndarray:
    """(B, first word, last word). A single word is always a node of the tree."""
    found = np.tile(np.eye(length, dtype=np.int64), (len(sentences), 1, 1))
    for i, sentence in enumerate(sentences):
        for _, start, end in sentence.tree or ():
            found[i, start, end - 1] = 1
    return found


def encoded(
    sentences: Sequence[Sentence], length: int, settings: Settings, inventory: Inventory
) -> np.ndarray | None:
    """(B, N, features): the encodings that the model reads, if any."""
    columns = [c for e in settings.syntax_inputs for c in _ids(sentences, e, length, inventory, 0)]
    return np.stack(columns, axis=-1) if columns else None


def syntax_targets(
    parsed: Sequence[Sentence],
    golds: Sequence[Sentence],
    places: Places,
    settings: Settings,
    inventory: Inventory,
) -> tuple[np.ndarray | None, np.ndarray | None]:
    """The encodings that the model predicts: (B, N, features) of words, (P, N) of predicates."""
    columns, tags = [], None
    length = max(len(sentence.words) for sentence in golds)
    for encoding in settings.syntax_targets:
        source = _source(encoding, settings, parsed, golds)
        columns += _ids(source, encoding, length, inventory, UNKNOWN)
        if encoding == "srl-c":
            tags = srl_c_tags(source, places, inventory, UNKNOWN)
    return np.stack(columns, axis=-1) if columns else None, tags

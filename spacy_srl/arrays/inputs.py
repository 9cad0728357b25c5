"""A batch of sentences as the arrays that a network reads. Nothing here sees gold labels.

Shapes: B sentences, N words, S possible spans, K kept spans, P predicates, C rolesets.
"""

from __future__ import annotations

import math
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..records import Sentence
from .inventory import Inventory
from .lexicon import SENSE_FEATURES
from .padding import Arrays, Predicates, pad
from .settings import Settings
from .syntax import predicate_syntax, sentence_syntax
from .traits import trait_ids

WORD_BUCKETS = 50_000
WORD_BYTES = 20
_FEWEST_SPANS = 10


@lru_cache(maxsize=64)
def all_spans(length: int, max_width: int) -> np.ndarray:
    """(S, 2): the first and last word of every span. A ``max_width`` of 0 is no limit."""
    first, last = np.triu_indices(length)
    return np.stack([first, last], axis=1)[last - first < (max_width or length)]


def max_span_width(settings: Settings, inventory: Inventory) -> int:
    return settings.max_span_width if inventory.spans else 1


def spans_to_keep(sentences: Sequence[Sentence], settings: Settings) -> np.ndarray:
    """(B,): how many spans survive pruning. It depends on no other sentence of the batch."""
    return np.array(
        [max(_FEWEST_SPANS, math.ceil(settings.span_ratio * len(s.words))) for s in sentences]
    )


def word_inputs(sentences: Sequence[Sentence], settings: Settings, inventory: Inventory) -> Arrays:
    lengths = np.array([len(sentence.words) for sentence in sentences])
    length = int(lengths.max())
    arrays: Arrays = {"lengths": lengths}
    if settings.network == "joint":
        arrays["spans"] = all_spans(length, max_span_width(settings, inventory))
    if settings.word_width:
        hashes = [[zlib.crc32(w.lower().encode()) for w in s.words] for s in sentences]
        arrays["word_ids"] = pad(hashes, length) % WORD_BUCKETS
    if settings.char_width:
        characters = np.zeros((len(sentences), length, WORD_BYTES), np.int64)
        for i, sentence in enumerate(sentences):
            characters[i, : lengths[i]] = pad([_ends(w) for w in sentence.words], WORD_BYTES)
        arrays["characters"] = characters
    return arrays | sentence_syntax(sentences, length, settings, inventory)


def _ends(word: str) -> list[int]:
    data, half = word.encode(), WORD_BYTES // 2
    return list(data if len(data) <= WORD_BYTES else data[:half] + data[-half:])


def predicate_inputs(
    sentences: Sequence[Sentence], predicates: Predicates, settings: Settings, inventory: Inventory
) -> Arrays:
    candidates = [inventory.lexicon.candidates(sentences[s].words, i) for s, i in predicates]
    most = max([1, *map(len, candidates)])
    features = np.zeros((len(predicates), most, SENSE_FEATURES), np.float32)
    for i, found in enumerate(candidates):
        if found:
            features[i, : len(found)] = list(found.values())
    return {
        "predicates": np.array(predicates, np.int64).reshape(-1, 2),
        "senses": pad([list(found) for found in candidates], most, -1),
        "sense_features": features,
        **({"traits": trait_ids(candidates, most, inventory)} if inventory.traits else {}),
        **predicate_syntax(sentences, predicates, settings),
    }

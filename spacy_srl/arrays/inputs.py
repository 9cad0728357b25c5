"""A batch of sentences as the arrays that a network reads. Nothing here sees gold labels."""

from __future__ import annotations

import math
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..records import Sentence
from .batches import Predicates, Words
from .inventory import Inventory
from .lexicon import SENSE_FEATURES, Senses
from .padding import Places, pad
from .settings import Settings
from .syntax import constituents, encoded, srl_c_tags
from .traits import trait_ids

WORD_BUCKETS = 50_000
WORD_BYTES = 20
_FEWEST_SPANS = 10

# The rolesets of each word so far, and their traits. A word such as "have" has over a hundred.
Seen = dict[str, tuple[Senses, np.ndarray]]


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


def word_inputs(
    sentences: Sequence[Sentence], settings: Settings, inventory: Inventory
) -> Words[np.ndarray]:
    lengths = np.array([len(sentence.words) for sentence in sentences])
    length, widest = int(lengths.max()), max_span_width(settings, inventory)
    return Words(
        lengths,
        spans=all_spans(length, widest) if settings.network == "joint" else None,
        word_ids=_word_ids(sentences, length) if settings.word_width else None,
        characters=_characters(sentences, length) if settings.char_width else None,
        governors=pad([s.heads or () for s in sentences], length) if settings.dsa else None,
        constituents=constituents(sentences, length) if settings.csa else None,
        syntax=encoded(sentences, length, settings, inventory),
    )


def _word_ids(sentences: Sequence[Sentence], length: int) -> np.ndarray:
    hashes = [[zlib.crc32(w.lower().encode()) for w in s.words] for s in sentences]
    return pad(hashes, length) % WORD_BUCKETS


def _characters(sentences: Sequence[Sentence], length: int) -> np.ndarray:
    characters = np.zeros((len(sentences), length, WORD_BYTES), np.int64)
    for i, sentence in enumerate(sentences):
        characters[i, : len(sentence.words)] = pad([_ends(w) for w in sentence.words], WORD_BYTES)
    return characters


def _ends(word: str) -> list[int]:
    data, half = word.encode(), WORD_BYTES // 2
    return list(data if len(data) <= WORD_BYTES else data[:half] + data[-half:])


def predicate_inputs(
    sentences: Sequence[Sentence],
    places: Places,
    settings: Settings,
    inventory: Inventory,
    seen: Seen | None = None,
) -> Predicates[np.ndarray]:
    """Batches may share ``seen`` while the inventory stays the same."""
    seen = {} if seen is None else seen
    forms = [sentences[s].words[i].lower() for s, i in places]
    for form in forms:
        if form not in seen:
            senses = inventory.lexicon.senses(form)
            seen[form] = senses, trait_ids([senses.ids], len(senses.ids), inventory)[0]
    found = [seen[form] for form in forms]
    most = max([1, *(len(senses.ids) for senses, _ in found)])
    features = np.zeros((len(places), most, SENSE_FEATURES), np.float32)
    traits = trait_ids([()] * len(places), most, inventory) if inventory.traits else None
    for p, ((s, i), (senses, its_traits)) in enumerate(zip(places, found, strict=True)):
        features[p, : len(senses.ids)] = senses.features(sentences[s].words, i)
        if traits is not None:
            traits[p, : len(senses.ids)] = its_traits
    reads_srl_c = "srl-c" in settings.syntax_inputs
    return Predicates(
        np.array(places, np.int64).reshape(-1, 2),
        senses=pad([senses.ids for senses, _ in found], most, -1),
        sense_features=features,
        traits=traits,
        srl_c=srl_c_tags(sentences, places, inventory, 0) if reads_srl_c else None,
    )

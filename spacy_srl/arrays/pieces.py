"""Words to wordpieces, in windows that fit the encoder."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from .batches import Record

# A word is read through its two ends. Only URLs and the like have a middle beyond these limits.
MAX_WORD_CHARACTERS = 64
MAX_WORD_PIECES = 12

_PLAIN = str.maketrans({"‘": "'", "’": "'", "ʼ": "'", "“": '"', "”": '"', "„": '"', "…": "..."})
_PLAIN.update(str.maketrans({"—": "--", "–": "-", "‐": "-", "‑": "-"}))


@lru_cache(maxsize=50_000)
def normalize(word: str) -> str:
    """The word as a model reads it; empty for whitespace and invisible characters."""
    if not (word.isascii() and word.isprintable()):
        word = unicodedata.normalize("NFKC", word.translate(_PLAIN))
        word = "".join(
            " " if c.isspace() else c
            for c in word
            if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
        )
    word = word.strip()
    half = MAX_WORD_CHARACTERS // 2
    return word if len(word) <= MAX_WORD_CHARACTERS else word[:half] + word[-half:]


def windows(length: int, size: int) -> Iterator[tuple[int, int, int, int]]:
    """Cover ``length`` items with overlapping windows of at most ``size``.

    Yields ``(start, end, first, last)``: the window, and the stretch that it is responsible
    for. The stretches partition the items, each with a quarter window of context on either side.
    """
    margin, first = size // 4, 0
    while first < length:
        start = max(0, min(first - margin, length - size))
        end = min(length, start + size)
        last = end if end == length else end - margin
        yield start, end, first, last
        first = last


@dataclass(frozen=True)
class PieceBatch(Record):
    ids: np.ndarray  # (rows, pieces)
    mask: np.ndarray  # (rows, pieces), 0 at padding
    source: np.ndarray  # where each word's pieces lie in the flattened rows, word after word
    counts: np.ndarray  # (words,) pieces of each word


class Wordpieces:
    """Tokenises word by word, so that a model never depends on the spacing of its input."""

    def __init__(self, tokenizer: str, max_length: int, pad_id: int) -> None:
        from tokenizers import Tokenizer  # not at the top: the entry point imports this module

        self.definition, self.max_length, self.pad_id = tokenizer, max_length, pad_id
        self._tokenizer = Tokenizer.from_str(tokenizer)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a text is only text
        probe = self._tokenizer.encode("a")
        inner = [i for i, special in enumerate(probe.special_tokens_mask) if not special]
        self._open, self._close = probe.ids[: inner[0]], probe.ids[inner[-1] + 1 :]
        self._cache: dict[str, list[int]] = {}

    def __reduce__(self) -> tuple[type[Wordpieces], tuple[str, int, int]]:
        return Wordpieces, (self.definition, self.max_length, self.pad_id)

    def _split(self, word: str) -> list[int]:
        ids = self._cache.get(word)
        if ids is None:
            # Byte-level vocabularies mark the start of a word by the space before it.
            ids = self._tokenizer.encode(" " + word, add_special_tokens=False).ids or [self.pad_id]
            if len(ids) > MAX_WORD_PIECES:
                ids = ids[: MAX_WORD_PIECES // 2] + ids[-MAX_WORD_PIECES // 2 :]
            if len(self._cache) >= 50_000:
                self._cache.clear()
            self._cache[word] = ids
        return ids

    def count(self, words: Sequence[str]) -> int:
        return sum(len(self._split(word)) for word in words) + len(self._open) + len(self._close)

    def batch(self, sentences: Sequence[Sequence[str]]) -> PieceBatch:
        rows, stretches, counts = [], [], []
        room = self.max_length - len(self._open) - len(self._close)
        for words in sentences:
            pieces: list[int] = []
            for word in words:
                ids = self._split(word)
                pieces += ids
                counts.append(len(ids))
            for start, end, first, last in windows(len(pieces), room):
                rows.append(self._open + pieces[start:end] + self._close)
                stretches.append((len(self._open) + first - start, len(self._open) + last - start))
        shape = len(rows), max(map(len, rows))
        padded = np.full(shape, self.pad_id, np.int64)
        mask, kept = np.zeros(shape, np.int64), np.zeros(shape, bool)
        for i, (row, (first, last)) in enumerate(zip(rows, stretches, strict=True)):
            padded[i, : len(row)] = row
            mask[i, : len(row)] = 1
            kept[i, first:last] = True
        return PieceBatch(padded, mask, np.flatnonzero(kept), np.array(counts, np.int64))


def batch_by_length(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Group indices by length, so that each group pads to at most ``budget`` items."""
    batches: list[list[int]] = []
    for i in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batches and lengths[i] * (len(batches[-1]) + 1) <= budget:
            batches[-1].append(i)
        else:
            batches.append([i])
    return batches

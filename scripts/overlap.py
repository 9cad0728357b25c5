"""Keeping the text of dev and test corpora out of further training data."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from spacy_srl.records import Sentence

# A text may quote part of a sentence, so any run of this many words counts as the same text.
_RUN = 8


class Reserved:
    """``sentence in Reserved(held_out)`` if it repeats one of them, punctuation and case aside."""

    def __init__(self, held_out: Iterable[Sentence]) -> None:
        self._runs = {run for sentence in held_out for run in _runs(sentence)}

    def __contains__(self, sentence: Sentence) -> bool:
        return not self._runs.isdisjoint(_runs(sentence))


def _runs(sentence: Sentence) -> Iterator[tuple[str, ...]]:
    words = tuple(re.findall(r"\w+", " ".join(sentence.words).lower()))
    return (words[i : i + _RUN] for i in range(max(1, len(words) - _RUN + 1)))

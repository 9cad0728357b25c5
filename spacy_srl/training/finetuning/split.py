"""Holding out a dev set."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Sequence

from ...errors import SRLError
from ...records import Sentence

_ONE_IN, _MOST = 7, 500


def hold_out(sentences: Sequence[Sentence]) -> tuple[list[Sentence], list[Sentence]]:
    """Train and dev. Each gets its share of a rare role, and no sentence is in both."""
    roles: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for sentence in sentences:
        for frame in sentence.frames:
            roles[sentence.words].update(argument.role for argument in frame.arguments)
    if len(roles) < 2:
        raise SRLError("a dev set cannot be held out of one annotated sentence: give --dev")
    counts = Counter(role for found in roles.values() for role in found)

    def rarest(words: tuple[str, ...]) -> tuple[int, str]:
        return min(((counts[role], role) for role in roles[words]), default=(len(roles) + 1, ""))

    ordered = sorted(random.Random(0).sample(list(roles), len(roles)), key=rarest)
    step = max(_ONE_IN, len(ordered) // _MOST)
    # A role's only example is needed to learn it.
    chosen = {words for words in ordered[step - 1 :: step] if rarest(words)[0] > 1} or {ordered[-1]}
    return (
        [sentence for sentence in sentences if sentence.words not in chosen],
        [sentence for sentence in sentences if sentence.words in chosen],
    )

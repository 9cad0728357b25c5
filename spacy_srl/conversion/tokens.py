"""Re-tokenising at hyphens and slashes, which NomBank's annotation needs."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import accumulate

from ..records import ROOT, Constituent, Sentence

PREFIXES = frozenset(
    "co pre post un anti ante ex extra fore non over pro re super sub tri bi uni ultra".split()  # noqa: SIM905
)
DELIMITER_TAGS = {"-": "HYPH", "/": "SYM"}
_DELIMITER = re.compile("([-/])")
_NUMBER = re.compile(r"[0-9][0-9.,]*")


def split_everywhere(word: str) -> list[str]:
    return [part for part in _DELIMITER.split(word) if part]


def segment_positions(word: str) -> list[int | None]:
    """Where in ``split_everywhere(word)`` NomBank's segments H0, H1, ... are."""
    parts = _DELIMITER.split(word)
    return [sum(map(bool, parts[:i])) if parts[i] else None for i in range(0, len(parts), 2)]


def split_word(word: str, tag: str, dictionary: Collection[str] | None = None) -> list[str]:
    """Split at each delimiter that has a word, a name, a number or a prefix on both sides.

    Without a dictionary, every segment with a letter counts as a word.
    """

    def stands_alone(segment: str) -> bool:
        if _NUMBER.fullmatch(segment) or segment.lower() in PREFIXES:
            return True
        if dictionary is None:
            return any(map(str.isalpha, segment))
        return segment.lower() in dictionary or (tag.startswith("NNP") and segment[:1].isupper())

    parts = _DELIMITER.split(word)
    pieces = parts[:1]
    for left, delimiter, right in zip(parts[:-1:2], parts[1::2], parts[2::2], strict=True):
        is_figure = _NUMBER.fullmatch(left) and _NUMBER.fullmatch(right)  # 1/2, 1989-90
        if tag != "CODE" and stands_alone(left) and stands_alone(right) and not is_figure:
            pieces += [delimiter, right]
        else:
            pieces[-1] += delimiter + right
    return pieces


def retokenize(sentence: Sentence, pieces: Sequence[Sequence[str]]) -> Sentence:
    """Replace each word by its pieces, in the tags, the tree and the dependencies too.

    As in CoNLL-2008, the last segment stands for the word, the others are its ``HMOD``,
    and a delimiter is the ``HYPH`` of the segment before it.
    """
    offsets = [0, *accumulate(map(len, pieces))]
    if offsets[-1] == len(sentence.words):
        return sentence
    mains = [
        offset + max((i for i, piece in enumerate(word) if piece not in DELIMITER_TAGS), default=0)
        for offset, word in zip(offsets, pieces, strict=False)
    ]
    tags, heads, deps = [], [], []
    for old, word in enumerate(pieces):
        tag = sentence.tags[old] if sentence.tags else ""
        for new, piece in enumerate(word, offsets[old]):
            if new == mains[old]:
                head = sentence.heads[old] if sentence.heads else ROOT
                tags.append(tag)
                heads.append(ROOT if head == ROOT else mains[head])
                deps.append(sentence.deps[old] if sentence.deps else "")
            elif piece in DELIMITER_TAGS:
                tags.append(DELIMITER_TAGS[piece])
                heads.append(new - 1 if new > offsets[old] else mains[old])
                deps.append("HYPH")
            else:
                tags.append("AFX" if piece.lower() in PREFIXES else tag)
                heads.append(mains[old])
                deps.append("HMOD")
    tree = (Constituent(p.label, offsets[p.start], offsets[p.end]) for p in sentence.tree or ())
    return replace(
        sentence,
        words=tuple(piece for word in pieces for piece in word),
        tags=sentence.tags and tuple(tags),
        heads=sentence.heads and tuple(heads),
        deps=sentence.deps and tuple(deps),
        tree=sentence.tree and tuple(tree),
    )

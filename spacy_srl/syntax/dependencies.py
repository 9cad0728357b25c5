"""The Dep encoding of a dependency tree, and telling its scheme from its labels."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from ..records import ROOT, Sentence

# Labels that one scheme uses all the time and the other never.
_SCHEMES = {
    "Universal Dependencies": frozenset({"obj", "obl", "cop"}),
    "ClearNLP": frozenset({"dobj", "pobj", "prep", "attr"}),
}


def dep_features(heads: Sequence[int], deps: Sequence[str], version: int = 2) -> list[list[str]]:
    """Five columns: left and right dependents, edge, distance to the governor, and label.

    The edge is ``L`` for a governor's first dependent, or its only one, and ``R`` for its last.
    In version 1, which saved models still read, ``L`` also stands before the governor and ``R``
    after it.
    """
    first: dict[int, int] = {}
    last: dict[int, int] = {}
    left, right = Counter[int](), Counter[int]()
    for i, head in enumerate(heads):
        (left if i < head else right)[head] += 1
        if version > 1 or i < head:
            first.setdefault(head, i)
        if version > 1 or i > head != ROOT:
            last[head] = i
    return [
        [str(left[i]) for i in range(len(heads))],
        [str(right[i]) for i in range(len(heads))],
        [
            "L" if first.get(h) == i else "R" if last.get(h) == i else "N"
            for i, h in enumerate(heads)
        ],
        # As in the paper, the root's governor stands before the first word.
        [str(head - i) for i, head in enumerate(heads)],
        [dep.lower() for dep in deps],
    ]


def scheme_of(sentences: Iterable[Sentence]) -> str | None:
    """The scheme whose own labels occur, if that is one alone."""
    labels = {dep for sentence in sentences for dep in sentence.deps or ()}
    found = [name for name, own in _SCHEMES.items() if own & labels]
    return found[0] if len(found) == 1 else None

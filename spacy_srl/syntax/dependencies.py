"""The Dep encoding of a dependency tree, and telling its scheme from its labels."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..records import ROOT, Sentence

# Labels that one scheme uses all the time and the other never.
_SCHEMES = {
    "Universal Dependencies": frozenset({"obj", "obl", "cop"}),
    "ClearNLP": frozenset({"dobj", "pobj", "prep", "attr"}),
}


def dep_features(heads: Sequence[int], deps: Sequence[str]) -> list[list[str]]:
    """Five columns: left and right dependents, edge, distance to the governor, and label."""
    left: list[list[int]] = [[] for _ in heads]
    right: list[list[int]] = [[] for _ in heads]
    for i, head in enumerate(heads):
        if head != ROOT:
            (left if i < head else right)[head].append(i)
    leftmost, rightmost = {d[0] for d in left if d}, {d[-1] for d in right if d}
    return [
        [str(len(dependents)) for dependents in left],
        [str(len(dependents)) for dependents in right],
        ["L" if i in leftmost else "R" if i in rightmost else "N" for i in range(len(heads))],
        # As in the paper, the root's governor stands before the first word.
        [str(head - i) for i, head in enumerate(heads)],
        [dep.lower() for dep in deps],
    ]


def scheme_of(sentences: Iterable[Sentence]) -> str | None:
    """The scheme whose own labels occur, if that is one alone."""
    labels = {dep for sentence in sentences for dep in sentence.deps or ()}
    found = [name for name, own in _SCHEMES.items() if own & labels]
    return found[0] if len(found) == 1 else None

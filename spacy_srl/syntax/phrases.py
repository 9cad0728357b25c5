"""The two encodings of a constituency tree: Full-C and SRL-C."""

from __future__ import annotations

from collections.abc import Sequence

from ..records import Constituent, Tree

ROOT_LABELS = frozenset({"TOP", "ROOT", "S1", "VROOT"})
PADDING = "N"


def collapse(tree: Tree, length: int) -> Tree:
    """One phrase for each span, with a unary chain's labels joined by ``+``, under one root.

    Treebanks and parsers disagree on whether there is a ``TOP``, so it is left out.
    """
    chains: dict[tuple[int, int], list[str]] = {(0, length): []}
    for label, start, end in tree:
        if label not in ROOT_LABELS:
            chains.setdefault((start, end), []).append(label)
    spans = sorted(chains, key=lambda span: (span[0], -span[1]))
    return tuple(Constituent("+".join(chains[span]), *span) for span in spans)


def full_c(tree: Tree, length: int) -> tuple[list[str], list[str]]:
    """For each word and the next: the change in their number of common ancestors, and the lowest.

    This is Gómez-Rodríguez and Vilares's relative scale. The last word has the padding symbol.
    """
    depths, labels = [0] * length, [PADDING] * length
    for label, start, end in collapse(tree, length):
        for i in range(start, end - 1):
            depths[i] += 1
            labels[i] = label
    changes = [str(depths[i] - (depths[i - 1] if i else 0)) for i in range(length - 1)]
    return [*changes, PADDING], labels


def from_full_c(changes: Sequence[str], labels: Sequence[str]) -> Tree:
    """The collapsed tree again, but for its one-word phrases, which no pair of words shares."""
    phrases: list[Constituent] = []
    ancestors: list[Constituent] = []
    for i, (change, label) in enumerate(zip(changes, labels, strict=True)):
        depth = 0 if change == PADDING else len(ancestors) + int(change)
        while len(ancestors) > depth:
            phrases.append(ancestors.pop()._replace(end=i + 1))
        while len(ancestors) < depth:
            ancestors.append(Constituent("", i, i))
        if ancestors:
            ancestors[-1] = ancestors[-1]._replace(label=label)
    return tuple(sorted(phrases, key=lambda phrase: (phrase.start, -phrase.end)))


def _children(tree: Tree, parent: Constituent) -> list[Constituent]:
    """The phrases and bare words just below a phrase of a collapsed tree."""
    widest: dict[int, Constituent] = {}
    for phrase in tree:
        if parent.start <= phrase.start and phrase.end <= parent.end and phrase != parent:
            widest.setdefault(phrase.start, phrase)
    children, i = [], parent.start
    while i < parent.end and parent.end - parent.start > 1:
        children.append(widest.get(i, Constituent("", i, i + 1)))
        i = children[-1].end
    return children


def _outer(phrase: Constituent) -> str:
    return phrase.label.partition("+")[0]


def _inner(phrase: Constituent) -> str:
    return phrase.label.rpartition("+")[2]


def _sisters(tree: Tree, predicate: int) -> list[Constituent]:
    """Of the predicate and of each phrase above it, but for a verb phrase's conjuncts."""
    sisters = []
    for parent in tree:
        if parent.start <= predicate < parent.end and (children := _children(tree, parent)):
            own = next(child for child in children if child.start <= predicate < child.end)
            conjoined = _outer(own) == _inner(parent) == "VP"
            sisters += [c for c in children if c != own and not (conjoined and _outer(c) == "VP")]
    return sisters


def xue_palmer(tree: Tree, length: int, predicate: int) -> list[Constituent]:
    """Xue and Palmer's candidate arguments: those sisters, and the children of any that is a PP."""
    tree = collapse(tree, length)
    sisters = _sisters(tree, predicate)
    return sisters + [c for s in sisters if _inner(s) == "PP" for c in _children(tree, s)]


def srl_c(tree: Tree, length: int, predicate: int) -> list[str]:
    """``B`` begins a candidate, ``I`` goes on with it, or ``A`` in a PP; ``O`` is in none."""
    tags = ["O"] * length
    for phrase in _sisters(collapse(tree, length), predicate):
        inside = "A" if _inner(phrase) == "PP" else "I"
        tags[phrase.start : phrase.end] = ["B", *inside * (phrase.end - phrase.start - 1)]
    return tags

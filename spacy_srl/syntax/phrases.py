"""The two encodings of a constituency tree: Full-C and SRL-C."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..records import Constituent, Tree

ROOT_LABELS = frozenset({"TOP", "ROOT", "S1", "VROOT"})
PADDING = "N"

# A parse comes without tags, so these are known by their spelling.
_PUNCTUATION = frozenset(".,;:!?'\"`()[]{}-\u2013\u2014\u2018\u2019\u201c\u201d\u2026")
_CONJUNCTIONS = frozenset({"and", "or", "but", "nor", "yet", "plus", "&"})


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


def _families(tree: Tree, predicate: int) -> Iterator[tuple[Constituent, list[Constituent], bool]]:
    """The predicate and each phrase above it, its parent's children, and if it is a VP in a VP."""
    for parent in tree:
        if parent.start <= predicate < parent.end and (children := _children(tree, parent)):
            own = next(child for child in children if child.start <= predicate < child.end)
            yield own, children, _outer(own) == _inner(parent) == "VP"


def _sisters(tree: Tree, words: Sequence[str], predicate: int) -> Iterator[Constituent]:
    """Of the predicate and of each phrase above it, but for punctuation and their conjuncts."""
    for own, children, in_vp in _families(tree, predicate):
        children = [c for c in children if c == own or not _is_punctuation(c, words)]
        place = children.index(own)
        for side in children[:place][::-1], children[place + 1 :]:
            # "But" at the start of a sentence joins nothing here, and is often an argument.
            joined = {
                child
                for near, far in pairwise(side)
                if _is_conjunction(near, words) and _outer(far) == _outer(own)
                for child in (near, far)
            }
            yield from (c for c in side if c not in joined and not (in_vp and _outer(c) == "VP"))


def _is_punctuation(child: Constituent, words: Sequence[str]) -> bool:
    return not child.label and _PUNCTUATION.issuperset(words[child.start])


def _is_conjunction(child: Constituent, words: Sequence[str]) -> bool:
    return child.label == "CONJP" if child.label else words[child.start].lower() in _CONJUNCTIONS


def srl_c(tree: Tree, words: Sequence[str], predicate: int, version: int = 2) -> list[str]:
    """``B`` begins a candidate and ``I`` goes on with it, a PP is all ``A``, and the rest ``O``.

    In version 1, which saved models still read, a PP begins with ``B`` too, and the only sisters
    that are no candidates are conjoined verb phrases.
    """
    tree = collapse(tree, len(words))
    tags = ["O"] * len(words)
    for phrase in _sisters(tree, words, predicate) if version > 1 else _sisters_v1(tree, predicate):
        inside = "A" if _inner(phrase) == "PP" else "I"
        tags[phrase.start : phrase.end] = inside * (phrase.end - phrase.start)
        if inside == "I" or version == 1:
            tags[phrase.start] = "B"
    return tags


def _sisters_v1(tree: Tree, predicate: int) -> Iterator[Constituent]:
    for own, children, in_vp in _families(tree, predicate):
        yield from (c for c in children if c != own and not (in_vp and _outer(c) == "VP"))

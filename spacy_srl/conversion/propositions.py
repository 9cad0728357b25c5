"""One line of pointers to one frame: traces, chains, split arguments, ``R-`` and ``C-``."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from ..formats.checks import Invalid
from ..formats.labels import kind_of, read_roleset, split_roleset
from ..formats.penn import PennTree
from ..formats.pointers import REL, Address, Pointer, Proposition
from ..records import Argument, Frame
from .tokens import segment_positions

Span = tuple[int, int]
KIND_BY_LAYOUT = {"propbank1": "verb", "nombank": "noun"}


class Surface:
    """Where a tree's nodes lie among the output words: no traces, and perhaps re-tokenised."""

    def __init__(self, tree: PennTree, pieces: Sequence[Sequence[str]]) -> None:
        self.tree, self._pieces = tree, pieces
        self._words = tree.word_offsets()
        self._offsets = [0, *accumulate(map(len, pieces))]

    def words(self, address: Address, segments: Sequence[int] = ()) -> range:
        node = self.tree.node(*address)
        first, last = self._words[node.start], self._words[node.end]
        start, end = self._offsets[first], self._offsets[last]
        # Of a pointer's several nodes, the segments belong to the one that was split.
        if not segments or last - first != 1 or end - start == 1:
            return range(start, end)
        positions = segment_positions("".join(self._pieces[first]))
        chosen = [positions[n] if n < len(positions) else None for n in segments]
        found = [position for position in chosen if position is not None]
        if len(found) < len(chosen):
            raise Invalid(f"the word {node.word!r} has no segment H{max(segments)}")
        return range(start + min(found), start + max(found) + 1)

    def is_wh(self, address: Address) -> bool:
        node = self.tree.node(*address)
        if node.word is not None and node.parent and node.parent.end - node.parent.start == 1:
            node = node.parent
        return node.category.startswith("WH")


def to_frame(proposition: Proposition, surface: Surface) -> Frame:
    # Even a pointer that yields no argument shows, if it is off the tree, a wrong tree.
    for pointer in proposition.pointers:
        for address in pointer.addresses:
            surface.tree.node(*address)
    predicate, verb = _predicate(proposition, surface)
    # A noun can be its own argument, so NomBank's predicates claim no words.
    taken = set() if proposition.layout == "nombank" else set(verb)
    arguments = []
    span = None
    for start, end in _runs(verb):
        if not start <= predicate < end:
            arguments.append(Argument("C-V", (start, end)))
        elif end - start > 1:
            span = (start, end)
    # Where arguments overlap, the one named last stays. Split speech takes what is left.
    roles = [p for p in reversed(proposition.pointers) if p.label.startswith("ARG")]
    for pointer in sorted(roles, key=lambda pointer: pointer.label.endswith("-DSP")):
        arguments += _arguments(_with_links(pointer, proposition), proposition, surface, taken)
    tag = surface.tree.node(proposition.terminal, 0).label
    return Frame(
        predicate,
        tuple(sorted(arguments, key=lambda argument: argument.extent)),
        read_roleset(proposition.roleset),
        KIND_BY_LAYOUT.get(proposition.layout) or kind_of(tag),
        split_roleset(proposition.roleset)[0],
        span,
    )


def _predicate(proposition: Proposition, surface: Surface) -> tuple[int, set[int]]:
    """The predicate's word, and all the words of its ``rel``."""
    rels = [pointer for pointer in proposition.pointers if pointer.label == REL]
    own = surface.words((proposition.terminal, 0), rels[0].segments if rels else ())
    words = {word for rel in rels for a in rel.addresses for word in surface.words(a, rel.segments)}
    if not own and not words:
        raise Invalid(f"the predicate's terminal {proposition.terminal} is a trace")
    return own[-1] if own else min(words), words.union(own)


def _with_links(pointer: Pointer, proposition: Proposition) -> Pointer:
    """Extend an argument's chain by each ``LINK`` that shares a node with it."""
    for link in proposition.pointers:
        if link.label.startswith("LINK") and set(link.addresses) & set(pointer.addresses):
            pointer = replace(pointer, chain=tuple(dict.fromkeys(pointer.chain + link.chain)))
    return pointer


def _arguments(
    pointer: Pointer, proposition: Proposition, surface: Surface, taken: set[int]
) -> list[Argument]:
    """The pieces of one argument. Their words are added to ``taken``."""
    relative = _relative_phrases(pointer, proposition, surface)
    arguments, words = [], set()
    for address in sorted(pointer.addresses, key=lambda address: address not in relative):
        free = set(surface.words(address, pointer.segments)) - taken
        taken |= free
        if address in relative:
            arguments += [Argument(f"R-{pointer.label}", run) for run in _runs(free)]
        else:
            words |= free
    # Adjacent nodes make one piece. The leftmost piece keeps the role.
    for index, piece in enumerate(_runs(words)):
        arguments.append(Argument(f"C-{pointer.label}" if index else pointer.label, piece))
    return arguments


def _relative_phrases(pointer: Pointer, proposition: Proposition, surface: Surface) -> set[Address]:
    """The WH phrases of an argument that refer to other words of it, unlike a free relative."""
    phrases = set(filter(surface.is_wh, pointer.addresses))
    if not any(surface.words(address) for address in pointer.addresses if address not in phrases):
        return set()
    if proposition.layout == "release":
        links = [p for p in proposition.pointers if p.label == "LINK-SLC"]
        return phrases.intersection(address for link in links for address in link.addresses)
    # The older banks have no links: a chain is the only sign of reference.
    return phrases if len(pointer.chain) > 1 else set()


def _runs(words: Iterable[int]) -> list[Span]:
    """The spans of adjacent words."""
    groups = groupby(enumerate(sorted(words)), lambda item: item[1] - item[0])
    runs = ([word for _, word in group] for _, group in groups)
    return [(run[0], run[-1] + 1) for run in runs]

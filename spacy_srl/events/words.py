"""The one table of words, ``data/words.txt``. Its head explains its entries."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from .tree import Tree

TABLE = Path(__file__).parent.parent / "data" / "words.txt"
_IMPLIES = "implies "
_LONGEST = 5  # words in a phrase


@cache
def _sections() -> dict[str, frozenset[str]]:
    sections: dict[str, set[str]] = {}
    for line in TABLE.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            entries = sections.setdefault(line.strip("[]"), set())
        elif not line.startswith("#"):
            for entry in line.split():
                entry = entry.replace("_", " ")
                entries.update((entry, entry.replace("ize", "ise")))
    return {name: frozenset(entries) for name, entries in sections.items()}


@cache
def _implications() -> dict[str, str]:
    return {
        entry: name.removeprefix(_IMPLIES)
        for name, entries in _sections().items()
        if name.startswith(_IMPLIES)
        for entry in entries
    }


def listed(section: str) -> frozenset[str]:
    return _sections()[section]


def is_a(keys: Iterable[str], section: str) -> bool:
    return not listed(section).isdisjoint(keys)


def implication(keys: Sequence[str], *forms: str, only: bool = False) -> str | None:
    """What a word implies of an event under it. With ``only``, an entry must name the form."""
    endings = [*(f":{form}" for form in forms), *([] if only else [""])]
    entries = (key + ending for key in keys for ending in endings)
    return next(filter(None, map(_implications().get, entries)), None)


def opening(tree: Tree, phrase: range, section: str) -> range | None:
    """The longest entry of a section with which the phrase begins."""
    starts = (phrase[:size] for size in range(min(_LONGEST, len(phrase)), 0, -1))
    return next((start for start in starts if tree.wording(start) in listed(section)), None)


def ending(tree: Tree, last: int, section: str) -> range | None:
    """The longest entry of a section that ends with this word."""
    ends = (range(first, last + 1) for first in range(max(0, last + 1 - _LONGEST), last + 1))
    return next((end for end in ends if tree.wording(end) in listed(section)), None)

"""Lines of PropBank and NomBank pointers, in their three layouts.

- PropBank I: ``file sentence terminal tagger roleset inflection pointer-label ...``
- the current release: ``file sentence terminal tagger lemma roleset ----- ...``
- NomBank: ``file sentence terminal lemma sense ...``
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from .checks import Invalid, to_int
from .labels import long_role

_LAYOUTS = {5: "nombank", 6: "propbank1", 7: "release"}
_NODE = r"[0-9]{1,9}:[0-9]{1,9}"
_ITEM = re.compile(rf"({_NODE}(?:[*,;]{_NODE})*)-([^()*]+)")
_START = re.compile(r"[0-9]+:")
_SEGMENT = re.compile(r"H[0-9]")
_NUMBERED = re.compile(r"ARG[0-9A]")

REL, SUPPORT = "rel", "Support"

Address = tuple[int, int]  # A terminal, and a height above it.


@dataclass(frozen=True, slots=True)
class Pointer:
    """A label on a chain of co-referring links, each made of one or more nodes.

    ``segments`` are NomBank's ``-H0``, ``-H1``: parts of a hyphenated token.
    """

    label: str
    chain: tuple[tuple[Address, ...], ...]
    segments: tuple[int, ...] = ()

    @property
    def addresses(self) -> list[Address]:
        return [address for link in self.chain for address in link]


@dataclass(frozen=True, slots=True)
class Proposition:
    layout: str
    sentence: int
    terminal: int
    roleset: str
    pointers: tuple[Pointer, ...]


def layout_of(cells: list[str]) -> str | None:
    first = next((i for i, cell in enumerate(cells) if i > 4 and _START.match(cell)), None)
    return _LAYOUTS.get(first or 0)


def parse_proposition(cells: list[str]) -> Proposition:
    layout = layout_of(cells)
    if layout is None:
        raise Invalid("expected 5, 6 or 7 columns, then pointers such as 3:1-ARG0")
    first = next(columns for columns, name in _LAYOUTS.items() if name == layout)
    return Proposition(
        layout,
        to_int(cells[1], "the sentence number"),
        to_int(cells[2], "the terminal number"),
        f"{cells[3]}.{cells[4]}" if layout == "nombank" else cells[first - 2],
        tuple(map(_pointer, cells[first:])),
    )


def _pointer(cell: str) -> Pointer:
    match = _ITEM.fullmatch(cell)
    if match is None:
        raise Invalid(f"{cell!r:.40} is not a pointer such as 3:1-ARG0")
    chain = tuple(
        tuple((int(t), int(h)) for t, h in re.findall("([0-9]+):([0-9]+)", link))
        for link in match[1].split("*")
    )
    parts = long_role(match[2]).split("-")
    segments = tuple(int(part[1]) for part in parts if _SEGMENT.fullmatch(part))
    name, *tags = [part for part in parts if not _SEGMENT.fullmatch(part)] or [""]
    return Pointer(_label(name, [tag.upper() for tag in tags], cell), chain, segments)


def _label(name: str, tags: list[str], cell: str) -> str:
    for special in (REL, SUPPORT):
        if name.lower() == special.lower():
            return special
    name = name.upper()
    if _NUMBERED.fullmatch(name):
        # As in CoNLL-2005, `ARG2-to` and `ARG2-EXT` are ARG2. The release keeps `-DSP`.
        return f"{name}-DSP" if "DSP" in tags else name
    if name in ("ARGM", "LINK"):
        return "-".join([name, *tags[:1]])
    raise Invalid(f"{cell!r:.40} has an unknown label")

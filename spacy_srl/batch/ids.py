"""Ids for records that have none, which never equal one of the user's."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from .records import Place

# As text, since a table's 2 and "2" are the same id.
_NUMBERED = re.compile(r"(#*|.*:)([0-9]{1,18})(?:\.0)?", re.DOTALL)
_MOST_KEPT = 2**16


class _Numbered:
    """A set of ids. Past a size it holds all numbers up to the highest, which takes no memory."""

    def __init__(self) -> None:
        self.highest: dict[str, int] = {}
        self._kept: set[tuple[str, int]] = set()

    def add(self, prefix: str, number: int) -> None:
        self.highest[prefix] = max(number, self.highest.get(prefix, 0))
        if len(self._kept) < _MOST_KEPT:
            self._kept.add((prefix, number))

    def holds(self, prefix: str, number: int) -> bool:
        if len(self._kept) < _MOST_KEPT:
            return (prefix, number) in self._kept
        return 0 < number <= self.highest.get(prefix, 0)


class Ids:
    def __init__(self, ahead: Iterable[Any], piped: bool) -> None:
        """``ahead`` has the ids in the user's files. It is read only if a record lacks one."""
        self._ahead, self._piped = iter(ahead), piped
        self._theirs, self._ours = _Numbered(), _Numbered()

    def accept(self, id: Any) -> bool:
        """Note an id of the user's. False if it was given away, since a pipe is not read ahead."""
        if found := _NUMBERED.fullmatch(str(id)):
            if self._piped and self._ours.holds(found[1], int(found[2])):
                return False
            self._theirs.add(found[1], int(found[2]))
        return True

    def supply(self, place: Place) -> int | str:
        for id in self._ahead:
            self.accept(id)
        prefix, theirs = place.prefix, self._theirs
        while theirs.holds(prefix, place.number) or (self._piped and prefix in theirs.highest):
            prefix = f"#{prefix}"
        self._ours.add(prefix, place.number)
        return f"{prefix}{place.number}" if prefix else place.number

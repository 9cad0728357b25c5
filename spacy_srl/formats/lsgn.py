"""lsgn's documents. An argument is ``[predicate, start, last, role]``, in words of the document."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from ..records import Constituent, Sentence, Tree
from . import brackets
from .checks import Invalid
from .escapes import unescape
from .jsonfile import Object, get_all, get_name

COMPLETE = ("verb",)

# Conversions of CoNLL-2009 give this role to a predicate that has no arguments.
_NO_ROLE = "_"


def sentences(record: Object) -> Iterator[Callable[[], Sentence]]:
    texts = get_all(record, "sentences", list, required=True)
    starts = list(accumulate(map(len, texts), initial=0))
    roles: Sequence[list[Any]]
    if record.get("predicted_srl") is None:
        roles = get_all(record, "srl", list, required=True)
    else:
        # The decoder adds its predictions to its input, as one list for the document.
        roles = [[] for _ in texts]
        for entry in get_all(record, "predicted_srl", list):
            index = bisect_right(starts, _entry(entry, 3)[0]) - 1
            if not 0 <= index < len(texts):
                raise Invalid(f"the predicate of {entry!r:.40} lies outside the document")
            roles[index].append(entry)
    if len(roles) != len(texts):
        raise Invalid(f'{len(roles)} lists in "srl" for {len(texts)} sentences')
    trees = get_all(record, "constituents", list) or ()
    if len(trees) != len(texts):
        trees = [[]] * len(texts)
    for parts in zip(texts, roles, trees, starts, strict=False):
        yield partial(_parse, *parts, get_name(record, "doc_key"))


def _entry(entry: Any, numbers: int) -> list[Any]:
    if not isinstance(entry, list) or list(map(type, entry)) != [int] * numbers + [str]:
        raise Invalid(f"{entry!r:.40} is not {numbers} word numbers and a label")
    return entry


def _parse(
    words: list[Any], roles: list[Any], phrases: list[Any], offset: int, document: str | None
) -> Sentence:
    if not all(isinstance(word, str) for word in words):
        raise Invalid('each of "sentences" must be a list of strings')
    tables: dict[int, list[Constituent]] = {}
    for entry in roles:
        predicate, start, last, role = _entry(entry, 3)
        if start > last or not all(0 <= row - offset < len(words) for row in entry[:3]):
            own = f"words {offset} to {offset + len(words) - 1} of the document"
            raise Invalid(f"{entry!r:.40} is empty or outside its sentence, which is {own}")
        if role.split() != [role]:
            raise Invalid(f"{role!r:.40} is not a role")
        table = tables.setdefault(predicate - offset, [])
        if role != _NO_ROLE:
            table.append(Constituent(role, start - offset, last + 1 - offset))
    frames = (
        brackets.to_frame(tuple(sorted(table, key=lambda p: p.start)), row, None, None, None)
        for row, table in sorted(tables.items())
    )
    return Sentence(
        words=tuple(map(unescape, words)),
        frames=tuple(frames),
        complete=COMPLETE,
        tree=_tree(phrases, offset),
        document=document,
    )


def _tree(phrases: list[Any], offset: int) -> Tree | None:
    """Phrases are listed as they close, so the outer of two over the same words comes last."""
    entries = (_entry(entry, 2) for entry in reversed(phrases))
    tree = [Constituent(label, start - offset, last + 1 - offset) for start, last, label in entries]
    return tuple(sorted(tree, key=lambda phrase: (phrase.start, -phrase.end))) or None

"""Plain data anchored to a word of a Doc, with character offsets relative to that word.

That is the only form that ``DocBin``, ``Doc.from_docs`` and ``Span.as_doc`` all carry along.
Character offsets also outlast retokenising: they name the same text, or no tokens at all.

A key has the shape of a token extension's, so that spaCy shifts it, and names its word.
``as_doc`` copies the keys of the whole Doc, and ``from_docs`` then lays those strays over other
text. The word in the key tells them from what belongs there.
"""

from __future__ import annotations

import weakref
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc

from ..errors import SRLError

DOC_FORMAT = 1

_PREFIX = "srl_"


@dataclass(frozen=True)
class _Index:
    doc: weakref.ref[Doc]
    state: tuple[Any, ...]
    text: str
    keys: dict[str, list[tuple[Any, ...]]]  # by field, in text order


# Of the Doc read last. Without it, reading each sentence of a long Doc takes quadratic time.
_latest: _Index | None = None


def user_data(doc: Doc) -> dict[Any, Any]:
    return doc.user_data  # which spaCy declares to have strings as keys, and fills with tuples


def _keys(doc: Doc) -> Iterator[tuple[str, str, tuple[Any, ...]]]:
    for key in user_data(doc):
        if isinstance(key, tuple) and key[:1] == ("._.",) and str(key[1]).startswith(_PREFIX):
            field, colon, word = key[1].partition(":")
            if colon:
                yield field.removeprefix(_PREFIX), word, key


def _index(doc: Doc) -> _Index:
    global _latest
    data, index = user_data(doc), _latest
    state = id(data), len(data), next(reversed(data), None)
    if index is None or index.doc() is not doc or index.state != state:
        index = _Index(weakref.ref(doc), state, doc.text if data else "", {})
        for field, word, key in sorted(_keys(doc), key=lambda found: found[2][2]):
            if (key[2] >= 0 and index.text.startswith(word, key[2])) and (word or not len(doc)):
                index.keys.setdefault(field, []).append(key)
        _latest = index
    return index


def put(doc: Doc, field: str, token: int, *values: Any) -> None:
    word, offset = (doc[token].text[:32], doc[token].idx) if len(doc) else ("", 0)
    user_data(doc)["._.", f"{_PREFIX}{field}:{word}", offset, None] = [DOC_FORMAT, *values]


def has(doc: Doc, field: str) -> bool:
    return field in _index(doc).keys


def get(doc: Doc, field: str, characters: range | None = None) -> Iterator[tuple[int, Any]]:
    """The offset and values of what is anchored in these characters, or anywhere."""
    keys = _index(doc).keys.get(field, [])
    if characters is not None:
        first, end = (
            bisect_left(keys, edge, key=lambda key: key[2])
            for edge in (characters.start, characters.stop)
        )
        keys = keys[first:end]
    for key in keys:
        version, *values = user_data(doc)[key]
        if version != DOC_FORMAT:
            raise SRLError(
                f"this Doc's semantic roles are in format {version!r}, and this release of "
                f"spacy_srl reads format {DOC_FORMAT}: upgrade spacy_srl"
            )
        yield key[2], values


def clear(doc: Doc, *fields: str) -> None:
    global _latest
    for key in [key for field, _, key in _keys(doc) if field in fields]:
        del user_data(doc)[key]
    _latest = None


def text(doc: Doc) -> str:
    """``doc.text``, which spaCy builds anew at each access, for a Doc that has anchors."""
    return _index(doc).text


def place(doc: Doc, start: int, end: int, origin: int) -> list[int]:
    """The characters of these tokens, relative to the origin."""
    last = doc[end - 1]
    return [doc[start].idx - origin, last.idx + len(last) - origin]


def token_at(doc: Doc, offset: int) -> int:
    return bisect_right(range(len(doc)), offset, key=lambda i: doc[i].idx) - 1


def span_at(doc: Doc, origin: int, where: Sequence[int], what: str) -> tuple[int, int]:
    start, end = origin + where[0], origin + where[1]
    span = doc.char_span(start, end) if start >= 0 else None
    if span is None:
        raise stale(what, start, end)
    return span.start, span.end


def word_at(doc: Doc, origin: int, where: Sequence[int], what: str) -> int:
    """A word that was merged into a larger token is that token. One that was split is lost."""
    start, end = origin + where[0], origin + where[1]
    span = doc.char_span(start, end, alignment_mode="expand") if start >= 0 else None
    if span is None or len(span) != 1 or span.end_char < end:
        raise stale(what, start, end)
    return span.start


def stale(what: str, start: int, end: int) -> SRLError:
    return SRLError(
        f"{what} at characters {start} to {end} no longer matches this Doc's tokens: the Doc was "
        "retokenised or cut after labelling. Put joint_srl after the components that merge or "
        "split tokens, or run it again"
    )

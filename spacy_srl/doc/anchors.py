"""Plain data anchored to a word of a Doc, with character offsets relative to that word.

That is the only form that ``DocBin``, ``Doc.from_docs`` and ``Span.as_doc`` all carry along.
Character offsets also outlast retokenising: they name the same text, or no tokens at all.

A key has the shape of a span extension's, so that spaCy shifts it: ``("._.", "srl_FIELD:WORD",
offset, source)``. ``as_doc`` copies the keys of the whole Doc, and ``from_docs`` then lays those
strays over other text. The source, a checksum that is shifted too, keeps them from overwriting
the keys that belong there, and the source's seal shows which text is its own. Formats 1 and 2
have neither: there only the word tells.
"""

from __future__ import annotations

import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from ..errors import SRLError
from .seals import NOBODY, Seal, make_seal, owners

# Each value names the oldest format that can hold it. Format 2 adds partial frames, and format 3
# the seal, our parse and antecedents.
DOC_FORMAT = 3

_PREFIX = "srl_"
_SEAL = "seal"  # where its source's text starts, on no word

T = TypeVar("T")


@dataclass
class _Index:
    """A Doc's anchors. Without it, reading each token of a long Doc takes quadratic time."""

    state: tuple[int, int, Any]  # of the user data: its id, its size and its last key
    text: str
    keys: dict[str, list[tuple[Any, ...]]]  # by field, in text order
    derived: dict[Callable[[Doc], Any], tuple[int, Any]]  # with the Doc's length at the time


_indexes: WeakKeyDictionary[Doc, _Index] = WeakKeyDictionary()
_sources: WeakKeyDictionary[Doc, int] = WeakKeyDictionary()


def user_data(doc: Doc) -> dict[Any, Any]:
    return doc.user_data  # which spaCy declares to have strings as keys, and fills with tuples


def _ours(keys: Iterable[Any]) -> Iterator[tuple[str, str, tuple[Any, ...]]]:
    for key in keys:
        if isinstance(key, tuple) and key[:1] == ("._.",) and str(key[1]).startswith(_PREFIX):
            field, colon, word = key[1].partition(":")
            if colon:
                yield field.removeprefix(_PREFIX), word, key


def _index(doc: Doc) -> _Index:
    data, index = user_data(doc), _indexes.get(doc)
    state = id(data), len(data), next(reversed(data), None)
    if index is None or (index.state != state and not _only_others_added(data, *index.state)):
        found = sorted(_ours(data), key=lambda found: found[2][2])
        index = _Index(state, doc.text if found else "", {}, {})
        for field, key in _belonging(data, found, index.text):
            keys = index.keys.setdefault(field, [])
            if not keys or keys[-1][2:] == key[2:] or keys[-1][2] != key[2]:
                keys.append(key)
        _indexes[doc] = index
    index.state = state
    return index


def _belonging(
    data: dict[Any, Any], found: Sequence[tuple[str, str, tuple[Any, ...]]], text: str
) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """The fields and keys that are no strays."""
    sealed = [key for field, _, key in found if field == _SEAL]
    owner, placed = owners(text, [(key[2], Seal(*_values(data[key]))) for key in sealed])
    numbers = {key[3]: number for number, key in enumerate(sealed)}
    for field, word, key in found:
        if field != _SEAL and key[2] >= 0 and text.startswith(word, key[2]) and (word or not text):
            number, here = numbers.get(key[3], NOBODY), owner.item(key[2])
            if here == number or (here == NOBODY and number not in placed):
                yield field, key


def _only_others_added(data: dict[Any, Any], identity: int, size: int, last: Any) -> bool:
    """Setting any extension adds a key. Keys keep their order, so only the newest are read."""
    if id(data) != identity or len(data) <= size:
        return False
    keys = reversed(data)
    added = list(islice(keys, len(data) - size))
    return next(keys, None) == last and not any(_ours(added))


def derived(doc: Doc, build: Callable[[Doc], T]) -> T:
    """``build(doc)``, kept until the anchors or the tokens change. It must not hold the Doc."""
    kept = _index(doc).derived
    if build not in kept or kept[build][0] != len(doc):
        kept[build] = len(doc), build(doc)
    return kept[build][1]


def put(doc: Doc, field: str, token: int, *values: Any, version: int = 1) -> None:
    """Whoever writes a field clears it first."""
    word, offset = (doc[token].text[:32], doc[token].idx) if len(doc) else ("", 0)
    user_data(doc)["._.", f"{_PREFIX}{field}:{word}", offset, _source(doc)] = [version, *values]
    _indexes.pop(doc, None)


def _source(doc: Doc) -> int:
    if doc not in _sources:
        _sources[doc] = zlib.crc32(doc.to_array(["ORTH", "SPACY"]).tobytes())
    return _sources[doc]


def seal(doc: Doc, text: str, sentences: Iterable[int]) -> None:
    """Tie what is anchored to the Doc's text, whose sentences start at these tokens."""
    data, key = user_data(doc), ("._.", f"{_PREFIX}{_SEAL}:", 0, _source(doc))
    data.pop(key, None)
    if offsets := [key[2] for _, _, key in _ours(data)]:
        starts = (doc[token].idx for token in sentences if token)
        data[key] = [DOC_FORMAT, *make_seal(text, starts, offsets)]
    _indexes.pop(doc, None)


def has(doc: Doc, field: str) -> bool:
    return field in _index(doc).keys


def count_before(doc: Doc, field: str, offset: int) -> int:
    return bisect_left(_index(doc).keys.get(field, []), offset, key=lambda key: key[2])


def get(doc: Doc, field: str, characters: range | None = None) -> Iterator[tuple[int, Any]]:
    """The offset and values of what is anchored in these characters, or anywhere."""
    keys = _index(doc).keys.get(field, [])
    if characters is not None:
        first, end = (count_before(doc, field, at) for at in (characters.start, characters.stop))
        keys = keys[first:end]
    for key in keys:
        yield key[2], _values(user_data(doc)[key])


def _values(stored: Sequence[Any]) -> list[Any]:
    version, *values = stored
    check_format(version, DOC_FORMAT)
    return values


def check_format(version: Any, newest: int) -> None:
    if version not in range(1, newest + 1):
        raise SRLError(
            f"this Doc's semantic roles are in format {version!r}, and this release of "
            f"spacy_srl reads up to format {newest}: upgrade spacy_srl"
        )


def clear(doc: Doc, *fields: str) -> None:
    """A Doc that was cut or joined also loses its strays, and becomes the source of the rest."""
    _sources.pop(doc, None)
    data, source = user_data(doc), _source(doc)
    found = list(_ours(data))
    if all(key[3] == source for _, _, key in found):
        for key in [key for field, _, key in found if field in fields]:
            del data[key]
    else:
        others = (keys for field, keys in _index(doc).keys.items() if field not in fields)
        kept = {(*key[:3], source): data[key] for keys in others for key in keys}
        for _, _, key in found:
            del data[key]
        data.update(kept)
    _indexes.pop(doc, None)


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

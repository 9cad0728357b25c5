"""How annotation lives in a Doc: plain data on tokens, at character offsets relative to them.

That is the only form that ``DocBin``, ``Doc.from_docs`` and ``Span.as_doc`` all carry along.
Character offsets also outlast retokenising: they name the same text or no tokens at all.
Every value is a list whose first item is the format version.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spacy.tokens import Doc, Token

from ..arrays.pieces import normalize
from ..errors import SRLError
from ..records import KINDS, Argument, Constituent, Frame, Tree

DOC_FORMAT = 1

FRAME = "srl_frame"  # on a predicate
SENTENCE = "srl_sentence"  # on the first token of each labelled sentence
GIVEN = "srl_given"  # on a marked predicate
TREE = "srl_tree"  # on the first token of a parsed sentence
FIELDS = FRAME, SENTENCE, GIVEN, TREE


def _key(field: str, offset: int | None) -> tuple[str, str, int | None, None]:
    return "._.", field, offset, None  # spaCy's own key for a token's extension


def _value(doc: Doc, field: str, offset: int | None) -> Sequence[Any] | None:
    value = doc.user_data.get(_key(field, offset))
    if value is not None and value[0] != DOC_FORMAT:
        raise SRLError(
            f"this Doc's semantic roles are in format {value[0]!r}, and this release of spacy_srl "
            f"reads format {DOC_FORMAT}: upgrade spacy_srl"
        )
    return value and value[1:]


def _keys(doc: Doc, field: str) -> Iterator[tuple[Any, ...]]:
    return (k for k in doc.user_data if isinstance(k, tuple) and k[:2] == ("._.", field))


def _offsets(doc: Doc, field: str) -> list[int]:
    return sorted(key[2] for key in _keys(doc, field) if key[2] is not None)


def clear(doc: Doc, *fields: str) -> None:
    for field in fields:
        for key in list(_keys(doc, field)):
            del doc.user_data[key]


def _characters(doc: Doc, start: int, end: int, origin: int) -> list[int]:
    return [doc[start].idx - origin, doc[end - 1].idx + len(doc[end - 1]) - origin]


def _covering(doc: Doc, start: int, end: int) -> tuple[int, int] | None:
    """The tokens that hold these characters, if the Doc has them all."""
    if not len(doc) or start < 0 or end > doc[-1].idx + len(doc[-1]):
        return None
    first, last = (
        bisect_right(range(len(doc)), offset, key=lambda i: doc[i].idx) - 1
        for offset in (start, end - 1)
    )
    return first, last + 1


def _span(doc: Doc, origin: int, place: Sequence[int], what: str) -> tuple[int, int]:
    start, end = origin + place[0], origin + place[1]
    span = doc.char_span(start, end) if start >= 0 else None
    if span is None:
        raise _stale(what, start, end)
    return span.start, span.end


def _word(doc: Doc, origin: int, place: Sequence[int], what: str) -> int:
    """A word that was merged into a larger token is that token. One that was split is lost."""
    tokens = _covering(doc, origin + place[0], origin + place[1])
    if tokens is None or tokens[1] - tokens[0] != 1:
        raise _stale(what, origin + place[0], origin + place[1])
    return tokens[0]


def _stale(what: str, start: int, end: int) -> SRLError:
    return SRLError(
        f"{what} at characters {start} to {end} no longer matches this Doc's tokens: the Doc was "
        "retokenised or cut after labelling. Put joint_srl after the components that merge or "
        "split tokens, or run it again"
    )


def store_frame(doc: Doc, frame: Frame) -> None:
    """Store a frame whose indices count the Doc's tokens."""
    origin = doc[frame.predicate].idx
    arguments = [
        [
            a.role,
            a.span and _characters(doc, *a.span, origin),
            None if a.head is None else _characters(doc, a.head, a.head + 1, origin),
            a.score,
        ]
        for a in frame.arguments
    ]
    doc.user_data[_key(FRAME, origin)] = [
        DOC_FORMAT,
        len(doc[frame.predicate]),
        _characters(doc, *frame.extent, origin),
        frame.roleset,
        frame.kind,
        frame.lemma,
        frame.score,
        arguments,
    ]


def load_frames(doc: Doc, characters: range | None = None) -> list[Frame]:
    """The frames whose predicates start in these characters, or all of them, in text order."""
    frames = []
    for origin in _offsets(doc, FRAME) if characters is None else characters:
        if value := _value(doc, FRAME, origin):
            length, extent, roleset, kind, lemma, score, stored = value
            start, end = _span(doc, origin, extent, "the predicate")
            arguments = tuple(
                Argument(
                    role,
                    span and _span(doc, origin, span, f"the argument {role}"),
                    head and _word(doc, origin, head, f"the head of {role}"),
                    confidence,
                )
                for role, span, head, confidence in stored
            )
            predicate = _word(doc, origin, (0, length), "the predicate")
            span = (start, end) if end - start > 1 else None
            frames.append(Frame(predicate, arguments, roleset, kind, lemma, span, score))
    return frames


def store_sentence(
    doc: Doc,
    start: int,
    complete: Sequence[str] = KINDS,
    id: str | None = None,
    document: str | None = None,
) -> None:
    """Record that the sentence is labelled, which tells no frames from no annotation."""
    offset = doc[start].idx if len(doc) else None
    doc.user_data[_key(SENTENCE, offset)] = [DOC_FORMAT, list(complete), id, document]


def load_sentence(token: Token) -> tuple[tuple[str, ...], str | None, str | None] | None:
    value = _value(token.doc, SENTENCE, token.idx)
    return (tuple(value[0]), value[1], value[2]) if value else None


def labelled_sentences(doc: Doc) -> list[int]:
    """The first token of each sentence as it was labelled."""
    tokens = (_covering(doc, offset, offset + 1) for offset in _offsets(doc, SENTENCE))
    return list(dict.fromkeys(found[0] for found in tokens if found))


def is_labelled(doc: Doc) -> bool:
    return _key(SENTENCE, 0) in doc.user_data or any(_keys(doc, SENTENCE)) or any(_keys(doc, FRAME))


def mark_predicates(doc: Doc, tokens: Iterable[int | Token] | None) -> Doc:
    """Make ``joint_srl`` label exactly these tokens, and return the Doc.

    Each call replaces the last. ``None`` removes the marks, so the model finds predicates again.
    """
    marked = [_markable(doc, token) for token in (() if tokens is None else tokens)]
    clear(doc, GIVEN)
    if tokens is not None and len(doc):
        doc.user_data[_key(GIVEN, 0)] = [DOC_FORMAT, 0]  # so that marking no token is a mark too
    for token in marked:
        doc.user_data[_key(GIVEN, token.idx)] = [DOC_FORMAT, len(token)]
    return doc


def _markable(doc: Doc, token: int | Token) -> Token:
    if isinstance(token, Token):
        if token.doc is not doc:
            raise SRLError(f"the token {token.text!r} belongs to another Doc")
        token = token.i
    if not hasattr(token, "__index__") or not 0 <= token < len(doc):
        raise SRLError(f"cannot mark token {token!r} as a predicate: the Doc has {len(doc)} tokens")
    if not normalize(doc[int(token)].text):
        raise SRLError(f"cannot mark token {token} as a predicate: it is whitespace")
    return doc[int(token)]


def given_predicates(doc: Doc) -> set[int] | None:
    marks = {offset: _value(doc, GIVEN, offset) or [0] for offset in _offsets(doc, GIVEN)}
    if not marks:
        return None
    return {_word(doc, at, (0, size), "the mark") for at, (size,) in marks.items() if size}


def store_tree(doc: Doc, start: int, tree: Tree) -> None:
    """Store the phrases of the sentence that begins at ``start``. They count the Doc's tokens."""
    origin = doc[start].idx
    phrases = [[label, *_characters(doc, first, end, origin)] for label, first, end in tree]
    doc.user_data[_key(TREE, origin)] = [DOC_FORMAT, phrases]


def load_tree(doc: Doc, start: int, end: int) -> Tree | None:
    """The phrases of the trees that begin in these tokens, or None if there is no tree."""
    phrases, found = [], False
    for token in doc[start:end]:
        if value := _value(doc, TREE, token.idx):
            found = True
            for label, *place in value[0]:
                phrases.append(Constituent(label, *_span(doc, token.idx, place, "the phrase")))
    return tuple(phrases) if found else None

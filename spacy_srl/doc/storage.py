"""What a Doc stores: frames, labelled sentences, marked predicates and phrase trees.

Indices here count the Doc's tokens. ``anchors`` has the form in which it is all kept.
"""

from __future__ import annotations

import zlib
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, Token

from ..errors import SRLError
from ..records import KINDS, Argument, Constituent, Frame, Tree
from . import anchors
from .anchors import place, span_at, word_at

_FRAME = "frame"  # on a predicate
_SENTENCE = "sentence"  # on the first token of each labelled sentence
_GIVEN = "given"  # on a marked predicate
_TREE = "tree"  # on the first token of a parsed sentence


class Labelled(NamedTuple):
    """A sentence that was labelled, which tells having no frames from having no annotation."""

    start: int
    complete: tuple[str, ...] = KINDS
    id: str | None = None
    document: str | None = None


def store(doc: Doc, sentences: Iterable[Labelled], frames: Sequence[Frame]) -> None:
    """Replace the Doc's labels."""
    anchors.clear(doc, _FRAME, _SENTENCE)
    text, starts = doc.text, []
    for start, complete, id, document in sentences:
        anchors.put(doc, _SENTENCE, start, list(complete), id, document)
        starts.append(start)
    for frame in frames:
        origin = doc[frame.predicate].idx
        arguments = [
            [
                a.role,
                a.span and place(doc, *a.span, origin),
                None if a.head is None else place(doc, a.head, a.head + 1, origin),
                a.score,
            ]
            for a in frame.arguments
        ]
        extent = place(doc, *frame.extent, origin)
        checksum = _checksum(text, origin, extent, arguments)
        labels = frame.roleset, frame.kind, frame.lemma, frame.score
        length = len(doc[frame.predicate])
        values = length, extent, *labels, arguments, checksum
        if frame.partial:
            anchors.put(doc, _FRAME, frame.predicate, *values, True, version=2)
        else:
            anchors.put(doc, _FRAME, frame.predicate, *values)
    anchors.seal(doc, text, starts)


def _checksum(text: str, origin: int, extent: Sequence[int], arguments: Sequence[Any]) -> int:
    """Of the text that a frame covers, which shows a frame that was cut from its arguments."""
    edges = [*extent, *(edge for _, span, head, _ in arguments for edge in span or head)]
    return zlib.crc32(text[max(0, origin + min(edges)) : origin + max(edges)].encode())


def load_frames(doc: Doc, characters: range | None = None) -> list[Frame]:
    """The frames whose predicates start in these characters, or all of them, in text order."""
    frames = []
    for origin, values in anchors.get(doc, _FRAME, characters):
        length, extent, roleset, kind, lemma, score, stored, checksum, *partial = values
        if checksum != _checksum(anchors.text(doc), origin, extent, stored):
            raise anchors.stale("the frame", origin, origin + length)
        start, end = span_at(doc, origin, extent, "the predicate")
        arguments = tuple(
            Argument(
                role,
                span and span_at(doc, origin, span, f"the argument {role}"),
                head and word_at(doc, origin, head, f"the head of {role}"),
                confidence,
            )
            for role, span, head, confidence in stored
        )
        predicate = word_at(doc, origin, (0, length), "the predicate")
        span = (start, end) if end - start > 1 else None
        frames.append(Frame(predicate, arguments, roleset, kind, lemma, span, score, any(partial)))
    return frames


def load_sentences(doc: Doc) -> list[Labelled]:
    return [
        Labelled(max(0, anchors.token_at(doc, offset)), tuple(complete), id, document)
        for offset, (complete, id, document) in anchors.get(doc, _SENTENCE)
    ]


def _sentence_starts(doc: Doc) -> list[int]:
    return sorted({0, *(sentence.start for sentence in load_sentences(doc))})


def sentence_of(token: Token) -> tuple[int, Span]:
    """The sentence in which the token was labelled, and its number in the Doc."""
    starts = anchors.derived(token.doc, _sentence_starts)
    after = bisect_right(starts, token.i)
    end = starts[after] if after < len(starts) else len(token.doc)
    return after - 1, token.doc[starts[after - 1] : end]


def frames_before(token: Token) -> int:
    return anchors.count_before(token.doc, _FRAME, token.idx)


def is_labelled(doc: Doc) -> bool:
    return anchors.has(doc, _SENTENCE) or anchors.has(doc, _FRAME)


def require_labels(doc: Doc) -> None:
    if not is_labelled(doc):
        raise SRLError('the Doc has no semantic roles: make it after nlp.add_pipe("joint_srl")')


def mark_predicates(doc: Doc, tokens: Iterable[int | Token] | None) -> Doc:
    """Make ``joint_srl`` label exactly these tokens, and return the Doc.

    Each call replaces the last. ``None`` removes the marks, so the model finds predicates again.
    """
    from .mending import read_words  # not at the top: the entry point imports this module
    from .sentences import sentence_starts

    marked = [_markable(doc, token) for token in (() if tokens is None else tokens)]
    anchors.clear(doc, _GIVEN)
    if tokens is not None:
        anchors.put(doc, _GIVEN, 0, 0)  # so that marking no token is a mark too
    for token in marked:
        anchors.put(doc, _GIVEN, token.i, len(token))
    read = read_words(doc)
    anchors.seal(doc, doc.text, [read.tokens[i] for i in sentence_starts(doc, read) if i])
    return doc


def _markable(doc: Doc, token: int | Token) -> Token:
    from ..arrays.pieces import normalize  # not at the top: the entry point imports this module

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
    if not anchors.has(doc, _GIVEN):
        return None
    marks = anchors.get(doc, _GIVEN)
    return {word_at(doc, offset, (0, size), "the mark") for offset, (size,) in marks if size}


def store_trees(doc: Doc, trees: Iterable[tuple[int, Tree]]) -> None:
    """Replace the Doc's phrase trees. Each comes with the first token of its sentence."""
    anchors.clear(doc, _TREE)
    starts = _sentence_starts(doc)
    for start, tree in trees:
        phrases = [[label, *place(doc, first, end, doc[start].idx)] for label, first, end in tree]
        anchors.put(doc, _TREE, start, phrases)
        starts.append(start)
    anchors.seal(doc, doc.text, starts)


def load_tree(doc: Doc, characters: range | None = None) -> Tree | None:
    """The phrases of the trees that begin in these characters, or None if none does."""
    trees = list(anchors.get(doc, _TREE, characters))
    if not trees:
        return None
    return tuple(
        Constituent(label, *span_at(doc, origin, where, "the phrase"))
        for origin, (phrases,) in trees
        for label, *where in phrases
    )

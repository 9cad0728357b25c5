"""What each column format cannot hold, and fitting a sentence to it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ..records import KINDS, Frame, Sentence
from . import conll09, conll12
from .blocks import to_cell
from .brackets import role_phrases
from .checks import Invalid
from .escapes import escape, unescape
from .labels import kind_of, split_roleset

HEAD_FORMATS = ("conll09", "conllu", "conllu-de")
SPAN_FORMATS = ("conll05", "conll12", "propbank")

_NAMES = {"sentence ids", "document names"}
_SPANS_LACK = {"argument heads", "lemmas", "dependencies", "spacing", "scores"}
_HEADS_LACK = {"argument spans", "constituents", "scores"}
_LACKS = {
    "conll05": {*_SPANS_LACK, *_NAMES, "rolesets without a sense"},
    "conll12": {*_SPANS_LACK, "rolesets without a sense"},
    "propbank": _SPANS_LACK,
    "conll09": {*_HEADS_LACK, *_NAMES, "spacing", "predicate spans"},
    "conllu": _HEADS_LACK,
    "conllu-de": {*_HEADS_LACK, "spacing", "predicate spans"},
}
_IDS = {"propbank": re.compile("[0-9]+"), "conll12": re.compile("[0-9]+:[0-9]+")}
_VERBS_ONLY = ("conll05", "conllu-de")
# The kinds that a reader of each format takes to be annotated exhaustively.
_COMPLETE = {
    "conll05": {"verb"},
    "conll09": set(conll09.COMPLETE),
    "conll12": set(conll12.COMPLETE),
    "propbank": set(KINDS),
}


def fit(sentence: Sentence, format: str, lost: Counter[str]) -> Sentence:
    """Return the sentence with one frame a word, in order, and count what will be lost."""
    frames: dict[int, Frame] = {}
    for frame in sentence.frames:
        frames.setdefault(frame.predicate, frame)
        _check_arguments(frame, format)
    lost.update(_contents(sentence) & _LACKS[format])
    lost.update(set(_misfits(sentence, format)))
    if len(frames) < len(sentence.frames):
        lost["second frames of one word"] += 1
    return replace(sentence, frames=tuple(frames[word] for word in sorted(frames)))


def _check_arguments(frame: Frame, format: str) -> None:
    """Leaving such an argument out would turn "unknown" into "none", so it is refused."""
    for argument in frame.arguments:
        if format in SPAN_FORMATS and argument.span is None:
            raise Invalid(f"{format} needs spans, but {argument.role} has only a head")
        if format in HEAD_FORMATS and argument.head is None:
            cause = f"{format} needs heads, but {argument.role} has only a span"
            raise Invalid(f"{cause}: heads come from a sentence's tree or dependencies")


def _contents(sentence: Sentence) -> set[str]:
    frames = sentence.frames
    arguments = [argument for frame in frames for argument in frame.arguments]
    present = {
        "argument spans": any(a.span is not None for a in arguments),
        "argument heads": any(a.head is not None for a in arguments),
        "predicate spans": any(f.span is not None for f in frames),
        "rolesets without a sense": any(
            f.roleset and not split_roleset(f.roleset)[1] for f in frames
        ),
        "scores": any(f.score is not None for f in frames)
        or any(a.score is not None for a in arguments),
        "lemmas": sentence.lemmas,
        "dependencies": sentence.heads,
        "constituents": sentence.tree,
        "spacing": sentence.spaces,
        "sentence ids": sentence.id,
        "document names": sentence.document,
    }
    return {name for name, value in present.items() if value}


def _misfits(sentence: Sentence, format: str) -> Iterator[str]:
    if not sentence.words:
        yield "sentences without words"
    if set(sentence.complete) != _COMPLETE.get(format, set(sentence.complete)):
        yield "the kinds of predicate that are complete"
    for word in sentence.words:
        if to_cell(word, "") != word:
            yield "whitespace in words"
        elif format in _COMPLETE and unescape(escape(word)) != word:
            yield "words that look like Penn escapes"
    if sentence.id and format in _IDS and not _IDS[format].fullmatch(sentence.id):
        yield "sentence ids"
    for frame in sentence.frames:
        tag = sentence.tags[frame.predicate] if sentence.tags else None
        if frame.kind not in (None, "verb" if format in _VERBS_ONLY else kind_of(tag)):
            yield "predicate kinds"
        if format in SPAN_FORMATS:
            written = sum(phrase.label != "V" for phrase in role_phrases(frame))
            if written < len(frame.arguments):
                yield "overlapping arguments"

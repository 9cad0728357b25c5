"""What each format cannot hold, and fitting a sentence to it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ..records import KINDS, Frame, Sentence
from . import allennlp, bio, conll09, conll12
from .blocks import to_cell
from .brackets import role_phrases
from .checks import Invalid
from .escapes import escape, unescape
from .labels import kind_of, split_roleset

HEAD_FORMATS = ("conll09", "conllu", "conllu-de")
# These have a column or a row of tags for each predicate, so its arguments cannot overlap.
_FLAT_FORMATS = ("conll05", "conll12", "propbank", "bio", "bio-columns", "allennlp")
SPAN_FORMATS = (*_FLAT_FORMATS, "labelstudio")

_PARTIAL = "which frames are partial"
_NAMES = {"sentence ids", "document names"}
_SPANS_LACK = {"argument heads", "lemmas", "dependencies", "spacing", "scores", _PARTIAL}
_HEADS_LACK = {"argument spans", "constituents", "scores", _PARTIAL}
_TAGS_LACK = {*_SPANS_LACK, *_NAMES, "tags", "constituents"}
_LACKS = {
    "conll05": {*_SPANS_LACK, *_NAMES, "rolesets without a sense"},
    "conll12": {*_SPANS_LACK, "rolesets without a sense"},
    "propbank": _SPANS_LACK,
    "conll09": {*_HEADS_LACK, *_NAMES, "spacing", "predicate spans"},
    "conllu": _HEADS_LACK,
    "conllu-de": {*_HEADS_LACK, "spacing", "predicate spans"},
    "conllup": _HEADS_LACK - {"argument spans"},
    "bio": {*_TAGS_LACK, "rolesets", "sentences without predicates"},
    "bio-columns": {*_TAGS_LACK, "rolesets"},
    "allennlp": _TAGS_LACK,
    "labelstudio": _TAGS_LACK - {*_NAMES, "spacing", _PARTIAL},
}
_ANY_WORD = ("allennlp", "labelstudio")
_ESCAPED = ("conll05", "conll09", "conll12", "propbank", "bio", "bio-columns")
_IDS = {"propbank": re.compile("[0-9]+"), "conll12": re.compile("[0-9]+:[0-9]+")}
_VERBS_ONLY = ("conll05", "conllu-de", "allennlp")
# The kinds that a reader of each format takes to be annotated exhaustively.
_COMPLETE = {
    "conll05": {"verb"},
    "conll09": set(conll09.COMPLETE),
    "conll12": set(conll12.COMPLETE),
    "propbank": set(KINDS),
    "bio": set(bio.COMPLETE),
    "bio-columns": set(bio.COMPLETE),
    "allennlp": set(allennlp.COMPLETE),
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
        _PARTIAL: any(f.partial for f in frames),
        "rolesets": any(f.roleset for f in frames),
        "sentences without predicates": not frames,
        "tags": sentence.tags,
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
    for word in () if format in _ANY_WORD else sentence.words:
        if to_cell(word, "") != word:
            yield "whitespace in words"
        elif format in _ESCAPED and unescape(escape(word)) != word:
            yield "words that look like Penn escapes"
    if sentence.id and format in _IDS and not _IDS[format].fullmatch(sentence.id):
        yield "sentence ids"
    for frame in sentence.frames:
        if frame.kind not in (None, _kind_read_back(frame, sentence, format)):
            yield "predicate kinds"
        if format in _FLAT_FORMATS:
            written = sum(phrase.label != "V" for phrase in role_phrases(frame))
            if written < len(frame.arguments):
                yield "overlapping arguments"


def _kind_read_back(frame: Frame, sentence: Sentence, format: str) -> str | None:
    if format == "labelstudio":
        return frame.kind
    if format in _VERBS_ONLY:
        return "verb"
    tags = None if "tags" in _LACKS[format] else sentence.tags
    return kind_of(tags[frame.predicate]) if tags else None

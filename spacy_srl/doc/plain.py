"""``doc._.srl_json``: a Doc's frames as plain data, for ``Doc.to_json`` and ``Doc.from_json``.

Numbers count the Doc's tokens, as the ``id`` and ``head`` in spaCy's own JSON do.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc

from ..errors import SRLError
from ..records import KINDS, Argument, Frame, Sentence
from . import anchors, storage

JSON_FORMAT = 1


def to_json(doc: Doc) -> dict[str, Any] | None:
    if not storage.is_labelled(doc):
        return None
    sentences = storage.load_sentences(doc)
    return {
        "version": JSON_FORMAT,
        "sentences": [s._asdict() | {"complete": list(s.complete)} for s in sentences],
        "frames": [_dump_frame(doc, frame) for frame in storage.load_frames(doc)],
    }


def _dump_frame(doc: Doc, frame: Frame) -> dict[str, Any]:
    def words(part: Frame | Argument) -> dict[str, Any]:
        return {"text": _text(doc, part), "span": part.span and list(part.span)}

    return {
        "predicate": frame.predicate,
        **words(frame),
        **{name: getattr(frame, name) for name in ("roleset", "kind", "lemma", "score", "partial")},
        "arguments": [
            {"role": a.role, **words(a), "head": a.head, "score": a.score} for a in frame.arguments
        ],
    }


def _text(doc: Doc, part: Frame | Argument) -> str:
    return doc[slice(*part.extent)].text


def from_json(doc: Doc, data: dict[str, Any] | None) -> None:
    """Replace the Doc's frames. Data that does not fit the Doc leaves it as it was."""
    if data is None:
        storage.store(doc, [], [])
        return
    try:
        anchors.check_format(_field(data, "version", int), JSON_FORMAT)
        sentences = [_load_sentence(doc, found) for found in _field(data, "sentences", list)]
        frames = [_load_frame(found) for found in _field(data, "frames", list)]
        _check_fit(doc, frames, data["frames"])
    except SRLError as error:
        raise SRLError(f"cannot read srl_json: {error}") from None
    storage.store(doc, sentences, frames)


def _field(data: Any, name: str, kind: Any) -> Any:
    if not isinstance(data, dict):
        raise SRLError(f"{data!r:.60} is not an object with {name!r}")
    if not isinstance(data.get(name), kind):
        found = f"cannot be {data[name]!r:.60}" if name in data else "is missing"
        raise SRLError(f"{name!r} {found}")
    return data.get(name)


def _span(data: Any) -> tuple[int, int] | None:
    span = _field(data, "span", list | None)
    if span is not None and [type(edge) for edge in span] != [int, int]:
        raise SRLError(f"a span is [start, end], not {span!r:.60}")
    return span and tuple(span)


def _load_sentence(doc: Doc, data: Any) -> storage.Labelled:
    start, complete = _field(data, "start", int), _field(data, "complete", list)
    if not 0 <= start < max(len(doc), 1):
        raise SRLError(f"a sentence starts at token {start}, and the Doc has {len(doc)} tokens")
    if not all(kind in KINDS for kind in complete):
        raise SRLError(f"'complete' has kinds among {', '.join(KINDS)}, not {complete!r:.60}")
    names = (_field(data, name, str | None) for name in ("id", "document"))
    return storage.Labelled(start, tuple(complete), *names)


def _load_frame(data: Any) -> Frame:
    arguments = tuple(
        Argument(
            _field(a, "role", str),
            _span(a),
            _field(a, "head", int | None),
            _field(a, "score", float | int | None),
        )
        for a in _field(data, "arguments", list)
    )
    roleset, kind, lemma = (_field(data, key, str | None) for key in ("roleset", "kind", "lemma"))
    score, partial = _field(data, "score", float | int | None), _field(data, "partial", bool | None)
    predicate = _field(data, "predicate", int)
    return Frame(predicate, arguments, roleset, kind, lemma, _span(data), score, bool(partial))


def _check_fit(doc: Doc, frames: Sequence[Frame], sources: Sequence[Any]) -> None:
    from ..formats.checks import check_sentence  # not at the top: the entry point imports this

    check_sentence(Sentence(tuple(token.text for token in doc), tuple(frames)))
    if len({frame.predicate for frame in frames}) < len(frames):
        raise SRLError("one token has two frames")
    for frame, source in zip(frames, sources, strict=True):
        parts: list[Frame | Argument] = [frame, *frame.arguments]
        for part, given in zip(parts, [source, *source["arguments"]], strict=True):
            if given.get("text", text := _text(doc, part)) != text:
                raise SRLError(f"{given['text']!r:.60} is {text!r:.60} in this Doc's tokens")

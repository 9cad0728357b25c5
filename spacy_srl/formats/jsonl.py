"""One sentence a line, with character offsets. The only text format that holds everything."""

from __future__ import annotations

import math
from typing import Any

from ..records import KINDS, Argument, Constituent, Frame, Sentence
from .checks import Invalid
from .jsonfile import Object, get, get_all, get_name, present
from .labels import typed_role
from .offsets import Offsets, Tokenize, Words, is_offsets, lay_out

# Version 2 adds partial frames. A record without any is written as 1, which older releases read.
VERSION = 2

_NUMBER = (float, int)
_FRAME_KEYS = {
    "predicate",
    "span",
    "text",
    "roleset",
    "kind",
    "lemma",
    "score",
    "arguments",
    "partial",
}
_ARGUMENT_KEYS = {"role", "span", "head", "text", "score"}


def _objects(record: Object, key: str, allowed: set[str]) -> list[Object]:
    """A misspelt key would silently lose annotation, so unknown keys are refused."""
    objects: list[Object] = list(get_all(record, key, dict, required=True))
    for item in objects:
        if unknown := item.keys() - allowed:
            known = ", ".join(sorted(allowed))
            raise Invalid(f'unknown key {min(unknown)!r:.40} in "{key}" (known: {known})')
    return objects


def parse(record: Object, tokenize: Tokenize) -> Sentence:
    version = get(record, "version", int) or VERSION
    if version > VERSION:
        raise Invalid(f"version {version} of this format needs a newer spacy_srl")
    text, tokens = get(record, "text", str, required=True), get(record, "tokens", list)
    words = Words(text, tokenize(text) if tokens is None else tokens)
    # Other keys of a sentence are the user's own, so only a plain true marks all its frames.
    partial = record.get("partial") is True
    frames = (_frame(item, words, partial) for item in _objects(record, "frames", _FRAME_KEYS))
    complete, tree = get_all(record, "complete", str), get(record, "tree", list)
    return Sentence(
        words=words.words(),
        frames=tuple(sorted(frames, key=lambda frame: frame.predicate)),
        complete=KINDS if complete is None else complete,
        spaces=None if get(record, "original_spacing", bool) is False else words.spaces(),
        lemmas=get_all(record, "lemmas", str),
        tags=get_all(record, "tags", str),
        heads=get_all(record, "heads", int),
        deps=get_all(record, "deps", str),
        tree=None if tree is None else tuple(map(_phrase, tree)),
        id=get_name(record, "id"),
        document=get(record, "document", str),
    )


def _phrase(item: Any) -> Constituent:
    if not (isinstance(item, list) and is_offsets(item[1:]) and isinstance(item[0], str)):
        raise Invalid('each of "tree" must be [label, first word, end word]')
    return Constituent(*item)


def _frame(item: Object, words: Words, partial: bool) -> Frame:
    start, end = words.span(get(item, "predicate", list, required=True), "the predicate")
    span = (start, end)
    if item.get("span") is not None:
        span = words.span(item["span"], "the predicate's span")
    _check_text(item, item.get("span") or item["predicate"], words)
    arguments = (_argument(a, words) for a in _objects(item, "arguments", _ARGUMENT_KEYS))
    return Frame(
        start,
        tuple(sorted(arguments, key=lambda argument: argument.extent[0])),
        get(item, "roleset", str),
        get(item, "kind", str),
        get(item, "lemma", str),
        span if span != (start, start + 1) else None,
        get(item, "score", *_NUMBER),
        partial if item.get("partial") is None else get(item, "partial", bool),
    )


def _argument(item: Object, words: Words) -> Argument:
    role = typed_role(get(item, "role", str, required=True))
    if role.split() != [role] or role == "V":
        raise Invalid(f"{role!r:.40} is not the role of an argument")
    span = head = None
    if item.get("span") is not None:
        span = words.span(item["span"], f"the span of {role}")
    if item.get("head") is not None:
        head, end = words.span(item["head"], f"the head of {role}")
        if end - head > 1:
            raise Invalid(f"the head of {role} covers several words")
    if span is None and head is None:
        raise Invalid(f"the argument {role} has neither a span nor a head")
    _check_text(item, item.get("span") or item["head"], words)
    return Argument(role, span, head, get(item, "score", *_NUMBER))


def _check_text(item: Object, offsets: list[int], words: Words) -> None:
    if "text" in item:
        found = words.text[offsets[0] : offsets[1]]
        if item["text"] not in (None, found, found.strip()):
            raise Invalid(f"the offsets {offsets} give {found!r:.60}, not {item['text']!r:.60}")


def render(sentence: Sentence) -> Object:
    text, tokens = lay_out(sentence)

    def offsets(span: Offsets | None) -> Offsets | None:
        return None if span is None else (tokens[span[0]][0], tokens[span[1] - 1][1])

    frames = [
        present(
            predicate=tokens[frame.predicate],
            span=offsets(frame.span),
            roleset=frame.roleset,
            kind=frame.kind,
            lemma=frame.lemma,
            score=_finite(frame.score),
            partial=frame.partial or None,
            arguments=[
                present(
                    role=argument.role,
                    span=offsets(argument.span),
                    head=None if argument.head is None else tokens[argument.head],
                    score=_finite(argument.score),
                )
                for argument in frame.arguments
            ],
        )
        for frame in sentence.frames
    ]
    return present(
        version=VERSION if any(frame.partial for frame in sentence.frames) else 1,
        id=sentence.id,
        document=sentence.document,
        text=text,
        original_spacing=False if sentence.spaces is None else None,
        tokens=tokens,
        complete=sentence.complete,
        frames=frames,
        lemmas=sentence.lemmas,
        tags=sentence.tags,
        heads=sentence.heads,
        deps=sentence.deps,
        tree=sentence.tree,
    )


def _finite(score: float | None) -> float | None:
    """JSON has no NaN."""
    return score if score is not None and math.isfinite(score) else None

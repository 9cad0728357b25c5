"""The JSONL of ``spacy-srl label``: a whole text a record, with frames and without tokens."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from ..records import Sentence
from . import jsonl
from .checks import Invalid
from .jsonfile import Object, get, get_all, get_name
from .offsets import Offsets, Tokenize

# Final punctuation before a word that could start a sentence, or a blank line. A short word
# with a capital is more often a title or an initial than a sentence's last.
_BREAK = re.compile(
    r"""(?: [!?] | (?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\bMrs)(?<!\bProf)\. )
    ["'”’)\]]{0,3} \s+ (?=[^\sa-z])
    | \n[ \t\r]*\n\s*(?=\S)""",
    re.VERBOSE,
)


def is_labelled(record: Object) -> bool:
    frames = record.get("frames")
    first = frames[0] if isinstance(frames, list) and frames else None
    return isinstance(first, dict) and isinstance(first.get("predicate"), dict)


def sentences(record: Object, tokenize: Tokenize) -> Iterator[Callable[[], Sentence]]:
    """The text's sentences. The record lacks the model's, so no break is made inside a frame."""
    text, name = get(record, "text", str, required=True), get_name(record, "id")
    frames = sorted(get_all(record, "frames", dict, required=True), key=_reach)
    starts = _sentence_starts(text, [_reach(frame) for frame in frames])
    grouped: list[list[Object]] = [[] for _ in starts]
    for frame in frames:
        grouped[max(bisect_right(starts, _reach(frame)[0]) - 1, 0)].append(frame)
    for index, (start, end) in enumerate(pairwise([*starts, len(text)])):
        names = {"id": name}
        if len(starts) > 1 and name is not None:
            names = {"id": f"{name}:{index}", "document": name}
        yield partial(_parse, text[start:end], grouped[index], start, names, tokenize)


def _offsets(place: Object, shift: int = 0) -> list[int]:
    return [get(place, key, int, required=True) - shift for key in ("start_char", "end_char")]


def _places(frame: Object) -> list[Object]:
    arguments = get_all(frame, "arguments", dict, required=True)
    heads = filter(None, (get(argument, "head", dict) for argument in arguments))
    words = (get(frame, key, dict, required=True) for key in ("token", "predicate"))
    return [*words, *arguments, *heads]


def _reach(frame: Object) -> Offsets:
    edges = [edge for place in _places(frame) for edge in _offsets(place)]
    return min(edges), max(edges)


def _sentence_starts(text: str, reaches: Sequence[Offsets]) -> list[int]:
    starts, passed, furthest = [0], 0, 0
    for match in _BREAK.finditer(text):
        while passed < len(reaches) and reaches[passed][0] < match.end():
            furthest, passed = max(furthest, reaches[passed][1]), passed + 1
        if furthest <= match.end() and text[starts[-1] : match.end()].strip():
            starts.append(match.end())
    return starts


def _parse(
    text: str, frames: list[Object], shift: int, names: Object, tokenize: Tokenize
) -> Sentence:
    record = {
        **names,
        "text": text,
        "tokens": _tokens(text, frames, shift, tokenize),
        "frames": [_frame(frame, shift) for frame in frames],
    }
    return jsonl.parse(record, tokenize)


def _tokens(text: str, frames: list[Object], shift: int, tokenize: Tokenize) -> list[Offsets]:
    """The text's words, made to agree with the model's wherever the frames show them."""
    places = [place for frame in frames for place in _places(frame)]
    edges = sorted({edge for place in places for edge in _offsets(place, shift)})
    if edges and not 0 <= edges[0] <= edges[-1] <= len(text):
        raise Invalid("a frame lies outside the text")
    words = (_offsets(place, shift) for place in places if "i" in place)
    known = {word[0]: word[1] for word in words}
    tokens: list[Offsets] = []
    for start, end in tokenize(text):
        inner = edges[bisect_right(edges, start) : bisect_left(edges, end)]
        for left, right in pairwise([start, *inner, end]):
            if not tokens or left >= tokens[-1][1]:
                tokens.append((left, known.get(left, right)))
    return tokens


def _frame(frame: Object, shift: int) -> dict[str, Any]:
    arguments = [
        {
            **{key: item.get(key) for key in ("role", "text", "score")},
            "span": _offsets(item, shift),
            "head": _offsets(item["head"], shift) if item.get("head") else None,
        }
        for item in frame["arguments"]
    ]
    return {
        **{key: frame.get(key) for key in ("roleset", "kind", "score", "partial")},
        "predicate": _offsets(frame["token"], shift),
        "span": _offsets(frame["predicate"], shift),
        "text": frame["predicate"].get("text"),
        "arguments": arguments,
    }

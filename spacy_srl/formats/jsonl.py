"""One sentence a line, with character offsets. The only format that holds everything."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from ..records import KINDS, Argument, Constituent, Frame, Sentence
from .checks import OnInvalid, check_encoding, check_sentence, located
from .files import StrPath, read_lines
from .labels import long_role

VERSION = 1
Offsets = tuple[int, int]


def read(path: StrPath, on_invalid: OnInvalid = None) -> Iterator[Sentence]:
    for number, line in read_lines(path):
        if line.strip() and not line.lstrip().startswith("#"):
            with located(path, [number], on_invalid):
                check_encoding([line])
                yield check_sentence(_parse(json.loads(line)))


def _parse(record: dict[str, Any]) -> Sentence:
    text, tokens = record["text"], record["tokens"]
    starts = {start: index for index, (start, _) in enumerate(tokens)}
    ends = {end: index + 1 for index, (_, end) in enumerate(tokens)}

    def span(offsets: Any) -> Offsets | None:
        return None if offsets is None else (starts[offsets[0]], ends[offsets[1]])

    def column(name: str) -> Any:
        return None if record.get(name) is None else tuple(record[name])

    frames = tuple(
        Frame(
            starts[f["predicate"][0]],
            tuple(
                Argument(
                    long_role(a["role"]),
                    span(a.get("span")),
                    starts[a["head"][0]] if "head" in a else None,
                    a.get("score"),
                )
                for a in f["arguments"]
            ),
            f.get("roleset"),
            f.get("kind"),
            f.get("lemma"),
            span(f.get("span")),
            f.get("score"),
        )
        for f in record["frames"]
    )
    spaces = tuple(end < len(text) and end not in starts for _, end in tokens)
    return Sentence(
        tuple(text[start:end] for start, end in tokens),
        frames,
        tuple(record.get("complete", KINDS)),
        spaces if record.get("original_spacing", True) else None,
        column("lemmas"),
        column("tags"),
        column("heads"),
        column("deps"),
        tuple(Constituent(*phrase) for phrase in record["tree"]) if "tree" in record else None,
        record.get("id"),
        record.get("document"),
    )


def render(sentence: Sentence, number: int) -> str:
    size = len(sentence.words)
    spaces = sentence.spaces or [index < size - 1 for index in range(size)]
    text, tokens = "", []
    for word, space in zip(sentence.words, spaces, strict=True):
        tokens.append((len(text), len(text) + len(word)))
        text += word + " " * space

    def offsets(span: Offsets | None) -> Offsets | None:
        return None if span is None else (tokens[span[0]][0], tokens[span[1] - 1][1])

    frames = [
        _present(
            predicate=tokens[frame.predicate],
            span=offsets(frame.span),
            roleset=frame.roleset,
            kind=frame.kind,
            lemma=frame.lemma,
            score=frame.score,
            arguments=[
                _present(
                    role=argument.role,
                    span=offsets(argument.span),
                    head=None if argument.head is None else tokens[argument.head],
                    score=argument.score,
                )
                for argument in frame.arguments
            ],
        )
        for frame in sentence.frames
    ]
    record = _present(
        version=VERSION,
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
    line = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
    # Some tools, str.splitlines among them, end a line at these.
    return re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def _present(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}

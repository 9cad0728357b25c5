"""One sentence a line, with character offsets. The only text format that holds everything."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..files import StrPath, read_lines
from ..records import KINDS, Argument, Constituent, Frame, Sentence
from .checks import Invalid, OnInvalid, check_encoding, check_sentence, located
from .labels import long_role
from .offsets import Offsets, Tokenize, Words, is_offsets, simple_tokens

VERSION = 1

_NUMBER = (float, int)
_TYPE_NAMES = {str: "a string", list: "a list", bool: "true or false", int: "a whole number"}
_FRAME_KEYS = {"predicate", "span", "text", "roleset", "kind", "lemma", "score", "arguments"}
_ARGUMENT_KEYS = {"role", "span", "head", "text", "score"}
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read(
    path: StrPath, on_invalid: OnInvalid = None, tokenize: Tokenize | None = None
) -> Iterator[Sentence]:
    for number, line in read_lines(path):
        if line.strip() and not line.lstrip().startswith("#"):
            with located(path, [number], on_invalid):
                yield check_sentence(_sentence(_decode(line), tokenize or simple_tokens))


def _decode(line: str) -> dict[str, Any]:
    check_encoding([line])
    try:
        record = json.loads(line, parse_float=_number)
        if _ESCAPED_SURROGATE.search(line):
            line = json.dumps(record, ensure_ascii=False)
    except json.JSONDecodeError as error:
        raise Invalid(f"not one JSON object a line: {error.msg}, column {error.colno}") from None
    except (ValueError, RecursionError):
        raise Invalid("the JSON is nested too deeply, or has too long a number") from None
    check_encoding([line])
    if not isinstance(record, dict):
        raise Invalid("the line is not a JSON object")
    return record


def _number(text: str) -> float:
    """Data frames write the offset 4 as 4.0."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _get(record: dict[str, Any], key: str, *types: type, required: bool = False) -> Any:
    value = record.get(key)
    if value is None and required:
        raise Invalid(f'"{key}" is missing')
    if value is not None and type(value) not in types:
        raise Invalid(f'"{key}" is {value!r:.40}, not {_TYPE_NAMES.get(types[0], "a number")}')
    return value


def _column(record: dict[str, Any], key: str, item: type) -> Any:
    values = _get(record, key, list)
    if values is not None and not set(map(type, values)) <= {item}:
        raise Invalid(f'each of "{key}" must be {_TYPE_NAMES[item]}')
    return None if values is None else tuple(values)


def _objects(record: dict[str, Any], key: str, allowed: set[str]) -> list[dict[str, Any]]:
    """A misspelt key would silently lose annotation, so unknown keys are refused."""
    objects: list[Any] = _get(record, key, list, required=True)
    for item in objects:
        if not isinstance(item, dict):
            raise Invalid(f'each of "{key}" must be an object')
        if unknown := item.keys() - allowed:
            known = ", ".join(sorted(allowed))
            raise Invalid(f'unknown key {min(unknown)!r:.40} in "{key}" (known: {known})')
    return objects


def _sentence(record: dict[str, Any], tokenize: Tokenize) -> Sentence:
    version = _get(record, "version", int) or VERSION
    if version > VERSION:
        raise Invalid(f"version {version} of this format needs a newer spacy_srl")
    text, tokens = _get(record, "text", str, required=True), _get(record, "tokens", list)
    words = Words(text, tokenize(text) if tokens is None else tokens)
    frames = (_frame(item, words) for item in _objects(record, "frames", _FRAME_KEYS))
    complete, tree = _column(record, "complete", str), _get(record, "tree", list)
    name = _get(record, "id", str, int)
    return Sentence(
        words=words.words(),
        frames=tuple(sorted(frames, key=lambda frame: frame.predicate)),
        complete=KINDS if complete is None else complete,
        spaces=None if _get(record, "original_spacing", bool) is False else words.spaces(),
        lemmas=_column(record, "lemmas", str),
        tags=_column(record, "tags", str),
        heads=_column(record, "heads", int),
        deps=_column(record, "deps", str),
        tree=None if tree is None else tuple(map(_phrase, tree)),
        id=None if name is None else str(name),
        document=_get(record, "document", str),
    )


def _phrase(item: Any) -> Constituent:
    if not (isinstance(item, list) and is_offsets(item[1:]) and isinstance(item[0], str)):
        raise Invalid('each of "tree" must be [label, first word, end word]')
    return Constituent(*item)


def _frame(item: dict[str, Any], words: Words) -> Frame:
    start, end = words.span(_get(item, "predicate", list, required=True), "the predicate")
    span = (start, end)
    if item.get("span") is not None:
        span = words.span(item["span"], "the predicate's span")
    _check_text(item, item.get("span") or item["predicate"], words)
    arguments = (_argument(a, words) for a in _objects(item, "arguments", _ARGUMENT_KEYS))
    return Frame(
        start,
        tuple(sorted(arguments, key=lambda argument: argument.extent[0])),
        _get(item, "roleset", str),
        _get(item, "kind", str),
        _get(item, "lemma", str),
        span if span != (start, start + 1) else None,
        _get(item, "score", *_NUMBER),
    )


def _argument(item: dict[str, Any], words: Words) -> Argument:
    role = long_role(_get(item, "role", str, required=True))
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
    return Argument(role, span, head, _get(item, "score", *_NUMBER))


def _check_text(item: dict[str, Any], offsets: list[int], words: Words) -> None:
    if "text" in item:
        found = words.text[offsets[0] : offsets[1]]
        if item["text"] not in (None, found, found.strip()):
            raise Invalid(f"the offsets {offsets} give {found!r:.60}, not {item['text']!r:.60}")


def dump(sentences: Iterable[Sentence]) -> Iterator[str]:
    return map(_render, sentences)


def _render(sentence: Sentence) -> str:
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

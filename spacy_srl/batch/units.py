"""What a text is labelled with: frames, events or triples, and the fields of each."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..errors import SRLError

if TYPE_CHECKING:
    from spacy.tokens import Doc

OUTPUT_VERSION = 1

_CHARACTERS = {"start_char": int, "end_char": int}
_WORD = {"text": str, "i": int, **_CHARACTERS}
_SPAN = {"text": str, "start": int, "end": int, **_CHARACTERS}
_TOKEN = {"predicate_token": int, "predicate_start_char": int}
_ROLES = {name: [str] for name in ("agents", "patients", "recipients")}
_OTHER_ROLES = "attribute topic amount origin destination instrument beneficiary times places "
_OTHER_ROLES += "manner cause purpose condition other"
_EVIDENCE = {name: [str] for name in _OTHER_ROLES.split()} | {
    "status": str,
    "cue": str,
    "sentence_text": str,
    "offsets": [{"role": str, **_CHARACTERS}],
}

# The fields of each unit's `to_dict`. A table needs them even where no text has a frame.
FIELDS: dict[str, dict[str, Any]] = {
    "frames": {
        "token": _WORD,
        "predicate": _SPAN,
        "roleset": str,
        "kind": str,
        "score": float,
        "arguments": [{"role": str, **_SPAN, "head": _WORD, "score": float}],
    },
    "events": {
        "action": str,
        **_ROLES,
        "time": str,
        "place": str,
        "negated": bool,
        "modal": str,
        "source": str,
        "asserted": bool,
        "parent": str,
        "parent_token": int,
        "predicate": str,
        **_TOKEN,
        "roleset": str,
        "kind": str,
        "score": float,
        **_EVIDENCE,
    },
    "triples": {
        "subject": str,
        "relation": str,
        "object": str,
        "context": [str],
        "score": float,
        "action": str,
        "negated": bool,
        "source": str,
        "asserted": bool,
        **_TOKEN,
        **_ROLES,
        **_EVIDENCE,
    },
}
UNITS = tuple(FIELDS)


def check_unit(unit: str, resolve: bool) -> None:
    if unit not in UNITS:
        raise SRLError(f"unit is one of {', '.join(UNITS)}, not {unit!r}")
    if resolve and unit == "frames":
        raise SRLError("frames keep their pronouns: to resolve them, ask for events or triples")


def items(doc: Doc, unit: str, resolve: bool = False) -> Sequence[Any]:
    from ..extensions import require_frames

    frames = require_frames(doc)
    if unit == "frames":
        return frames
    return frames.events(resolve=resolve) if unit == "events" else frames.triples(resolve=resolve)


def as_dicts(doc: Doc, unit: str, resolve: bool = False) -> list[dict[str, Any]]:
    return [item.to_dict() for item in items(doc, unit, resolve)]

"""What a text is labelled with: frames, events or triples, and the fields of each."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.tokens import Doc

OUTPUT_VERSION = 1

_CHARACTERS = {"start_char": int, "end_char": int}
_WORD = {"text": str, "i": int, **_CHARACTERS}
_SPAN = {"text": str, "start": int, "end": int, **_CHARACTERS}
_TOKEN = {"predicate_token": int, "predicate_start_char": int}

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
        "agents": [str],
        "patients": [str],
        "recipients": [str],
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
    },
}
UNITS = tuple(FIELDS)


def as_dicts(doc: Doc, unit: str) -> list[dict[str, Any]]:
    from ..extensions import require_frames

    frames = require_frames(doc)
    items: Sequence[Any] = frames
    if unit != "frames":
        items = frames.events() if unit == "events" else frames.triples()
    return [item.to_dict() for item in items]

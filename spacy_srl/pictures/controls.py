"""Control characters, which a terminal obeys and which have no place in CSV or HTML."""

from __future__ import annotations

import re

# The last two override the direction in which the rest of a line is shown.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202d\u202e]")
_LONE_RETURN = re.compile(r"\r(?!\n)")


def without_controls(text: str) -> str:
    """Put U+FFFD for each control character but tabs and line ends. The length stays the same."""
    return _CONTROL.sub("\ufffd", _LONE_RETURN.sub("\n", text))

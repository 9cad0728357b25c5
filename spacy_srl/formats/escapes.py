"""The Penn Treebank's escapes, which are not what an encoder should read."""

from __future__ import annotations

import re

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]"}
_BRACKET = re.compile("|".join(_BRACKETS))
_ESCAPES = str.maketrans({plain: escape for escape, plain in _BRACKETS.items()})
_WHOLE_WORDS = {"``": '"', "''": '"', "/.": ".", "/?": "?", "/-": "-"}


def unescape(word: str) -> str:
    if word in _WHOLE_WORDS:
        return _WHOLE_WORDS[word]
    if word.isalnum():
        return word
    word = _BRACKET.sub(lambda match: _BRACKETS[match[0]], word)
    return word.replace("\\/", "/").replace("\\*", "*")


def escape(word: str) -> str:
    """Escape brackets, which other tools' tree readers would take for structure."""
    return word.translate(_ESCAPES)

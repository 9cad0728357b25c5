"""Whether a hyphen at a line's end breaks a word, as in "nev-er", or belongs to a compound."""

from __future__ import annotations

import re

from .abbreviations import common_words

# These are words too, but are written as part of a longer one.
_PREFIX = "counter|down|fore?|inter|out|over|super|trans|under|up|with"
_SOLID = re.compile(f"{_PREFIX}|an?|be|in|im|il|ir|un|dis|mis|de|re|en|con|pro|per|sub")
_SUFFIX = re.compile("(?:able|ably|ability|ally|fully|hood|ion|land|less|more|ness|ship|ward)s?")
_HYPHENED = frozenset({"anti", "co", "e", "ex", "mid", "multi", "non", "post", "self", "semi"})
_AFTER_NAME = re.compile(".+ed|born|era|like|style|wide")
_AFFIXES = re.compile(f"(?:{_PREFIX}|un|dis|mis|re)?(.{{3,}}?)(s|es|ed|ing|ly|er|ers)?")


def is_one_word(before: str, after: str, *, wrapped: bool) -> bool:
    """Unless it is ``wrapped``, a space follows the hyphen, as when a PDF's lines were joined."""
    left, right = before.rpartition("-")[2], after.partition("-")[0]
    if not (left.isalpha() and right.isalpha()):
        return False
    # "anti-American" and "EU-funded"
    if (right[0].isupper() or left[1:].isupper()) and not (left + right).isupper():
        return False
    named, left, right, words = left.istitle(), left.lower(), right.lower(), common_words()
    if _is_known(left + right):
        return wrapped or not (left in words and right in words)
    if not wrapped or (right in ("and", "or") and left in words | _HYPHENED):
        return False
    if not _is_known(right) or (len(right) < 3 and right not in ("up", "in", "to", "of")):
        return left not in ("non", "self")
    if left in _HYPHENED or "-" in before or "-" in after.rstrip("-"):  # "state-of-the-art"
        return False
    if _SOLID.fullmatch(left) or _SUFFIX.fullmatch(right):
        return True
    if _is_known(left):
        return named and len(right) <= 3
    return len(left) <= 3 or not (_AFTER_NAME.fullmatch(right) if named else len(right) > 4)


def _is_known(word: str) -> bool:
    """Whether this is a common word, or one with a prefix or another ending."""
    words = common_words()
    if word in words:
        return True
    found = _AFFIXES.fullmatch(word)
    if not found or len(found[1]) < 4:
        return False
    return any(found[1] + ending in words for ending in ("", "e", "ed", "ing", found[2] or ""))

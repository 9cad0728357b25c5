"""Quotations, in any marks, nested or over several paragraphs, and who speaks in each."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .tree import Tree

_DOUBLE = dict.fromkeys(("“", "„", "``", "«", "「", "『"), True) | dict.fromkeys(
    ("”", "''", "»", "」", "』"), False
)
_SINGLE = dict.fromkeys(("‘", "‚", "`", "‹"), True) | {"›": False}
_MARKS = re.compile(r"``|''|&(?:quot|[lr]dquo|#34|#822[01]);|[\"“”„«»「」『』'‘’‚`‹›]")
_PARAGRAPH = re.compile(r"\n\s*\n|\n(?=\s*[\"“„«'‘])|\Z")
_ELISION = re.compile(r"(?:\d+s?|em|tis|twas|til|cause|n)\b")
_SIGNATURE = re.compile(r"\s*(?:--|[-–—―~])\s*(?=[A-Z])")


@dataclass
class Quotation:
    start: int  # in characters, with its marks
    end: int  # of its paragraph, until the closing mark is found
    mark: str
    closed: bool = False
    speaker: range | None = None

    @property
    def is_single(self) -> bool:
        return self.mark in "'‘’‚`‹›"


def find_quotations(tree: Tree) -> list[Quotation]:
    """In the order in which they open. One that never closes ends with its paragraph."""
    text, found = tree.text, []
    stack: list[Quotation] = []
    breaks = [match.start() for match in _PARAGRAPH.finditer(text)]
    for match in _MARKS.finditer(text):
        mark, start, end = match[0], *match.span()
        new = Quotation(start, breaks[bisect_left(breaks, end)], mark)
        alike = next((q for q in reversed(stack[-4:]) if q.is_single == new.is_single), None)
        opens = _opens(tree, mark, start, end, alike)
        if opens and alike and alike.end <= start and not text[alike.end : start][:99].strip():
            alike.end = new.end  # Each paragraph of a long quotation opens anew.
        elif opens:
            stack = [quotation for quotation in stack[-4:] if quotation.end > start] + [new]
            found.append(new)
        elif opens is not None and alike:
            alike.end, alike.closed = end, True
            del stack[stack.index(alike) :]
    return [quotation for quotation in found if quotation.closed or quotation.mark != "'"]


def _opens(tree: Tree, mark: str, start: int, end: int, inside: Quotation | None) -> bool | None:
    """None for an apostrophe."""
    text = tree.text
    before, after = text[start - 1 : start].strip(), text[end : end + 1].strip()
    free = not before or before in "([{:—–-\"“'‘"
    if mark in "'‘’":
        word = tree.parse.within(start, end)
        possessive = before == "s" and bool(word) and tree.tags[word[0]] == "POS"
        if possessive or (after.isalnum() and (not free or _ELISION.match(text, end))):
            return None
        if mark == "’" or not after or not free:
            return False if inside else None
    if inside and (inside.mark, mark) in (("„", "“"), ("‚", "‘"), ("»", "«")):
        return False
    if mark == "»" and not inside:
        return free
    if (known := (_DOUBLE | _SINGLE).get(mark)) is not None:
        return known
    return inside is None if not before and not after else free and bool(after)


def quoted_words(
    tree: Tree, speaker_in: Callable[[range, range], range | None]
) -> dict[int, Quotation]:
    """The innermost quotation of each word that is in one.

    ``speaker_in`` finds who speaks in a sentence, outside the words of the quotation.
    """
    quoted: dict[int, Quotation] = {}
    last: Quotation | None = None
    for quotation in find_quotations(tree):
        words = tree.parse.within(quotation.start, quotation.end)
        if not words:
            continue
        speakers = (speaker_in(near, words) for near in _beside(tree, words))
        quotation.speaker = _signature(tree, quotation) or next(filter(None, speakers), None)
        outer = quoted.get(words[0])
        # "We won," Lee said. "They lost."
        if last and not outer and "\n" not in tree.text[last.end : quotation.start]:
            close = words.start - tree.parse.within(last.start, last.end).stop < 20
            quotation.speaker = quotation.speaker or (last.speaker if close else None)
        last = last if outer else quotation
        quoted.update(dict.fromkeys(words, quotation))
    return quoted


def _beside(tree: Tree, words: range) -> Iterator[range]:
    """The sentences in which a quotation's speaker may be named."""
    first, last = tree.parse.sentence(words[0]), tree.parse.sentence(words[-1])
    yield from (first, last)
    if first.start == words.start and tree.word(words.start - 1) == ":":
        yield tree.parse.sentence(words.start - 1)
    after = tree.parse.sentence(min(words.stop, len(tree.words) - 1))
    if after.start == words.stop and len(after) <= 6 and "\n" not in tree.gap(after.start):
        yield after  # "Lee shouted."


def _signature(tree: Tree, quotation: Quotation) -> range | None:
    """The name after a dash: “We won.” — Ann Lee"""
    dash = _SIGNATURE.match(tree.text, quotation.end)
    if dash is None:
        return None
    first = end = tree.parse.within(dash.end(), dash.end() + 1).start
    while end < len(tree.words) and (end == first or "\n" not in tree.gap(end)):
        if not (tree.parse.words[end].lstrip("-")[:1].isupper() or tree.words[end] == "-"):
            break
        end += 1
    return range(first, end) or None

"""Character offsets into a text, turned into word indices."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from typing import Any

from ..records import Sentence
from .checks import Invalid

Offsets = tuple[int, int]
Tokenize = Callable[[str], Iterable[Offsets]]

# Close to the Penn conventions that PropBank's spans assume.
_TOKEN = re.compile(
    r"""https?://\S*[\w/] | [\w.+-]{1,64}@\w[\w.-]*\w | (?:[^\W\d_]\.){2,} | \d+(?:[.,:]\d+)+
    | \w+?(?=n['’]t\b) | n['’]t\b | (?<=\w)['’](?:s|re|ve|ll|d|m)\b
    | [\w\u0300-\u036f]+ | \.{2,} | -{2,} | \S""",
    re.VERBOSE | re.IGNORECASE,
)


def simple_tokens(text: str) -> list[Offsets]:
    return [match.span() for match in _TOKEN.finditer(text)]


def lay_out(sentence: Sentence) -> tuple[str, list[Offsets]]:
    """The sentence's text, and its words' offsets. Unknown spacing is a space between words."""
    size = len(sentence.words)
    spaces = sentence.spaces or [index < size - 1 for index in range(size)]
    parts, tokens, start = [], [], 0
    for word, space in zip(sentence.words, spaces, strict=True):
        parts.append(word + " " * space)
        tokens.append((start, start + len(word)))
        start += len(parts[-1])
    return "".join(parts), tokens


def is_offsets(value: Any) -> bool:
    return (
        type(value) in (list, tuple) and len(value) == 2 and type(value[0]) is type(value[1]) is int
    )


class Words:
    """A text's tokens, given as offsets or as strings."""

    def __init__(self, text: str, tokens: Iterable[Any]) -> None:
        self.text = text
        self.offsets: list[Offsets] = []
        done = 0
        for token in tokens:
            if isinstance(token, str) and (start := text.find(token, done)) >= 0:
                end = start + len(token)
            elif is_offsets(token):
                start, end = token
            else:
                raise Invalid(f"the token {token!r:.40} is not [start, end] or the next word")
            if not done <= start < end <= len(text):
                raise Invalid(f"the token {token!r} is empty, out of order or outside the text")
            if text[done:start].strip():
                raise Invalid(f"no token covers {text[done:start].strip()!r:.40}")
            self.offsets.append((start, end))
            done = end
        if text[done:].strip():
            raise Invalid(f"no token covers {text[done:].strip()!r:.40}")
        self._starts = {start: index for index, (start, _) in enumerate(self.offsets)}
        self._ends = {end: index + 1 for index, (_, end) in enumerate(self.offsets)}

    def words(self) -> tuple[str, ...]:
        return tuple(self.text[start:end] for start, end in self.offsets)

    def spaces(self) -> tuple[bool, ...]:
        return tuple(end < len(self.text) and end not in self._starts for _, end in self.offsets)

    def nearest(self, start: int, end: int) -> tuple[int, int]:
        """The words that a selection by mouse means: those of which it covers half or more."""
        first = bisect_right(self.offsets, start, key=lambda token: token[1])
        last = bisect_left(self.offsets, end, key=lambda token: token[0])
        if not 0 <= start < end <= len(self.text) or first >= last:
            raise Invalid(f"the offsets [{start}, {end}] cover no word of the text")
        if last - first > 1 and 2 * start > sum(self.offsets[first]):
            first += 1
        if last - first > 1 and 2 * end < sum(self.offsets[last - 1]):
            last -= 1
        return first, last

    def span(self, offsets: Any, name: str) -> tuple[int, int]:
        """The words at ``offsets``. A cut word is nearly always a miscount, so it is refused."""
        if not is_offsets(offsets):
            raise Invalid(f"{name} is {offsets!r:.40}, not [start, end] in characters")
        start, end = offsets
        covered = self.text[start:end]
        if not 0 <= start < end <= len(self.text):
            raise Invalid(f"{name} {offsets} is empty or outside the {len(self.text)} characters")
        if start not in self._starts:
            start += len(covered) - len(covered.lstrip())
        if end not in self._ends:
            end -= len(covered) - len(covered.rstrip())
        if start >= end or start not in self._starts or end not in self._ends:
            cause = f"{name} {offsets} is {covered!r:.60}, not whole words"
            raise Invalid(f'{cause}: correct the offsets, or list the "tokens"')
        return self._starts[start], self._ends[end]

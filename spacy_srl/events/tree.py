"""The parse as the rules walk it. A word is its number in the Doc's parse, and a phrase a range."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterator

from ..doc.parse import Parse
from ..records import ROOT

_PUNCTUATION = frozenset({",", ".", ":", "``", "''", "HYPH", "NFP", "LS"})
_QUOTATION_MARKS = dict.fromkeys(('"', "``", "''", "«", "»"), 2) | dict.fromkeys("'`‹›", 1)
_BRACKETS = {"(": ")", ")": "(", "[": "]", "]": "["}


def one(word: int) -> range:
    return range(word, word + 1)


def hull(*phrases: range) -> range:
    return range(min(p.start for p in phrases), max(p.stop for p in phrases))


def overlap(first: range, second: range) -> bool:
    return first.start < second.stop and second.start < first.stop


class Tree:
    """A copy of the parse that ``reshape`` may change. Its words are in lower case."""

    def __init__(self, parse: Parse, text: str) -> None:
        self.parse, self.text, self.tags = parse, text, list(parse.tags)
        self.words = [word.lower() for word in parse.words]
        self.heads, self.deps = list(parse.heads), list(parse.deps)
        self.senses: dict[int, tuple[str, ...]] = {}  # a predicate's keys in the table of words
        # Apart, so that no rule walks all the items of a long list for each of them.
        self.children: list[list[int]] = [[] for _ in self.words]
        self.conjuncts: list[list[int]] = [[] for _ in self.words]
        for word in range(len(self.words)):
            self._siblings(word).append(word)
            if self.tags[word] == "VB" and self.deps[word] == "obl":
                self.tags[word] = "NN"  # "sold it to Bolt"

    def _siblings(self, word: int) -> list[int]:
        lists = self.conjuncts if self.deps[word] == "conj" else self.children
        return [] if self.heads[word] == ROOT else lists[self.heads[word]]

    def word(self, i: int) -> str:
        """Empty beyond the text."""
        return self.words[i] if 0 <= i < len(self.words) else ""

    def wording(self, phrase: range) -> str:
        return " ".join(self.words[phrase.start : phrase.stop])

    def as_written(self, word: int) -> str:
        """As in the text, unless it is broken over two lines or has an HTML entity there."""
        written = self.text[self.parse.starts[word] : self.parse.ends[word]]
        return written if len(written) <= len(self.parse.words[word]) else self.parse.words[word]

    def keys(self, word: int) -> tuple[str, ...]:
        """How the table may know the word, from its exact sense to its classes."""
        form = self.words[word]
        singular = form.removesuffix("s") if self.tags[word].endswith("S") else form
        return self.senses.get(word) or (form, singular)

    def rel(self, word: int) -> str:
        """The relation without its subtype: "nsubj" for "nsubj:pass"."""
        return self.deps[word].partition(":")[0]

    def under(self, word: int, *deps: str) -> list[int]:
        return [c for c in self.children[word] if self.deps[c] in deps or self.rel(c) in deps]

    def child(self, word: int, *deps: str) -> int | None:
        return next(iter(self.under(word, *deps)), None)

    def ancestors(self, word: int) -> Iterator[int]:
        while (word := self.heads[word]) != ROOT:
            yield word

    def first_conjunct(self, word: int) -> int:
        while self.deps[word] == "conj" and self.heads[word] != ROOT:
            word = self.heads[word]
        return word

    def extent(self, word: int, within: range | None = None, *without: str) -> range:
        """The word with all under it, by default in its sentence, but for some of its children."""
        within = within or self.parse.sentence(word)
        found, left_out = [word], self.under(word, *without)
        for above in found:
            below = self.children[above] + self.conjuncts[above]
            found += [c for c in below if c in within and c not in left_out]
        return self.trim(range(min(found), max(found) + 1))

    def tops(self, phrase: range) -> list[int]:
        """The words of a phrase whose governors lie outside it."""
        found = [word for word in phrase if self.heads[word] not in phrase]
        minor = "punct", "cc", "case", "mark", "det", "discourse"
        return [word for word in found if self.rel(word) not in minor] or found

    def trim(self, phrase: range) -> range:
        """Without punctuation or an item's number at the edges. A mark keeps its partner."""
        while len(phrase) > 1:
            if self._is_loose(phrase[0], phrase[1:-1]):
                phrase = phrase[1:]
            elif self._is_loose(phrase[-1], phrase[1:-1]):
                phrase = phrase[:-1]
            else:
                break
        return phrase

    def _is_loose(self, word: int, inside: range) -> bool:
        mark = self.words[word]
        if mark in _QUOTATION_MARKS:
            alike = (
                w for w in inside if _QUOTATION_MARKS.get(self.words[w]) == _QUOTATION_MARKS[mark]
            )
            partners = sum(self.tags[w] != "POS" for w in alike)
            return self.tags[word] != "POS" and partners % 2 == 0
        if mark in _BRACKETS:
            return self.wording(inside).count(_BRACKETS[mark]) <= self.wording(inside).count(mark)
        return self.tags[word] in _PUNCTUATION

    def gap(self, word: int) -> str:
        """The text between a word and the one before."""
        return self.text[self.parse.ends[word - 1] if word else 0 : self.parse.starts[word]]

    def attach(self, word: int, head: int, dep: str) -> None:
        """Does nothing that would close a circle."""
        if head != ROOT and (head == word or word in self.ancestors(head)):
            return
        if self.heads[word] != ROOT:
            self._siblings(word).remove(word)
        self.heads[word], self.deps[word] = head, dep
        insort(self._siblings(word), word)

    def promote(self, word: int, above: int, dep: str) -> None:
        """Put a word in the place of another, which goes under it as ``dep``."""
        if above in self.ancestors(word) or word not in self.ancestors(above):
            self.attach(word, self.heads[above], self.deps[above])
        self.attach(above, word, dep)

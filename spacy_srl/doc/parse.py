"""Our own parse of a Doc, which events read. ``token.head``, ``dep_`` and ``tag_`` are left alone.

It counts the words that the model read, and finds them by their characters. So it holds however
the Doc is retokenised, and a word may be several tokens or part of one.
"""

from __future__ import annotations

import zlib
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from itertools import pairwise

from spacy.tokens import Doc, Span

from ..records import ROOT
from . import anchors

_PARSE = "parse"  # on the first word of each sentence
_FORMAT = 3


@dataclass
class Parse:
    """Penn tags and Universal Dependencies. Each list but ``sentences`` has an item a word."""

    sentences: list[int] = field(default_factory=list)  # the first word of each
    starts: list[int] = field(default_factory=list)  # in characters
    ends: list[int] = field(default_factory=list)
    words: list[str] = field(default_factory=list)  # as the model read them
    tags: list[str] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)
    deps: list[str] = field(default_factory=list)
    chances: list[int] = field(default_factory=list)  # that its event happened, in percent

    def within(self, start_char: int, end_char: int) -> range:
        """The words that overlap these characters."""
        return range(bisect_right(self.ends, start_char), bisect_left(self.starts, end_char))

    def sentence(self, word: int) -> range:
        after = bisect_right(self.sentences, word)
        end = self.sentences[after] if after < len(self.sentences) else len(self.words)
        return range(self.sentences[after - 1], end)

    def span(self, doc: Doc, words: range) -> Span:
        start, end = self.starts[words[0]], self.ends[words[-1]]
        span = doc.char_span(start, end, alignment_mode="expand")
        assert span is not None
        return span


def store_parse(doc: Doc, parse: Parse | None) -> None:
    anchors.clear(doc, _PARSE)
    if parse is None:
        return
    text = doc.text
    for first, end in pairwise([*parse.sentences, len(parse.words)]):
        origin, starts, ends = parse.starts[first], parse.starts[first:end], parse.ends[first:end]
        read = zip(starts, ends, parse.words[first:end], strict=True)
        values = (
            zlib.crc32(text[origin : ends[-1]].encode()),
            [start - origin for start in starts],
            [stop - origin for stop in ends],
            [[i, word] for i, (start, stop, word) in enumerate(read) if word != text[start:stop]],
            " ".join(parse.tags[first:end]),
            [head if head == ROOT else head - first for head in parse.heads[first:end]],
            " ".join(parse.deps[first:end]),
            parse.chances[first:end],
        )
        token = parse.span(doc, range(first, first + 1)).start
        anchors.put(doc, _PARSE, token, *values, version=_FORMAT)


def load_parse(doc: Doc) -> Parse:
    """The sentences that are still whole: a Doc may have been cut, or joined to others."""
    parse, text = Parse(), anchors.text(doc)
    for origin, values in anchors.get(doc, _PARSE):
        checksum, starts, ends, respelt, tags, heads, deps, chances = values
        overlaps = bool(parse.ends) and origin < parse.ends[-1]
        if overlaps or checksum != zlib.crc32(text[origin : origin + ends[-1]].encode()):
            continue
        first = len(parse.words)
        parse.sentences.append(first)
        parse.starts += [origin + start for start in starts]
        parse.ends += [origin + end for end in ends]
        parse.words += [text[origin + a : origin + b] for a, b in zip(starts, ends, strict=True)]
        for i, word in respelt:
            parse.words[first + i] = word
        parse.tags += tags.split()
        parse.heads += [head if head == ROOT else head + first for head in heads]
        parse.deps += deps.split()
        parse.chances += chances
    return parse

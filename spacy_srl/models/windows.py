"""A Doc as the model reads it: sentences of visible words, and long ones in windows."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import compress, pairwise
from typing import NamedTuple

from spacy.tokens import Doc

from ..arrays.labelling import Request
from ..arrays.pieces import normalize, windows
from ..doc import storage
from ..doc.convert import read_tokens
from ..doc.mending import read_words
from ..doc.sentences import sentence_starts
from ..records import ROOT, Sentence
from ..reindex import NOWHERE, Mapping, Uneven

WINDOW_WORDS = 160


@dataclass(frozen=True)
class Window:
    doc: int  # its Doc's place in the batch
    tokens: list[int]  # the Doc's first token for each word
    ends: list[int]  # and the token after its last
    request: Request

    @property
    def to_tokens(self) -> Mapping:
        return _to_tokens(self.tokens, self.ends)


class Visible(NamedTuple):
    """A sentence without its whitespace and invisible tokens, which may leave nothing."""

    start: int
    tokens: list[int]
    ends: list[int]
    words: list[str]

    @property
    def to_tokens(self) -> Mapping:
        return _to_tokens(self.tokens, self.ends)


def _to_tokens(tokens: list[int], ends: list[int]) -> Mapping:
    return Uneven(tokens.__getitem__, tokens.__getitem__, lambda word: ends[word] - 1)


def visible_sentences(doc: Doc) -> list[Visible]:
    read = read_words(doc)
    words, sentences = list(map(normalize, read.words)), []
    for start, end in pairwise([*sentence_starts(doc, read), len(words)]):
        found = words[start:end]
        tokens, ends = (list(compress(c[start:end], found)) for c in (read.tokens, read.ends))
        first = read.tokens[start] if start else 0
        sentences.append(Visible(first, tokens, ends, list(filter(None, found))))
    return sentences


def split(doc: Doc, place: int) -> tuple[list[int], list[Window]]:
    """The first token of each sentence, and the windows that cover the Doc."""
    sentences, given, found = visible_sentences(doc), storage.given_predicates(doc), []
    for sentence in sentences:
        for start, end, first, last in windows(len(sentence.tokens), WINDOW_WORDS):
            tokens, ends = sentence.tokens[start:end], sentence.ends[start:end]
            covered = enumerate(map(range, tokens, ends))
            marks = None if given is None else {i for i, c in covered if not given.isdisjoint(c)}
            words = Sentence(tuple(sentence.words[start:end]))
            request = Request(words, range(first - start, last - start), marks)
            found.append(Window(place, tokens, ends, request))
    return [sentence.start for sentence in sentences], found


def alignment(source: Doc, target: Doc) -> Mapping:
    """From the tokens of one Doc to those of another with the same text, spacing aside."""
    old, new = (["".join(token.text.split()) for token in doc] for doc in (source, target))
    if old == new:
        return Mapping.shift(0)
    if "".join(old).lower() != "".join(new).lower():
        raise ValueError(f"an example's two Docs differ in text: {source.text[:60]!r}")
    return Mapping.between(old, new)


def complete_kinds(reference: Doc) -> tuple[str, ...]:
    """The kinds of predicate that every sentence annotates exhaustively."""
    kinds = [set(sentence.complete) for sentence in storage.load_sentences(reference)]
    return tuple(sorted(set.intersection(*kinds))) if kinds else ()


def gold_windows(predicted: Doc, reference: Doc, found: list[Window]) -> list[Sentence]:
    """The reference's annotation, on the words of each window of the predicted Doc."""
    back, forth = alignment(predicted, reference), alignment(reference, predicted)
    complete = complete_kinds(reference)
    return [replace(_gold(reference, window, back, forth), complete=complete) for window in found]


def _gold(reference: Doc, window: Window, back: Mapping, forth: Mapping) -> Sentence:
    # The window's last word may be several tokens in the reference.
    first, last = back.word(window.tokens[0]), back.word(window.ends[-1] - 1)
    while last + 1 < len(reference) and forth.word(last + 1) == window.ends[-1] - 1:
        last += 1
    source = read_tokens(reference, range(first, last + 1))
    covered = enumerate(map(range, window.tokens, window.ends))
    pairs = [(token, word) for word, tokens in covered for token in tokens]
    firsts, lasts = dict(reversed(pairs)), dict(pairs)
    mapping = Mapping(
        lambda i: firsts.get(forth.word(first + i), NOWHERE),
        lambda i: firsts.get(forth.first(first + i), NOWHERE),
        lambda i: lasts.get(forth.last(first + i), NOWHERE),
    )
    origins = [back.word(token) - first for token in window.tokens]

    def column(values: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return values and tuple(values[i] for i in origins)

    heads = source.heads and tuple(
        ROOT if source.heads[i] == ROOT else mapping.word(source.heads[i]) for i in origins
    )
    return Sentence(
        window.request.sentence.words,
        mapping.placed_frames(source.frames),
        lemmas=column(source.lemmas),
        tags=column(source.tags),
        heads=heads,
        deps=column(source.deps),
        tree=source.tree and mapping.tree(source.tree),
    )

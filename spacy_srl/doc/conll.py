"""A labelled Doc as the text of a corpus file."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

from spacy.tokens import Doc

from ..errors import SRLError
from ..formats import dumps
from ..records import ROOT, Sentence
from .convert import read_sentences, read_tokens, to_sentences
from .storage import require_labels

# A column format has a row for each word and a column for each frame, so a text without full
# stops would take quadratic room. A real sentence has a few thousand cells at most.
_CUT_CELLS = 250_000
_MAX_CELLS = 10_000_000
_PIECE_WORDS = 100


def to_conll(doc: Doc, format: str = "conll12") -> str:
    """The Doc's sentences in a corpus format. Whitespace tokens are left out.

    In a column format, a sentence of thousands of words is cut where no annotation crosses.
    """
    require_labels(doc)
    return dumps(to_sentences(doc) if format == "jsonl" else _tables(doc), format)


def _tables(doc: Doc) -> Iterator[Sentence]:
    for tokens, whole in read_sentences(doc):
        if _cells(whole) <= _CUT_CELLS or whole.tree is not None:
            yield _checked(whole)
            continue
        for start, end in pairwise(_cuts(whole)):
            piece = read_tokens(doc, tokens[start:end])
            yield _checked(replace(piece, complete=whole.complete, document=whole.document))


def _checked(sentence: Sentence) -> Sentence:
    if _cells(sentence) > _MAX_CELLS:
        raise SRLError(
            f"a sentence of {len(sentence.words):,} words and {len(sentence.frames):,} frames is "
            'too large for a column format: split it before labelling, or write "jsonl"'
        )
    return sentence


def _cells(sentence: Sentence) -> int:
    return len(sentence.words) * len(sentence.frames)


def _reaches(sentence: Sentence) -> Iterator[tuple[int, int]]:
    """The words that each frame and arc holds together."""
    for frame in sentence.frames:
        edges = [*frame.extent, *(edge for a in frame.arguments for edge in a.extent)]
        yield min(edges), max(edges)
    for word, head in enumerate(sentence.heads or ()):
        if head != ROOT:
            yield min(word, head), max(word, head) + 1


def _cuts(sentence: Sentence) -> list[int]:
    changes = [0] * (len(sentence.words) + 1)
    for start, end in _reaches(sentence):
        changes[start + 1] += 1
        changes[end] -= 1
    cuts = [0]
    for word, crossing in enumerate(accumulate(changes[:-1])):
        if not crossing and word - cuts[-1] >= _PIECE_WORDS:
            cuts.append(word)
    return [*cuts, len(sentence.words)]

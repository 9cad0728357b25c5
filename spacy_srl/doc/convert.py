"""Records to Docs and back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..records import KINDS, ROOT, Sentence
from ..reindex import NOWHERE, Mapping
from . import storage
from .storage import Labelled


def _placed(sentences: Sequence[Sentence]) -> list[tuple[int, Sentence]]:
    starts = accumulate((len(sentence.words) for sentence in sentences), initial=0)
    return list(zip(starts, sentences, strict=False))


def bare_doc(vocab: Vocab, sentences: Sequence[Sentence]) -> Doc:
    """The words and sentence boundaries, with no annotation."""
    words = [word for sentence in sentences for word in sentence.words]
    spaces = [space for s in sentences for space in s.spaces or [True] * len(s.words)]
    starts = [i == 0 for sentence in sentences for i in range(len(sentence.words))]
    return Doc(vocab, words, spaces, sent_starts=list(starts))


def parsed_doc(vocab: Vocab, sentences: Sequence[Sentence]) -> Doc:
    """The words with their lemmas, tags, dependencies and phrases."""
    bare, placed = bare_doc(vocab, sentences), _placed(sentences)

    def column(name: str) -> list[str]:
        return [value for s in sentences for value in getattr(s, name) or [""] * len(s.words)]

    heads = deps = None
    if all(sentence.heads for sentence in sentences):
        heads = [
            start + (i if head == ROOT else head)
            for start, sentence in placed
            for i, head in enumerate(sentence.heads or ())
        ]
        deps = [dep or "dep" for dep in column("deps")]
    doc = Doc(
        vocab,
        [token.text for token in bare],
        [bool(token.whitespace_) for token in bare],
        lemmas=column("lemmas"),
        tags=column("tags"),
        heads=heads,
        deps=deps,
        sent_starts=None if heads else [token.is_sent_start for token in bare],
    )
    trees = [(i, Mapping.shift(i).tree(s.tree)) for i, s in placed if s.tree is not None]
    storage.store_trees(doc, trees)
    return doc


def to_doc(vocab: Vocab, sentences: Sequence[Sentence]) -> Doc:
    """One Doc that holds the sentences with all their annotation."""
    doc, placed = parsed_doc(vocab, sentences), _placed(sentences)
    storage.store(
        doc,
        [Labelled(start, s.complete, s.id, s.document) for start, s in placed],
        [Mapping.shift(start).frame(frame) for start, s in placed for frame in s.frames],
    )
    return doc


def read_tokens(doc: Doc, tokens: Sequence[int]) -> Sentence:
    """These tokens as one sentence. A governor outside them reads as the root."""
    places = {token: i for i, token in enumerate(tokens)}
    mapping = Mapping.of(lambda token: places.get(token, NOWHERE))
    words = [doc[i] for i in tokens]
    characters = range(words[0].idx, words[-1].idx + len(words[-1]))
    parsed, tree = all(word.dep for word in words), storage.load_tree(doc, characters)
    heads = (ROOT if w.head.i == w.i else places.get(w.head.i, ROOT) for w in words)
    spaces = (bool(w.whitespace_) or (w.i + 1 < len(doc) and w.nbor().is_space) for w in words)
    return Sentence(
        tuple(word.text for word in words),
        mapping.placed_frames(storage.load_frames(doc, characters)),
        spaces=tuple(spaces),
        lemmas=tuple(w.lemma_ for w in words) if any(w.lemma for w in words) else None,
        tags=tuple(w.tag_ for w in words) if any(w.tag for w in words) else None,
        heads=tuple(heads) if parsed else None,
        deps=tuple(w.dep_ for w in words) if parsed else None,
        tree=None if tree is None else mapping.tree(tree),
    )


def to_sentences(doc: Doc) -> list[Sentence]:
    """The Doc's sentences as they were labelled, without whitespace tokens."""
    return [sentence for _, sentence in read_sentences(doc)]


def read_sentences(doc: Doc) -> Iterator[tuple[list[int], Sentence]]:
    """Each sentence, with the Doc's token for each of its words."""
    labelled = {sentence.start: sentence for sentence in storage.load_sentences(doc)}
    starts = set(labelled)
    if not starts and doc.has_annotation("SENT_START"):
        starts = {sentence.start for sentence in doc.sents}
    other = Labelled(0, KINDS if storage.is_labelled(doc) else ())
    for start, end in pairwise(sorted({0, *starts, len(doc)})):
        if tokens := [i for i in range(start, end) if not doc[i].is_space]:
            _, complete, id, document = labelled.get(start, other)
            sentence = read_tokens(doc, tokens)
            yield tokens, replace(sentence, complete=complete, id=id, document=document)

"""Records to Docs and back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..records import KINDS, ROOT, Sentence
from ..reindex import NOWHERE, Mapping
from . import storage


def bare_doc(vocab: Vocab, sentences: Sequence[Sentence]) -> Doc:
    """The words and sentence boundaries, with no annotation."""
    words = [word for sentence in sentences for word in sentence.words]
    spaces = [space for s in sentences for space in s.spaces or [True] * len(s.words)]
    starts = [i == 0 for sentence in sentences for i in range(len(sentence.words))]
    return Doc(vocab, words, spaces, sent_starts=list(starts))


def set_syntax(doc: Doc, start: int, sentence: Sentence) -> None:
    """Copy the sentence's dependencies and phrases to the tokens from ``start`` on."""
    if sentence.heads is not None:
        for i, head in enumerate(sentence.heads):
            doc[start + i].dep_ = sentence.deps[i] if sentence.deps else "dep"
            doc[start + i].head = doc[start + (i if head == ROOT else head)]
    if sentence.tree is not None:
        storage.store_tree(doc, start, Mapping.shift(start).tree(sentence.tree))


def to_doc(vocab: Vocab, sentences: Sequence[Sentence]) -> Doc:
    """One Doc that holds the sentences with all their annotation."""
    doc = bare_doc(vocab, sentences)
    starts = accumulate((len(sentence.words) for sentence in sentences), initial=0)
    for start, sentence in zip(starts, sentences, strict=False):
        for i, tag in enumerate(sentence.tags or ()):
            doc[start + i].tag_ = tag
        for i, lemma in enumerate(sentence.lemmas or ()):
            doc[start + i].lemma_ = lemma
        set_syntax(doc, start, sentence)
        storage.store_sentence(doc, start, sentence.complete, sentence.id, sentence.document)
        for frame in sentence.frames:
            storage.store_frame(doc, Mapping.shift(start).frame(frame))
    return doc


def read_tokens(doc: Doc, tokens: Sequence[int]) -> Sentence:
    """These tokens as one sentence. A governor outside them reads as the root."""
    places = {token: i for i, token in enumerate(tokens)}
    mapping = Mapping.of(lambda token: places.get(token, NOWHERE))
    words = [doc[i] for i in tokens]
    first, last = words[0], words[-1]
    parsed = all(word.dep for word in words)
    tree = storage.load_tree(doc, first.i, last.i + 1)
    complete, id, document = storage.load_sentence(first) or (KINDS, None, None)
    return Sentence(
        tuple(word.text for word in words),
        mapping.placed_frames(storage.load_frames(doc, range(first.idx, last.idx + len(last)))),
        complete,
        spaces=tuple(
            bool(w.whitespace_) or (w.i + 1 < len(doc) and w.nbor().is_space) for w in words
        ),
        lemmas=tuple(w.lemma_ for w in words) if any(w.lemma for w in words) else None,
        tags=tuple(w.tag_ for w in words) if any(w.tag for w in words) else None,
        heads=tuple(ROOT if w.head.i == w.i else places.get(w.head.i, ROOT) for w in words)
        if parsed
        else None,
        deps=tuple(w.dep_ for w in words) if parsed else None,
        tree=None if tree is None else mapping.tree(tree),
        id=id,
        document=document,
    )


def to_sentences(doc: Doc) -> list[Sentence]:
    """The Doc's sentences as they were labelled, without whitespace tokens."""
    labelled = storage.is_labelled(doc)
    starts = storage.labelled_sentences(doc)
    if not starts and doc.has_annotation("SENT_START"):
        starts = [sentence.start for sentence in doc.sents]
    sentences = []
    for start, end in pairwise(sorted({0, *starts, len(doc)})):
        if tokens := [i for i in range(start, end) if not doc[i].is_space]:
            complete, id, document = storage.load_sentence(doc[start]) or (KINDS, None, None)
            sentence = read_tokens(doc, tokens)
            complete = complete if labelled else ()
            sentences.append(replace(sentence, complete=complete, id=id, document=document))
    return sentences

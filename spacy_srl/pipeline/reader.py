"""Training examples from any corpus format. ``spacy.Corpus.v1`` would erase the frames."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from ..records import Sentence
from ..reindex import NOWHERE
from .docs import bare_doc, to_doc
from .storage import load_frames, mark_predicates
from .windows import alignment


def make_example(
    nlp: Language, sentences: Sequence[Sentence], *, raw: bool = False, given: bool = False
) -> Example:
    """The predicted Doc has the text alone if ``raw``, and else gold tokens and sentences."""
    reference = to_doc(nlp.vocab, sentences)
    predicted = nlp.make_doc(reference.text) if raw else bare_doc(nlp.vocab, sentences)
    if given:
        mapping = alignment(reference, predicted)
        tokens = {mapping.word(frame.predicate) for frame in load_frames(reference)}
        mark_predicates(predicted, tokens - {NOWHERE})
    return Example(predicted, reference)


def make_examples(
    nlp: Language, sentences: Iterable[Sentence], *, raw: bool = False, given: bool = False
) -> Iterator[Example]:
    """An example for each sentence or, from raw text, for each document."""
    for _, group in groupby(sentences, key=lambda s: (raw and s.document) or object()):
        yield make_example(nlp, list(group), raw=raw, given=given)


def read_examples(
    nlp: Language, paths: Sequence[Path], format: str | None, limit: int, raw: bool, given: bool
) -> Iterator[Example]:
    from ..corpus import read

    sentences = [sentence for path in paths for sentence in read(path, format)]
    if 0 < limit < len(sentences):
        # A fixed sample, because the first sentences of a corpus are all of one genre.
        sample = random.Random(0).sample(range(len(sentences)), limit)
        sentences = [sentences[i] for i in sorted(sample)]
    return make_examples(nlp, sentences, raw=raw, given=given)

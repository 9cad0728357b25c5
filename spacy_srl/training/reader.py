"""Training examples from any corpus format. ``spacy.Corpus.v1`` would erase the frames."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from ..corpus import read
from ..doc.convert import bare_doc, parsed_doc, to_doc
from ..doc.storage import load_frames, mark_predicates
from ..errors import FormatError, SRLError
from ..formats import MASKED_WORD
from ..models.windows import alignment, visible_sentences
from ..records import Sentence
from ..reindex import NOWHERE

GOLD = "gold"

_LONGEST_RUN = 80  # in words; a list without full stops would otherwise be one example


def make_example(
    nlp: Language,
    sentences: Sequence[Sentence],
    *,
    raw: bool = False,
    given: bool = False,
    parses: Sequence[Sentence] | None = None,
) -> Example:
    """The predicted Doc has the text alone if ``raw``, and else gold tokens and sentences.

    It has no syntax but that of ``parses``, which are the same sentences as a parser saw them.
    """
    if any(set(sentence.words) == {MASKED_WORD} for sentence in sentences):
        raise SRLError(
            "the corpus has no words: add them with spacy-srl convert --words or --trees"
        )
    reference = to_doc(nlp.vocab, sentences)
    if parses is not None:
        spaced = [replace(p, spaces=s.spaces) for p, s in zip(parses, sentences, strict=True)]
        predicted = parsed_doc(nlp.vocab, spaced)
    else:
        predicted = nlp.make_doc(reference.text) if raw else bare_doc(nlp.vocab, sentences)
    if given:
        mapping = alignment(reference, predicted)
        tokens = {mapping.word(frame.predicate) for frame in load_frames(reference)}
        mark_predicates(predicted, tokens - {NOWHERE})
    return Example(predicted, reference)


def make_examples(
    nlp: Language,
    sentences: Iterable[Sentence],
    *,
    raw: bool = False,
    given: bool = False,
    syntax: str | Path | None = None,
) -> Iterator[Example]:
    """An example for each sentence or, from raw text, for each document.

    ``syntax`` names a corpus with a parser's trees for these sentences, or is "gold": an oracle.
    """
    if raw and syntax is not None:
        raise SRLError(
            "stored parses need gold tokens: from raw text, put a parser in the pipeline"
        )
    parse = _parses(syntax)
    for _, group in groupby(sentences, key=lambda s: (raw and s.document) or object()):
        found = list(group)
        parses = None if syntax is None else [parse(sentence) for sentence in found]
        yield make_example(nlp, found, raw=raw, given=given, parses=parses)


def augmented_examples(
    nlp: Language, sentences: Iterable[Sentence], share: float, given: bool = False
) -> Iterator[Example]:
    """Examples in which this share of the documents is read as a user's text would be.

    Those have the pipeline's own tokens, and their sentences run together wherever the component
    would find no break. The other documents keep their gold tokens and sentences.
    """
    chance = random.Random(0)
    for _, document in groupby(sentences, key=lambda s: s.document or object()):
        if chance.random() < share:
            yield from (
                make_example(nlp, run, raw=True, given=given) for run in runs(nlp, document)
            )
        else:
            yield from make_examples(nlp, document, given=given)


def runs(nlp: Language, sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    """A document's sentences, grouped between the breaks that the component finds in its text."""
    run: list[Sentence] = []
    for sentence in sentences:
        words = sum(len(s.words) for s in (*run, sentence))
        if run and (words > _LONGEST_RUN or _finds_break(nlp, run[-1], sentence)):
            yield run
            run = []
        run.append(sentence)
    yield run


def _finds_break(nlp: Language, first: Sentence, second: Sentence) -> bool:
    gold = bare_doc(nlp.vocab, [first, second])
    doc = nlp.make_doc(gold.text)
    return any(doc[s.start].idx == gold[len(first.words)].idx for s in visible_sentences(doc))


def _parses(syntax: str | Path | None) -> Callable[[Sentence], Sentence]:
    if syntax is None or str(syntax) == GOLD:
        return lambda sentence: sentence
    by_words = {sentence.words: sentence for sentence in read(syntax)}

    def find(sentence: Sentence) -> Sentence:
        if sentence.words not in by_words:
            raise FormatError(syntax, None, f"has no parse of {' '.join(sentence.words)[:60]!r}")
        return by_words[sentence.words]

    return find


def corpus_reader(
    path: Path | list[Path] | None,
    format: str | None,
    limit: int,
    raw: bool,
    given: bool,
    syntax: str | None,
    raw_share: float,
) -> Callable[[Language], Iterable[Example]]:
    """``spacy_srl.Corpus.v1``. Its settings are checked at once, and its files when it is run."""
    if not 0 <= raw_share <= 1:
        raise SRLError(f"raw_share is a share of the documents, from 0 to 1, not {raw_share}")
    if raw_share and (raw or syntax is not None):
        raise SRLError(
            "raw_share mixes raw text with gold tokens, so it takes no raw and no syntax"
        )

    def examples(nlp: Language) -> Iterable[Example]:
        if path is None:
            raise SRLError("the corpus has no path: set --paths.train and --paths.dev")
        paths = path if isinstance(path, list) else [path]
        sentences = read_sample(paths, format, limit)
        if _trains_a_labeller(nlp):
            check_frames(sentences, paths)
        if raw_share:
            return augmented_examples(nlp, sentences, raw_share, given)
        return make_examples(nlp, sentences, raw=raw, given=given, syntax=syntax)

    return examples


def _trains_a_labeller(nlp: Language) -> bool:
    """The reader also gives treebanks to spaCy's parser, which needs no frames."""
    frozen = nlp.config["training"].get("frozen_components", ())
    return any(nlp.pipe_factories[n] == "joint_srl" for n in nlp.pipe_names if n not in frozen)


def check_frames(sentences: Iterable[Sentence], paths: Sequence[Path]) -> None:
    """A treebank in place of a proposition bank would otherwise teach nothing, and score 0."""
    if not any(sentence.frames for sentence in sentences):
        names = ", ".join(map(str, paths))
        raise FormatError(names, None, "has no frames: gold data needs annotated predicates")


def read_sample(paths: Sequence[Path], format: str | None, limit: int) -> list[Sentence]:
    sentences = [sentence for path in paths for sentence in read(path, format)]
    if not 0 < limit < len(sentences):
        return sentences
    # A fixed sample, because the first sentences of a corpus are all of one genre.
    return [sentences[i] for i in sorted(random.Random(0).sample(range(len(sentences)), limit))]

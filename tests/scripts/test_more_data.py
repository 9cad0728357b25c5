"""Training data beyond a gold corpus: raw text and sampled sentences."""

from dataclasses import replace

import pytest
import spacy

from scripts import texts
from spacy_srl import SRLError
from spacy_srl.corpus import read, write
from spacy_srl.records import Argument, Frame, Sentence
from spacy_srl.registry import corpus

from ..toy import CORPUS


def test_a_share_of_the_documents_is_read_as_raw_text(tmp_path):
    last = Sentence(("we", "can't", "go", "."), (Frame(2, (Argument("ARG0", (0, 1), 0),)),))
    document = CORPUS[0], CORPUS[4], last
    write([replace(s, document=str(i)) for i in range(40) for s in document], tmp_path / "a.jsonl")
    examples = list(corpus(tmp_path / "a.jsonl", raw_share=0.5)(spacy.blank("en")))
    seen = [" ".join(token.text for token in example.predicted) for example in examples]
    joined = seen.count("good morning we ca n't go .")
    assert 10 < joined < 30 and seen.count("we can't go .") == 40 - joined
    assert sum(len(example.reference._.srl) for example in examples) == 80


@pytest.mark.parametrize("settings", [{"raw_share": 2}, {"raw_share": 0.5, "syntax": "gold"}])
def test_an_impossible_share(settings):
    with pytest.raises(SRLError, match="raw_share"):
        corpus(None, **settings)


def test_a_corpus_without_frames_trains_a_parser_but_no_labeller(nlp, tmp_path):
    write([replace(sentence, frames=()) for sentence in CORPUS], tmp_path / "trees.jsonl")
    reader = corpus(tmp_path / "trees.jsonl")
    assert len(list(reader(spacy.blank("en")))) == len(CORPUS)
    with pytest.raises(SRLError, match=r"trees\.jsonl: has no frames"):
        reader(nlp)


def test_texts_are_split_without_repeats_or_held_out_sentences(tmp_path):
    (tmp_path / "a.txt").write_text("The cook baked a PIE today!\n\nChapter\nIt rained.\n" * 2)
    (tmp_path / "news.txt").write_text("We met at the café. We met at the café.", "utf-8-sig")
    write(CORPUS, tmp_path / "dev.jsonl")
    arguments = [str(tmp_path / "out.jsonl"), "--held-out", str(tmp_path / "dev.jsonl")]
    texts.main([*arguments, "--folder", str(tmp_path), "--twice", "news"])
    kept = [(" ".join(s.words), s.complete) for s in read(tmp_path / "out.jsonl")]
    assert kept == [("It rained .", ()), *[("We met at the café .", ())] * 2]
    with pytest.raises(SRLError, match=r"has no \.txt file"):
        texts.main([*arguments, "--folder", str(tmp_path / "none")])

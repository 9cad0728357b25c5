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


def test_texts_are_sampled_without_repeats_or_held_out_sentences(tmp_path):
    (tmp_path / "a.txt").write_text("The cook baked a PIE today!\n\nChapter 1\n\n" * 2)
    (tmp_path / "b.txt").write_bytes("We met at the\ncafé. We met at the café.".encode("latin-1"))
    write(CORPUS, tmp_path / "dev.jsonl")
    options = ["--held-out", str(tmp_path / "dev.jsonl"), "--words", "100"]
    arguments = [str(tmp_path / "out.jsonl"), str(tmp_path), *options]
    with pytest.raises(SRLError, match=r"b\.txt.*2.*not UTF-8"):
        texts.main(arguments)
    texts.main([*arguments, "--latin-1"])
    (kept,) = read(tmp_path / "out.jsonl")
    assert (" ".join(kept.words), kept.complete) == ("We met at the café .", ())
    with pytest.raises(SRLError, match="names no text file"):
        texts.main([str(tmp_path / "out.jsonl"), str(tmp_path / "c*.txt"), *options])

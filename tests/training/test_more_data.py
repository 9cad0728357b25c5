"""Training data beyond a gold corpus: raw text, sampled sentences and a teacher's labels."""

from dataclasses import replace

import pytest
import spacy

from spacy_srl import SRLError
from spacy_srl.corpus import read, write
from spacy_srl.experiments import teach, texts
from spacy_srl.pipeline.training import corpus
from spacy_srl.records import KINDS, Argument, Frame, Sentence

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


def test_texts_are_sampled_without_repeats_or_held_out_sentences(tmp_path):
    (tmp_path / "a.txt").write_text("The cook baked a PIE today!\n\nChapter 1\n\n" * 2)
    (tmp_path / "b.txt").write_bytes("We met at the\ncafé. We met at the café.".encode("latin-1"))
    write(CORPUS, tmp_path / "dev.jsonl")
    options = ["--held-out", str(tmp_path / "dev.jsonl"), "--words", "100"]
    texts.main([str(tmp_path / "out.jsonl"), str(tmp_path), *options])
    (kept,) = read(tmp_path / "out.jsonl")
    assert (" ".join(kept.words), kept.complete) == ("We met at the café .", ())
    with pytest.raises(SRLError, match="names no text file"):
        texts.main([str(tmp_path / "out.jsonl"), str(tmp_path / "c*.txt"), *options])


def test_a_teacher_adds_frames_and_keeps_the_gold_one(nlp, tmp_path):
    words = "The", "army", "built", "a", "bridge", "and", "left", "."
    gold = Frame(2, (Argument("ARG3", (0, 2)),), "build.09", "verb")
    write([Sentence(words, (gold,), complete=()), Sentence(words)], tmp_path / "in.jsonl")
    nlp.to_disk(tmp_path / "teacher")
    arguments = [str(tmp_path / name) for name in ("teacher", "in.jsonl")]
    arguments += ["--output", str(tmp_path / "out")]
    teach.main(arguments)
    partial, complete = read(tmp_path / "out" / "model-labelled.jsonl")
    assert partial.frames[0] == replace(gold, arguments=(Argument("ARG3", (0, 2), 1),))
    assert (partial.frames[1].predicate, partial.complete, complete.frames) == (6, KINDS, ())

    done = (tmp_path / "out" / "parts" / "0000.jsonl").stat().st_mtime_ns
    teach.main(arguments)
    assert (tmp_path / "out" / "parts" / "0000.jsonl").stat().st_mtime_ns == done
    write(CORPUS, tmp_path / "in.jsonl")
    with pytest.raises(SRLError, match="other settings"):
        teach.main(arguments)

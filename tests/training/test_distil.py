"""A student learns from a teacher what its corpus does not say."""

from dataclasses import replace

import pytest
import spacy

from spacy_srl import SRLError
from spacy_srl.corpus import write
from spacy_srl.records import Argument, Sentence

from ..toy import CORPUS, encoder, joint, roles, scores, tagger, train

distil = pytest.importorskip("scripts.distil", exc_type=ImportError)

UNLABELLED = [Sentence(sentence.words, complete=()) for sentence in CORPUS]


@pytest.fixture(scope="module")
def models(tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    train(joint(encoder(tiny_encoder), scaffold=0.1)).to_disk(folder / "teacher")
    student = joint(encoder(tiny_encoder), scaffold=0.1, hidden_width=24, reader_width=8)
    train(student, steps=0).to_disk(folder / "student")
    write(CORPUS, folder / "dev.jsonl")
    return folder


def run(models, output, corpus, steps, *more, student=None):
    write(corpus, output.with_suffix(".jsonl"))
    arguments = [models / "teacher", student or models / "student", output.with_suffix(".jsonl")]
    arguments += ["--dev", models / "dev.jsonl", "--output", output, "--steps", steps]
    distil.main([str(argument) for argument in (*arguments, "--rate", 0.02, *more)])
    return spacy.load(output / "model-last")


def test_text_without_labels_is_enough(models, tmp_path):
    assert scores(run(models, tmp_path / "out", UNLABELLED, 100))["srl_uniform_f"] == 1


def test_a_gold_frame_counts_and_the_teacher_adds_the_rest(models, tmp_path):
    sale = replace(CORPUS[3].frames[0], arguments=(Argument("ARG1", (0, 1), 0),))
    nlp = run(models, tmp_path / "out", [replace(UNLABELLED[3], frames=(sale,))], 100)
    nlp.get_pipe("joint_srl").threshold = 0.2
    first, second = nlp("her sale failed")._.srl
    assert first.arguments[0].score < 0.8  # torn between the two
    assert roles(second) == {"ARG1": "her sale"}


def test_a_stopped_run_resumes_where_it_was(models, tmp_path, monkeypatch):
    options = "--every", 2, "--pieces", 12, "--raw", models / "dev.jsonl"
    whole = run(models, tmp_path / "whole", UNLABELLED, 5, *options)
    learn, steps = distil.Distillation.learn, []

    def stop_once(*arguments):
        steps.append(arguments)
        if len(steps) == 4:
            raise KeyboardInterrupt
        return learn(*arguments)

    monkeypatch.setattr(distil.Distillation, "learn", stop_once)
    with pytest.raises(KeyboardInterrupt):
        run(models, tmp_path / "out", UNLABELLED, 5, *options)
    resumed = run(models, tmp_path / "out", UNLABELLED, 5, *options)
    assert len(steps) == 4 + 3
    assert resumed.get_pipe("joint_srl").to_bytes() == whole.get_pipe("joint_srl").to_bytes()
    with pytest.raises(SRLError, match="other settings"):
        run(models, tmp_path / "out", UNLABELLED, 6, *options)


@pytest.mark.parametrize(
    ("build", "corpus", "message"),
    [
        (lambda name: tagger(encoder(name)), CORPUS, "takes joint models"),
        (lambda name: joint(), CORPUS, "spacy_srl.Encoder.v1"),
        (lambda name: joint(encoder(name), max_span_width=3), CORPUS, "max_span_width"),
        (lambda name: joint(encoder(name)), CORPUS[1:], "the student's rolesets"),
    ],
)
def test_a_student_that_does_not_fit(models, tiny_encoder, tmp_path, build, corpus, message):
    train(build(tiny_encoder), corpus, steps=0).to_disk(tmp_path / "student")
    with pytest.raises(SRLError, match=message):
        run(models, tmp_path / "out", UNLABELLED, 1, student=tmp_path / "student")

"""A cascade of small and a copy of it that has been made to doubt every agent."""

import math
import pickle

import numpy as np
import pytest
import safetensors.numpy
import spacy

from spacy_srl import ModelError
from spacy_srl.doc.storage import mark_predicates
from spacy_srl.models import cascade, labelling, pretrained
from spacy_srl.models.saved import WEIGHTS
from spacy_srl.training.reader import make_examples

from ..toy import CORPUS, roles, summary

PLAIN = "She sold the car."
HARD = "Staff cuts demand review board rules change fears."
TEXTS = [HARD, PLAIN, "", f"{PLAIN} {HARD} We left early."]
CUT = 0.1


@pytest.fixture(scope="module")
def small():
    return pretrained.read("small")


@pytest.fixture(scope="module")
def other(small):
    weights, inventory = safetensors.numpy.load(small.files[WEIGHTS]), small.inventory()
    weights["network.biaffine.linear.bias"][inventory.roles.index("ARG0")] -= 50
    return small.repacked(inventory, small.files | {WEIGHTS: safetensors.numpy.save(weights)})


def pipeline(saved, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_srl", config=config).from_saved(saved)
    return nlp


@pytest.fixture(scope="module")
def joined(small, other):
    return cascade.join(small, other, cascade.Plan(CUT, 0.9, small.inventory().calibration))


@pytest.fixture(scope="module")
def both(joined):
    return pipeline(joined)


def predict(nlp, text):
    return nlp.get_pipe("joint_srl").predict([nlp.make_doc(text)])[0]


def test_only_a_doubtful_sentence_is_read_again(nlp, both, monkeypatch):
    runtime, read = both.get_pipe("joint_srl").model.attrs["runtime"], []
    encode = runtime.encode
    monkeypatch.setattr(runtime, "encode", lambda windows: read.extend(windows) or encode(windows))
    found = predict(both, f"{PLAIN} {HARD}")
    assert [doubt > CUT for _, doubt in found.doubts] == [False, True]
    assert [window.request.sentence.words[0] for window in read] == ["Staff"]
    assert len(found.kept) == 2
    assert both(PLAIN)._.srl == nlp(PLAIN)._.srl
    assert any("ARG0" in roles(frame) for frame in nlp(HARD)._.srl)
    assert not any("ARG0" in roles(frame) for frame in both(HARD)._.srl)


@pytest.mark.parametrize("weight", [0.0, 0.3, 1.0])
def test_the_mixture_is_the_weighted_mean(small, other, weight):
    mixed = pipeline(cascade.join(small, other, cascade.Plan(-1, weight)), threshold=0.1)
    (frame,) = predict(mixed, PLAIN).frames
    scores = {argument.role: argument.score for argument in frame.arguments}
    assert scores.get("ARG0", 0) == pytest.approx(1 - weight, abs=0.01)
    assert (frame.roleset, scores["ARG1"]) == ("sell.01", pytest.approx(1, abs=0.01))


def test_a_model_mixed_with_itself_is_itself(nlp, small):
    plan = cascade.Plan(-1, 0.5, small.inventory().calibration)
    same = pipeline(cascade.join(small, small, plan))
    assert [summary(doc) for doc in same.pipe(TEXTS)] == [summary(nlp(text)) for text in TEXTS]


@pytest.mark.parametrize("threads", [1, 3])
def test_a_text_does_not_depend_on_its_neighbours(joined, both, threads, monkeypatch):
    monkeypatch.setattr(labelling, "_ROUND", 1)
    docs = pipeline(joined, threads=threads).pipe(TEXTS * 3)
    assert [doc._.srl for doc in docs] == [both(text)._.srl for text in TEXTS] * 3


def test_the_threshold_does_not_change_the_doubt(joined, both):
    expected = predict(both, HARD).doubts[0][1]
    for threshold in 0.01, 0.95:
        found = predict(pipeline(joined, threshold=threshold), HARD)
        assert found.doubts[0][1] == pytest.approx(expected, rel=1e-4)
        assert all(frame.score >= threshold for frame in found.frames)


def test_given_predicates_are_the_only_ones(small, other):
    nlp = pipeline(cascade.join(small, other, cascade.Plan(-1, 0.9)))
    doc = nlp.make_doc(f"{HARD} {PLAIN}")
    mark_predicates(doc, {0, 2})
    assert [frame.token.i for frame in nlp(doc)._.srl] == [0, 2]


def test_the_heads_are_the_first_models(nlp, both):
    found, expected = (predict(pipe, TEXTS[-1]).readings for pipe in (both, nlp))
    assert len(found) == 3
    assert [(r.heads, r.chances) for _, r in found] == [(r.heads, r.chances) for _, r in expected]


def test_every_copy_has_both_models(both, tmp_path):
    both.to_disk(tmp_path)
    expected = [summary(both(text)) for text in TEXTS]
    for copy in spacy.load(tmp_path), pickle.loads(pickle.dumps(both)):
        assert [summary(doc) for doc in copy.pipe(TEXTS)] == expected
    assert [summary(doc) for doc in both.pipe(TEXTS, n_process=2, batch_size=2)] == expected
    (tmp_path / "joint_srl" / f"first.{WEIGHTS}").write_bytes(b"")
    with pytest.raises(ModelError, match="first.weights.safetensors does not match"):
        spacy.load(tmp_path)


def test_models_that_number_their_roles_differently_are_refused(small):
    inventory = small.inventory()
    inventory.roles.reverse()
    with pytest.raises(ModelError, match="same roles"):
        cascade.join(small, small.repacked(inventory, small.files), cascade.Plan(math.inf, 0.5))


def test_torch_runs_it_all_until_the_weights_change(joined, both):
    pytest.importorskip("transformers")
    from spacy_srl.training.export import pack_component

    nlp = pipeline(joined, backend="torch")
    found, expected = predict(nlp, PLAIN), predict(both, PLAIN)
    assert found.readings[0][1].heads == expected.readings[0][1].heads
    assert summary(nlp(PLAIN)) == summary(both(PLAIN))
    assert not any("ARG0" in roles(frame) for frame in nlp(HARD)._.srl)
    assert pack_component(nlp).to_bytes() == both.get_pipe("joint_srl").to_bytes()

    losses = nlp.update(list(make_examples(nlp, CORPUS[:1])))
    assert np.isfinite(losses["joint_srl"])
    alone = predict(nlp, PLAIN)
    assert not (alone.readings or alone.doubts)
    assert [argument.role for argument in alone.frames[0].arguments] == ["ARG1"]

"""Each architecture learns a small corpus by heart, over each kind of tok2vec."""

from dataclasses import replace

import pytest
import spacy

from spacy_srl import SRLError
from spacy_srl.corpus import read
from spacy_srl.records import Argument
from spacy_srl.training.evaluation import run_examples
from spacy_srl.training.reader import make_examples

from ..toy import (
    CORPUS,
    EMBEDDINGS,
    encoder,
    joint,
    save_encoder,
    scores,
    summary,
    tagger,
    train,
    without,
)

pytest.importorskip("torch")

TEXT = "the boy picked up a coin today ."
MODELS = {
    "paper": joint(lstm_depth=2, lstm_width=16, word_width=8, char_width=8, dropout=0.05),
    "bundle": joint(reader_width=16, scaffold=0.2),
    "tagger": tagger(),
    "narrow tagger": tagger(input_width=24),
}


def perfect(found, measures=("span", "head", "uniform", "predicate", "sense")):
    return {m: found[f"srl_{m}_f"] for m in measures} == dict.fromkeys(measures, 1.0)


@pytest.mark.parametrize("name", MODELS)
def test_overfit_save_and_reload(name, tmp_path):
    nlp = train(MODELS[name])
    found = scores(nlp)
    assert perfect(found) and perfect(scores(nlp, given=True))
    assert found["srl_span_per_kind"]["noun"]["f"] == found["srl_head_per_role"]["ARG0"]["f"] == 1
    (frame,) = nlp(TEXT)._.srl
    assert (frame.predicate.text, frame.roleset) == ("picked up", "pick_up.02")
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path)(TEXT)._.srl == [frame]
    copy = spacy.blank("en")
    copy.add_pipe("joint_srl", config={"model": MODELS[name]})
    assert copy.from_bytes(nlp.to_bytes())(TEXT)._.srl == [frame]


def test_listens_to_a_shared_tok2vec():
    nlp = spacy.blank("en")
    nlp.add_pipe("tok2vec", config={"model": EMBEDDINGS})
    train(joint({"@architectures": "spacy.Tok2VecListener.v1", "width": 32}), nlp=nlp)
    assert perfect(scores(nlp))
    assert nlp("")._.srl == []


@pytest.mark.parametrize("build", [joint, tagger])
def test_heads_alone(build):
    nlp = train(build(), without("span"))
    assert perfect(scores(nlp), ["head"])
    assert all(len(a.span) == 1 for a in nlp(TEXT)._.srl[0].arguments)


@pytest.mark.parametrize("build", [joint, tagger])
def test_spans_alone(build):
    found = scores(train(build(), without("head")), without("head"))
    assert perfect(found, ["span"]) and found["srl_head_f"] is None


@pytest.mark.parametrize("build", [joint, tagger])
def test_a_mixture_teaches_what_each_part_knows(build):
    verbs_only = replace(CORPUS[3], frames=CORPUS[3].frames[1:], complete=("verb",))
    # Three corpora are silent on the noun, and must not outvote the one that has it.
    mixture = [*without("span"), *without("head", CORPUS[:3]), *without("head", [verbs_only] * 3)]
    assert perfect(scores(train(build(), mixture, steps=80)), ["span", "head", "predicate"])


def test_a_verbs_only_corpus_gives_no_nouns():
    verbs = [
        replace(s, frames=tuple(f for f in s.frames if f.kind == "verb"), complete=("verb",))
        for s in CORPUS
    ]
    assert [f.kind for f in train(joint(), verbs)("her sale failed")._.srl] == ["verb"]


def test_a_noun_can_be_its_own_argument():
    own = replace(CORPUS[3].frames[0], arguments=(Argument("ARG1", (1, 2), 1),))
    nlp = train(joint(), [replace(CORPUS[3], frames=(own,))], steps=30)
    assert summary(nlp("her sale failed")) == [(1, "sell.01", [("ARG1", 1, 2, 1)])]


def test_too_wide_arguments_count_as_misses():
    nlp = train(joint(max_span_width=1), steps=30)
    run = run_examples(nlp, make_examples(nlp, CORPUS))
    assert run.pruning_recall == pytest.approx(4 / 11)
    assert scores(nlp)["srl_span_r"] == pytest.approx(4 / 11)


def test_trains_and_scores_on_other_tokens():
    glued = [replace(s, spaces=(True,) * (len(s.words) - 2) + (False, False)) for s in CORPUS[:3]]
    nlp = spacy.blank("en")
    nlp.tokenizer = spacy.tokenizer.Tokenizer(nlp.vocab)  # leaves "today." whole
    nlp.add_pipe("joint_srl", config={"model": joint()})
    examples = list(make_examples(nlp, glued, raw=True))
    optimizer = nlp.initialize(lambda: examples)
    optimizer.learn_rate = 0.01
    for _ in range(40):
        nlp.update(examples, sgd=optimizer)
    found = scores(nlp, glued, raw=True)
    assert (found["srl_span_p"], found["srl_span_r"]) == (1, pytest.approx(2 / 3))


def test_the_encoder_learns_at_its_own_rate(tiny_encoder):
    nlp = train(joint(encoder(tiny_encoder)), steps=0)
    model = nlp.get_pipe("joint_srl").model
    weights = [
        model.layers[0].shims[0]._model.transformer.encoder.layer[0].output.dense.weight,
        model.shims[0]._model.kinds.output.weight,
    ]
    before = [weight.detach().clone() for weight in weights]
    optimizer = spacy.registry.optimizers.get("spacy_srl.AdamW.v1")(0.01, weight_decay=0.0)
    nlp.update(list(make_examples(nlp, CORPUS)), sgd=optimizer)
    # Adam's first step moves a weight by its learning rate.
    steps = [float((w.detach() - old).abs().max()) for w, old in zip(weights, before, strict=True)]
    assert steps == pytest.approx([0.001, 0.01], rel=0.01)


def test_frozen_layers_and_all_below_them_stay(tmp_path):
    tok2vec = encoder(str(save_encoder(tmp_path, layers=2))) | {"train_embeddings": False}
    states = [
        train(joint(tok2vec | {"frozen_layers": 1}), steps=steps)
        .get_pipe("joint_srl")
        .model.layers[0]
        .shims[0]
        ._model.state_dict()
        for steps in (0, 2)
    ]
    changed = [name for name, weight in states[0].items() if not weight.equal(states[1][name])]
    assert changed and all(".layer.1." in name for name in changed)
    with pytest.raises(SRLError, match="leave one of the encoder's 2"):
        train(joint(tok2vec | {"frozen_layers": 2}), steps=1)


def test_frozen_vectors_are_computed_once(tiny_encoder, tmp_path):
    cache = str(tmp_path / "vectors.sqlite")
    frozen = {"@architectures": "spacy_srl.Frozen.v1", "tok2vec": encoder(tiny_encoder)}
    nlp = train(joint({**frozen, "cache": cache}), steps=2)
    expected = nlp(TEXT)._.srl
    nlp.get_pipe("joint_srl").model.layers[0].layers[0].shims[0]._model = None
    assert nlp(TEXT)._.srl == expected


def test_errors_name_what_is_missing():
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_srl", config={"model": joint()})
    with pytest.raises(SRLError, match="not trained"):
        nlp("a text")
    with pytest.raises(SRLError, match="no training example has a frame"):
        nlp.initialize()
    nlp = train(joint(), CORPUS[3:], steps=0)
    examples = list(make_examples(nlp, CORPUS[:1]))
    with pytest.raises(SRLError, match="no role ARGM-TMP"):
        nlp.update(examples)
    assert nlp.get_pipe("joint_srl").add_label("ARGM-TMP") == 1
    assert nlp.update(examples)["joint_srl"] > 0


def test_german(shared):
    sentences = list(read(shared / "data" / "UP-1.0" / "de-up-dev.conllu"))[:12]
    german = train(joint(), sentences, steps=50, nlp=spacy.blank("de"))
    found = scores(german, sentences)
    assert found["srl_head_f"] > 0.9 and found["srl_sense_acc"] > 0.9

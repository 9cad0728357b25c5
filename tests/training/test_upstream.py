"""Training beside other components: a shared transformer, and a parser."""

import numpy as np
import pytest
import spacy
from spacy.training import Example
from spacy.training.loop import train_while_improving
from thinc.api import fix_random_seed

from spacy_srl.training.reader import make_examples

from ..toy import CORPUS, EMBEDDINGS, joint, scores, tagger, train

torch = pytest.importorskip("torch")
pytest.importorskip("spacy_transformers")

POOLING = {"pooling": {"@layers": "reduce_mean.v1"}}
LISTENER = {"@architectures": "spacy-transformers.TransformerListener.v1", **POOLING}


def pipeline(name, shared, beside=None):
    """The pipeline, its transformer and its examples. The network's weights are always the same."""
    transformer = {
        "name": name,
        "get_spans": {"@span_getters": "spacy-transformers.doc_spans.v1"},
        "tokenizer_config": {"use_fast": True},
        "transformer_config": {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0},
    }
    nlp = spacy.blank("xx")
    tok2vec = {"@architectures": "spacy-transformers.Tok2VecTransformer.v3"} | transformer | POOLING
    if shared:
        model = {"@architectures": "spacy-transformers.TransformerModel.v3"} | transformer
        nlp.add_pipe("transformer", config={"model": model})
    if beside:
        model = {"@architectures": "spacy.Tagger.v2", "tok2vec": LISTENER}
        nlp.add_pipe(beside, config={"model": model})
    component = nlp.add_pipe("joint_srl", config={"model": joint(LISTENER if shared else tok2vec)})
    examples = list(make_examples(nlp, CORPUS))
    nlp.initialize(lambda: examples)
    fix_random_seed(0)
    for weight in component.model.shims[0]._model.parameters():
        torch.nn.init.normal_(weight, std=0.1)
    owner = nlp.pipeline[0][1].model
    (node,) = (node for node in owner.walk() if node.name == "transformer")
    return nlp, node.transformer.encoder.layer[0].output.dense.weight, examples


def adamw():
    return spacy.registry.optimizers.get("spacy_srl.AdamW.v1")(0.01, weight_decay=0.0)


def by_update(nlp, examples, steps):
    optimizer = adamw()
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer)


def by_spacy_train(nlp, examples, steps):
    settings = {"patience": 0, "max_steps": 0, "exclude": [], "annotating_components": []}
    settings |= {"dropout": 0.0, "eval_frequency": 1, "accumulate_gradient": 2}
    batches = [(0, examples)] * steps
    list(
        train_while_improving(
            nlp, adamw(), batches, lambda: (0, {}), before_update=None, **settings
        )
    )


@pytest.mark.parametrize("run", [by_update, by_spacy_train])
def test_shared_or_embedded_it_trains_alike(tiny_encoder, run):
    changes = []
    for shared in False, True:
        nlp, weight, examples = pipeline(tiny_encoder, shared)
        before = weight.detach().clone()
        run(nlp, examples, 3)
        changes.append((weight.detach() - before).numpy())
    # Adam moves a weight by about its rate at each step, and `encoder_rate` is 0.1.
    assert np.abs(changes[0]).max() == pytest.approx(3 * 0.001, rel=0.05)
    assert np.linalg.norm(changes[1] - changes[0]) < 0.01 * np.linalg.norm(changes[0])


@pytest.mark.parametrize("run", [by_update, by_spacy_train])
def test_a_sourced_transformer_keeps_its_rate(tiny_encoder, run):
    old, weight, examples = pipeline(tiny_encoder, shared=True)
    nlp, before = spacy.blank("xx", vocab=old.vocab), weight.detach().clone()
    nlp.add_pipe("transformer", source=old)
    nlp.add_pipe("joint_srl", name="roles", source=old)
    del old
    run(nlp, examples, 3)
    assert float((weight.detach() - before).abs().max()) == pytest.approx(3 * 0.001, rel=0.05)


def test_beside_spacys_own_listeners_the_gradient_is_a_sum_as_theirs_is(tiny_encoder):
    norms = []
    for shared, beside in (False, None), (True, None), (True, "tagger"):
        nlp, weight, examples = pipeline(tiny_encoder, shared, beside)
        nlp.update(examples, sgd=False)  # a new tagger's weights are zero, and so is its gradient
        norms.append(float(weight.grad.norm()))
    words = sum(len(sentence.words) for sentence in CORPUS)
    assert norms == pytest.approx([norms[0], norms[0], words * norms[0]], rel=0.001)


def test_a_batch_without_frames_still_teaches_the_shared_encoder(tiny_encoder):
    nlp, weight, _ = pipeline(tiny_encoder, True, "tagger")
    examples = [Example.from_dict(nlp.make_doc("good morning"), {"tags": ["JJ", "NN"]})]
    before = weight.detach().clone()
    by_update(nlp, examples, 2)
    assert not weight.equal(before)


@pytest.mark.parametrize("model", [joint(dsa=True), tagger(syntax_inputs=["dep"])])
def test_a_parser_trains_in_the_same_pipeline(model):
    nlp = spacy.blank("xx")
    nlp.add_pipe("tok2vec", config={"model": EMBEDDINGS})
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 32}
    nlp.add_pipe("parser", config={"min_action_freq": 1, "model": {"tok2vec": listener}})
    train(model, nlp=nlp, steps=30)
    assert scores(nlp)["srl_span_f"] > 0.9
    inventory = nlp.get_pipe("joint_srl").model.attrs["inventory"]
    assert "dep label" not in inventory.values or "nsubj" in inventory.values["dep label"]


def test_a_frozen_parser_serves_while_it_is_switched_off(english):
    nlp = english("en_core_web_sm")
    nlp.config["initialize"] = spacy.blank("xx").config["initialize"]
    component = nlp.add_pipe("joint_srl", config={"model": joint(dsa=True)})
    examples = list(make_examples(nlp, CORPUS))
    with nlp.select_pipes(enable="joint_srl"):
        optimizer = nlp.initialize(lambda: examples)
        assert nlp.update(examples, sgd=optimizer)["joint_srl"] > 0
    assert component.model.attrs["inventory"].scheme == "ClearNLP"
    assert not any(example.predicted.has_annotation("DEP") for example in examples)

"""The models that read or predict syntax."""

import json
from dataclasses import replace
from math import log

import pytest
import spacy

from spacy_srl import SRLError
from spacy_srl.arrays.inputs import predicate_inputs, word_inputs
from spacy_srl.arrays.padding import UNKNOWN
from spacy_srl.doc.convert import parsed_doc
from spacy_srl.models.saved import LABELS, Saved
from spacy_srl.records import Argument, Constituent, Frame, Sentence
from spacy_srl.training.export import pack_component
from spacy_srl.training.reader import make_example, make_examples

from ..toy import CORPUS, encoder, joint, scores, summary, tagger, train

pytest.importorskip("torch")

ENCODINGS = ["full-c", "srl-c", "dep"]


def saw(tree, heads, *arguments):
    phrases = tuple(Constituent(*phrase) for phrase in [("S", 0, 5), ("VP", 1, 5), *tree])
    frame = Frame(1, (Argument("ARG0", (0, 1), 0), *arguments), "see.01", "verb", "see")
    words, deps = ("we", "saw", "men", "with", "lenses"), ("nsubj", "root", "obj", "case", "obl")
    return Sentence(words, (frame,), heads=heads, deps=deps, tree=phrases)


# The same words twice, so that nothing but the parse can tell the two apart.
ATTACHMENT = [
    saw([("NP", 2, 5), ("PP", 3, 5)], (1, -1, 1, 4, 2), Argument("ARG1", (2, 5), 2)),
    saw(
        [("NP", 2, 3), ("PP", 3, 5)],
        (1, -1, 1, 4, 1),
        Argument("ARG1", (2, 3), 2),
        Argument("ARGM-MNR", (3, 5), 4),
    ),
]
HEADS = [
    ATTACHMENT[0],
    saw([("NP", 2, 5), ("PP", 3, 5)], (1, -1, 4, 4, 1), Argument("ARG1", (2, 5), 4)),
]


@pytest.mark.parametrize(
    ("model", "corpus"),
    [
        (joint(csa=True), ATTACHMENT),
        (joint(dsa=True), HEADS),
        *((tagger(syntax_inputs=[encoding]), ATTACHMENT) for encoding in ENCODINGS),
        *((joint(reader_width=16, syntax_inputs=[e]), ATTACHMENT) for e in ENCODINGS),
        (tagger(syntax_inputs=ENCODINGS, syntax_targets=ENCODINGS), ATTACHMENT),
    ],
)
def test_the_parse_decides(model, corpus):
    nlp = train(model, corpus, syntax="gold")
    assert scores(nlp, corpus, syntax="gold")["srl_uniform_f"] == 1


@pytest.mark.parametrize("model", [tagger(), joint(reader_width=16)])
def test_output_trains_on_syntax_and_labels_without(model):
    nlp = train(model | {"syntax_targets": ENCODINGS}, steps=80)
    assert scores(nlp)["srl_uniform_f"] == 1
    outputs = nlp.get_pipe("joint_srl").model.shims[0]._model.syntax
    assert len(outputs.words) == 7
    assert all(weight.grad is not None for weight in outputs.parameters())


@pytest.mark.parametrize("length", [4, 40])
def test_a_features_loss_does_not_grow_with_the_sentence(length):
    import torch

    from spacy_srl.networks.syntax import _feature_loss

    target = torch.zeros(3, length, dtype=torch.long)
    target[1, 2:] = target[2] = UNKNOWN  # padding, and a sentence without a parse
    assert _feature_loss(torch.zeros(3, length, 4), target).item() == pytest.approx(2 * log(4))


@pytest.mark.parametrize("inputs", [[], ["dep"]], ids=["output", "auto-encoder"])
def test_the_syntax_loss_does_not_swamp_the_roles(inputs):
    def first_loss(targets):
        nlp = train(tagger(syntax_inputs=inputs, syntax_targets=targets), steps=0, syntax="gold")
        return nlp.update(list(make_examples(nlp, CORPUS, syntax="gold")))["joint_srl"]

    assert 1 < first_loss(["dep"]) / first_loss([]) < 1.5


def test_a_model_saved_without_a_version_reads_the_first_encodings(tmp_path):
    nlp = train(tagger(syntax_inputs=["srl-c", "dep"]), steps=0, syntax="gold")
    nlp.to_disk(tmp_path)

    def inputs():
        attrs = spacy.load(tmp_path).get_pipe("joint_srl").model.attrs
        how = attrs["settings"], attrs["inventory"]
        edges = word_inputs(CORPUS[:1], *how).syntax[0, :, 2]
        tags = predicate_inputs(CORPUS[:1], [(0, 2)], *how).srl_c[0]
        return "".join("?LNR"[i] for i in edges), "".join("OBIA"[i] for i in tags)

    assert inputs() == ("LLLLNNR", "BIOBIBO")
    saved = Saved.read(tmp_path / "joint_srl")
    labels = json.loads(saved.files[LABELS])
    del labels["syntax_version"]
    files = saved.files | {LABELS: json.dumps(labels).encode()}
    old = Saved.create("torch", saved.settings, None, files, width=saved.meta["width"])
    old.write(tmp_path / "joint_srl")
    assert inputs() == ("LLNLNNR", "BIOBIBB")
    spacy.load(tmp_path).to_disk(tmp_path)
    assert inputs() == ("LLNLNNR", "BIOBIBB")


@pytest.mark.parametrize(("setting", "pipe"), [("dsa", "'parser'"), ("csa", "'srl_benepar'")])
def test_a_missing_parse_names_the_pipe(setting, pipe):
    nlp = train(joint(**{setting: True}), steps=0, syntax="gold")
    with pytest.raises(SRLError, match=f"add the pipe {pipe}"):
        nlp("the cook baked a pie")
    assert nlp(" ")._.srl == []
    with pytest.raises(SRLError, match="`syntax`"):
        train(joint(**{setting: True}))


def test_the_references_syntax_does_not_leak():
    nlp = train(
        joint(dsa=True, csa=True, syntax_inputs=["dep", "full-c"]), ATTACHMENT, syntax="gold"
    )
    first, second = ATTACHMENT
    scrambled = replace(first, heads=second.heads, tree=second.tree)

    def predicted(reference, parse):
        seen = []
        example = make_example(nlp, [reference], parses=[parse])
        scorer = type("Spy", (), {"score": lambda _, examples, **kw: seen.extend(examples) or {}})
        nlp.evaluate([example], scorer=scorer())
        return seen[0].predicted._.srl

    assert predicted(scrambled, first) == predicted(first, first) != predicted(first, second)


def test_spacys_parser_and_a_warning_for_its_other_scheme(english):
    labeller = train(joint(dsa=True), steps=30, syntax="gold")
    nlp = english("en_core_web_sm")
    nlp.add_pipe("joint_srl", source=labeller)
    with pytest.warns(UserWarning, match="learnt from Universal Dependencies.*ClearNLP"):
        (frame,) = nlp("the cook baked a pie today .")._.srl
    assert frame.get("ARG1").head.text == "pie"


def test_a_model_that_reads_syntax_exports(tiny_encoder):
    model = joint(
        encoder(tiny_encoder), dsa=True, csa=True, reader_width=8, syntax_inputs=ENCODINGS
    )
    nlp = train(model, ATTACHMENT, syntax="gold")
    in_torch = summary(nlp(parsed_doc(nlp.vocab, ATTACHMENT * 3)))
    pack_component(nlp)
    assert scores(nlp, ATTACHMENT, syntax="gold")["srl_uniform_f"] == 1
    assert summary(nlp(parsed_doc(nlp.vocab, ATTACHMENT * 3))) == in_torch


def test_unknown_encodings_are_refused():
    with pytest.raises(SRLError, match="full-c, srl-c, dep, not 'tree'"):
        train(tagger(syntax_inputs=["tree"]))
    with pytest.raises(SRLError, match="reader_width"):
        train(joint(syntax_inputs=["srl-c"]))

"""Going on from the shipped models: legs, their average, the mixture, and a thinner student."""

import shutil
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import spacy

from spacy_srl import SRLError
from spacy_srl.corpus import write
from spacy_srl.models import pretrained

from ...toy import CORPUS, scores

torch = pytest.importorskip("torch")

from scripts.bundle import legs, recipe, shipping, thinning  # noqa: E402
from scripts.bundle.__main__ import main  # noqa: E402
from scripts.bundle.labeller import Labeller, to_pieces  # noqa: E402
from scripts.bundle.lessons import read_lesson, teach  # noqa: E402
from spacy_srl.networks.base import to_device  # noqa: E402


def as_subjects(sentence):
    """'today' is an ARG0 and the subject a time, so that what was shipped is wrong."""
    swapped = {"ARG0": "ARGM-TMP", "ARGM-TMP": "ARG0"}
    [frame] = sentence.frames
    arguments = tuple(replace(a, role=swapped.get(a.role, a.role)) for a in frame.arguments)
    return replace(sentence, frames=(replace(frame, arguments=arguments),))


NEW = [as_subjects(sentence) for sentence in CORPUS[:3]]


def f1(model, golds):
    return model.score(golds)["span"]["f1"]


@pytest.fixture
def step(built, tiny_large, tiny_encoder, tmp_path, monkeypatch):
    """Runs a step in ``tmp_path``, with the tiny models as the shipped ones."""
    monkeypatch.setattr(pretrained, "BUNDLE", built / "small" / "joint_srl")
    monkeypatch.chdir(tmp_path)
    write(NEW, "new.jsonl")
    write(CORPUS, "old.jsonl")
    options = f"--encoder={tiny_encoder}", "--threads=1", "--reports=0"
    return lambda name, *arguments: main([name, ".", *arguments, *options])


def test_legs_go_on_from_the_shipped_model_and_then_from_each_other(step, tmp_path):
    corpora = "--train=new.jsonl", "--dev=new.jsonl"
    step("leg", *corpora, "--steps=1", "--mix", "old.jsonl=0.5")
    step("leg", *corpora, "--steps=30", "--pace=15")
    step("leg", *corpora, "--steps=1")
    models = [Labeller.load(path) for path in legs.finished(tmp_path)]
    assert [f1(model, CORPUS) == 1 for model in models] == [True, False, False]
    assert [f1(model, NEW) == 1 for model in models] == [False, True, True]
    assert len({legs.seed_of(model) for model in models}) == 3


@pytest.mark.parametrize("item", ["old.jsonl", "old.jsonl=0", "old.jsonl=half", "=1"])
def test_a_share_must_be_a_positive_number(item):
    with pytest.raises(SRLError, match="a corpus and its share"):
        legs.shares([item])


def test_dev_chooses_how_many_legs_are_averaged(built, step, tmp_path):
    with pytest.raises(SRLError, match="no legs"):
        step("average", "--dev=old.jsonl")
    model = Labeller.load(built / "large.pt")
    wanted = {name: weight.clone() for name, weight in model.learnt().items()}
    for number, shift in (1, -900), (2, 50), (3, -50):
        model.restore(wanted)
        model.network.biaffine.linear.bias.data += shift
        model.save(tmp_path / f"{legs.name(number)}.pt")
    step("average", "--dev=old.jsonl")
    torch.testing.assert_close(Labeller.load(tmp_path / "large.pt").learnt(), wanted)


def test_a_lesson_mixes_the_probabilities_of_two_encoders(built, tmp_path):
    large, small = (Labeller.load(built / f"{name}.pt") for name in ("large", "small"))
    small.network.kinds.requires_grad_(False).apply(
        lambda module: [weight.zero_() for weight in module.parameters(recurse=False)]
    )

    def kinds(shares):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        folder.mkdir()
        teach(shares, CORPUS, folder, 100)
        return np.exp(read_lesson(folder / "000000.safetensors")[1].kinds.astype(float))

    one, other = kinds({large: 1}), kinds({small: 1})
    assert np.abs(one - other).max() > 0.3
    np.testing.assert_allclose(kinds({large: 0.6, small: 0.4}), 0.6 * one + 0.4 * other, atol=0.005)


def test_lessons_of_other_teachers_are_not_resumed(step):
    step("lessons", "old.jsonl")
    with pytest.raises(SRLError, match="other settings"):
        step("lessons", "old.jsonl", "--with-small")


def test_a_student_goes_on_from_the_shipped_model(step, tmp_path):
    step("lessons", "old.jsonl", "--with-small")
    learn = "learn", "small", "--start=shipped", "--dev=new.jsonl"
    step(*learn, "--steps=1")
    assert f1(Labeller.load(tmp_path / "small.pt"), CORPUS) == 1
    step(*learn, "--steps=40", "--pace=8", "--gold", *["new.jsonl"] * 9, "--batch=40")
    assert f1(Labeller.load(tmp_path / "small.pt"), NEW) == 1


def test_a_student_with_other_labels_than_its_teacher_is_refused(built, tmp_path):
    shutil.copy(built / "teacher-0.pt", tmp_path)
    with pytest.raises(SRLError, match="leave out --start"):
        main(["learn", str(tmp_path), "small", "--start=shipped", "--dev=none"])


def test_a_thin_student_learns_and_packs(step, tmp_path):
    step("lessons", "old.jsonl", "--with-small")
    step("thin", "old.jsonl", "--gold=old.jsonl", "--units=224", "--layers=1")
    step("mend", "old.jsonl", "--gold=old.jsonl", "--dev=old.jsonl", "--steps=2")
    step("learn", "small", "--start=mended.pt", "--dev=old.jsonl", "--steps=3")
    step("pack", "small", "--dev=old.jsonl")
    assert scores(spacy.load(tmp_path / "small"))["srl_span_f"] == 1
    packed = shipping.Saved.read(tmp_path / "small" / "joint_srl")
    assert shipping.read_packed(packed, recipe.DESIGNS["small"]).design.units == (224,)


def test_the_units_that_are_kept_stand_in_for_their_twins(built):
    model = Labeller.load(built / "small.pt").eval()
    [layer] = model.encoder.transformer.encoder.layer
    first, second = layer.intermediate.dense, layer.output.dense
    first.weight.data[224:], first.bias.data[224:] = first.weight[:224], first.bias[:224]
    second.weight.data[:, 224:] = second.weight[:, :224] * 0.5
    sentences = [sentence.words for sentence in CORPUS]
    pieces = to_device(to_pieces(model.encoder.pieces, sentences), "cpu")
    before = model.vectors(pieces)
    second.weight.data[:, 224:] *= 0
    harm = (model.vectors(pieces) - before).norm()
    second.weight.data[:, 224:] = second.weight[:, :224] * 0.5
    thinning.keep_units(model, 224, sentences, CORPUS)
    assert layer.output.dense.weight.shape == (48, 224)
    assert (model.vectors(pieces) - before).norm() < harm / 20
    with pytest.raises(SRLError, match="cannot keep 225 units .* have 224"):
        thinning.keep_units(model, 225, sentences, CORPUS)
    with pytest.raises(SRLError, match="needs sentences with frames"):
        thinning.keep_units(model, 192, sentences, [replace(s, frames=()) for s in CORPUS])


def test_the_layer_that_matters_least_is_thinned_most(built, tmp_path):
    taught = Labeller.load(built / "small.pt")
    model = Labeller(replace(taught.design, layers=2), taught.inventory).eval()
    model.encoder.transformer.encoder.layer[1].output.dense.weight.data *= 0.001
    sentences = [sentence.words for sentence in CORPUS]
    for weight in model.encoder.transformer.encoder.layer[0].intermediate.parameters():
        weight.data.normal_()
    many = [Random(seed).choices(sum(sentences, ()), k=12) for seed in range(100)]
    before = model.read(sentences)
    thinning.keep_units(model, 320, many, CORPUS)
    assert model.design.units == (448, 192)
    model.save(tmp_path / "thin.pt")
    after = Labeller.load(tmp_path / "thin.pt").eval().read(sentences)
    np.testing.assert_allclose(after.detach(), before.detach(), atol=0.01)


def test_mending_brings_the_word_vectors_back(step, built, tmp_path):
    start, sentences = built / "small.pt", [sentence.words for sentence in CORPUS]
    harmed = Labeller.load(start)
    harmed.encoder.transformer.encoder.layer[0].output.dense.weight.data *= 0
    harmed.save(tmp_path / "thin.pt")
    data = "old.jsonl", "--gold=old.jsonl", "--dev=old.jsonl"
    step("mend", *data, f"--start={start}", "--steps=60", "--pace=20")
    paths = start, tmp_path / "thin.pt", tmp_path / "mended.pt"
    wanted, before, after = (Labeller.load(path).eval().read(sentences) for path in paths)
    assert (after - wanted).norm() < (before - wanted).norm() / 2


def test_a_shallower_student_keeps_the_lowest_and_the_highest_layer(built):
    taught = Labeller.load(built / "small.pt")
    model = Labeller(replace(taught.design, layers=5), taught.inventory)
    before = list(model.encoder.transformer.encoder.layer)
    thinning.keep_layers(model, 3)
    assert list(model.encoder.transformer.encoder.layer) == before[::2]
    assert model.encoder.describe()["config"]["num_hidden_layers"] == model.design.layers == 3
    with pytest.raises(SRLError, match="cannot keep 4 layers of an encoder that has 3"):
        thinning.keep_layers(model, 4)

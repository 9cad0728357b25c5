"""What makes the most of a CPU's time: 8-bit products, a batch on each core, and chosen text."""

import shutil
from collections import Counter
from concurrent.futures import ALL_COMPLETED
from dataclasses import replace

import numpy as np
import pytest

from scripts import doubt
from spacy_srl.corpus import read, write
from spacy_srl.records import Argument, Frame, Sentence

from ...toy import CORPUS

torch = pytest.importorskip("torch")

from scripts.bundle import loop, recipe, replicas  # noqa: E402
from scripts.bundle.__main__ import main  # noqa: E402
from scripts.bundle.gold import GoldCourse  # noqa: E402
from scripts.bundle.labeller import Labeller  # noqa: E402
from scripts.bundle.lessons import read_lesson  # noqa: E402
from scripts.bundle.replicas import backward_passes  # noqa: E402
from scripts.bundle.rounded import Rounded, can_round  # noqa: E402

on_x86 = pytest.mark.skipif(not can_round(), reason="8-bit training is for x86")


def error(found, wanted):
    return ((found - wanted).norm() / wanted.norm()).item()


@on_x86
def test_a_rounded_layer_keeps_small_inputs_beside_a_huge_one():
    torch.manual_seed(0)
    linear, x = torch.nn.Linear(64, 48), torch.randn(3, 40, 64)
    x[..., 0] += 500
    x.requires_grad_()
    with torch.no_grad():
        rounded = Rounded(linear.weight, linear.bias, x[0], backwards=True)
    found, wanted = rounded(x), linear(x)
    assert error(found - wanted.mean((0, 1)), wanted - wanted.mean((0, 1))) < 0.03

    above = torch.randn_like(wanted) * torch.logspace(-8, 0, 40)[:, None]
    above[0, 0] = 0  # as at padding
    (found,), (wanted,) = (torch.autograd.grad(y, x, above) for y in (found, wanted))
    assert error(found, wanted) < 0.03
    assert error(found[:, 0], wanted[:, 0]) < 0.03


@on_x86
def test_rounding_an_encoder_keeps_its_gradients_and_its_checkpoint(built, monkeypatch):
    monkeypatch.setattr(torch.cpu, "_is_amx_tile_supported", lambda: False)
    taught = Labeller.load(built / "teacher-0.pt")
    torch.manual_seed(0)
    model = Labeller(taught.design, taught.inventory).eval()
    course, names = GoldCourse(model, CORPUS, 200, 0), list(model.learnt())

    def gradient():
        weights = [weight for weight in model.encoder.parameters() if weight.requires_grad]
        parts = torch.autograd.grad(course.loss(model, course[0], 0.0, 0.0), weights)
        return torch.cat([part.flatten() for part in parts])

    wanted = gradient()
    model.place(torch.device("cpu"), CORPUS)
    assert 0 < error(gradient(), wanted) < 0.1
    assert list(model.learnt()) == names


def test_replicas_give_each_batch_its_gradient_and_follow_the_weights():
    model, threads = torch.nn.Linear(1, 1, bias=False), torch.get_num_threads()
    model.weight.data.fill_(1)
    seen = {}
    batches = [float(x) for x in range(1, 9)]
    for loss in backward_passes(model, lambda m, x: m(torch.tensor([x])).sum(), batches, 2):
        x = model.weight.grad.item()
        seen[x] = loss.item() / x  # the weight that the replica had
        model.weight.data += 1
    assert sorted(seen) == batches
    assert [seen[x] for x in batches] == [1, 1, 2, 3, 4, 5, 6, 7]
    assert torch.get_num_threads() == threads


def test_a_replicas_error_reaches_the_caller():
    threads = torch.get_num_threads()
    with pytest.raises(ZeroDivisionError):
        list(backward_passes(torch.nn.Linear(1, 1), lambda model, x: 1 / x, [0, 0, 0], 2))
    assert torch.get_num_threads() == threads


def test_two_threads_learn_the_corpus(built, tmp_path, monkeypatch):
    # Neither which thread finishes first nor which draws first for dropout is left to chance.
    monkeypatch.setattr(replicas, "FIRST_COMPLETED", ALL_COMPLETED)
    taught = Labeller.load(built / "teacher-0.pt")

    def trained(steps):
        torch.manual_seed(0)
        model = Labeller(replace(taught.design, dropout=0.0), taught.inventory)
        plan = loop.Plan(steps, rate=0.004, encoder_rate=0.002, threads=2, reports=0)
        loop.train(model, GoldCourse(model, CORPUS, 200, 0), plan, CORPUS, tmp_path / "model.pt")
        return Labeller.load(tmp_path / "model.pt")

    torch.testing.assert_close(trained(6).learnt(), trained(6).learnt(), rtol=0, atol=0)
    assert trained(60).score(CORPUS)["span"]["f1"] == 1


def test_two_threads_write_the_lessons_that_one_does(built, tmp_path):
    def lessons(threads):
        folder = tmp_path / str(threads)
        folder.mkdir()
        shutil.copy(built / "teacher-0.pt", folder)
        corpus = str(built / "corpus.jsonl")
        main(["lessons", str(folder), corpus, "--batch=12", f"--threads={threads}"])
        return {path.name: read_lesson(path) for path in folder.glob("lessons/*.safetensors")}

    alone, together = lessons(1), lessons(2)
    assert len(alone) > 1 and together.keys() == alone.keys()
    for name, (words, lesson) in alone.items():
        assert together[name][0] == words
        for part, array in together[name][1].named().items():
            np.testing.assert_allclose(array, getattr(lesson, part), atol=0.02, err_msg=part)


def test_a_mixture_keeps_its_shares_and_repeats_nothing_early():
    def corpus(name, size):
        return [Sentence((name, str(i))) for i in range(size)]

    others = (corpus("a", 100), 0.1), (corpus("b", 5), 0.5)
    drawn = recipe.gold_mixture(corpus("train", 8), others, 2.5, seed=0)
    assert Counter(sentence.words[0] for sentence in drawn) == {"train": 20, "a": 2, "b": 10}
    times = {(sentence.words[0], count) for sentence, count in Counter(drawn).items()}
    assert times == {("train", 2), ("train", 3), ("a", 1), ("b", 2)}


def test_doubt_is_greatest_at_even_odds():
    def doubt_at(score):
        frame = Frame(1, (Argument("ARG0", (0, 1), 0, score),))
        return doubt.doubt(Sentence(("She", "left"), (frame,)))

    assert [doubt_at(score) for score in (0.0, 0.5, 1.0)] == [0, 0.125, 0]


def test_the_teacher_gets_the_hard_sentence_once(tmp_path):
    hard = "What the court held below the parties having waived it we need not decide on remand ."
    texts = ["She sold the car .", hard, "I love it .", hard, "Thanks !"]
    write([Sentence(tuple(text.split()), complete=()) for text in texts], tmp_path / "all.jsonl")
    files = str(tmp_path / "all.jsonl"), str(tmp_path / "chosen.jsonl")
    doubt.main([*files, "--words=5", "--among=100"])
    assert [" ".join(sentence.words) for sentence in read(tmp_path / "chosen.jsonl")] == [hard]

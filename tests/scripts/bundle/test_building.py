"""The steps that train the pretrained models, on a toy corpus."""

import pytest
import spacy

from spacy_srl.models import adapted
from spacy_srl.models.saved import Saved
from spacy_srl.records import Argument, Frame, Sentence

from ...toy import CORPUS, scores

torch = pytest.importorskip("torch")

from scripts.bundle import loop, shipping  # noqa: E402
from scripts.bundle.centring import centre  # noqa: E402
from scripts.bundle.gold import GoldCourse, as_annotated, unlisted_modifiers  # noqa: E402
from scripts.bundle.labeller import Labeller  # noqa: E402
from scripts.bundle.lessons import LessonCourse  # noqa: E402
from spacy_srl.networks.base import to_device  # noqa: E402
from spacy_srl.networks.encoder import WordEncoder  # noqa: E402


@pytest.mark.parametrize("name", ["small", "large"])
def test_a_model_learns_the_corpus_from_lessons_alone(built, name):
    assert scores(spacy.load(built / name))["srl_span_f"] == 1


def test_a_users_machine_builds_the_weights_that_were_packed(built, tiny_large):
    assert adapted.read(tiny_large).files == Saved.read(built / "large" / "joint_srl").files


def test_the_shipped_adapters_can_teach_again(built):
    trained, again = (
        Labeller.load(built / "large.pt"),
        shipping.read_adapters(built / "adapters.zip"),
    )
    assert again.design == trained.design
    assert again.score(CORPUS)["span"]["f1"] == 1


def test_a_stopped_run_goes_on_from_its_checkpoint(built, tmp_path, monkeypatch):
    class Stopping(GoldCourse):
        calls = 0

        def loss(self, *arguments):
            Stopping.calls += 1
            if Stopping.calls == 4:
                raise KeyboardInterrupt
            return super().loss(*arguments)

    def run(course, name):
        model = Labeller.load(built / "large.pt", dropout=0.0)
        plan = loop.Plan(steps=6, rate=0.01, encoder_rate=0.01)
        loop.train(model, course(model, CORPUS, 20, 0), plan, CORPUS, tmp_path / name)
        return model.learnt()

    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        run(Stopping, "stopped.pt")
    resumed = run(Stopping, "stopped.pt")
    assert Stopping.calls == 7
    torch.testing.assert_close(resumed, run(GoldCourse, "whole.pt"))
    assert not list(tmp_path.glob("*.resume"))


def test_a_role_that_may_be_unlisted_gives_that_share_to_no_role():
    chances = torch.tensor([0.5, 0.3, 0.2])
    listed = as_annotated((chances[1:] / chances[0]).log(), torch.tensor([0.0, 0.4]))
    found = torch.cat([torch.zeros(1), listed]).softmax(-1)
    torch.testing.assert_close(found, torch.tensor([0.58, 0.3, 0.12]))


def test_centring_removes_an_offset_and_keeps_the_function(tiny_encoder):
    encoder = WordEncoder.download(tiny_encoder, {}).eval()
    encoder.transformer.embeddings.LayerNorm.bias.data[0] = 30
    sentences = [sentence.words for sentence in CORPUS]
    inputs = to_device(encoder.pieces.batch(sentences), "cpu").named()
    before = encoder(**inputs)
    centre(encoder, sentences)
    torch.testing.assert_close(encoder(**inputs), before, atol=1e-4, rtol=0)
    assert encoder.transformer.embeddings(inputs["ids"]).abs().max() < 6


def test_only_the_modifiers_that_examples_lack_are_discounted():
    def corpus(size, roles, **more):
        arguments = tuple(Argument(role, (i, i + 1)) for i, role in enumerate(roles, 1))
        return [Sentence(("go",) * 4, (Frame(0, arguments, kind="verb"),), **more)] * size

    roles = ["ARG0", "ARGM-TMP", "ARGM-ADV"]
    examples = corpus(500, roles[1:2], complete=()) + corpus(500, roles[1:], complete=())
    found = unlisted_modifiers(corpus(300, roles) + examples, roles)
    assert found.tolist() == pytest.approx([0, 0, 0.5], abs=0.01)
    assert not unlisted_modifiers(examples, roles).any()


def test_a_mixture_gives_each_batch_its_own_courses_loss(built):
    model = Labeller.load(built / "small.pt").eval()
    courses = GoldCourse(model, CORPUS, 20, 0), LessonCourse(model, built / "lessons", False)

    def losses(course):
        return [course.loss(model, course[i], 0.0, 0.0).item() for i in range(len(course))]

    assert losses(loop.Mixture(*courses)) == losses(courses[0]) + losses(courses[1])

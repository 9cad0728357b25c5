"""The steps that train the pretrained models, on a toy corpus."""

import shutil

import pytest
import spacy

from spacy_srl import SRLError
from spacy_srl.models import adapted, pretrained
from spacy_srl.models.saved import Saved

from ...toy import CORPUS, scores

torch = pytest.importorskip("torch")

from scripts.bundle import loop, shipping  # noqa: E402
from scripts.bundle.__main__ import main  # noqa: E402
from scripts.bundle.gold import GoldCourse, as_annotated  # noqa: E402
from scripts.bundle.labeller import Labeller  # noqa: E402
from scripts.bundle.lessons import LessonCourse  # noqa: E402
from spacy_srl.networks.base import to_device  # noqa: E402
from spacy_srl.networks.centring import centre  # noqa: E402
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


def test_a_teacher_can_go_on_from_the_shipped_model(built, tiny_large, tmp_path):
    names = "train", "examples", "transformed", "dev"
    corpora = [f"--{name}={built / 'corpus.jsonl'}" for name in names]
    options = f"--frames={built}", "--count=1", "--steps=1", "--go-on"
    main(["teachers", str(tmp_path), *corpora, *options])
    assert Labeller.load(tmp_path / "teacher-0.pt").score(CORPUS)["span"]["f1"] == 1


def learn_small(built, folder, *options):
    shutil.copytree(built / "lessons", folder / "lessons")
    shutil.copy(built / "teacher-0.pt", folder)
    main(["learn", str(folder), "small", f"--dev={built / 'corpus.jsonl'}", "--steps=2", *options])
    return Labeller.load(folder / "small.pt")


def test_a_student_can_go_on_from_the_shipped_model(built, tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(pretrained, "BUNDLE", built / "small" / "joint_srl")
    gold = built / "corpus.jsonl"
    student = learn_small(built, tmp_path, "--go-on", f"--encoder={tiny_encoder}", f"--gold={gold}")
    assert student.score(CORPUS)["span"]["f1"] == 1


def test_a_shallower_student_keeps_the_lowest_and_the_highest_layer(tiny_encoder):
    encoder = WordEncoder.download(str(tiny_encoder), {"num_hidden_layers": 5})
    before = list(encoder.transformer.encoder.layer)
    encoder.thin(3)
    assert list(encoder.transformer.encoder.layer) == before[::2]
    assert encoder.describe()["config"]["num_hidden_layers"] == 3
    with pytest.raises(SRLError, match="cannot keep 4 layers of an encoder that has 3"):
        encoder.thin(4)


def test_a_shallower_student_can_go_on_too(built, tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(pretrained, "BUNDLE", built / "small" / "joint_srl")
    student = learn_small(built, tmp_path, "--go-on", f"--encoder={tiny_encoder}", "--layers=1")
    assert len(student.encoder.transformer.encoder.layer) == 1


def test_a_student_with_other_labels_than_its_teacher_is_refused(built, tmp_path):
    with pytest.raises(SRLError, match="leave out --go-on"):
        learn_small(built, tmp_path, "--go-on")


def test_a_mixture_gives_each_batch_its_own_courses_loss(built):
    model = Labeller.load(built / "small.pt").eval()
    courses = GoldCourse(model, CORPUS, 20, 0), LessonCourse(model, built / "lessons", False)

    def losses(course):
        return [course.loss(model, course[i], 0.0, 0.0).item() for i in range(len(course))]

    assert losses(loop.Mixture(*courses)) == losses(courses[0]) + losses(courses[1])

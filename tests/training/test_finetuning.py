"""Fine-tuning learns what is annotated, keeps what is not, and survives packing."""


import pytest
import spacy

from spacy_srl import SRLError
from spacy_srl.cli import main
from spacy_srl.corpus import write
from spacy_srl.records import Argument, Frame, Sentence

from ..toy import CORPUS, clause, encoder, joint, roles, save_encoder, tagger, train

torch = pytest.importorskip("torch")
pytest.importorskip("onnx")


def only_new_role(subject, noun):
    """'today' gets a role that no model has, and nothing else is annotated."""
    frame = Frame(2, (Argument("ARGM-DAY", (5, 6)),), partial=True)
    return Sentence(clause(subject, "baked", "bake", noun).words, (frame,), complete=())


MINE = [only_new_role(s, n) for s in ("cook", "girl", "boy") for n in ("pie", "rose", "coin")]


@pytest.fixture(scope="module")
def start(tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("start")
    train(joint(encoder(tiny_encoder))).to_disk(folder)
    return folder


def test_the_command_learns_a_new_role_and_keeps_the_others(start, tmp_path, capsys, monkeypatch):
    from spacy_srl.training.finetuning import loop, rehearsal

    # A toy model needs larger steps, and has little to rehearse.
    monkeypatch.setattr(loop, "_RATE", 0.02)
    monkeypatch.setattr(loop, "_CHECK_STEPS", 10)
    monkeypatch.setattr(loop, "_LEAST_FALL", 0.01)
    monkeypatch.setattr(rehearsal, "_GENERAL_WORDS", 20)
    mine, out = str(tmp_path / "mine.jsonl"), str(tmp_path / "out")
    write(MINE, mine)
    assert main(["finetune", mine, out, "--model", str(start), "--backend", "onnx"]) == 0
    table, log = capsys.readouterr()
    [row] = (line.split() for line in table.splitlines() if "ARGM-DAY (new)" in line)
    assert row[2:5] == ["0.0", "100.0", "100.0"]
    assert "agreement with the start" in table
    assert "8 sentences to learn, and 1 to score on" in log and "step 200:" not in log
    nlp = spacy.load(out)
    assert nlp.get_pipe("joint_srl").is_packed
    frame = nlp("the cook baked a pie today .")[2]._.srl
    assert roles(frame) == {"ARG0": "the cook", "ARG1": "a pie", "ARGM-DAY": "today"}


def test_bad_input_is_refused_before_training(start, tmp_path, capsys):
    write(MINE, tmp_path / "mine.jsonl")
    write(MINE[:1] * 3, tmp_path / "one.jsonl")
    write(CORPUS[-1:], tmp_path / "bare.jsonl")
    (tmp_path / "config.cfg").touch()
    for name, output, cause in [
        ("one.jsonl", tmp_path / "out", "give --dev"),
        ("bare.jsonl", tmp_path / "out", "has no frames"),
        ("mine.jsonl", tmp_path, "is not a pipeline"),
        ("mine.jsonl", start, "would replace the input"),
    ]:
        assert main(["finetune", str(tmp_path / name), str(output), "--model", str(start)]) == 1
        assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_the_tagger_is_refused():
    from spacy_srl.training.finetuning.rehearsal import Rehearsal

    with pytest.raises(SRLError, match="continue.cfg"):
        Rehearsal(train(tagger(), steps=0).get_pipe("joint_srl").model, MINE, [])


def test_only_a_change_to_the_model_has_a_loss_on_general_text(start):
    from spacy_srl.training.finetuning.rehearsal import Rehearsal

    text = [Sentence(sentence.words, complete=()) for sentence in CORPUS]
    rehearsal = Rehearsal(spacy.load(start).get_pipe("joint_srl").model, [], text)
    rehearsal.set_training(False)

    def slope():
        annotated, change = rehearsal.losses(text)
        assert annotated.item() == pytest.approx(0, abs=1e-5)
        [gradient] = torch.autograd.grad(change, rehearsal.network.biaffine.linear.bias)
        return gradient.sum().item()

    assert slope() == pytest.approx(0, abs=1e-5)
    rehearsal.network.biaffine.linear.bias.data += 8
    assert slope() > 0.01


@pytest.mark.parametrize("kind", ["bert", "roberta", "distilbert"])
def test_cached_lower_layers_give_the_encoders_own_vectors(kind, tmp_path):
    from spacy_srl.networks.encoder import WordEncoder
    from spacy_srl.training.finetuning.encoders import Encoders

    whole = WordEncoder.download(str(save_encoder(tmp_path, kind, layers=2)), {}).eval()
    encoders = Encoders(whole, 1)
    for sentences in [CORPUS[3].words], [CORPUS[0].words, CORPUS[3].words, ("xyz",) * 60]:
        expected = whole(**whole.pieces.batch(sentences).map(torch.as_tensor).named())
        for vectors in encoders.vectors(sentences, encoders.tuned, encoders.start):
            found = torch.cat([v[: len(s)] for v, s in zip(vectors, sentences, strict=True)])
            assert torch.allclose(found, expected, atol=1e-4)

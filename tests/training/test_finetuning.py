"""Fine-tuning learns what is annotated, keeps what is not, and survives packing."""

from dataclasses import replace

import numpy as np
import pytest
import spacy

from spacy_srl import SRLError
from spacy_srl.arrays import calibration
from spacy_srl.arrays.rounding import keep_changes
from spacy_srl.arrays.weights import dequantize, quantize
from spacy_srl.cli import main
from spacy_srl.corpus import write
from spacy_srl.records import Argument, Frame, Sentence
from spacy_srl.training.comparison import Labels, packing_warnings
from spacy_srl.training.evaluation import judged_scores
from spacy_srl.training.export import calibrate
from spacy_srl.training.finetuning.general import general_text
from spacy_srl.training.finetuning.split import hold_out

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
        ("mine.jsonl", tmp_path, "holds what this command did not write"),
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


def test_dev_shares_no_sentence_and_takes_no_roles_only_example():
    common = [clause(f"cook{i}", "baked", "bake", "pie") for i in range(70)]
    rare = [only_new_role(f"boy{i}", "pie") for i in range(14)]
    single = [Sentence(("go", str(i)), (Frame(0, (Argument(f"R{i}", (1, 2)),)),)) for i in range(7)]
    kept, dev = hold_out([*common, *rare, *single, *common])
    assert len(kept) + len(dev) == 161 and not {s.words for s in kept} & {s.words for s in dev}
    assert [len(set(dev) & set(group)) for group in (common, rare, single)] == [10, 2, 0]


def test_general_text_takes_the_users_too(tmp_path):
    own = tmp_path / "more.txt"
    own.write_text("".join(f"Hund {i} bellt. Er beißt.\n\n" for i in range(5)), encoding="utf-8")
    rehearsed, held_out = general_text(spacy.blank("en"), own)
    assert len(rehearsed) > 300 and ("Hund", "0", "bellt", ".") in [s.words for s in rehearsed]
    assert len(held_out) > 50
    assert [len(part) for part in general_text(spacy.blank("de"), own)] == [8, 2]


@pytest.mark.parametrize("multiplied", [[], ["w"]])
def test_small_changes_survive_rounding(multiplied):
    def rounded(weight, keep):
        weight = weight.copy()
        if keep:
            keep_changes(weight, bool(multiplied), np.random.default_rng(1))
        return dequantize(quantize({"w": weight}, multiplied), "w")

    chance = np.random.default_rng(0)
    fresh, change = chance.standard_normal((2, 200, 200), np.float32)
    packed, change = rounded(fresh, False), change * 0.002
    for keep, share in (False, 0), (True, 1):
        left = rounded(packed + change, keep) - packed
        assert (left * change).sum() / (change**2).sum() == pytest.approx(share, abs=0.1)
    for weight in fresh, packed:
        assert np.array_equal(rounded(weight, True), rounded(weight, False))


def test_a_loss_in_packing_is_reported():
    emptied = [replace(sentence, frames=()) for sentence in CORPUS]
    trained = Labels(list(zip(CORPUS, CORPUS, strict=True)), CORPUS)
    packed = Labels(list(zip(CORPUS, emptied, strict=True)), emptied)
    assert not list(packing_warnings(trained, trained))
    on_dev, on_general = packing_warnings(trained, packed)
    assert "from 100.0 to 0.0" in on_dev and "agree at 0.0" in on_general


def test_a_small_set_or_a_harmful_fit_leaves_the_calibration(start, monkeypatch):
    nlp, old = spacy.load(start), {"argument": [0.9, 0.1], "predicate": [1.1, 0.0]}
    component = nlp.get_pipe("joint_srl")
    component.set_calibration(old)
    assert "200 right" in calibrate(nlp, CORPUS) and component.calibration == old
    monkeypatch.setattr(calibration, "FEWEST", 0)
    monkeypatch.setattr(calibration, "fit", lambda judged: [1.0, -30.0])
    assert "would lower F1" in calibrate(nlp, CORPUS) and component.calibration == old


def test_calibration_does_not_judge_what_a_partial_frame_leaves_out():
    assert judged_scores([(MINE[0], CORPUS[0])])["argument"] == []

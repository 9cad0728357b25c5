"""The configs under spaCy's own commands, and under the overrides that people pass first."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
import spacy
from spacy.cli.debug_config import debug_config
from spacy.cli.debug_data import debug_data
from spacy.cli.train import train
from spacy.training.initialize import init_nlp

from spacy_srl.cli import main
from spacy_srl.corpus import write
from spacy_srl.training.progress import duration
from spacy_srl.training.reader import make_examples

from .. import toy
from ..conftest import ROOT
from ..toy import CORPUS, roles

pytest.importorskip("transformers")
pytestmark = pytest.mark.filterwarnings("ignore:.*keeps its own settings")

CONFIGS = ROOT / "configs"
NAMES = sorted(path.stem for path in CONFIGS.glob("*.cfg"))


@pytest.fixture
def paths(tmp_path, monkeypatch, tiny_encoder):
    monkeypatch.chdir(tmp_path)
    write(CORPUS, "toy.jsonl")
    paths = {"paths.train": "toy.jsonl", "paths.dev": "toy.jsonl", "paths.encoder": tiny_encoder}
    return paths | {"nlp.lang": "xx"}  # whose tokenizer is the quickest to make


@pytest.mark.parametrize("name", NAMES)
def test_init_config_writes_each_config_and_its_optimiser_can_be_made(name, capsys):
    assert main(["init-config", name]) == 0
    text = capsys.readouterr().out
    assert text == (CONFIGS / f"{name}.cfg").read_text()
    nlp = spacy.blank("xx")
    nlp.config["training"] = spacy.util.load_config_from_str(text)["training"]
    assert nlp.create_optimizer().learn_rate > 0


@pytest.mark.parametrize("name", ["cpu", "gpu", "paper", "tagger", "joint-small", "tagger-small"])
def test_every_config_trains(paths, name):
    overrides = paths | {"nlp.lang": "en"}
    debug_config(CONFIGS / f"{name}.cfg", overrides=overrides)
    overrides |= {"training.max_steps": 1, "training.eval_frequency": 1}
    if name == "gpu":
        overrides["components.joint_srl.model.tok2vec.mixed_precision"] = False
    if name == "paper":
        vocab = spacy.blank("en")
        vocab.vocab.set_vector("cook", np.ones(100, "f"))
        vocab.to_disk("glove")
        overrides["paths.vectors"] = "glove"
    train(CONFIGS / f"{name}.cfg", "out", overrides=overrides)
    nlp = spacy.load("out/model-last")
    model = nlp.get_pipe("joint_srl").model
    # These start at zero, so only a step of the optimiser can have moved them.
    weight = "crf.moves" if "tagger" in name else "biaffine.bilinear.weight"
    assert 0 < model.shims[0]._model.state_dict()[weight].abs().max() < 0.1
    assert model.attrs["width"] == (148 if name == "paper" else 48)


def test_init_config_keeps_a_file_that_is_there(tmp_path, capsys):
    path = tmp_path / "mine.cfg"
    path.write_text("mine")
    assert main(["init-config", "cpu", "-o", str(path)]) == 1
    assert "--force" in capsys.readouterr().err and path.read_text() == "mine"
    assert main(["init-config", "CPU.cfg", "-o", str(path), "--force"]) == 0
    assert path.read_text() == (CONFIGS / "cpu.cfg").read_text()


def test_debug_data(paths, capsys):
    # It exits with 1 at the end, since five sentences are too few.
    with pytest.raises(SystemExit):
        debug_data(CONFIGS / "cpu.cfg", config_overrides=paths, silent=False)
    assert "5 training docs" in capsys.readouterr().out


@pytest.mark.parametrize("max_steps", [0, 3000])
def test_the_rate_falls_over_the_epochs(paths, max_steps, monkeypatch, capsys):
    from spacy_srl.training.optimizer import FusedAdamW

    rates, step = [], FusedAdamW.step_schedules
    monkeypatch.setattr(
        FusedAdamW, "step_schedules", lambda o: (rates.append(o.learn_rate), step(o))
    )
    overrides = {
        "training.max_steps": max_steps,
        "training.max_epochs": 2,
        "training.eval_frequency": 2,
        "training.batcher.size": 20,
        "training.batcher.tokenizer": None,
        "training.optimizer.learn_rate.warmup_steps": 0,
    }
    train(CONFIGS / "cpu.cfg", "out", overrides=paths | overrides)
    assert rates == pytest.approx([0.0018, 0.0015, 0.0012, 0.0009, 0.0006, 0.0003])
    messages = capsys.readouterr().err
    assert "step 2 of 5, about" in messages and "Nothing after step 4 was scored" in messages
    nlp = spacy.load("out/model-last")
    before = nlp.get_pipe("joint_srl").to_bytes()
    nlp.update(list(make_examples(nlp, CORPUS)), sgd=nlp.resume_training())
    assert nlp.get_pipe("joint_srl").to_bytes() != before


@pytest.mark.parametrize(
    "length", [{"max_steps": 0, "max_epochs": 2}, {"max_steps": 2, "eval_frequency": 300}]
)
def test_a_short_run_scores_its_last_step(paths, length):
    overrides = paths | {f"training.{key}": value for key, value in length.items()}
    nlp = init_nlp(spacy.util.load_config(CONFIGS / "joint-small.cfg", overrides=overrides))
    assert nlp.config["training"]["eval_frequency"] == (length["max_steps"] or 1)


@pytest.mark.parametrize("total", [0, "${training.max_steps}"])
def test_a_run_of_unknown_length_slows_down_and_never_stops(total):
    rates = list(islice(spacy.registry.schedules.get("spacy_srl.ramp.v1")(1, 0, 9, total), 401))
    assert [rates[i] for i in (0, 9, 100, 400)] == pytest.approx([0.1, 1, 1, 0.5])


def test_an_encoder_of_another_kind_and_depth(paths):
    paths["paths.encoder"] = str(toy.save_encoder("distil", "distilbert"))
    with pytest.warns(UserWarning, match="own settings in place of .*dropout.*num_hidden_layers"):
        nlp = init_nlp(spacy.util.load_config(CONFIGS / "cpu.cfg", overrides=paths))
    encoder = nlp.get_pipe("joint_srl").model.layers[0].shims[0]._model
    assert len(encoder.transformer.transformer.layer) == 1


def test_durations():
    assert [duration(s) for s in (4.2, 200, 7190)] == ["4 s", "3 min", "2 h 0 min"]


@pytest.mark.parametrize("build", [toy.joint, toy.tagger])
def test_continue_learns_a_new_role(paths, build):
    def renamed(frame):
        arguments = [replace(a, role=a.role.replace("TMP", "DAY")) for a in frame.arguments]
        return replace(frame, arguments=tuple(arguments))

    toy.train(build(), steps=20, nlp=spacy.blank("xx")).to_disk("source")
    write([replace(s, frames=tuple(map(renamed, s.frames))) for s in CORPUS], "toy.jsonl")
    overrides = {
        "paths.source": "source",
        "paths.encoder": None,
        "training.max_steps": 30,
        "training.optimizer.learn_rate.peak": 0.03,
        "training.optimizer.learn_rate.warmup_steps": 0,
    }
    train(CONFIGS / "continue.cfg", "out", overrides=paths | overrides)
    nlp, old = spacy.load("out/model-last"), spacy.load("source").get_pipe("joint_srl").labels
    assert nlp.get_pipe("joint_srl").labels == (*old, "ARGM-DAY")
    found = roles(nlp("the cook baked a pie today .")[2]._.srl)
    assert found == {"ARG0": "the cook", "ARG1": "a pie", "ARGM-DAY": "today"}

"""`spacy-srl train`: a run that is stopped and resumed ends where an unbroken one does."""

import signal
from pathlib import Path

import pytest
import spacy

from spacy_srl.cli import main
from spacy_srl.corpus import write

from ..conftest import ROOT
from ..toy import CORPUS

pytest.importorskip("transformers")
pytestmark = pytest.mark.filterwarnings("ignore:.*keeps its own settings")

THINC_ADAM = "--training.optimizer.use_averages true --components.parser.min_action_freq 1"
STOPS = {}  # step -> what happens before it, once


@spacy.registry.callbacks("tests.stop")
def stop():
    return lambda nlp, place: STOPS.pop(place["step"], lambda: None)()


def crash():
    raise MemoryError


@pytest.fixture
def run(tmp_path, monkeypatch, tiny_encoder):
    monkeypatch.chdir(tmp_path)
    write(CORPUS, "toy.jsonl")

    def run(name, output, *more):
        text = (ROOT / "configs" / f"{name}.cfg").read_text()
        Path("my.cfg").write_text(
            text.replace("update = null", 'update = {"@callbacks": "tests.stop"}')
        )
        words = (
            f"train my.cfg --paths.train toy.jsonl -o {output} --paths.dev=toy.jsonl --gpu-id -1 "
            "--nlp.lang xx "
            "--training.max_steps 7 --training.eval_frequency 4 --training.batcher.size 24"
        )
        return main([*words.split(), "--paths.encoder", tiny_encoder, *more])

    return run


def weights(folder):
    return spacy.load(folder).pipeline[-1][1].to_bytes(exclude=["vocab"])


@pytest.mark.parametrize(("name", "more"), [("cpu", []), ("parser", THINC_ADAM.split())])
def test_stopping_changes_nothing(run, name, more, capsys):
    assert run(name, "whole", *more) == 0
    STOPS.update({2: lambda: signal.raise_signal(signal.SIGTERM), 6: crash})
    assert run(name, "broken", *more) == 130
    with pytest.raises(MemoryError):
        run(name, "broken", *more)
    printed = capsys.readouterr()
    assert "Resuming at step 3" in printed.out and "step 4 of 7, about" in printed.err
    assert run(name, "broken", *more) == 0
    assert "Resuming at step 5" in capsys.readouterr().out
    assert sorted(path.name for path in Path("broken").iterdir()) == ["model-best", "model-last"]
    for model in "model-last", "model-best":
        assert weights(f"broken/{model}") == weights(f"whole/{model}")


def test_a_users_files_outlast_a_run(run, capsys):
    Path("theirs/model-best").mkdir(parents=True)
    Path("theirs/model-best/meta.json").touch()
    assert run("cpu", "theirs") == 1 and "did not write" in capsys.readouterr().err
    STOPS[0] = lambda: signal.raise_signal(signal.SIGINT)
    assert run("cpu", "out") == 130
    notes = [Path("out", name, "notes") for name in ("", "checkpoint", "model-best", "model-last")]
    for path in notes:
        path.write_text("mine")
    assert run("cpu", "out") == 0
    assert [path.read_text() for path in notes] == ["mine"] * 4
    assert not Path("out/checkpoint/pipeline").exists()


def test_a_checkpoint_that_does_not_fit_is_refused_and_kept(run, capsys):
    STOPS[0] = lambda: signal.raise_signal(signal.SIGINT)
    assert run("cpu", "out") == 130
    assert run("cpu", "out", "--system.seed", "5") == 1
    assert "system.seed is 0, not 5" in capsys.readouterr().err
    Path("out/checkpoint/optimizer.safetensors").write_bytes(b"cut short")
    assert run("cpu", "out") == 1
    assert "checkpoint is damaged" in capsys.readouterr().err
    assert Path("out/checkpoint/pipeline").is_dir() and Path("out/model-best").is_dir()

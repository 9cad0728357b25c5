"""The workflows and configs, run in a copy of the project so that no real output is touched."""

import importlib
import json
import runpy
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import spacy
from spacy.cli.debug_config import debug_config
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train
from weasel.cli.run import project_run

from spacy_srl import scoring
from spacy_srl.cli import main
from spacy_srl.corpus import read, write
from spacy_srl.records import Argument
from spacy_srl.training.evaluation import report, run_examples
from spacy_srl.training.reader import make_examples

from . import toy
from .conftest import ROOT
from .toy import CORPUS, roles, scores

pytest.importorskip("spacy_transformers")
pytest.importorskip("onnx")

FEW_STEPS = "--training.max_steps 3 --training.eval_frequency 3"
LAYERS = "--components.joint_srl.model.tok2vec{}.transformer_config.num_hidden_layers 1"


@pytest.fixture
def project(tmp_path, monkeypatch):
    shutil.copy(ROOT / "project.yml", tmp_path)
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "assets").mkdir()
    shutil.copy(ROOT / "assets" / "sources.json", tmp_path / "assets")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(importlib.import_module("weasel.cli.run"), "run_command", in_this_process)
    return tmp_path


def in_this_process(command, capture=False):
    """Runs `python -m MODULE ...` without importing torch again for each command."""
    arguments, sys.argv = sys.argv, command[2:]
    try:
        runpy.run_module(command[2], run_name="__main__")
    except SystemExit as stop:
        assert not stop.code, command
    finally:
        sys.argv = arguments


def run(project, *names, **variables):
    for name in names:
        project_run(project, name, overrides={f"vars.{k}": v for k, v in variables.items()})


def test_smoke(project, shared):
    run(project, "smoke", data=str(shared / "data"))
    found = json.loads((project / "metrics" / "smoke.json").read_text())
    assert found["given"]["span"]["gold"] > 9000 and found["given"]["sense_accuracy"] > 0.5
    assert list(project.glob("packages/en_srl_smoke-*/dist/*.whl"))


@pytest.mark.parametrize("name", ["cpu", "gpu", "paper", "tagger", "joint-small", "tagger-small"])
def test_every_config_trains(project, tiny_encoder, name):
    write(CORPUS, "toy.jsonl")
    overrides = {
        "paths.train": "toy.jsonl",
        "paths.dev": "toy.jsonl",
        "paths.encoder": tiny_encoder,
    }
    debug_config(project / "configs" / f"{name}.cfg", overrides=overrides)
    overrides |= {"training.max_steps": 1, "training.eval_frequency": 1}
    if name == "gpu":
        overrides["components.joint_srl.model.tok2vec.mixed_precision"] = False
    if name == "paper":
        vocab = spacy.blank("en")
        vocab.vocab.set_vector("cook", np.ones(100, "f"))
        vocab.to_disk("glove")
        overrides["paths.vectors"] = "glove"
    train(f"configs/{name}.cfg", "out", overrides=overrides)
    nlp = spacy.load("out/model-last")
    model = nlp.get_pipe("joint_srl").model
    # These start at zero, so only a step of the optimiser can have moved them.
    weight = "crf.moves" if "tagger" in name else "biaffine.bilinear.weight"
    assert 0 < model.shims[0]._model.state_dict()[weight].abs().max() < 0.1
    assert model.attrs["width"] == (148 if name == "paper" else 48)


def test_fine_tuning_the_bundle_adds_a_role(project):
    def renamed(frame):
        arguments = [
            Argument(a.role.replace("TMP", "DAY"), a.span, a.head) for a in frame.arguments
        ]
        return replace(frame, arguments=tuple(arguments))

    write([replace(s, frames=tuple(map(renamed, s.frames))) for s in CORPUS[:3]], "mine.jsonl")
    steps = {"training.max_steps": 30, "training.eval_frequency": 30}
    train(
        "configs/finetune.cfg",
        "out",
        overrides={"paths.train": "mine.jsonl", "paths.dev": "mine.jsonl", **steps},
    )
    assert main(["export", "out/model-last", "packed"]) == 0
    nlp = spacy.load("packed")
    assert roles(nlp("the cook baked a pie today .")[2]._.srl)["ARGM-DAY"] == "today"
    assert roles(nlp("The army built a bridge.")[2]._.srl) == {
        "ARG0": "The army",
        "ARG1": "a bridge",
    }
    overrides = {
        "paths.source": "out/model-last",
        "paths.train": "mine.jsonl",
        "paths.dev": "mine.jsonl",
    }
    train("configs/continue.cfg", "more", overrides={**overrides, "training.max_steps": 1})
    assert "ARGM-DAY" in spacy.load("more/model-last").get_pipe("joint_srl").labels


def lay_out_conll05(root):
    for folder, name in ("train", "train.02"), ("devel", "devel.24"), ("test.wsj", "test.wsj"):
        for kind in "props", "words":
            (root / folder / kind).mkdir(parents=True)
        (root / folder / "words" / f"{name}.words").write_text("Dogs\nbark\n\n")
        (root / folder / "props" / f"{name}.props").write_text("- (A0*)\nbark (V*)\n\n")
    write(CORPUS[:2], root / "test.brown.gz", "conll05")


def lay_out_conll09(root):
    (root / "data").mkdir(parents=True)
    for name in (
        "English-train",
        "English-development",
        "evaluation-English",
        "evaluation-English-ood",
    ):
        write(CORPUS, root / "data" / f"CoNLL2009-ST-{name}.txt", "conll09")


def lay_out_ontonotes(root):
    for split, sentences in (
        ("train", CORPUS),
        ("development", CORPUS),
        ("test", CORPUS),
        ("conll-2012-test", CORPUS[:1]),
    ):
        folder = root / "data" / split / "data" / "english" / "annotations" / "nw" / "00"
        folder.mkdir(parents=True)
        write(sentences, folder / "a_0001.v4_gold_conll", "conll12")


@pytest.mark.parametrize(
    ("name", "lay_out", "metrics", "counts"),
    [
        ("conll05", lay_out_conll05, "conll05-brown", (6, 0)),
        ("conll09", lay_out_conll09, "conll09-brown", (0, 11)),
        ("ontonotes", lay_out_ontonotes, "ontonotes-test", (3, 3)),
    ],
)
def test_licensed_corpora(project, tiny_encoder, name, lay_out, metrics, counts):
    lay_out(project / "licensed")
    overrides = f"{FEW_STEPS} --paths.encoder {tiny_encoder} {LAYERS.format('')}"
    run(project, name, overrides=overrides, **{name: "licensed"})
    found = json.loads((project / "metrics" / f"{metrics}.json").read_text())["given"]
    assert (found["span"]["gold"], found["head"]["gold"]) == counts


def lay_out_open_corpora(project):
    (project / "corpus" / "ewt").mkdir(parents=True)
    for name in "ewt/train", "ewt/dev", "ewt/test", "masc":
        write(CORPUS, f"corpus/{name}.jsonl")
    (project / "assets" / "propbank-frames").mkdir()
    (project / "assets" / "propbank-frames" / "none.xml").write_text("<frameset/>")


def test_the_bundles_steps_and_distillation(project, tiny_encoder):
    lay_out_open_corpora(project)
    write([replace(CORPUS[0], complete=())], "corpus/examples.jsonl")
    for name, verb in ("state_union", "baked"), ("inaugural", "picked"), ("gutenberg", "failed"):
        (project / "nltk" / "corpora" / name).mkdir(parents=True)
        (project / "nltk" / "corpora" / name / "a.txt").write_text(f"The boy {verb} today.")
    further = f"{FEW_STEPS} --paths.encoder {tiny_encoder}"
    shallow = f"{further} {LAYERS.format('')}"
    run(project, "student-start", overrides=shallow)
    run(
        project,
        "teacher",
        overrides=f"{shallow} --components.joint_srl.model.tok2vec.frozen_layers 0",
    )
    steps = "student-finish", "sample-texts", "distil", "bundle-export", "bundle-evaluate"
    run(project, *steps, "teacher-evaluate", overrides=further, nltk_data="nltk", distil_steps=2)
    assert len(list(read("corpus/texts.jsonl"))) == 3
    for name, folder in ("bundle", "bundle/packed"), ("teacher", "teacher/model-last"):
        found = json.loads((project / "metrics" / f"{name}-masc.json").read_text())["given"]
        nlp = spacy.load(f"training/{folder}")
        assert found == report(run_examples(nlp, make_examples(nlp, CORPUS, given=True)))
    before, after = (
        project / "training" / name / "model-last/joint_srl/network.safetensors"
        for name in ("student", "bundle")
    )
    assert before.read_bytes() != after.read_bytes()


def test_parsers_one_pipeline_and_the_ablations(project, tiny_encoder):
    pytest.importorskip("benepar")
    lay_out_open_corpora(project)
    overrides = f"--paths.encoder {tiny_encoder} {LAYERS.format('.tok2vec')}"
    variables = {"benepar_encoder": tiny_encoder, "benepar_epochs": 2, "parser_steps": 4}
    longer = "--training.max_steps 80 --training.optimizer.learn_rate.warmup_steps 1"
    longer += " --training.eval_frequency 80"
    steps = "parse", "train-syntax", "assemble"
    run(project, *steps, overrides=f"{longer} {overrides}", **variables)
    assert len(list(read("training/syntax/train.jsonl"))) == len(CORPUS)
    program = (
        "import spacy; nlp = spacy.load('training/with-syntax'); nlp('a new text');"
        "print(nlp.pipe_names, nlp('the cook baked a pie today.\\n')[2]._.srl.roleset)"
    )
    cached = (project / "training/vectors.sqlite").read_bytes()
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.strip() == "['parser', 'srl_benepar', 'joint_srl'] bake.01"
    assert (project / "training/vectors.sqlite").read_bytes() == cached

    overrides = f"{FEW_STEPS} {overrides}"
    run(project, "parse-masc", "joint-cells", overrides=overrides, **variables)
    assert json.loads((project / "training/syntax/scores.json").read_text()).keys() >= {
        "test",
        "masc",
    }
    table = (project / "metrics" / "ablate-joint.md").read_text()
    assert len(table.splitlines()) == 15 and "| gold-both (oracle) |" in table
    done = (project / "training/ablate-joint/none/training").stat().st_mtime_ns
    run(project, "joint-cells", overrides=overrides)
    assert (project / "training/ablate-joint/none/training").stat().st_mtime_ns == done
    run(project, "tagger-cells", overrides=f"{overrides} --cells baseline auto-encoder-srl-c")
    lines = (project / "metrics" / "ablate-tagger.md").read_text().splitlines()
    rows = {row[1].strip(): row[3].split()[0] for row in (line.split("|") for line in lines[4:6])}
    assert list(rows) == ["baseline", "auto-encoder-srl-c"]
    for cell, shown in rows.items():
        predicted = read(f"training/ablate-tagger/{cell}/test.jsonl")
        f1 = scoring.evaluate(zip(CORPUS, predicted, strict=True))["span"]["f1"]
        assert shown == f"{100 * f1:.1f}"
    meta = "training/ablate-tagger/{}/training/model-best/joint_srl/meta.json"
    settings = [json.loads((project / meta.format(c)).read_text())["settings"] for c in rows]
    assert [s["syntax_inputs"] + s["syntax_targets"] for s in settings] == [[], ["srl-c"] * 2]

    first = project / "training/ablate-tagger/baseline/training"
    done = first.stat().st_mtime_ns
    run(project, "tagger-cells", overrides=f"{overrides} --cells baseline --seeds 2")
    assert first.stat().st_mtime_ns == done
    weights = "model-best/joint_srl/network.safetensors"
    assert (first / weights).read_bytes() != (
        first.parent / "run-1/training" / weights
    ).read_bytes()
    lines = (project / "metrics" / "ablate-tagger.md").read_text(encoding="utf-8").splitlines()
    assert [line.split(" | ")[1] for line in lines[4:6]] == ["2", "1"] and "±" in lines[4]


def test_spacy_evaluate_reads_a_docbin(project, nlp):
    write(CORPUS, "gold.spacy")
    nlp.to_disk("model")
    found = evaluate("model", project / "gold.spacy", per_component=True)["joint_srl"]
    assert found["srl_span_per_role"]["ARG0"]["r"] >= 0.75


def test_german(shared):
    sentences = list(read(shared / "data" / "UP-1.0" / "de-up-dev.conllu"))[:12]
    german = toy.train(toy.joint(), sentences, steps=50, nlp=spacy.blank("de"))
    found = scores(german, sentences)
    assert found["srl_head_f"] > 0.9 and found["srl_sense_acc"] > 0.9

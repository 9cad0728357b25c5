"""The workflows, run in a copy of the project so that no real output is touched."""

import argparse
import importlib
import importlib.metadata
import json
import runpy
import shlex
import shutil
import subprocess
import sys

import pytest
from weasel.cli.run import project_run
from weasel.util import load_project_config, split_command

from spacy_srl import scoring
from spacy_srl.corpus import read, write

from .conftest import ROOT
from .toy import CORPUS

pytest.importorskip("transformers")
pytest.importorskip("onnx")

FEW_STEPS = "--training.max_steps 3 --training.eval_frequency 3"
LAYERS = "--components.joint_srl.model.tok2vec{}.transformer_config.num_hidden_layers 1"
PATHS = [
    "data",
    "text",
    "masc_trees",
    "conll05",
    "conll09",
    "ontonotes",
    "parser",
    "benepar_encoder",
]


@pytest.fixture
def project(tmp_path, monkeypatch):
    shutil.copy(ROOT / "project.yml", tmp_path)
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "assets").mkdir()
    shutil.copy(ROOT / "assets" / "sources.json", tmp_path / "assets")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("weasel.util.commands.is_windows", True)  # the stricter way to split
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


def commands(project, **variables):
    config = load_project_config(project, overrides={f"vars.{k}": v for k, v in variables.items()})
    return [line for command in config["commands"] for line in command["script"]]


class Parsed(Exception):
    pass


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize("path", ["C:/Users/Zoë Lee/OneDrive - Acme/data (1)", ""])
def test_every_command_gets_the_same_arguments_on_windows(project, monkeypatch, path):
    pytest.importorskip("benepar")
    parse = argparse.ArgumentParser.parse_args
    parse_known = argparse.ArgumentParser.parse_known_args

    def stop(parser, *arguments):
        with monkeypatch.context() as patch:
            patch.setattr(argparse.ArgumentParser, "parse_known_args", parse_known)
            takes_overrides = "ablate" in sys.argv[0] or "train" in sys.argv[1:2]
            found = parse_known(parser, *arguments)[0] if takes_overrides else None
            raise Parsed(vars(found or parse(parser, *arguments[:1])))

    monkeypatch.setattr(argparse.ArgumentParser, "parse_known_args", stop)
    marked = commands(project, **dict.fromkeys(PATHS, "@"))
    for template, line in zip(marked, commands(project, **dict.fromkeys(PATHS, path)), strict=True):
        words = split_command(line)
        assert words == shlex.split(line)
        if words[2] != "spacy":
            with pytest.raises(Parsed) as parsed:
                in_this_process(words)
            assert list(parsed.value.args[0].values()).count(path) >= template.count("@"), line


def test_smoke(project, shared):
    (project / "my data").symlink_to(shared / "data")
    run(project, "smoke", data="my data")
    found = json.loads((project / "metrics" / "smoke.json").read_text())
    assert found["given"]["span"]["gold"] > 9000 and found["given"]["sense_accuracy"] > 0.5
    assert not (project / "assets" / "gum").exists()
    (wheel,) = project.glob("packages/en_srl_smoke-*/dist/*.whl")
    (installed,) = importlib.metadata.distributions(path=[str(wheel)])
    assert installed.metadata["License"] == "CC BY-SA 4.0"
    assert any(name.replace("-", "_").startswith("spacy_srl") for name in installed.requires)


def test_the_other_sources_have_their_checksums(project, shared):
    run(project, "fetch-more", data=str(shared / "data"))
    assert (project / "assets" / "decomp" / "factuality.zip").is_file()


def test_masc(project, shared):
    (project / "assets" / "propbank-release").symlink_to(shared / "data" / "propbank-release")
    (project / "corpus").mkdir()
    (project / "my trees").symlink_to(shared / "data" / "masc" / "trees")
    run(project, "convert-masc", masc_trees="my trees")
    sentences = list(read("corpus/masc.jsonl"))
    assert len(sentences) == 3257 and {s.complete for s in sentences} == {("verb",)}
    assert None not in {a.head for s in sentences for f in s.frames for a in f.arguments}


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
    lay_out(project / "licensed copy")
    overrides = f"{FEW_STEPS} --paths.encoder {tiny_encoder} {LAYERS.format('')}"
    run(project, name, overrides=overrides, **{name: "licensed copy"})
    found = json.loads((project / "metrics" / f"{metrics}.json").read_text())["given"]
    assert (found["span"]["gold"], found["head"]["gold"]) == counts


def lay_out_open_corpora(project):
    (project / "corpus" / "ewt").mkdir(parents=True)
    for name in "ewt/train", "ewt/dev", "ewt/test", "masc":
        write(CORPUS, f"corpus/{name}.jsonl")
    (project / "assets" / "propbank-frames").mkdir()
    (project / "assets" / "propbank-frames" / "none.xml").write_text("<frameset/>")


def test_parsers_one_pipeline_and_the_ablations(project, tiny_encoder):
    pytest.importorskip("benepar")
    lay_out_open_corpora(project)
    overrides = f"--paths.encoder {tiny_encoder} {LAYERS.format('.tok2vec')}"
    variables = {"benepar_encoder": tiny_encoder, "benepar_epochs": 2, "parser_steps": 4}
    longer = "--training.max_steps 80 --training.optimizer.learn_rate.warmup_steps 1"
    longer += " --training.eval_frequency 80"
    steps = "parse", "train-syntax", "assemble", "evaluate-syntax"
    run(project, *steps, overrides=f"{longer} {overrides}", **variables)
    assert len(list(read("training/syntax/train.jsonl"))) == len(CORPUS)
    found = json.loads((project / "metrics" / "with-syntax.json").read_text())
    assert found["given"]["span"]["f1"] > 0.5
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

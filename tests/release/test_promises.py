"""Programs written for a release keep working, and what it stored opens whole.

The fixtures were written by that release's own code (``record.py``), and are never rewritten.
"""

import json
import shutil
from dataclasses import fields
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_srl import corpus
from spacy_srl.arrays import batches
from spacy_srl.cli import main

from ..conftest import ROOT
from . import results
from .surface import breaks, surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/results.json"))
LAST = Path(__file__).parent / "ec1eaff"
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)

# What the last release's manual showed and has gone, and what the changelog says to do about it.
REMOVED = {
    "@callbacks spacy_srl.rehearse.v1": ["it is gone"],
    "spacy-srl init-config": ["name finetune= is gone", "name teacher= is gone"],
}
UPGRADES = "spacy_srl.rehearse.v1", "finetune.cfg", "teacher.cfg"


def stored(*patterns):
    paths = [path for folder in RELEASES for p in patterns for path in sorted(folder.glob(p))]
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.name}")


def recorded_in(release, name):
    return json.loads((release / "results.json").read_text())[name]


def assert_covers(found, recorded, tolerance=0.0):
    """Equal, but that a dictionary may have gained keys."""
    if isinstance(recorded, dict):
        for key, value in recorded.items():
            assert_covers(found[key], value, tolerance)
    elif isinstance(recorded, list):
        for item, value in zip(found, recorded, strict=True):
            assert_covers(item, value, tolerance)
    elif isinstance(recorded, float):
        assert found == pytest.approx(recorded, abs=tolerance)
    else:
        assert found == recorded


def load(archive, folder, **settings):
    shutil.unpack_archive(archive, folder)
    return spacy.load(folder, config={"components": {"joint_srl": settings}})


def test_no_name_parameter_setting_or_flag_is_lost():
    recorded, now = json.loads((LAST / "surface.json").read_text()), surface()
    lost = {
        name: breaks(words, now[name]) if name in now else ["it is gone"]
        for name, words in recorded.items()
    }
    assert {name: reasons for name, reasons in lost.items() if reasons} == REMOVED
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert [name for name in UPGRADES if name not in changelog] == []


@pytest.mark.parametrize(
    ("new", "broken"),
    [
        ("a b= * c=", False),
        ("a= b= d= * e= c=", False),
        ("a b= c=", False),
        ("a b=", True),
        ("a b * c=", True),
        ("a d= b= * c=", True),
        ("a * b= c=", True),
        ("a b= * c= d", True),
    ],
)
def test_an_addition_is_told_from_a_break(new, broken):
    assert bool(breaks(["a", "b=", "*", "c="], new.split())) == broken


def assert_labels_as_it_did_and_saves_again(path, backend, folder):
    nlp = load(path, folder / "old", backend=backend)
    nlp.to_disk(folder / "new")
    for pipeline in nlp, spacy.load(folder / "new"):
        found = results.labels(pipeline, path.parent / "corpus.jsonl")
        # Processors round 8-bit products differently, and torch does not round them.
        assert_covers(found, recorded_in(path.parent, path.stem), tolerance=0.02)


@stored("packed*.zip", "tuned.zip")
def test_a_packed_pipeline(path, tmp_path):
    assert_labels_as_it_did_and_saves_again(path, "onnx", tmp_path)


@stored("packed.zip", "trainable.zip", "*-config.zip")
def test_a_pipeline_in_torch(path, tmp_path):
    pytest.importorskip("transformers")
    assert_labels_as_it_did_and_saves_again(path, "torch", tmp_path)


def test_saved_graphs_find_the_inputs_that_these_fixtures_do_not_use():
    assert {f.name for f in fields(batches.Words)} >= {"word_ids", "constituents", "syntax"}
    assert "srl_c" in {f.name for f in fields(batches.Predicates)}


@stored("trainable.zip", "finetune-config.zip", "teacher-config.zip")
def test_a_pipeline_trains_on_and_exports(path, tmp_path):
    pytest.importorskip("transformers")
    nlp = load(path, tmp_path / "old")
    reader = spacy.registry.readers.get("spacy_srl.Corpus.v1")
    examples = list(reader(path.parent / "corpus.jsonl", syntax="gold")(nlp))
    before, optimizer = nlp.get_pipe("joint_srl").to_bytes(), nlp.resume_training()
    assert 0 < nlp.update(examples, sgd=optimizer)["joint_srl"] < 0.5  # a new model has over 5
    assert nlp.get_pipe("joint_srl").to_bytes() != before
    assert main(["export", str(tmp_path / "old"), str(tmp_path / "packed")]) == 0


@each_release
def test_a_doc_and_a_docbin(release):
    vocab, recorded = spacy.blank("en").vocab, recorded_in(release, "docs")
    doc = Doc(vocab).from_bytes((release / "doc.bin").read_bytes())
    assert_covers(results.frames(doc), recorded[0])
    docs = DocBin().from_disk(release / "docs.spacy").get_docs(vocab)
    assert_covers([results.frames(doc) for doc in docs], recorded)
    given_up = next(event for event in doc._.srl.events() if event.frame.token.text == "given")
    assert given_up.agents[0].text.startswith("The woman")


@stored("doc.json")
def test_srl_json(path):
    doc = Doc(spacy.blank("en").vocab).from_json(json.loads(path.read_text()))
    assert_covers(results.frames(doc), recorded_in(path.parent, "docs")[0])


@stored("marked.bin")
def test_marked_predicates(path, nlp):
    doc = nlp(Doc(nlp.vocab).from_bytes(path.read_bytes()))
    assert [frame.token.text for frame in doc._.srl] == ["bought"]


@stored("corpus.*", "partial.*")
def test_a_corpus(path):
    assert_covers(results.sentences(path), recorded_in(path.parent, path.name))


@each_release
def test_label_reads_its_old_output_and_writes_the_same(release, tmp_path):
    shutil.unpack_archive(release / "packed-tagger.zip", tmp_path / "model")
    old, new = release / "labelled.jsonl", tmp_path / "again.jsonl"
    assert main(["label", str(old), "--model", str(tmp_path / "model"), "-o", str(new)]) == 0
    found, recorded = ([*map(json.loads, p.read_bytes().splitlines())] for p in (new, old))
    assert_covers(found, recorded, tolerance=0.02)


@each_release
def test_a_config_trains(release, tiny_encoder, tmp_path):
    from spacy.cli.train import train

    path = release / "corpus.jsonl"
    overrides = {"paths.train": str(path), "paths.dev": str(path)}
    overrides |= {"paths.encoder": tiny_encoder, "training.max_steps": 1}
    train(release / "config.cfg", tmp_path, overrides=overrides)
    roles = {a.role for s in corpus.read(path) for f in s.frames for a in f.arguments}
    assert set(spacy.load(tmp_path / "model-last").get_pipe("joint_srl").labels) >= roles

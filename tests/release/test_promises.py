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

from . import results
from .surface import breaks, surface

RELEASE = Path(__file__).parent / "5040f96"
RECORDED = json.loads((RELEASE / "results.json").read_text())
CORPUS = RELEASE / "corpus.jsonl"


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


def load(name, folder, **settings):
    shutil.unpack_archive(RELEASE / f"{name}.zip", folder)
    return spacy.load(folder, config={"components": {"joint_srl": settings}})


def test_no_name_parameter_setting_or_flag_is_lost():
    recorded, now = json.loads((RELEASE / "surface.json").read_text()), surface()
    lost = {
        name: breaks(words, now[name]) if name in now else ["it is gone"]
        for name, words in recorded.items()
    }
    assert {name: reasons for name, reasons in lost.items() if reasons} == {}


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


@pytest.mark.parametrize(
    ("name", "backend"),
    [("packed", "onnx"), ("packed-tagger", "onnx"), ("packed", "torch"), ("trainable", "torch")],
)
def test_a_saved_pipeline_labels_as_it_did_and_saves_again(name, backend, tmp_path):
    if backend == "torch":
        pytest.importorskip("transformers")
    nlp = load(name, tmp_path / "old", backend=backend)
    nlp.to_disk(tmp_path / "new")
    for pipeline in nlp, spacy.load(tmp_path / "new"):
        # Processors round 8-bit products differently, and torch does not round them.
        assert_covers(results.labels(pipeline, CORPUS), RECORDED[name], tolerance=0.02)


def test_saved_graphs_find_the_inputs_that_these_fixtures_do_not_use():
    assert {f.name for f in fields(batches.Words)} >= {"word_ids", "constituents", "syntax"}
    assert "srl_c" in {f.name for f in fields(batches.Predicates)}


def test_the_trainable_pipeline_trains_on(tmp_path):
    pytest.importorskip("transformers")
    nlp = load("trainable", tmp_path)
    examples = list(spacy.registry.readers.get("spacy_srl.Corpus.v1")(CORPUS, syntax="gold")(nlp))
    before, optimizer = nlp.get_pipe("joint_srl").to_bytes(), nlp.resume_training()
    assert 0 < nlp.update(examples, sgd=optimizer)["joint_srl"] < 0.1  # it knows them already
    assert nlp.get_pipe("joint_srl").to_bytes() != before


def test_a_doc_and_a_docbin():
    vocab = spacy.blank("en").vocab
    doc = Doc(vocab).from_bytes((RELEASE / "doc.bin").read_bytes())
    assert_covers(results.frames(doc), RECORDED["docs"][0])
    docs = DocBin().from_disk(RELEASE / "docs.spacy").get_docs(vocab)
    assert_covers([results.frames(doc) for doc in docs], RECORDED["docs"])


@pytest.mark.parametrize("name", ["corpus.jsonl", "corpus.spacy"])
def test_a_corpus(name):
    assert_covers(results.sentences(RELEASE / name), RECORDED[name])


def test_label_reads_its_old_output_and_writes_the_same(tmp_path):
    shutil.unpack_archive(RELEASE / "packed-tagger.zip", tmp_path / "model")
    old, new = RELEASE / "labelled.jsonl", tmp_path / "again.jsonl"
    assert main(["label", str(old), "--model", str(tmp_path / "model"), "-o", str(new)]) == 0
    found, recorded = ([*map(json.loads, p.read_bytes().splitlines())] for p in (new, old))
    assert_covers(found, recorded, tolerance=0.02)


def test_a_config_trains(tiny_encoder, tmp_path):
    from spacy.cli.train import train

    overrides = {"paths.train": str(CORPUS), "paths.dev": str(CORPUS)}
    overrides |= {"paths.encoder": tiny_encoder, "training.max_steps": 1}
    train(RELEASE / "config.cfg", tmp_path, overrides=overrides)
    roles = {a.role for s in corpus.read(CORPUS) for f in s.frames for a in f.arguments}
    assert set(spacy.load(tmp_path / "model-last").get_pipe("joint_srl").labels) >= roles

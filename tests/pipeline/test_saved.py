"""Saved pipelines: whole in themselves, versioned, and free of pickles."""

import json
import pickle
import shutil

import pytest
import spacy

from spacy_srl import ModelError
from spacy_srl.models import pretrained

TEXT = "She sold the car."


@pytest.fixture(scope="module")
def saved(nlp, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    nlp.to_disk(folder)
    return folder


def test_it_needs_neither_the_bundle_nor_pickle(nlp, saved, monkeypatch):
    expected = nlp(TEXT)._.srl
    monkeypatch.setattr(pretrained, "BUNDLE", saved / "nowhere")
    for name in "load", "loads", "Unpickler":
        monkeypatch.setattr(pickle, name, None)
    assert spacy.load(saved)(TEXT)._.srl == expected


def test_settings_can_be_overridden_at_load_time(saved):
    strict = spacy.load(saved, config={"components.joint_srl.threshold": 1.0})
    assert strict(TEXT)._.srl == []


def edited(**changes):
    """Changes meta.json. A key whose value is None goes."""

    def edit(data):
        meta = json.loads(data) | changes
        return json.dumps({k: v for k, v in meta.items() if v is not None}).encode()

    return edit


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("weights.safetensors", lambda data: data[:1000], "weights.safetensors does not match"),
        ("label.onnx", None, "label.onnx is missing"),
        ("meta.json", None, "meta.json is missing"),
        ("meta.json", lambda data: data[:50], "meta.json cannot be read"),
        ("meta.json", lambda data: b"[]", "meta.json cannot be read"),
        ("meta.json", edited(format=99, form="other"), "format 99.*upgrade"),
        ("meta.json", edited(format=1, checksum=None, graphs=None), "meta.json cannot be read"),
        ("meta.json", edited(settings={"span_ratio": 0.1}), "meta.json does not match"),
        ("meta.json", edited(files={}), "meta.json does not match"),
        ("meta.json", edited(checksum=None), "meta.json does not match"),
        ("meta.json", edited(format=1), "meta.json does not match"),
    ],
)
def test_damage_is_named(saved, tmp_path, name, change, message):
    path = shutil.copytree(saved, tmp_path / "copy") / "joint_srl" / name
    path.write_bytes(change(path.read_bytes())) if change else path.unlink()
    with pytest.raises(ModelError, match=message):
        spacy.load(tmp_path / "copy")


def test_saving_leaves_a_folders_other_files(nlp, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    nlp.get_pipe("joint_srl").to_disk(tmp_path)
    assert (tmp_path / "notes.txt").read_text() == "mine" and (tmp_path / "meta.json").is_file()


def test_damaged_bytes(nlp):
    with pytest.raises(ModelError, match="damaged"):
        spacy.blank("en").add_pipe("joint_srl").from_bytes(b"\x93not a model")

"""Fetching, caching and saving a model that ships as adapters."""

import errno
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import spacy

from spacy_srl import ModelError, SRLError
from spacy_srl.cli import main
from spacy_srl.models import adapted, pretrained

from ...toy import roles

TEXT = "the cook baked a pie today ."
ROLES = {"ARG0": "the cook", "ARG1": "a pie", "ARGM-TMP": "today"}


def large():
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_srl", config={"pretrained": "large"})
    return nlp


def found(nlp):
    return roles(nlp(TEXT)._.srl[0])


@pytest.fixture
def offline(tiny_large, monkeypatch):
    def refuse(*arguments):
        raise ConnectionError("no route")

    monkeypatch.delenv("SPACY_SRL_ENCODER")
    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)


def test_offline_the_error_says_how_to_fetch_it(offline):
    with pytest.raises(ModelError, match="no route.*spacy-srl download large --encoder FOLDER"):
        found(large())


def test_after_a_download_it_needs_neither_the_hub_nor_the_encoder(offline, tiny_encoder):
    assert main(["download", "large", "--encoder", tiny_encoder]) == 0
    assert found(large()) == ROLES


def test_a_saved_pipeline_carries_all_its_weights(tiny_large, tmp_path, monkeypatch):
    large().to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "cache")
    monkeypatch.setenv("SPACY_SRL_ENCODER", str(tmp_path))
    assert found(spacy.load(tmp_path / "saved")) == ROLES
    assert not (tmp_path / "cache").exists()


def test_another_encoder_is_refused(tiny_large, tiny_encoder, tmp_path):
    with pytest.raises(ModelError, match="model.safetensors is missing"):
        adapted.read(tiny_large, tmp_path)
    data = (Path(tiny_encoder) / "model.safetensors").read_bytes()
    (tmp_path / "model.safetensors").write_bytes(data[:-1] + bytes([data[-1] ^ 1]))
    with pytest.raises(ModelError, match="is damaged.*SHA-256"):
        adapted.read(tiny_large, tmp_path)
    assert not adapted.cached_folder(tiny_large).exists()


def test_a_damaged_cache_is_built_again(tiny_large):
    whole = adapted.read(tiny_large)
    weights = adapted.cached_folder(tiny_large) / "weights.safetensors"
    weights.write_bytes(weights.read_bytes()[:100])
    assert adapted.read(tiny_large).files == whole.files
    assert weights.read_bytes() == whole.files["weights.safetensors"]


def test_a_full_disk_leaves_no_cache(tiny_large, monkeypatch):
    def fill(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(ModelError, match="No space.*SPACY_SRL_CA"):
        patch.setattr(Path, "write_bytes", fill)
        adapted.read(tiny_large)
    assert {path.name for path in adapted.cached_folder(tiny_large).parent.iterdir()} <= {"lock"}
    assert found(large()) == ROLES


def test_of_several_that_start_at_once_only_one_builds_it(tiny_large, capsys):
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(adapted.read, [tiny_large] * 3)
    assert [other.files for other in others] == [first.files] * 2
    assert capsys.readouterr().err.count("merging the adapters") == 1


def test_an_unknown_name_lists_the_models():
    with pytest.raises(SRLError, match="one of small, large, not 'huge'"):
        spacy.blank("en").add_pipe("joint_srl", config={"pretrained": "huge"})


def test_the_shipped_archive_is_whole_and_has_the_roles_of_small():
    saved = adapted.shipped(pretrained.LARGE)
    assert saved.meta["base"]["name"] == "FacebookAI/roberta-large"
    assert saved.inventory().calibration
    assert set(pretrained.roles("large")) == set(pretrained.roles("small"))


def test_the_two_models_take_at_most_56_megabytes():
    files = [path for path in pretrained.BUNDLE.rglob("*") if path.is_file()]
    assert pretrained.LARGE in files and sum(path.stat().st_size for path in files) < 56e6

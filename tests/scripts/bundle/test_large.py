"""Fetching, caching and saving a model that ships as adapters."""

import errno
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import spacy

from scripts import cascade
from spacy_srl import ModelError, SRLError
from spacy_srl.cli import main
from spacy_srl.models import adapted, pretrained
from spacy_srl.models.cascade import PLAN, Plan, join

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
def tiny_large(tiny_large, built, monkeypatch):
    """In a cascade with the small model that was built beside it, as in the package."""
    monkeypatch.setattr(pretrained, "BUNDLE", built / "small" / "joint_srl")
    tiny_large.with_name(PLAN).write_bytes(Plan(-1, 0.6).to_bytes())
    return tiny_large


def test_the_cut_keeps_large_to_its_share_of_the_words():
    doubts_and_words = np.array([(0.1, 50), (0.4, 10), (0.2, 20), (0.3, 20)])
    cuts = [cascade.lowest_cut(doubts_and_words, share) for share in (0, 0.3, 0.49, 0.5, 1)]
    assert cuts == [0.4, 0.2, 0.2, 0.1, -1]


def test_the_step_writes_the_plan_that_large_follows(tiny_large, built, tmp_path):
    corpus = str(built / "corpus.jsonl")
    cascade.main([corpus, corpus, "--pipeline", str(tmp_path / "saved")])
    plan = Plan.from_bytes(tiny_large.with_name(PLAN).read_bytes())
    assert 0 < plan.cut < 1
    for nlp in large(), spacy.load(tmp_path / "saved"):
        assert found(nlp) == ROLES
        assert nlp.get_pipe("joint_srl").model.attrs["plan"] == plan


@pytest.fixture
def offline(tiny_large, monkeypatch):
    def refuse(*arguments, **options):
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


def test_the_shipped_archive_is_whole_and_joins_small():
    saved = adapted.shipped(pretrained.LARGE)
    assert saved.meta["base"]["name"] == "FacebookAI/roberta-large"
    assert saved.inventory().calibration
    plan = Plan.from_bytes(pretrained.LARGE.with_name(PLAN).read_bytes())
    assert join(pretrained.read("small"), saved, plan).inventory().calibration
    assert pretrained.roles("large") == pretrained.roles("small")


def test_the_two_models_take_at_most_56_megabytes():
    files = [path for path in pretrained.BUNDLE.rglob("*") if path.is_file()]
    assert pretrained.LARGE in files and sum(path.stat().st_size for path in files) < 56e6

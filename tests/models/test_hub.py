"""Fetching an encoder, with a stand-in for the hub's client."""

from pathlib import Path
from unittest.mock import Mock

import pytest
from huggingface_hub import constants, errors

from spacy_srl import ModelError
from spacy_srl.models import adapted, hub, pretrained

NAME, PINNED = "FacebookAI/roberta-large", "722cf37b1afa9454edce342e7895e588b6ff1d59"


def error(kind):
    """The arguments of these classes differ from release to release."""
    return kind.__new__(kind)


@pytest.fixture
def client(monkeypatch, tmp_path):
    client = Mock(return_value="file")
    monkeypatch.setattr("huggingface_hub.hf_hub_download", client)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    return client


@pytest.fixture
def homeless(monkeypatch):
    monkeypatch.setattr("pwd.getpwuid", Mock(side_effect=KeyError))
    for name in "HOME", "XDG_CACHE_HOME", "SPACY_SRL_CACHE":
        monkeypatch.delenv(name, raising=False)


def revisions(client):
    return [call.kwargs["revision"] for call in client.call_args_list]


def test_it_asks_for_the_pinned_revision(client, tmp_path):
    assert adapted.meta_of(pretrained.LARGE)["base"]["name"] == NAME
    assert hub.download(NAME, tmp_path) == Path("file")
    assert revisions(client) == [PINNED]
    assert client.call_args.kwargs["cache_dir"] == tmp_path / "hub"


def test_a_mirror_may_have_only_the_main_branch(client, tmp_path):
    client.side_effect = error(errors.RevisionNotFoundError), "main's file"
    assert hub.download(NAME, tmp_path) == Path("main's file")
    assert revisions(client) == [PINNED, "main"]


@pytest.mark.parametrize(
    ("failure", "offline", "message"),
    [
        (ConnectionError("no route"), False, "no route.*With a connection"),
        (error(errors.LocalEntryNotFoundError), False, "With a connection"),
        (error(errors.LocalEntryNotFoundError), True, "offline mode.*HF_HUB_OFFLINE"),
        (error(errors.EntryNotFoundError), False, "has no such file.*HF_ENDPOINT"),
        (error(errors.RepositoryNotFoundError), False, "has no such file"),
    ],
)
def test_each_failure_has_its_message(client, tmp_path, monkeypatch, failure, offline, message):
    client.side_effect = failure
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", offline)
    with pytest.raises(ModelError, match=f"{message}.*--encoder FOLDER"):
        hub.download(NAME, tmp_path)


def test_the_cache_needs_no_home_folder(homeless, monkeypatch, tmp_path):
    with pytest.raises(ModelError, match="no home folder.*SPACY_SRL_CACHE"):
        adapted.cached_folder(pretrained.LARGE)
    monkeypatch.setenv("SPACY_SRL_CACHE", str(tmp_path))
    assert adapted.cached_folder(pretrained.LARGE).is_relative_to(tmp_path)


@pytest.mark.parametrize("cache", ["~/.cache/huggingface/hub", "a file/hub"])
def test_nor_does_the_download(client, homeless, monkeypatch, tmp_path, cache):
    monkeypatch.chdir(tmp_path)
    Path("a file").touch()
    monkeypatch.setattr(constants, "HF_HUB_CACHE", cache)
    hub.download(NAME, tmp_path / "scratch")
    assert client.call_args.kwargs["cache_dir"] == tmp_path / "scratch"
    assert not Path("~").exists()


def test_a_revision_reaches_the_tokenizer_too(tiny_encoder, monkeypatch):
    import transformers

    from spacy_srl.models.torch.encoder import build_encoder

    loaders = []
    for kind in transformers.AutoModel, transformers.AutoTokenizer:
        loaders.append(Mock(wraps=kind.from_pretrained))
        monkeypatch.setattr(kind, "from_pretrained", loaders[-1])
    build_encoder(tiny_encoder, {"revision": "v2", "hidden_dropout_prob": 0.0}).initialize()
    assert [loader.call_args.kwargs["revision"] for loader in loaders] == ["v2", "v2"]

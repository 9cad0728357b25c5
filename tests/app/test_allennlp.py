import warnings

import pytest

from spacy_srl import SRLError, allennlp
from spacy_srl.allennlp import Predictor

ADDRESS = (
    "https://storage.googleapis.com/allennlp-public-models/"
    "structured-prediction-srl-bert.2020.12.15.tar.gz"
)


@pytest.fixture
def predictor(nlp):
    return Predictor(nlp)


def test_predict(predictor):
    result = predictor.predict(sentence=" I want\nto  go.")
    assert result["words"] == ["I", "want", "to", "go", "."]
    assert result["verbs"][0] == {
        "verb": "want",
        "description": "[ARG0: I] [V: want] [ARG1: to go] .",
        "tags": ["B-ARG0", "B-V", "B-ARG1", "I-ARG1", "O"],
        "frame": "want.01",
    }
    assert [verb["verb"] for verb in result["verbs"]] == ["want", "go"]


def test_batches_and_empty_input(predictor):
    results = predictor.predict_batch_json([{"sentence": s} for s in ("", "She gave up", " ")])
    assert results[0] == results[2] == predictor.predict_tokenized([]) == {"words": [], "verbs": []}
    assert results[1]["verbs"][0]["tags"] == ["B-ARG0", "B-V", "I-V"]
    with pytest.raises(SRLError, match="sentence"):
        predictor.predict_json({"text": "Hello"})


def test_given_words_are_kept(predictor):
    words = ["New York", "", "didn't", "win", " ", "co-op.", "!"]
    result = predictor.predict_tokenized(words)
    assert result["words"] == words
    assert {len(verb["tags"]) for verb in result["verbs"]} == {len(words)}
    with pytest.raises(SRLError, match="list of words"):
        predictor.predict_tokenized("not split")


def test_nouns_on_request(nlp, predictor):
    text = "Their decision surprised us."
    found = [p.predict(text)["verbs"] for p in (predictor, Predictor(nlp, kinds=["verb", "noun"]))]
    assert [[v["verb"] for v in verbs] for verbs in found] == [
        ["surprised"],
        ["decision", "surprised"],
    ]


def test_a_public_address_means_the_bundle_and_says_so_once(monkeypatch):
    monkeypatch.setattr(allennlp, "_told", False)
    monkeypatch.setattr("socket.socket.connect", None)
    with pytest.warns(UserWarning, match="bundled model"):
        assert Predictor.from_path(ADDRESS, cuda_device=-1).predict("Dogs bark.")["verbs"]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        Predictor.from_path(ADDRESS.replace("structured-prediction-srl-bert.", "bert-base-srl-"))
    assert not caught


@pytest.mark.parametrize(
    "path", ["model.tar.gz", ADDRESS.replace("structured-prediction-srl", "coref")]
)
def test_other_archives_are_refused(path):
    with pytest.raises(SRLError, match="cannot load the archive"):
        Predictor.from_path(path)


def test_a_saved_pipeline(nlp, predictor, tmp_path):
    with pytest.raises(SRLError, match="neither a saved pipeline"):
        Predictor.from_path(tmp_path)
    nlp.to_disk(tmp_path)
    assert Predictor.from_path(tmp_path).predict("Dogs bark.") == predictor.predict("Dogs bark.")

import json

import pytest

from spacy_srl.cli import evaluate, main
from spacy_srl.corpus import read, write

from ..toy import CORPUS


@pytest.fixture
def gold(nlp, monkeypatch, tmp_path):
    monkeypatch.setattr(evaluate, "load_model", lambda args: nlp)
    write(CORPUS, tmp_path / "gold.jsonl")
    return str(tmp_path / "gold.jsonl")


def test_it_agrees_with_score(gold, capsys, tmp_path):
    predictions = str(tmp_path / "predictions.jsonl")
    assert main(["evaluate", gold, "--json", "--predictions", predictions]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["given"]["predicate"]["f1"] == found["given"]["pruning_recall"] == 1
    assert found["end-to-end"]["by_kind"]["verb"]["span"]["gold"] == 10
    assert main(["score", gold, predictions, "--metric", "uniform", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["f1"] == found["given"]["uniform"]["f1"]


def test_tables_from_raw_text(gold, capsys):
    assert main(["evaluate", gold, "--raw"]) == 0
    out = capsys.readouterr().out
    assert "End to end, predicted tokens" in out and "spans by role" in out


def test_the_bundle_on_a_sample_of_dev(gold, ewt, capsys):
    write(list(read(ewt / "dev.jsonl"))[::6], gold)
    assert main(["evaluate", gold, "--json", "--predicates", "end-to-end"]) == 0
    found = json.loads(capsys.readouterr().out)["end-to-end"]
    assert found["span"]["f1"] > 0.78 and found["head"]["f1"] > 0.79

import json
from dataclasses import replace

import pytest

from spacy_srl.cli import evaluate, main
from spacy_srl.corpus import read, write
from spacy_srl.records import Frame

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
    assert found["given"]["pruning_recall"] == 1
    assert found["end-to-end"]["by_kind"]["verb"]["span"]["gold"] == 10
    assert main(["score", gold, predictions, "--metric", "uniform", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["f1"] == found["given"]["uniform"]["f1"]


def test_only_the_given_setting_is_told_the_predicates(gold, capsys):
    write([replace(CORPUS[0], frames=(Frame(0, kind="verb"),))], gold)  # "the"
    assert main(["evaluate", gold, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [found[setting]["predicate"]["recall"] for setting in evaluate.SETTINGS] == [1, 0]


def test_gold_without_frames_is_an_error(gold, capsys):
    write([replace(sentence, frames=()) for sentence in CORPUS], gold)
    assert main(["evaluate", gold]) == 1
    assert "gold.jsonl: has no frames" in capsys.readouterr().err


def test_gold_whose_words_are_in_another_file(gold, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.conllup").write_text("1 _ _ _\n2 sing.01 A0:1 A0:1-1\n")
    (tmp_path / "b.conllu").write_text("1 We _ _ _ _ 2 _ _ _\n2 sing _ _ _ _ 0 _ _ _\n")
    (tmp_path / "c.prop").write_text("c.mrg 0 1 gold sing-v sing.01 ----- 0:1-ARG0 1:0-rel\n")
    (tmp_path / "c.mrg").write_text("( (S (NP (PRP We)) (VP (VBP sing))))\n")
    words, trees = ["--words", "b.conllu"], ["--trees", "."]
    for arguments in ["a.conllup", *words], ["c.prop", *trees]:
        assert main(["evaluate", *arguments, "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["given"]["span"]["gold"] == 1
    assert main(["score", "c.prop", "a.conllup", *words, *trees, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["correct"] == 1


def test_the_help_is_prose(capsys):
    with pytest.raises(SystemExit):
        main(["evaluate", "--help"])
    assert "gold tokens and sentences --syntax" in " ".join(capsys.readouterr().out.split())


def test_tables_from_raw_text(gold, capsys):
    assert main(["evaluate", gold, "--raw"]) == 0
    out = capsys.readouterr().out
    assert "End to end, predicted tokens" in out and "spans by role" in out


def test_the_bundle_on_a_sample_of_dev(gold, ewt, capsys):
    write(list(read(ewt / "dev.jsonl"))[::6], gold)
    assert main(["evaluate", gold, "--json", "--predicates", "end-to-end"]) == 0
    found = json.loads(capsys.readouterr().out)["end-to-end"]
    # Within a point of the bundled model's scores on this sample: a better one raises them.
    assert found["span"]["f1"] > 0.82 and found["head"]["f1"] > 0.843

import json

import pytest

from spacy_srl import corpus, scoring
from spacy_srl.cli import main
from spacy_srl.formats.labels import long_role

from ..formats.samples import SAMPLES


@pytest.fixture
def run(capsys):
    return lambda *words: (main(["score", *map(str, words)]), *capsys.readouterr())


def percentages(result):
    return [round(100 * result[key], 2) for key in ("precision", "recall", "f1")]


def test_the_counts_of_srl_eval(shared, run):
    files = shared / "scorer" / "gold.props", shared / "scorer" / "pred.props"
    result = json.loads(run(*files, "--metric", "conll05", "--json")[1])
    lines = (shared / "scorer" / "expected-conll05.tsv").read_text().splitlines()[1:]
    expected = {long_role(role): tuple(map(int, row)) for role, *row in map(str.split, lines)}
    assert expected == {
        role: (row["correct"], row["predicted"] - row["correct"], row["gold"] - row["correct"])
        for role, row in {"Overall": result, **result["by_role"]}.items()
    }
    assert percentages(result) == [82.67, 73.15, 77.62]
    assert (round(100 * result["perfect"], 2), result["propositions"]) == (63.72, 1596)
    counted = json.loads(run(*files, "--count-spurious", "--json")[1])
    assert counted["correct"] == result["correct"] and counted["excess"] > result["excess"]


def test_the_counts_of_eval09(shared, run):
    files = shared / "scorer" / "gold.conll09", shared / "scorer" / "pred.conll09"
    result = json.loads(run(*files, "--json")[1])
    keys = "correct", "predicted", "gold"
    assert [result["by_role"]["sense"][key] for key in keys] == [1384, 1565, 1596]
    assert [result[key] for key in keys] == [2245 + 1384, 2796 + 1565, 3025 + 1596]
    assert percentages(result) == [83.21, 78.53, 80.81]
    assert result["unlabelled"]["correct"] == 2548 + 1535
    assert percentages(result["unlabelled"])[2] == 90.92


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = SAMPLES["conll05"]
    others = {
        "worse": text.replace("(A0*)", "(A2*)"),
        "other-lemma": text.replace("give", "gift"),
        "short": text.partition("\n\n")[0],
        "shifted": text.partition("\n\n")[2] + text,
        "other-text": "a -\n" * 8 + "\nb -\n",
        "empty.props": "",
    }
    for name, content in {**SAMPLES, **others}.items():
        (tmp_path / name).write_text(content)


@pytest.mark.parametrize(
    ("line", "f1"),
    [
        ("conll05 worse", 2 / 3),
        ("conll05 other-lemma", 0),
        ("conll12 other-lemma", 1),
        ("conll09 jsonl", 1),
        ("conllu conll09 --metric head", 1),
        ("jsonl jsonl --metric uniform", 1),
    ],
)
def test_scores_across_formats(line, f1, files, run):
    assert json.loads(run(*line.split(), "--json")[1])["f1"] == pytest.approx(f1)


@pytest.mark.parametrize("names", ["conll05 other-lemma", "conll12 other-lemma", "conll09 conllu"])
def test_the_functions_give_what_the_command_does(names, files, run):
    gold, predicted = (list(corpus.read(name)) for name in names.split())
    result = scoring.score(zip(gold, predicted, strict=True))
    result["bootstrap"] = scoring.bootstrap(gold, predicted, gold, result["metric"], samples=20)
    other = "--compare", names.split()[0], "--samples", 20
    assert json.loads(run(*names.split(), *other, "--json")[1]) == result


def test_the_table_with_confusion_and_a_comparison(files, run):
    status, out, err = run("conll05", "worse", "--confusion", "--compare", "propbank")
    rows = [line.split() for line in out.splitlines()]
    assert (status, err) == (0, "")
    assert rows[1] == ["Overall", "2", "1", "1", "66.67", "66.67", "66.67"]
    assert "F1 66.67 against 100.00: -33.33" in out
    assert ["ARG0", "0", "0", "1", "0", "0", "0"] in rows


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("conll05 short", "short: 1 sentences, but gold has 2"),
        ("conll05 shifted", "shifted: sentence 1 has 1 words, but gold's has 8"),
        ("conll05 other-text", "sentence 1 has other words"),
        ("conll05 conll09", "conll09: the arguments have no spans"),
        ("conll05 jsonl --metric uniform", "conll05: the arguments have no heads"),
        ("other-text other-text", "other-text: no frames"),
        ("empty.props conll05", "no sentences to score"),
        ("conll05 worse --compare worse --samples 0", "samples >= 1"),
    ],
)
def test_files_that_cannot_be_compared(line, message, files, run):
    status, out, err = run(*line.split())
    assert (status, out, len(err.splitlines())) == (1, "", 1) and message in err

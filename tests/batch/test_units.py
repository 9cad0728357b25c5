"""``--unit`` in each output format, on gold frames so that no model's choice matters."""

import csv
import io
import json

import pytest

from spacy_srl import render
from spacy_srl.batch.units import FIELDS, UNITS, as_dicts
from spacy_srl.batch.writers import Writer
from spacy_srl.doc.convert import to_doc
from spacy_srl.records import Argument, Frame, Sentence

WORDS = "Ann", "and", "Bob", "did", "not", "sell", "<cars>", "on", "Monday"
ARGUMENTS = (
    Argument("ARG0", (0, 3), 0),
    Argument("ARGM-NEG", (4, 5), 4),
    Argument("ARG1", (6, 7), 6),
    Argument("ARGM-TMP", (7, 9), 8),
)


@pytest.fixture
def doc(nlp):
    return to_doc(nlp.vocab, [Sentence(WORDS, (Frame(5, ARGUMENTS, "sell.01", "verb"),))])


def written(format, unit, doc):
    writer = Writer(format, unit)
    return writer.start() + writer.record("a", doc) + writer.end()


@pytest.mark.parametrize("unit", UNITS)
def test_a_table_has_every_field(doc, unit):
    assert list(as_dicts(doc, unit)[0]) == list(FIELDS[unit])


@pytest.mark.parametrize("unit", UNITS)
def test_parquet_holds_what_jsonl_does(doc, nlp, tmp_path, unit):
    parquet = pytest.importorskip("pyarrow.parquet")
    from spacy_srl.batch.parquet import from_jsonl

    (tmp_path / "in").write_text(
        written("jsonl", unit, doc) + Writer("jsonl", unit).record(2, nlp(""))
    )
    from_jsonl(tmp_path / "in", tmp_path / "out", unit)
    assert parquet.read_table(tmp_path / "out").to_pylist() == [
        {"id": "a", "text": doc.text, unit: as_dicts(doc, unit)},
        {"id": "2", "text": "", unit: []},
    ]


def spans(doc, row):
    places = json.loads(row["offsets"])
    return [f"{p['role']} {doc.text[p['start_char'] : p['end_char']]}" for p in places]


def test_events(doc):
    assert json.loads(written("jsonl", "events", doc))["events"][0]["agents"] == ["Ann", "Bob"]
    (row,) = csv.DictReader(io.StringIO(written("csv", "events", doc)))
    assert (row["id"], row["agents"], row["negated"], row["place"]) == (
        "a",
        "Ann | Bob",
        "True",
        "",
    )
    assert (row["status"], row["times"], row["sentence_text"]) == (
        "false",
        "on Monday",
        doc.text.strip(),
    )
    assert spans(doc, row) == ["agent Ann", "agent Bob", "patient <cars>", "time on Monday"]
    title, *lines = written("text", "events", doc).splitlines()[1:5]
    assert title == f"  sell  [false: {row['cue']}]" and "not" in row["cue"]
    assert [line.split(None, 1) for line in lines] == [
        ["agents", "Ann | Bob"],
        ["patients", "<cars>"],
        ["times", "on Monday"],
    ]
    page = written("html", "events", doc)
    assert page == render(doc._.srl.events(), page=True, jupyter=False) and "<cars>" not in page


def test_triples(doc):
    triples = [triple.to_dict() for triple in doc._.srl.triples()]
    assert json.loads(written("json", "triples", doc))[0]["triples"] == triples
    rows = list(csv.DictReader(io.StringIO(written("tsv", "triples", doc)), delimiter="\t"))
    found = [(r["subject"], r["context"], r["status"]) for r in rows]
    assert found == [("Ann", "on Monday", "false"), ("Bob", "on Monday", "false")]
    assert spans(doc, rows[1])[:2] == ["subject Bob", "object <cars>"]
    assert "  (Ann; did not sell; <cars>; on Monday)  [false" in written("text", "triples", doc)
    assert ">did not sell</td>" in written("html", "triples", doc)

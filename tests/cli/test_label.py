import csv
import gzip
import io
import json
import signal
import subprocess
import sys
import time

import pytest

from spacy_srl.batch.sources import Fields, Record, read_records
from spacy_srl.batch.writers import Writer
from spacy_srl.cli import label, main
from spacy_srl.doc.convert import to_doc
from spacy_srl.records import Argument, Frame, Sentence

ROWS = [Record("a", "Dogs bark, loudly."), Record("b", 'She said "hi"\nand left; é.')]
CSV = 'id,text\na,"Dogs bark, loudly."\nb,"She said ""hi""\nand left; é."\n'


@pytest.fixture(autouse=True)
def loaded(nlp, monkeypatch):
    monkeypatch.setattr(label, "load_model", lambda args: nlp)


def run(capsys, *arguments):
    status = main(["label", *map(str, arguments)])
    return status, *capsys.readouterr()


def test_a_text(capsys):
    status, out, err = run(capsys, "The dog barked.")
    assert (status, err) == (0, "")
    assert out == "The dog barked.\n  barked: bark.01, verb\n    ARG0      The [dog]\n\n"


def test_standard_input(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Dogs bark.\r\n\nHi")))
    records = map(json.loads, run(capsys, "-f", "jsonl")[1].splitlines())
    found = [(r["version"], r["id"], r["text"], len(r["frames"])) for r in records]
    assert found == [(1, 1, "Dogs bark.", 1), (1, 3, "Hi", 0)]


@pytest.mark.parametrize(
    "data",
    [
        CSV.encode(),
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.replace("id,", "id, ").replace(',"', ', "').encode(),
        gzip.compress(CSV.encode()),
        ("Survey\n\n" + CSV.replace("id,text", "ID, Text") + ",\n\n").encode(),
        CSV.replace("id,", "id;").replace('a,"', 'a;"').replace('b,"', 'b;"').encode(),
    ],
)
def test_csv_as_people_save_it(tmp_path, data):
    (tmp_path / "in.csv").write_bytes(data)
    assert list(read_records(str(tmp_path / "in.csv"), None, Fields())) == ROWS


def test_paragraphs(tmp_path):
    (tmp_path / "in.txt").write_text("\nOne\ntwo.\n \n\nThree.")
    records = read_records(str(tmp_path / "in.txt"), "paragraphs", Fields())
    assert list(records) == [Record(2, "One\ntwo."), Record(6, "Three.")]


def test_bad_records_are_reported_and_the_rest_labelled(capsys, tmp_path):
    bad = [
        b"{",
        b"[]",
        b'{"body": ""}',
        b'{"text": 7}',
        b'{"text": "\xff"}',
        rb'{"text": "\ud800"}',
    ]
    path = tmp_path / "in.jsonl"
    path.write_bytes(b"\n".join([b'{"id": 0, "text": ""}', *bad, b'{"id": ["x"], "text": "Go."}']))
    status, out, err = run(capsys, path, "-f", "jsonl")
    assert status == 1
    assert [json.loads(line)["id"] for line in out.splitlines()] == [0, ["x"]]
    assert [line.split(": ")[1] for line in err.splitlines()[:-1]] == [
        f"{path}:{n}" for n in range(2, 8)
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("absent.txt", None, "is not a file"),
        ("in.csv", "id,body\n1,Go.\n", "in.csv:1: has no column 'text'"),
        ("in.csv", "text,text\na,b\n", "needs one column 'text', and has 2"),
    ],
)
def test_a_bad_file_leaves_no_output(capsys, tmp_path, name, content, message):
    if content:
        (tmp_path / name).write_text(content)
    status, _, err = run(capsys, tmp_path / name, "-o", tmp_path / "out.jsonl")
    assert status == 1 and message in err
    assert not list(tmp_path.glob("out*"))


def test_csv_output_keeps_formulas_as_text(nlp):
    frame = Frame(1, (Argument("ARG0", (0, 1), 0), Argument("ARG1", (2, 3), 2)))
    writer, doc = Writer("csv"), to_doc(nlp.vocab, [Sentence(("@ann", "sold", "=A1"), (frame,))])
    text = writer.start() + writer.record("=1+1", doc) + writer.record("empty", nlp(""))
    found = [(row["id"], row["text"], row["head"]) for row in csv.DictReader(io.StringIO(text))]
    assert found == [("'=1+1", "'@ann", "'@ann"), ("'=1+1", "'=A1", "'=A1"), ("empty", "", "")]


def test_html(capsys, tmp_path):
    assert run(capsys, "Dogs <bark>.", "-o", tmp_path / "out.html")[0] == 0
    page = (tmp_path / "out.html").read_text()
    assert (
        page.startswith("<!DOCTYPE html>") and page.endswith("</html>\n") and "<bark>" not in page
    )


def test_resuming_after_kill_9(capsys, tmp_path):
    source, output = tmp_path / "in.txt", tmp_path / "out.csv"
    lines = ["Dogs bark.\n" if i % 50 == 0 else ".\n" for i in range(1500)]
    source.write_text("".join(lines))
    # Its standard input stays open, so it stops after the first batch of 1,000 records.
    command = [sys.executable, "-m", "spacy_srl", "label", "-o", output]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        process.stdin.write(source.read_bytes())
        process.stdin.flush()
        deadline = time.time() + 120
        while not (tmp_path / "out.csv.progress").exists():
            assert process.poll() is None and time.time() < deadline
            time.sleep(0.05)
        assert "another run" in run(capsys, source, "-o", output)[2]
        process.send_signal(signal.SIGKILL)
    assert not output.exists()
    with (tmp_path / "out.csv.partial").open("r+b") as partial:
        partial.write(b"ID")  # shows that the finished part is kept, and not written again
        partial.seek(0, io.SEEK_END)
        partial.write(b"half a ro")
    assert "--restart" in run(capsys, "Other text.", "-o", output)[2]
    assert run(capsys, source, "-o", output)[0] == 0
    rows = list(csv.DictReader(io.StringIO(output.read_text())))
    assert [row["ID"] for row in rows] == [str(i) for i in range(1, 1501)]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.txt", "out.csv"]

import csv
import gzip
import io
import json
import os
import signal
import stat
import subprocess
import sys
import time

import pytest
import spacy

from spacy_srl.batch import stream
from spacy_srl.batch.pipelines import fingerprint
from spacy_srl.batch.writers import Writer
from spacy_srl.cli import label, main
from spacy_srl.doc.convert import to_doc
from spacy_srl.records import Argument, Frame, Sentence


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


def test_bad_records_are_reported_and_the_rest_labelled(capsys, tmp_path):
    bad = [
        b"{",
        b"[]",
        b'{"body": ""}',
        b'{"text": 7}',
        rb'{"text": "\ud800"}',
    ]
    path = tmp_path / "in.jsonl"
    path.write_bytes(b"\n".join([b'{"id": 0, "text": ""}', *bad, b'{"id": ["x"], "text": "Go."}']))
    status, out, err = run(capsys, path, "-f", "jsonl")
    assert status == 1
    assert [json.loads(line)["id"] for line in out.splitlines()] == [0, ["x"]]
    assert [line.split(": ")[1] for line in err.splitlines()[:-1]] == [
        f"{path}:{n}" for n in range(2, 7)
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("absent.txt", None, "is not a file"),
        ("in.csv", "id,body\n1,Go.\n", "in.csv:1: has no column 'text'"),
        ("in.csv", "text,text\na,b\n", "needs one column 'text', and has 2"),
        ("in.jsonl", "{\n[]\n", "every record is bad (2 in all)"),
        ("in.txt", "G\0o\0", "--encoding utf-16-le"),
        ("in.docx", "PK", ".docx files are not read"),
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


@pytest.mark.parametrize("content", ["", "{\n" * 1500])
@pytest.mark.parametrize("name", ["out.csv", "out.jsonl.gz"])
def test_a_run_that_labels_nothing_keeps_the_old_file(capsys, tmp_path, content, name):
    (tmp_path / "in.jsonl").write_text(content)
    (tmp_path / name).write_text("good")
    status, _, err = run(capsys, tmp_path / "in.jsonl", "-o", tmp_path / name)
    assert status == 1 and "is left as it was" in err
    assert (tmp_path / name).read_text() == "good"
    assert len(list(tmp_path.iterdir())) == 2


def test_no_input_gives_a_new_file_without_records(capsys, tmp_path):
    (tmp_path / "in.txt").touch()
    assert run(capsys, tmp_path / "in.txt", "-o", tmp_path / "out.json")[0] == 0
    assert json.loads((tmp_path / "out.json").read_text()) == []


def test_an_input_in_a_folder_is_not_overwritten(capsys, tmp_path):
    (tmp_path / "in.txt").write_text("Go.")
    assert "both the input and the output" in run(capsys, tmp_path, "-o", tmp_path / "in.txt")[2]


def test_a_replaced_file_keeps_its_permissions(capsys, tmp_path):
    (tmp_path / "out.txt").touch(0o600)
    assert run(capsys, "Go.", "-o", tmp_path / "out.txt")[0] == 0
    assert stat.S_IMODE((tmp_path / "out.txt").stat().st_mode) == 0o600
    assert (tmp_path / "out.txt").read_text().startswith("Go.")


def test_output_to_a_pipe(capsys):
    source, sink = os.pipe()
    assert run(capsys, "Go.", "-f", "jsonl", "-o", f"/dev/fd/{sink}")[0] == 0
    os.close(sink)
    with open(source) as pipe:
        assert json.load(pipe)["text"] == "Go."


def read_ids(path):
    name = path.name.lower()
    if name.endswith(".parquet"):
        return pytest.importorskip("pyarrow.parquet").read_table(path)["id"].to_pylist()
    text = (gzip.decompress if name.endswith(".gz") else bytes)(path.read_bytes()).decode()
    if "sv" in name:
        rows = csv.DictReader(io.StringIO(text), delimiter="\t" if "tsv" in name else ",")
        return sorted({int(row["id"]) for row in rows})
    rows = json.loads(text) if ".json." in f"{name}." else map(json.loads, text.splitlines())
    return [row["id"] for row in rows]


@pytest.fixture
def interrupt(monkeypatch):
    """Each record is a batch, and Ctrl-C stops the first run at the text "Stop."."""
    label_texts, seen = stream.label_texts, []

    def stop_once(nlp, texts, read):
        seen.extend(texts)
        if texts == ["Stop."] and seen.count("Stop.") == 1:
            raise KeyboardInterrupt
        return label_texts(nlp, texts, read)

    monkeypatch.setattr(stream, "BATCH_CHARACTERS", 0)
    monkeypatch.setattr(stream, "label_texts", stop_once)
    return seen


@pytest.mark.parametrize(
    "name", ["a.ndjson", "a.JSONL.GZ", "a.json", "a.json.gz", "a.csv.gz", "a.tsv", "a.parquet"]
)
def test_the_ending_decides_the_format_and_each_resumes(capsys, tmp_path, interrupt, name):
    if name.endswith(".parquet"):
        pytest.importorskip("pyarrow")
    command = "Dogs bark.", "Stop.", "Hi", "-o", tmp_path / name
    assert run(capsys, *command)[0] == 130
    assert run(capsys, *command)[0] == 0
    assert interrupt == ["Dogs bark.", "Stop.", "Stop.", "Hi"]
    assert read_ids(tmp_path / name) == [1, 2, 3]
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_an_ending_that_cannot_be_written(capsys, tmp_path):
    assert ".xlsx files are not written" in run(capsys, "Go.", "-o", tmp_path / "a.xlsx")[2]


def test_resuming_notices_another_model(capsys, tmp_path, interrupt, monkeypatch, nlp):
    command = "Dogs bark.", "Stop.", "-o", tmp_path / "out.jsonl"
    assert run(capsys, *command)[0] == 130
    with monkeypatch.context() as patch:
        backend = nlp.get_pipe("joint_srl")._backend
        files = backend.packed.files | {"weights.safetensors": b"other weights"}
        patch.setattr(backend, "packed", backend.packed.repacked(backend.inventory(), files))
        assert "comes from another model" in run(capsys, *command)[2]
    assert "other options" in run(capsys, *command, "--unit", "events")[2]
    assert run(capsys, *command)[0] == 0


def test_resuming_notices_whether_pronouns_are_resolved(capsys, tmp_path, interrupt):
    command = "Dogs bark.", "Stop.", "--unit", "events", "-o", tmp_path / "out.jsonl"
    assert run(capsys, *command, "--resolve")[0] == 130
    assert "other options" in run(capsys, *command)[2]
    assert run(capsys, *command, "--resolve")[0] == 0


@pytest.mark.parametrize("unit", ["events", "triples"])
@pytest.mark.parametrize("format", ["text", "jsonl", "csv", "html"])
def test_resolve(capsys, unit, format):
    command = "Maria bought a farm. She sold the tractor.", "--unit", unit, "-f", format
    assert run(capsys, *command, "--resolve")[1].count("Maria") > run(capsys, *command)[1].count(
        "Maria"
    )


def test_frames_cannot_be_resolved(capsys):
    assert "ask for events or triples" in run(capsys, "Go.", "--resolve")[2]


@pytest.mark.filterwarnings("always")
def test_another_language_gets_one_plain_message(capsys, monkeypatch):
    monkeypatch.undo()
    status, out, err = run(capsys, *["Die Frau hat den Brief heute nicht geschrieben."] * 2)
    assert (status, out.count("(no predicates)"), err.count("\n")) == (0, 2, 1)
    assert err.startswith("spacy-srl: warning: ") and "not English" in err


def test_a_saved_pipeline_is_known_by_its_files(tmp_path):
    def saved(name, marks):
        nlp = spacy.blank("xx")
        nlp.add_pipe("sentencizer").punct_chars = {marks}
        nlp.to_disk(tmp_path / name)
        return fingerprint(spacy.load(tmp_path / name))

    assert saved("a", "!") == saved("b", "!") != saved("a", "?")


@pytest.mark.parametrize("unit", ["frames", "events", "triples"])
@pytest.mark.parametrize("format", ["text", "jsonl", "json", "csv", "tsv", "html"])
def test_no_control_character_gets_out(capsys, tmp_path, format, unit):
    text = "The \x1b[31mcook\x9b0m\x00 baked\r \u202e<b>bread\x07."
    rows = [{"id": id, "text": text} for id in ("\x1b[2J", ["x\ud83d\x7f"], float("nan"))]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, [*rows, {"\x1b": 0}])))
    _, out, err = run(capsys, tmp_path / "in.jsonl", "-f", format, "--unit", unit)
    assert "[2J" in out or "cook" in out
    assert "left out: 1" in err
    assert (out + err).replace("\r\n", "").translate({9: None, 10: None}).isprintable()
    assert format != "html" or "<b>bread" not in out
    if format == "json":
        found = [(row["id"], row["text"]) for row in json.loads(out, parse_constant=pytest.fail)]
        assert found == [("\x1b[2J", text), (["x\ufffd\x7f"], text), (3, text)]


def test_wrapped_text_is_labelled_only_once_its_format_is_named(capsys, tmp_path):
    (tmp_path / "a.txt").write_text("The mill was never\nsold to a brewer.\n")
    status, out, err = run(capsys, tmp_path, "-f", "jsonl")
    assert (status, out) == (1, "") and "a.txt:1: " in err and "--input-format paragraphs" in err
    out = run(capsys, tmp_path, "-f", "jsonl", "--unit", "events", "--input-format", "paragraphs")[
        1
    ]
    assert [event["negated"] for event in json.loads(out)["events"]] == [True]


@pytest.mark.parametrize("text", ["Ann sold the car.", "Ann did not go.", "Hi", "Rain fell."])
@pytest.mark.parametrize("unit", ["frames", "events", "triples"])
def test_a_folders_earlier_results_are_not_labelled_again(capsys, tmp_path, unit, text):
    pytest.importorskip("pyarrow")
    (tmp_path / "in.md").write_text(text)
    endings = "txt", "jsonl", "json.gz", "csv", "tsv", "parquet", "html"
    for ending in (*endings, "jsonl"):
        assert run(capsys, tmp_path, "--unit", unit, "-o", tmp_path / f"out.{ending}")[0] == 0
    _, out, err = run(capsys, tmp_path, "-f", "jsonl")
    assert json.loads(out)["text"] == text and "earlier results left out: 6" in err


def test_a_folder_of_nothing_but_results_can_be_labelled_anew(capsys, tmp_path):
    run(capsys, "Go.", "-o", tmp_path / "out.jsonl")
    assert json.loads(run(capsys, tmp_path, "-f", "jsonl", "--unit", "events")[1])["text"] == "Go."


def test_an_unknown_encoding(capsys):
    assert "name a text encoding" in run(capsys, "Go.", "--encoding", "base64")[2]


def test_a_sentence_may_end_in_a_files_name(capsys):
    status, out, err = run(capsys, "I edited package.json")
    assert status == 0 and out.startswith("I edited") and "labelled as a text" in err

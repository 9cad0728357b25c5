"""No command destroys what it did not write. There is a test for each place that writes or deletes.

Those of `train` and `--ray` are beside the other tests of these commands.
"""

import errno
import json
import os
from pathlib import Path

import pytest
from spacy.tokens import DocBin

from spacy_srl import corpus
from spacy_srl.cli import label, main
from spacy_srl.errors import FormatError
from spacy_srl.files import check_own_folder, own_folder, remove_own_folder
from spacy_srl.formats import WRITABLE

from ..formats.samples import SAMPLES

FRAME = {"predicate": [3, 6], "arguments": [{"role": "ARG0", "span": [0, 2]}]}


def annotated(name, **more):
    return json.dumps({"text": f"{name} ran.", "frames": [FRAME], **more}) + "\n"


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def run(tmp_path, monkeypatch, capsys, nlp):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(label, "load_model", lambda args: nlp)
    Path("mine").mkdir()
    for name in "a.jsonl", "b.jsonl", "mine/c.jsonl":
        Path(name).write_text(annotated(f"A{name[-7]}", note="checked"))
    for name in "notes.txt", "mine/config.cfg", "mine/meta.json", "x.partial", "y.progress":
        Path(name).write_text("My notes.")
    Path("in.conll12").write_text(SAMPLES["conll12"])
    os.link("a.jsonl", "alias.jsonl")
    return lambda line: (main(line.split()), capsys.readouterr().err)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("convert a.jsonl b.jsonl", "--force"),
        ("convert a.jsonl b.jsonl --to bio", "--force"),
        ("convert a.jsonl mine/c.jsonl b.jsonl --to jsonl", "--force"),
        ("convert in.conll12 b.jsonl", "--force"),
        ("convert in.conll12 notes.txt --to bio", "--force"),
        ("convert a.jsonl a.jsonl --skip-invalid --force", "both the input and the output"),
        ("convert a.jsonl alias.jsonl --force", "both the input and the output"),
        ("convert mine mine/c.jsonl --force", "both the input and the output"),
        ("convert a.jsonl t.json --to labelstudio --label-config notes.txt", "--force"),
        ("evaluate a.jsonl -o a.jsonl", "both the input and the output"),
        ("evaluate mine --predictions mine/c.jsonl", "both the input and the output"),
        ("evaluate a.jsonl --syntax b.jsonl --predictions b.jsonl", "both the input and the"),
        ("evaluate a.jsonl -o p.jsonl --predictions p.jsonl", "a file of their own"),
        ("label a.jsonl -o alias.jsonl", "both the input and the output"),
        ("label Go -o x", "x.partial: is in the way"),
        ("label Go -o x --restart", "x.partial: is in the way"),
        ("label Go -o y --restart", "y.progress: is in the way"),
        ("export trained mine", "did not write"),
        ("export trained notes.txt", "did not write"),
        ("export mine/trained mine", "would replace the input"),
        ("finetune a.jsonl mine", "did not write"),
        ("fetch-frames --to mine --from .", "is not the expected copy"),
        ("init-config cpu -o notes.txt", "--force"),
    ],
)
def test_a_refusal_leaves_every_file_as_it_was(run, line, message):
    before = files()
    status, err = run(line)
    assert status == 1 and message in err
    assert files() == before


@pytest.mark.parametrize("format", WRITABLE)
def test_convert_replaces_its_own_result(run, format):
    Path("other.conll12").write_text(SAMPLES["conll12"].replace("Kim", "Lee"))
    for source in "in", "in", "other":
        assert run(f"convert {source}.conll12 out --to {format}")[0] == 0
    assert next(corpus.read("out", format)).words[0] == "Lee"
    assert not list(Path().glob(".*"))


def test_the_last_file_of_a_pattern_is_kept_even_if_convert_wrote_it(run):
    assert run("convert in.conll12 z.jsonl")[0] == 0
    assert run("convert a.jsonl z.jsonl")[0] == 1
    assert run("convert a.jsonl z.jsonl --force")[0] == run("convert a.jsonl z.jsonl")[0] == 0


def test_the_interface_is_replaced_until_someone_edits_it(run):
    line = "convert a.jsonl t.json --to labelstudio --label-config i.xml"
    assert run(line)[0] == run(line)[0] == 0
    Path("i.xml").write_text(Path("i.xml").read_text().replace("<View>", "<View><Header/>"))
    assert run(line)[0] == 1


def test_convert_names_the_keys_that_it_drops(run):
    verbs = [{"verb": "Go", "tags": ["B-V"], "by": "Ann"}]
    Path("d.jsonl").write_text(json.dumps({"words": ["Go"], "verbs": verbs}))
    Path("e.conllu").write_text("# genre = news\n" + SAMPLES["conllu"])
    status, err = run("convert a.jsonl b.jsonl d.jsonl e.conllu out.jsonl")
    assert status == 0 and err.count("is dropped") == 3
    assert all(
        f"key {k!r} is dropped: {n}" in err for k, n in [("note", 2), ("by", 1), ("genre", 1)]
    )
    assert "dropped" not in run("convert out.jsonl again.jsonl")[1]
    assert run("label Run -o run.jsonl")[0] == 0
    assert "dropped" not in run("convert run.jsonl ran.jsonl")[1]


def test_a_docbin_without_user_data_has_lost_its_frames(run, nlp):
    DocBin(docs=[nlp("Dogs bark.")]).to_disk("bare.spacy")
    status, err = run("convert bare.spacy out.jsonl")
    assert status == 1 and "store_user_data=True" in err and not Path("out.jsonl").exists()


def test_an_own_folder_keeps_what_was_added_to_it():
    def write(*names):
        check_own_folder("out")
        with own_folder("out") as scratch:
            for name in names:
                (scratch / name).parent.mkdir(exist_ok=True)
                (scratch / name).write_text(name)

    def found():
        return sorted(p.as_posix() for p in Path("out").rglob("[!.]*") if p.is_file())

    write("config", "model/old", "gone/old")
    Path("out/model/notes").write_text("mine")
    write("config", "model/new")
    assert found() == ["out/config", "out/model/new", "out/model/notes"]
    Path("out/config").write_text("edited")
    with pytest.raises(FormatError, match="its config was changed"):
        write("config")
    remove_own_folder("out")
    assert found() == ["out/model/notes"] and Path("out/model/notes").read_text() == "mine"


def test_saving_a_component_keeps_the_folders_other_files(nlp):
    nlp.get_pipe("joint_srl").to_disk("mine")
    assert Path("mine/config.cfg").read_text() == "My notes."


@pytest.mark.filterwarnings("ignore:.*flock")
@pytest.mark.parametrize("code", [None, errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_label_locks_its_output_with_or_without_flock(run, monkeypatch, code):
    def unsupported(*_):
        raise OSError(code, os.strerror(code))

    def meanwhile(*_):
        monkeypatch.setattr(label, "_label", lambda *_: "Overwritten.")
        seen.append(run("label Stop -o out.txt"))
        return "Done."

    if code:
        monkeypatch.setattr("fcntl.flock", unsupported)
    monkeypatch.setattr(label, "_label", meanwhile)
    before, seen = files(), []
    assert run("label Go -o out.txt")[0] == 0
    assert seen[0][0] == 1 and "another run is writing out.txt" in seen[0][1]
    assert files() == before | {Path("out.txt"): b"Done."}

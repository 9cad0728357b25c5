"""From the output of ``label`` to Label Studio, and from its export to a corpus."""

import json
from xml.etree import ElementTree

import pytest

from spacy_srl import corpus, formats
from spacy_srl.cli import main
from spacy_srl.errors import FormatError
from spacy_srl.records import Argument, Frame, Sentence

TEXT = "😀 Kim tried to sell the boat today"
SENTENCE = Sentence(
    tuple(TEXT.split()),
    (
        Frame(2, (Argument("ARG0", (1, 2)), Argument("ARG1", (3, 8))), "try.01", "verb"),
        Frame(4, (Argument("ARG0", (1, 2)), Argument("ARGM-FRQ", (5, 7))), partial=True),
    ),
    ("verb",),
    (True,) * 7 + (False,),
    id="s1",
)
TRIED = ("tried", [("ARG0", "Kim"), ("ARG1", "to sell the boat today")])
SELL = ("sell", [("ARG0", "Kim"), ("ARGM-FRQ", "the boat")])


def shown(sentence):
    def text(part):
        return " ".join(sentence.words[slice(*part.extent)])

    return [(text(f), [(a.role, text(a)) for a in f.arguments]) for f in sentence.frames]


def region(name, text, label):
    start = TEXT.index(text)
    value = {"start": start, "end": start + len(text), "text": text, "labels": [label]}
    return {"id": name, "from_name": "label", "to_name": "text", "type": "labels", "value": value}


def relation(source, target, **more):
    return {"from_id": source, "to_id": target, "type": "relation", "direction": "right", **more}


def export(*added, deleted=()):
    """The task after these edits. Deleting a region deletes its relations too."""
    (task,) = json.loads(formats.dumps([SENTENCE], "labelstudio"))
    results = [
        result
        for result in task["predictions"][0]["result"]
        if not {result.get(key) for key in ("id", "from_id", "to_id")} & set(deleted)
    ]
    annotation = {"id": 1, "result": [*results, *added], "was_cancelled": False}
    return {"id": 7, "data": task["data"], "annotations": [annotation], "predictions": [3]}


def test_tasks_and_an_unchanged_export_read_back(read_text):
    assert read_text(formats.dumps([SENTENCE], "labelstudio")) == [SENTENCE]
    assert read_text(json.dumps([export()])) == [SENTENCE]


@pytest.mark.parametrize(
    "link",
    [
        relation("srl-1", "x"),
        relation("x", "srl-1"),
        relation("x", "srl-1", direction="left", labels=[]),
        relation("srl-1", "x", direction="bi"),
    ],
)
def test_an_added_argument(link, read_text):
    (sentence,) = read_text(json.dumps([export(region("x", "today", "ARGM-TMP"), link)]))
    assert shown(sentence) == [TRIED, ("sell", [*SELL[1], ("ARGM-TMP", "today")])]


@pytest.mark.parametrize("dragged", ["the boat", " the boat ", "he boa", "l the boat t"])
def test_a_moved_span_snaps_to_words(dragged, read_text):
    moved = region("srl-0-1", dragged, "ARG2"), relation("srl-0", "srl-0-1")
    (sentence,) = read_text(json.dumps([export(*moved, deleted=["srl-0-1"])]))
    assert shown(sentence)[0] == ("tried", [("ARG0", "Kim"), ("ARG2", "the boat")])


def test_a_deleted_predicate_gives_its_arguments_to_no_other(read_text, caplog):
    (sentence,) = read_text(json.dumps([export(deleted=["srl-0"])]))
    assert shown(sentence) == [SELL]
    assert "left out 2 argument(s)" in caplog.text and "ARG0 'Kim' in task 7" in caplog.text


def test_a_new_predicate_may_share_an_argument(read_text):
    added = region("x", "boat", "noun"), relation("x", "srl-0-0")
    (sentence,) = read_text(json.dumps([export(*added)]))
    assert shown(sentence)[2] == ("boat", [("ARG0", "Kim")]) and sentence.frames[2].kind == "noun"


def test_a_new_argument_needs_no_relation_to_the_only_predicate(read_text):
    task = export(region("x", "today", "ARGM-TMP"), deleted=["srl-0", "srl-0-0", "srl-0-1"])
    assert shown(read_text(json.dumps([task]))[0])[0][1][-1] == ("ARGM-TMP", "today")


@pytest.mark.parametrize(
    ("task", "message"),
    [
        (export(region("x", "today", "ARGM-TMP")), "task 7: ARGM-TMP 'today' needs a relation"),
        (export(relation("srl-0", "srl-1")), "'tried' and 'sell' does not join a predicate and"),
        (export(relation("srl-0-0", "srl-0-1")), "does not join a predicate and a role"),
        ({**export(), "data": {"text": "A " + TEXT}}, "give .*, not 'tried'"),
        ({"text": TEXT, "label": [], "annotation_id": 1}, "JSON-MIN"),
    ],
)
def test_what_is_ambiguous_is_refused(task, message, read_text):
    with pytest.raises(FormatError, match=message):
        read_text(json.dumps([task]))


def test_only_submitted_annotations_count(read_text, caplog):
    twice, skipped = export(), export()
    later = export(deleted=["srl-0", "srl-0-0", "srl-0-1"])["annotations"][0]
    twice["annotations"].insert(0, {**later, "updated_at": "2025-01-02T00:00:00Z"})
    skipped["annotations"][0]["was_cancelled"] = True
    untouched = {**skipped, "annotations": [], "predictions": skipped["annotations"]}
    assert [shown(s) for s in read_text(json.dumps([twice, skipped, untouched]))] == [[SELL]]
    assert "left out 2 task(s)" in caplog.text


def labelled(text, *frames):
    """A record as ``label`` writes it, from a predicate and its ARG0 for each frame."""

    def place(words, **more):
        start = text.index(words)
        return {"text": words, "start_char": start, "end_char": start + len(words), **more}

    items = [
        {
            "token": place(verb, i=0),
            "predicate": place(verb),
            "roleset": None,
            "kind": "verb",
            "score": 0.5,
            "arguments": [place(agent, role="ARG0", head=place(agent.split()[-1], i=0))],
        }
        for verb, agent in frames
    ]
    return json.dumps({"version": 1, "id": 3, "text": text, "frames": items}) + "\n"


def test_labelled_text_is_cut_into_sentences_and_the_models_words(read_text):
    text = "Dr. Lee of Acme Corp. Europe cannot go.\n\nNo! Then Bolt Inc. left."
    read = read_text(labelled(text, ("can", "Dr. Lee of Acme Corp. Europe"), ("left", "Bolt Inc.")))
    assert [(s.id, s.document) for s in read] == [("3:0", "3"), ("3:1", "3"), ("3:2", "3")]
    assert read[0].words[-4:] == ("can", "not", "go", ".")
    assert shown(read[2]) == [("left", [("ARG0", "Bolt Inc.")])]


def test_from_the_model_through_label_studio(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["label", "Kim didn't sell the boat.  She kept it.", "-o", "model.jsonl"]) == 0
    assert main(["convert", "model.jsonl", "tasks.json", "--to", "labelstudio"]) == 0
    assert main(["convert", "tasks.json", "train.jsonl", "--partial"]) == 0
    frames = json.loads((tmp_path / "model.jsonl").read_text())["frames"]
    read = [frame for sentence in corpus.read("train.jsonl") for frame in sentence.frames]
    assert read and all(frame.partial for frame in read)
    assert [(f.roleset, [a.role for a in f.arguments]) for f in read] == [
        (f["roleset"], [a["role"] for a in f["arguments"]]) for f in frames
    ]


def test_the_interface_has_every_control_and_label_of_the_tasks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    corpus.write([SENTENCE], "in.jsonl")
    command = ["convert", "in.jsonl", "tasks.json", "--to", "labelstudio", "--label-config"]
    assert main([*command, "in.jsonl"]) == 1 and main([*command, "view.xml"]) == 0
    view = ElementTree.parse("view.xml")
    (task,) = json.loads((tmp_path / "tasks.json").read_text(encoding="utf-8"))
    regions = [r for r in task["predictions"][0]["result"] if "value" in r]
    assert {result["from_name"] for result in regions} == {"label", "roleset", "arguments"}
    for result in regions:
        control = view.find(f".//*[@name='{result['from_name']}']")
        assert control.tag.lower() == result["type"]
        assert set(result["value"].get(result["type"], ())) <= {c.get("value") for c in control}

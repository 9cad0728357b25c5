"""The bundled model and the rules together, on 100 model-labelled sentences."""

import sys
from pathlib import Path

import spacy

from spacy_srl.events.event import find_events

LISTS = "agents", "patients", "recipients"
EMPTY = {"time": None, "place": None, "modal": None, "source": None, "negated": False}


def expected(line):
    action, *fields = line.strip().split("; ")
    if action.startswith("?"):
        return {"action": action[1:]}
    event = {"action": action, **{name: [] for name in LISTS}, **EMPTY}
    event["asserted"] = "unasserted" not in fields
    for name, _, value in (field.partition(" ") for field in fields if field != "unasserted"):
        assert name in event
        event[name] = value.split(" + ") if name in LISTS else value or True
    return event


def read_sentences():
    sentences = {}
    for line in (Path(__file__).parent / "sentences.txt").read_text("utf-8").splitlines():
        if line.startswith(" "):
            sentences[next(reversed(sentences))].append(expected(line))
        elif line and not line.startswith("#"):
            sentences[line] = []
    return sentences


def agrees(wanted, row):
    return all(
        row[name] == value or (value == ["..."] and len(row[name]) == 1)
        for name, value in wanted.items()
    )


def is_right(wanted, rows):
    """Every event is there in order with every field right, and there is no other."""
    optional = {event["action"] for event in wanted if len(event) == 1}
    wanted = [event for event in wanted if len(event) > 1]
    rows = [row for row in rows if row["action"] not in optional]
    return len(wanted) == len(rows) and all(map(agrees, wanted, rows))


def count_wrong(nlp):
    sentences = read_sentences()
    assert len(sentences) == 100
    wrong = []
    for doc in nlp.pipe(sentences):
        events = find_events(doc._.srl)
        if not is_right(sentences[doc.text], [event.to_dict() for event in events]):
            wrong.append(f"{doc.text}\n    {events}")
    print(*wrong, f"{100 - len(wrong)} of 100 sentences are wholly right", sep="\n")
    return len(wrong)


def test_every_sentence_is_wholly_right(nlp):
    assert count_wrong(nlp) == 0


if __name__ == "__main__":
    pipeline = spacy.blank("en")
    pipeline.add_pipe("joint_srl", config={"pretrained": sys.argv[1]})
    count_wrong(pipeline)

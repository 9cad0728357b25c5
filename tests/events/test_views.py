"""Events and triples as a view: of a Doc, of a Span, and of any frames at all."""

import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_srl
from spacy_srl.doc import storage
from spacy_srl.events.event import find_events
from spacy_srl.events.triples import find_triples
from spacy_srl.records import KINDS, Argument, Frame, Sentence

from .built import doc_of, sentence

REPORT = sentence(
    "Ann signed it , Bob said .",
    "signed sign.01 | ARG0 Ann | ARG1 it",
    "said say.01 | ARG1 Ann *signed it | ARG0 Bob",
)


def test_a_span_sees_its_whole_sentence():
    doc = doc_of(REPORT, REPORT)
    (event,) = find_events(doc[7:10]._.srl)
    assert event == find_events(doc._.srl)[2] != find_events(doc._.srl)[0]
    assert (event.parent.action, event.source.start, event.asserted) == ("say", 11, False)
    assert [triple.event for triple in find_triples(doc[7:10]._.srl)] == [event]


def test_plain_data():
    frames = doc_of(REPORT)._.srl
    signed, said = (json.loads(json.dumps(event.to_dict())) for event in find_events(frames))
    assert signed["parent_token"] == said["predicate_token"] == 5
    assert list(signed)[:18] == [
        *("action", "agents", "patients", "recipients", "time", "place", "negated", "modal"),
        *("source", "asserted", "parent", "parent_token", "predicate", "predicate_token"),
        *("predicate_start_char", "roleset", "kind", "score"),
    ]
    triple = json.loads(json.dumps(find_triples(frames)[0].to_dict()))
    assert dict(list(triple.items())[:11]) == {
        **{"subject": "Ann", "relation": "signed", "object": "it", "context": [], "score": 1.0},
        **{"action": "sign", "negated": False, "source": "Bob", "asserted": False},
        **{"predicate_token": 1, "predicate_start_char": 4},
    }
    for row in signed, triple:
        assert (row["status"], row["cue"], row["condition"]) == ("reported", "said", [])
        text = row["sentence_text"]
        named = {at["role"]: text[at["start_char"] : at["end_char"]] for at in row["offsets"]}
        assert (text, named["agent"], named["patient"]) == (
            "Ann signed it , Bob said .",
            "Ann",
            "it",
        )
    assert (named["subject"], named["object"]) == ("Ann", "it")


def test_asking_for_events_leaves_the_doc_as_it_was():
    doc = doc_of(REPORT)
    before = doc.to_bytes()
    assert find_events(doc._.srl) and doc.to_bytes() == before


def test_a_doc_is_not_read_again_for_each_sentence(monkeypatch):
    doc, read, load = doc_of(*[REPORT] * 50), [], storage.load_frames
    selections = [sent._.srl for sent in doc.sents]

    def counted(*args):
        read.extend(found := load(*args))
        return found

    monkeypatch.setattr(storage, "load_frames", counted)
    assert sum(len(find_events(frames)) for frames in selections) == 100 >= len(read) / 2


WORDS = re.split(
    " ",
    """Ann it the and or , " “ ” ( ) - ? : who that not no to by of is has said \
sign signing if 's re without whose according wo about take place both as well 4 \n""",
)
ROLES = ["ARG0", "ARG1", "ARG2", "R-ARG0", "C-ARG1", "C-V", "ARGM-NEG", "ARGM-ADV", "ARGM-PRR"]
ROLES += ["ARGM-TMP", "ARGM-LVB"]
ROLESETS = [None, "say.01", "be.01", "be.02", "make.LV", "sell.01", "begin.01", "blorf.01"]


@st.composite
def sentences(draw):
    """Frames that make no sense, with spans or heads missing and arguments that hold each other."""
    words = draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=10))
    places, frames = st.integers(0, len(words) - 1), []
    for predicate in sorted(draw(st.sets(places, max_size=4))):
        arguments = []
        for role in draw(st.lists(st.sampled_from(ROLES), max_size=4)):
            start, head, last = sorted(draw(st.tuples(places, places, places)))
            span = start, last + 1
            known = draw(st.sampled_from([(span, head), (span, None), (None, head)]))
            arguments.append(Argument(role, *known))
        arguments.sort(key=lambda argument: argument.extent)
        labels = draw(st.sampled_from(ROLESETS)), draw(st.sampled_from([*KINDS, "verb", None]))
        frames.append(Frame(predicate, tuple(arguments), *labels))
    return Sentence(tuple(words), tuple(frames))


@settings(max_examples=200)
@given(sentences())
def test_any_frames_give_events_in_order(drawn):
    frames = doc_of(drawn)._.srl
    events = find_events(frames)
    places = [event.frame.token.i for event in events]
    assert places == sorted(set(places))
    for event in events:
        assert all(len(span) for span in (*event.agents, *event.patients, *event.recipients))
        assert not (event.asserted and (event.negated or event.modal or event.source))
        assert (event.cue is None) == event.asserted
        assert event.parent is None or (event.parent in events and event.parent != event)
    assert spacy_srl.render(events) is not None
    assert all(t.event in events and 0 <= t.score <= 1 for t in find_triples(frames))

"""Real text, arbitrary text and very long text."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ..toy import roles

WORDS = [
    "She",
    "sold",
    "the",
    "car",
    "and",
    "gave",
    "up",
    "n’t",
    "who",
    ".",
    ",",
    "🙂",
    "é",
    "[SEP]",
]
GAPS = [" ", " ", " ", "", "\n", "  ", "\t", "\u00a0", "\u200b", "\r\n\r\n", "\ufeff", "\x00"]
PIECES = st.tuples(st.sampled_from(WORDS) | st.text(max_size=4), st.sampled_from(GAPS))


def check(doc, text):
    assert doc.text == text
    assert [f.token.i for f in doc._.srl] == sorted({f.token.i for f in doc._.srl})
    for frame in doc._.srl:
        spans = [frame.predicate, *(argument.span for argument in frame.arguments)]
        tokens = [token.i for span in spans for token in span]
        assert len(tokens) == len(set(tokens))
        assert all(span.text == span.text.strip() != "" for span in spans)
        assert all(a.span.start <= a.head.i < a.span.end for a in frame.arguments)
        plain = json.loads(json.dumps(frame.to_dict()))
        heads = [argument["head"] for argument in plain["arguments"]]
        for part in plain["token"], plain["predicate"], *plain["arguments"], *heads:
            assert text[part["start_char"] : part["end_char"]] == part["text"]


@given(st.text(max_size=60) | st.lists(PIECES, max_size=14).map(lambda p: "".join(sum(p, ()))))
def test_arbitrary_text(nlp, text):
    check(nlp(text), text)


@pytest.mark.parametrize(
    ("text", "verb", "expected"),
    [
        ("Ann opened\r\nthe window.", "opened", {"ARG0": "Ann", "ARG1": "the window"}),
        ("Oh.\n\t Birds sing.\n\n", "sing", {"ARG0": "Birds"}),
        ("He didn’t eat it.", "eat", {"ARG0": "He", "ARGM-NEG": "n’t", "ARG1": "it"}),
        ("THE ARMY BUILT A BRIDGE.", "BUILT", {"ARG0": "THE ARMY", "ARG1": "A BRIDGE"}),
        ("Her ex-boss signed it.", "signed", {"ARG0": "Her ex-boss", "ARG1": "it"}),
        ("We \u200b bought\u00a0a boat.", "bought", {"ARG0": "We", "ARG1": "a boat"}),
        ("Tom picked the box up.", "picked", {"ARG0": "Tom", "ARG1": "the box", "C-V": "up"}),
        ("A man who sells fish came.", "sells", {"ARG0": "A man", "R-ARG0": "who", "ARG1": "fish"}),
    ],
)
def test_ordinary_trouble(nlp, text, verb, expected):
    doc = nlp(text)
    check(doc, text)
    assert [roles(frame) for frame in doc._.srl if frame.token.text == verb] == [expected]


def test_the_shared_cases_keep_their_offsets(nlp, shared):
    cases = (shared / "cases" / "text.jsonl").read_text(encoding="utf-8").splitlines()
    for case in map(json.loads, cases):
        doc = nlp(case["text"])
        check(doc, case["text"])
        assert {frame.token.text for frame in doc._.srl} >= set(case["frames"])


def test_a_sentence_of_any_length(nlp):
    text = "she sold the car and " * 130
    doc = nlp(text)
    check(doc, text)
    assert len(list(doc.sents)) == 1
    assert [f.token.i for f in doc._.srl if f.token.text == "sold"] == list(range(1, 650, 5))


def test_a_token_of_any_length(nlp):
    text = f"She bought {'xq7' * 3400} and he sold it."
    doc = nlp(text)
    check(doc, text)
    assert roles(doc[5]._.srl) == {"ARG0": "he", "ARG1": "it"}

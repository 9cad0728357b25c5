import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_srl import formats
from spacy_srl.errors import FormatError

from .samples import SAMPLES, WORDS

DEEP = "(X" * 5000 + "(INTJ*" + ")" * 5001
FAULTS = [
    ("conll05", "(A0*)", "(A0*", 1, "unbalanced brackets in role column 1: A0 is never closed"),
    ("conll05", "(A0*)", "*)", 1, "unbalanced brackets in role column 1: nothing is open"),
    ("conll05", "(A0*)", "(A0(A2*))", 1, "nested brackets"),
    ("conll05", "(A1*", "(A1(A2*)", 4, "nested brackets in role column 1: A2 opens inside A1"),
    ("conll05", "(A1*", "(A1", 4, "is not a bracket"),
    ("conll05", "5      CD", "5", 5, "6 column(s), expected 7"),
    ("conll05", "08  give", "-   -", 1, "0 predicate(s) but 1 role column(s)"),
    ("propbank", "(ARG1*", "(ARG1(ARG2*)", 4, "nested brackets"),
    ("propbank", "(PRT*)", "(PRT*", 1, "unbalanced brackets in the parse column"),
    ("propbank", "(TOP(INTJ*))", DEEP, 10, "more than 500 levels deep"),
    ("propbank", "0  4  5", "0  9  5", 5, "the word index is 9, expected 4"),
    ("conll12", "Ann  *  -", "Ann  *", 11, "11 column(s), expected at least 12"),
    ("conll12", "(ARG0*)      (3)", "(ARG0*)", 2, "12 column(s), expected 13"),
    ("conll09", "0\t0\tROOT\tROOT\tY", "1\t0\tROOT\tROOT\tY", 1, "has a cycle"),
    ("conll09", "4\t2\tNMOD", "40\t2\tNMOD", 5, "outside the sentence"),
    ("conll09", "4\t2\tNMOD", "x\t2\tNMOD", 5, "the head is 'x', not a number"),
    ("conll09", "\tA1", "\tA1|", 4, "is not a role"),
    ("conllu", "_\t4\tnummod", "_\t5\tnummod", 9, "has a cycle"),
    ("conllu-de", "\tA1", "", 6, "10 column(s), expected 11"),
    ("jsonl", "[4, 11]", "[5, 11]", 1, "'ave up', not whole words"),
    ("jsonl", "[4, 11]", "[4, 99]", 1, "outside the 18 characters"),
    ("jsonl", "[4, 11]", "4", 1, '"predicate" is 4, not a list'),
    ("jsonl", '"head": [12, 13]', '"head": [0, 3]', 1, "the head of ARG1 lies outside its span"),
    ("jsonl", '"head": [12, 13]', '"text": "#6"', 1, "give '#5', not '#6'"),
    ("jsonl", '"roleset"', '"rolset"', 1, "unknown key 'rolset'"),
    ("jsonl", '"verb"', '"adverb"', 1, "the kind 'adverb' is not one of"),
    ("jsonl", '"Yes",', '"Yes", "version": 3,', 2, "needs a newer spacy_srl"),
    ("jsonl", '"Yes",', '"Yes", "tags": [],', 2, "0 tags for 1 words"),
    ("jsonl", '"Yes",', '"Yes", "tokens": ["Y"],', 2, "no token covers 'es'"),
    ("jsonl", '"Yes",', '"\\ud800",', 2, "not UTF-8"),
    ("jsonl", '"frames": []}', '"frames": []', 2, "not one JSON object a line"),
    ("jsonl", '"frames": []', '"frames": ' + "[" * 100_000, 2, "nested too deeply"),
]


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: f"{fault[0]}-{fault[4]}")
def test_a_fault_names_its_line_and_spoils_one_sentence(fault, read_text):
    format, old, new, line, cause = fault
    text = SAMPLES[format].replace(old, new, 1)
    with pytest.raises(FormatError) as caught:
        read_text(text)
    assert cause in caught.value.cause
    assert (caught.value.path[-5:], caught.value.line) == ("input", line)
    skipped = []
    (kept,) = read_text(text, on_invalid=skipped.append)
    assert kept.words in WORDS and list(map(str, skipped)) == [str(caught.value)]


@pytest.mark.parametrize("format", ["conll05", "conll09", "propbank"])
def test_another_encoding(format, read_text):
    with pytest.raises(FormatError, match="input:10: the text is not UTF-8"):
        read_text(SAMPLES[format].replace("Yes", "Sí").encode("latin-1"))


def test_role_columns_out_of_order(read_text):
    with pytest.raises(FormatError, match="input:1: this predicate's role column has its V on"):
        read_text("try * (V*)\nrun (V*) (A1*)\n")


def test_truncated_gzip(read_text):
    with pytest.raises(FormatError, match="damaged gzip data"):
        read_text(gzip.compress(SAMPLES["conll09"].encode())[:-12], on_invalid=print)


def test_an_unknown_format_is_not_guessed(read_text):
    with pytest.raises(FormatError, match="cannot tell the format"):
        read_text("Dear Kim,\nit rains.\n")


@pytest.mark.parametrize(
    ("words", "message"),
    [("a\n", "has fewer sentences"), ("a\n\nb\n\nc\n", "words:5"), ("a\nb\n\nc\n", "but 2 words")],
)
def test_words_that_do_not_fit_the_props(words, message, read_text, tmp_path):
    (tmp_path / "words").write_text(words)
    with pytest.raises(FormatError, match=message):
        read_text("-\n\n-\n", words=tmp_path / "words")


SCRAPS = [*'()*-_#|.:\t\n ,[]{}"0189²\x00', "\n\n", "(V*)", "Y", "null", "-1", "1-2", ""]
EDITS = st.lists(
    st.tuples(st.integers(0, 999), st.integers(0, 12), st.sampled_from(SCRAPS)),
    min_size=1,
    max_size=4,
)


def mangle(text, edits):
    for place, length, scrap in edits:
        start = place * 7919 % len(text)
        text = text[:start] + scrap + text[start + length :]
    return text


def read_or_refuse(read_text, text, format):
    try:
        sentences = read_text(text, format)
    except FormatError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert read_text(formats.dumps(sentences, "jsonl"), "jsonl") == sentences


@pytest.mark.parametrize("format", SAMPLES)
@given(edits=EDITS, named=st.booleans())
def test_mangled_input_is_read_or_refused(format, read_text, edits, named):
    read_or_refuse(read_text, mangle(SAMPLES[format], edits), format if named else None)


def test_jsonl_values_of_the_wrong_type(read_text):
    record = json.loads(SAMPLES["jsonl"].splitlines()[0])
    frame = record["frames"][0]
    optional = "version id document tokens complete lemmas heads tree original_spacing".split()  # noqa: SIM905
    places = [(record, key) for key in [*record, *optional]]
    places += [(frame, key) for key in [*frame, "span", "text", "score"]]
    places += [(frame["arguments"][0], key) for key in ("role", "span", "head", "text")]
    for item, key in places:
        saved = dict(item)
        for item[key] in (None, True, -1, 0.5, "", "x", [], [[]], [None, 1], [[1, 2, 3]], {}):
            read_or_refuse(read_text, json.dumps(record), "jsonl")
        item.clear()
        item.update(saved)

import gzip
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_srl import formats
from spacy_srl.errors import SRLError
from spacy_srl.formats.losses import SPAN_FORMATS
from spacy_srl.records import Argument, Frame, Sentence

from .samples import SAMPLES
from .strategies import sentences

RAN = Sentence(("Kim", "ran"), (Frame(1, (Argument("ARG0", (0, 1), 0),), "run.02"),))
FIELDS = {
    "lemmas": "lemmas",
    "heads": "dependencies",
    "tree": "constituents",
    "spaces": "spacing",
    "document": "document names",
    "complete": "the kinds of predicate that are complete",
}


@pytest.mark.parametrize("format", SAMPLES)
def test_a_published_layout_round_trips(format, read_text):
    read = read_text(SAMPLES[format])
    assert read_text(formats.dumps(read, format)) == read


@given(corpus=st.lists(sentences(), min_size=1, max_size=2))
@settings(max_examples=60)
def test_what_is_not_reported_lost_round_trips(corpus, tmp_path):
    for format in SAMPLES:
        lost = formats.write(corpus, tmp_path / "out", format)
        read = list(formats.read(tmp_path / "out", format))
        assert format != "jsonl" or read == corpus
        for before, after in zip(corpus, read, strict=True):
            assert (after.words, after.tags) == (before.words, before.tags)
            for field, name in FIELDS.items():
                if name not in lost and getattr(before, field) != "#two":
                    assert getattr(after, field) == getattr(before, field), (format, field)
            part = "span" if format in SPAN_FORMATS else "head"
            for old, new in zip(before.frames, after.frames, strict=True):
                assert (new.predicate, new.roleset) == (old.predicate, old.roleset)
                assert new.span == old.span or "predicate spans" in lost
                assert new.kind == old.kind or old.kind is None or "predicate kinds" in lost
                old_roles, new_roles = (
                    [(a.role, getattr(a, part)) for a in frame.arguments] for frame in (old, new)
                )
                assert new_roles == old_roles


def test_jsonl_holds_scores_and_any_word(read_text):
    frame = Frame(1, (Argument("ARG0", head=0, score=0.25),), score=0.5)
    sentence = Sentence(("a b", "\n", "\u2028", " "), (frame,), spaces=(True, False, True, False))
    text = formats.dumps([sentence, Sentence(())], "jsonl")
    assert len(text.splitlines()) == 2
    assert read_text(text) == [sentence, Sentence(())]


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("conll05", "Kim - * * - - (A0*)\nran - * * 02 run (V*)\n\n"),
        ("conll09", "1 Kim _ _ _ _ _ _ _ _ _ _ _ _ A0\n2 ran _ _ _ _ _ _ _ _ _ _ Y run.02 _\n\n"),
        ("propbank", "- 0 0 Kim - * - - (ARG0*)\n- 0 1 ran - * run run.02 (V*)\n\n"),
        ("conllu", "1 Kim _ _ _ _ _ _ _ _ _ ARG0\n2 ran _ _ _ _ _ _ _ _ run.02 V\n\n"),
    ],
)
def test_columns_and_role_spelling(format, expected):
    assert formats.dumps([RAN], format) == expected.replace(" ", "\t")


def test_props_without_words_stay_props(read_text):
    props = "-\t(A0*)\nrun\t(V*)\n\n"
    assert formats.dumps(read_text(props), "conll05") == props


def test_a_noun_that_is_its_own_argument(read_text):
    sentence = Sentence(("teacher",), (Frame(0, (Argument("ARG0", (0, 1)),), "teach.01"),))
    for format in SPAN_FORMATS:
        (read,) = read_text(formats.dumps([sentence], format), format)
        assert read.frames[0].arguments == sentence.frames[0].arguments


def test_losses_are_counted(tmp_path):
    arguments = (Argument("ARG0", (0, 1)), Argument("ARG1", (0, 1)))
    crowded = Sentence(("a b", "c"), (Frame(1, arguments), Frame(1)))
    assert formats.write([RAN, RAN, crowded, Sentence(())], tmp_path / "a.propbank") == {
        "argument heads": 2,
        "overlapping arguments": 1,
        "second frames of one word": 1,
        "sentences without words": 1,
        "whitespace in words": 1,
    }


@pytest.mark.parametrize(
    ("format", "argument", "cause"),
    [
        ("conll05", Argument("ARG0", head=0), "conll05 needs spans"),
        ("conll09", Argument("ARG0", (0, 1)), "conll09 needs heads"),
        ("propbank", Argument("A(", (0, 1)), "the label"),
        ("jsonl", Argument("ARG0", (-1, 1)), "the argument ARG0 lies outside"),
    ],
)
def test_a_failed_write_leaves_the_old_file(format, argument, cause, tmp_path):
    path = tmp_path / "out"
    path.write_text("old")
    with pytest.raises(SRLError, match=f"cannot write sentence 2: {cause}"):
        formats.write([RAN, replace(RAN, frames=(Frame(1, (argument,)),))], path, format)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


def test_gzip_output_in_place(tmp_path):
    path = tmp_path / "a.jsonl.gz"
    formats.write([RAN], path)
    written = path.read_bytes()
    formats.write(formats.read(path), path)
    assert path.read_bytes() == written
    assert gzip.decompress(written).decode() == formats.dumps([RAN], "jsonl")

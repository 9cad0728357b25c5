import pytest

from spacy_srl import corpus
from spacy_srl.cli import main

from .samples import SAMPLES, WORDS


@pytest.fixture
def convert(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for format, text in SAMPLES.items():
        (tmp_path / format).write_text(text)

    def run(line):
        return main(["convert", *line.split()]), *capsys.readouterr()

    return run


def test_it_says_what_the_target_cannot_hold(convert):
    status, out, err = convert("conllu out.conll09")
    assert (status, out) == (0, "")
    assert "wrote 2 sentences, 1 predicates" in err
    assert "conll09 cannot hold" in err and "spacing (1)" in err


def test_heads_are_derived_for_a_head_format(convert):
    assert convert("conll12 out --to conll09")[0] == 0
    sentence = next(corpus.read("out"))
    assert [a.head for a in sentence.frames[0].arguments] == [0, 3, 6]
    assert sentence.deps[:2] == ("SBJ", "ROOT")


def test_heads_and_complete_by_option(convert):
    convert("propbank out.jsonl --heads --complete verb")
    sentence = next(corpus.read("out.jsonl"))
    assert sentence.complete == ("verb",)
    assert [(a.span, a.head) for a in sentence.frames[0].arguments][1] == ((3, 5), 3)


def test_several_inputs_to_standard_output(convert):
    status, out, _ = convert("conll05 conllu - --to jsonl")
    assert status == 0 and len(out.splitlines()) == 4


def test_docbin_round_trip(convert):
    pytest.importorskip("spacy")
    assert convert("jsonl out.spacy")[0] == 0
    first, second = corpus.read("out.spacy")
    assert [first.words, second.words] == WORDS
    assert first.frames[0].arguments == next(corpus.read("jsonl")).frames[0].arguments


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bad out.jsonl", "bad:12: the word index is 2, expected 1"),
        ("bad - --to conllu", "bad:12:"),
        ("kept.jsonl out.jsonl", "kept.jsonl: no sentences"),
        ("absent out.jsonl", "absent"),
        ("conll09 out.txt", "cannot tell the format from the name"),
        ("conll09 nowhere/out.jsonl", "its folder does not exist"),
        ("conll09 out.conll05", "conll05 needs spans"),
        ("props out.conll09", "heads need dependencies, or a tree"),
        ("conll09 out.jsonl --words props", "goes with one conll05 file"),
        ("conll09 out.jsonl --trees .", "trees are only for"),
    ],
)
def test_a_failure_is_one_line_and_writes_nothing(line, message, convert, tmp_path):
    (tmp_path / "bad").write_text(SAMPLES["conll09"] + "2 a _ _ _ _ _ _ 0 0 _ _ _ _\n")
    (tmp_path / "props").write_text("- (A0*)\nrun (V*)\n")
    (tmp_path / "kept.jsonl").write_text("")
    before = {path: path.read_text() for path in tmp_path.iterdir()}
    status, out, err = convert(line)
    assert (status, out, len(err.splitlines())) == (1, "", 1) and message in err
    assert {path: path.read_text() for path in tmp_path.iterdir()} == before


def test_skip_invalid_goes_on_and_counts(convert, tmp_path):
    (tmp_path / "bad").write_text(SAMPLES["conll05"].replace("(A0*)", "(A0*") + SAMPLES["conll05"])
    status, _, err = convert("bad out.jsonl --skip-invalid")
    assert status == 0 and "skipped bad:1: unbalanced" in err and "skipped 1 invalid" in err
    assert [sentence.words for sentence in corpus.read("out.jsonl")] == [WORDS[1], *WORDS]


@pytest.mark.parametrize(
    ("name", "format", "sizes"),
    [("en_ewt-up-dev", "conllu", (2002, 4977)), ("de-up-dev", "conllu-de", (799, 1180))],
)
def test_universal_propositions(name, format, sizes, shared, tmp_path):
    read = list(corpus.read(shared / "data" / "UP-1.0" / f"{name}.conllu"))
    assert (len(read), sum(len(sentence.frames) for sentence in read)) == sizes
    corpus.write(read[::10], tmp_path / "out", format)
    assert [s.frames for s in corpus.read(tmp_path / "out")] == [s.frames for s in read[::10]]


@pytest.mark.parametrize(("sense", "roleset"), [("01", None), ("run.02", "run.02"), ("", None)])
def test_bio_lines_with_a_sense(tmp_path, sense, roleset):
    (tmp_path / "in.txt").write_text(f"1 Kim ran ||| B-ARG0 B-V ||| {sense}\n0 Go ||| ||| B-V O\n")
    first, second = corpus.read(tmp_path / "in.txt")
    assert (first.words, second.words) == (("Kim", "ran"), ("Go", "|||"))
    assert first.frames[0].roleset == roleset and first.frames[0].arguments[0].span == (0, 1)


def test_nothing_valid_replaces_nothing(convert, tmp_path):
    (tmp_path / "bad.jsonl").write_text("{}\n")
    status, _, err = convert("bad.jsonl jsonl --to jsonl --skip-invalid")
    assert status == 1 and "no valid sentences" in err
    assert (tmp_path / "jsonl").read_text() == SAMPLES["jsonl"]

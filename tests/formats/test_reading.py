import gzip
import json
import re
import subprocess
import sys

import pytest

from spacy_srl import formats
from spacy_srl.formats.detect import detect
from spacy_srl.records import KINDS, Argument

from .samples import SAMPLES, WORDS

COLUMN_FORMATS = [name for name in SAMPLES if name != "jsonl"]
SPANS = [("ARG0", (0, 1)), ("ARG1", (3, 5)), ("ARGM-TMP", (6, 7))]
HEADS = [("ARG0", 0), ("ARG1", 3), ("ARGM-TMP", 6)]


@pytest.mark.parametrize("format", SAMPLES)
def test_every_format_gives_the_same_frame(format, read_text):
    first, second = read_text(SAMPLES[format], format)
    assert [first.words, second.words] == WORDS
    (frame,) = first.frames
    assert (frame.predicate, frame.roleset, frame.kind) == (1, "give.08", "verb")
    assert second.frames == ()
    if format in ("conll05", "conll12", "propbank", "jsonl"):
        assert [(a.role, a.span) for a in frame.arguments] == SPANS
        assert frame.span == (1, 3)
    if format in ("conll09", "conllu", "conllu-de", "jsonl"):
        assert [(a.role, a.head) for a in frame.arguments] == HEADS


@pytest.mark.parametrize("format", SAMPLES)
def test_detection(format, tmp_path):
    path = tmp_path / "corpus.txt"
    path.write_text(SAMPLES[format])
    assert detect(path) == format.removesuffix("-de")


@pytest.mark.parametrize(
    ("format", "complete"),
    [
        ("conll05", ("verb",)),
        ("conllu-de", ("verb",)),
        ("conll09", ("verb", "noun")),
        ("conll12", ("verb", "noun")),
        ("propbank", KINDS),
        ("conllu", KINDS),
    ],
)
def test_complete_kinds(format, complete, read_text):
    assert {sentence.complete for sentence in read_text(SAMPLES[format])} == {complete}


def other_spelling(text):
    if "ARG0" in text:
        return text.replace("ARGM", "AM").replace("ARG", "A")
    return text.replace("AM-", "ARGM-").replace("A0", "ARG0").replace("A1", "ARG1")


VARIANTS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(("\ufeff" + text).encode()),
    "no final line": lambda text: text.rstrip("\n"),
    "blank lines": lambda text: "\n\n" + text.replace("\n\n", "\n\n \t\n\n") + "\n\n",
    "trailing space": lambda text: text.replace("\n", " \t\n"),
    "comments": lambda text: "# made today\n#\n" + text.replace("\n", "\n# note = a *\n", 4),
    "spelling": other_spelling,
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("format", SAMPLES)
def test_real_files_read_as_the_clean_one(format, variant, read_text):
    assert read_text(VARIANTS[variant](SAMPLES[format])) == read_text(SAMPLES[format])


@pytest.mark.parametrize("separator", ["\t", " ", "   ", " \t "])
@pytest.mark.parametrize("format", COLUMN_FORMATS)
def test_tabs_or_spaces(format, separator, read_text):
    lines = SAMPLES[format].splitlines()
    text = "\n".join(x if re.match("#( ?[a-z])", x) else separator.join(x.split()) for x in lines)
    assert read_text(text) == read_text(SAMPLES[format])


def test_words_keep_their_inner_spaces(read_text):
    assert read_text(SAMPLES["conll09"].replace("Kim", "Kim Li"))[0].words[0] == "Kim Li"
    assert read_text(SAMPLES["propbank"].replace("Kim", "K\xa0L"))[0].words[0] == "K\xa0L"


def test_penn_escapes_are_undone(read_text):
    words = ["``", "1\\/2", "/.", ":-RRB-", "-LCB-", "''"]
    (sentence,) = read_text("".join(f"{word} -\n" for word in words))
    assert sentence.words == ('"', "1/2", ".", ":)", "{", '"')


def columns(text, start, end=None):
    return "".join(" ".join(line.split()[start:end]) + "\n" for line in text.splitlines())


def test_conll05_props_alone_have_masked_words(read_text):
    first, _ = read_text(columns(SAMPLES["conll05"], 5))
    assert set(first.words) == {formats.MASKED_WORD}
    assert (first.frames[0].lemma, first.frames[0].roleset) == ("give", None)
    assert [(a.role, a.span) for a in first.frames[0].arguments] == SPANS


@pytest.mark.parametrize("place", ["words/dev.24.words.gz", "props/dev.24.words", "other"])
def test_conll05_words_file(place, tmp_path):
    for folder in ("words", "props"):
        (tmp_path / folder).mkdir()
    props = tmp_path / "props" / "dev.24.props.gz"
    props.write_bytes(gzip.compress(columns(SAMPLES["conll05"], 5).encode()))
    (tmp_path / place).write_bytes(gzip.compress(columns(SAMPLES["conll05"], 0, 1).encode()))
    sentences = formats.read(props, words=tmp_path / place if place == "other" else None)
    assert [sentence.words for sentence in sentences] == WORDS


def test_conll05_columns_in_another_order(read_text):
    (sentence,) = read_text(
        "Kim B-PER NNP (NP*) (S* (S(NP*) -  -   (A0*A0)\n"
        "ran O     VBD (VP*) *)  (VP*))  02 run (V*V)\n"
    )
    assert sentence.tags == ("NNP", "VBD")
    assert sentence.tree == (("S", 0, 2), ("NP", 0, 1), ("VP", 1, 2))
    assert sentence.frames[0].roleset == "run.02"
    assert sentence.frames[0].arguments == (Argument("ARG0", (0, 1)),)


def test_conll12_marks_a_predicate_by_v_alone(read_text):
    (frame,) = read_text(SAMPLES["conll12"].replace("give  08", "give  -"))[0].frames
    assert (frame.predicate, frame.roleset, frame.lemma) == (1, None, "give")


def test_the_release_doubled_label_keeps_the_outer(read_text):
    text = SAMPLES["propbank"].replace("(ARG0*)", "(ARG0(ARG2*))")
    assert read_text(text) == read_text(SAMPLES["propbank"])


def test_a_skeleton_with_unclosed_parse_bits_keeps_its_roles(read_text, caplog):
    (sentence,) = read_text("d 0 0 [WORD] VB (TOP(VP*) go go.01 (V*)\n")
    assert sentence.tree is None and sentence.frames[0].roleset == "go.01"
    assert "input:1: unclosed brackets" in caplog.text


def test_conll09_falls_back_on_predicted_columns(read_text):
    (sentence,) = read_text("1 Go _ go _ VB _ _ _ 0 _ ROOT Y go.01 A0|A1\n")
    assert (sentence.lemmas, sentence.tags, sentence.heads) == (("go",), ("VB",), (-1,))
    assert [argument.role for argument in sentence.frames[0].arguments] == ["ARG0", "ARG1"]


def test_conllu_spacing_and_names(read_text):
    first, second = read_text(SAMPLES["conllu"])
    assert first.spaces == (True, True, True, False, True, False, False, True)
    assert (second.id, second.document) == ("tale-2", "tale")


def test_conllu_without_roles_is_unknown_and_not_empty(read_text):
    plain = "1\tYes\tyes\tINTJ\tUH\t_\t0\troot\t_\t_\n\n"
    assert read_text(plain)[0].complete == ()
    assert read_text(plain + SAMPLES["conllu-de"])[0].complete == ("verb",)


def test_jsonl_written_by_a_user(read_text):
    text = "Émile didn't  pay $3.50."
    arguments = [
        {"role": "A1", "span": [17, 23], "text": "$3.50"},
        {"role": "ARGM-NEG", "head": [9.0, 12.0]},
    ]
    record = {"text": text, "frames": [{"predicate": [14, 17], "arguments": arguments}], "by": 1}
    (sentence,) = read_text(json.dumps(record))
    assert sentence.words == ("Émile", "did", "n't", "pay", "$", "3.50", ".")
    assert sentence.spaces == (True, False, True, True, False, False, False)
    assert sentence.frames[0].arguments == (Argument("ARGM-NEG", head=2), Argument("ARG1", (4, 6)))


def test_jsonl_tokens_as_strings_or_from_a_tokenizer(read_text):
    listed = read_text('{"text": "a-b c", "tokens": ["a-b", "c"], "frames": []}')
    assert listed[0].words == ("a-b", "c")
    assert (
        read_text('{"text": "a-b c", "frames": []}', tokenize=lambda _: [(0, 3), (4, 5)]) == listed
    )


def test_a_folder_gives_each_document_once_in_order(tmp_path):
    files = {
        "nw/01/b.v4_gold_conll": "Bea",
        "nw/01/b.v4_gold_skel": "[WORD]",
        "nw/01/b.v4_auto_conll": "Auto",
        "bc/00/a.gold_conll": "Al",
        "bc/00/._a.gold_conll": "Hidden",
        "bc/00/a.prop": "Pointers",
        "README": "Notes",
    }
    for name, word in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(SAMPLES["conll12"].replace("Kim", word))
    assert [s.words[0] for s in formats.read(tmp_path)] == ["Al", "Yes", "Bea", "Yes"]


def test_reading_streams(tmp_path):
    path = tmp_path / "a.conll09"
    path.write_text(SAMPLES["conll09"] + "broken\n")
    assert next(formats.read(path)).words == WORDS[0]


def test_converting_and_scoring_import_no_spacy():
    modules = "spacy_srl.cli.convert, spacy_srl.cli.score"
    code = f"import sys, {modules}; print({{'spacy', 'torch'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

from collections import Counter

import pytest
from hypothesis import given

from spacy_srl import corpus
from spacy_srl.cli import main
from spacy_srl.errors import FormatError

from ..formats.test_invalid import EDITS, mangle
from .helpers import arcs, heads, spans

RELATIVE = """\
( (NP (NP (DT the) (NN kite))
      (SBAR (WHNP-1 (WDT that))
            (S (NP-SBJ (NNP Kim))
               (VP (VBD sent) (NP (-NONE- *T*-1)) (PP (TO to) (NP (PRP us))) (PRT (RP up)))))))
"""
SPEECH = """\
( (S (NP-SBJ (NNS Kites))
     (PRN (, ,) (S (NP-SBJ (NNP Kim)) (VP (VBD said) (SBAR (-NONE- 0)))) (, ,))
     (VP (VBP fly))))
"""
NOMINAL = "( (S (NP (NNP Kim)) (VP (VBZ is) (NP (DT a) (JJ well-known) (NN kite\\/sled-maker)))))"
SEND = "0 4 gold send send.01 -----"


@pytest.mark.parametrize(
    "line",
    [
        f"{SEND} 0:1*2:1*5:1-ARG1 0:1*2:1-LINK-SLC 3:1-ARG0 4:0,8:1-rel 6:1-ARG2",
        "0 4 gold send.01 vp--a 0:1*2:1*5:0-ARG1 3:1-ARG0 4:0,8:1-rel 6:1-ARG2-to",
    ],
)
def test_traces_relatives_and_a_split_particle(line, convert):
    (sentence,) = convert(RELATIVE, line)
    assert spans(sentence) == [
        ("ARG1", "the kite"),
        ("R-ARG1", "that"),
        ("ARG0", "Kim"),
        ("ARG2", "to us"),
        ("C-V", "up"),
    ]
    assert (sentence.complete, sentence.document, sentence.id) == (("verb",), "doc", "0")
    labels = [phrase.label for phrase in sentence.tree]
    assert labels == ["TOP", "NP", "NP", "SBAR", "WHNP", "S", "NP", "VP", "PP", "NP", "PRT"]


@pytest.mark.parametrize(
    ("pointers", "expected"),
    [
        ("5:1-ARG1", []),
        ("2:1*5:1-ARG1", [("ARG1", "that")]),
        ("2:1*5:1-ARG1 0:1*2:1-LINK-SLC", [("ARG1", "the kite"), ("R-ARG1", "that")]),
        ("0:0,1:0-ARG1", [("ARG1", "the kite")]),
        ("6:1;0:1-ARG1", [("ARG1", "the kite"), ("C-ARG1", "to us")]),
        ("3:1-ARG1 3:1-ARG0", [("ARG0", "Kim")]),
        ("0:1;6:1-ARG1 6:1-ARGM-DIR", [("ARG1", "the kite"), ("ARGM-DIR", "to us")]),
    ],
)
def test_pieces_and_overlaps(pointers, expected, convert):
    assert spans(convert(RELATIVE, f"{SEND} 4:0-rel {pointers}")[0]) == expected


def test_split_speech_takes_what_is_left(convert):
    (sentence,) = convert(SPEECH, "0 3 gold say say.01 ----- 2:1-ARG0 3:0-rel 0:2-ARG1-DSP")
    assert spans(sentence) == [("ARG1-DSP", "Kites ,"), ("ARG0", "Kim"), ("C-ARG1-DSP", ", fly")]


def test_nombank_merges_with_propbank(convert):
    noun = "0 4 maker 01 1:0-Support 4:0-ARG1-H0-H1 4:0-ARG0-REF-H2 4:0-rel-H2"
    counts = Counter()
    (sentence,) = convert(
        NOMINAL, noun, "0 1 gold be.XX ----- 1:0-rel 2:1-ARG2", noun, counts=counts
    )
    assert " ".join(sentence.words) == "Kim is a well - known kite / sled - maker"
    assert [(f.roleset, f.kind) for f in sentence.frames] == [(None, "verb"), ("maker.01", "noun")]
    assert spans(sentence, 1) == [("ARG1", "kite / sled"), ("ARG0", "maker")]
    assert sentence.complete == ("verb", "noun") and heads(sentence) == ["maker"]
    assert "well/HMOD>known -/HYPH>well known/NMOD>maker" in arcs(sentence)
    assert (
        counts["noun propositions"] == counts["noun propositions left out: second on a word"] == 1
    )


def test_hyphens_stay_without_nombank_or_by_option(convert):
    verb = "0 1 gold be.01 ----- 1:0-rel"
    assert len(convert(NOMINAL, verb)[0].words) == 5
    assert len(convert(NOMINAL, verb, split_hyphens=True)[0].words) == 11
    (whole,) = convert(NOMINAL, "0 4 maker 01 4:0-ARG1-H0 4:0-rel-H2", split_hyphens=False)
    assert spans(whole) == [("ARG1", "kite/sled-maker")]


def test_malt_tab_dependencies_replace_the_head_rules(convert):
    tree, line = "((NP (# #) (CD 5) (NN loss)))", "0 2 loss 01 0:0,1:0-ARG1 2:0-rel"
    assert heads(convert(tree, line, parses="#\t#\t2\n5\tCD\t3\nloss\tNN\t0\n")[0]) == ["5"]
    with pytest.raises(FormatError, match="doc.dep:1 has other words"):
        convert(tree, line, parses="#\t#\t2\n6\tCD\t3\nloss\tNN\t0\n")
    with pytest.raises(FormatError, match="doc.dep:1: the dependency tree has a cycle"):
        convert(tree, line, parses="#\t#\t2\n5\tCD\t1\nloss\tNN\t0\n")


def test_real_tree_files(convert):
    line = f"{SEND} 4:0-rel 3:1-ARG0"
    clean = convert(RELATIVE + SPEECH, line)
    assert len(clean) == 2
    assert (
        convert(f"\ufeff*x* (c) *x*\n{RELATIVE}\n\n{SPEECH}".replace("\n", "\r\n"), line) == clean
    )
    assert convert(" ".join((RELATIVE + SPEECH).split()).replace("( (", "(TOP\t("), line) == clean


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{SEND} 4:0-rel 40:0-ARG0", "the pointer 40:0 is off its tree of 9 terminals"),
        (f"{SEND} 4:0-rel 3:9-ARG0", "the pointer 3:9 is off its tree: above the root"),
        (f"{SEND} 4:0-rel 3:1*40:0-LINK-SLC", "the pointer 40:0 is off"),
        (f"{SEND} 4:0-rel 3:-ARG0", "'3:-ARG0' is not a pointer"),
        (f"{SEND} 4:0-rel 3:1-AGENT", "'3:1-AGENT' has an unknown label"),
        ("0 5 gold send.01 ----- 5:0-rel", "the predicate's terminal 5 is a trace"),
        ("0 4 4:0-rel", "expected 5, 6 or 7 columns"),
        ("3 4 gold send.01 ----- 4:0-rel", "sentence 3 is off doc.mrg, which has 1 trees"),
    ],
)
def test_a_bad_pointer_spoils_one_proposition(line, cause, convert):
    lines = f"{SEND} 4:0-rel", line
    with pytest.raises(FormatError, match=f"doc.prop:2: {cause}"):
        convert(RELATIVE, *lines)
    skipped = []
    (sentence,) = convert(RELATIVE, *lines, on_invalid=skipped.append)
    assert len(skipped) == len(sentence.frames) == 1
    assert sentence.complete == (() if line.startswith("0") else ("verb",))


@pytest.mark.parametrize(
    ("trees", "message"),
    [
        ("(S " * 5000 + "(VB go)" + ")" * 5000, "1: the tree is more than 500 levels deep"),
        (SPEECH + "( (S (VB go))", "4: unbalanced brackets: this tree is never closed"),
        ("( (S (VB go))\n" + SPEECH, "2: unbalanced brackets: the tree from line 1 holds another"),
        (SPEECH + ")", "4: unbalanced brackets"),
        ("( (S (VB go) now))", "1: the word 'now' has no tag"),
    ],
    ids=["deep", "unclosed", "swallowed", "overclosed", "untagged"],
)
def test_a_bad_tree_spoils_its_file(trees, message, convert):
    line = "0 0 gold go.01 ----- 0:0-rel"
    with pytest.raises(FormatError, match=f"doc.mrg:{message}"):
        convert(trees, line)
    skipped = []
    assert convert(trees, line, on_invalid=skipped.append) == [] and len(skipped) == 1


@given(edits=EDITS)
def test_mangled_input_is_converted_or_refused(convert, edits):
    line = "0 4 maker 01 0:1*2:0,3:0-ARG0 1:0-Support 4:0-ARG1-H0-H1 4:0-rel-H2"
    for trees, pointers in ((mangle(NOMINAL, edits), line), (NOMINAL, mangle(line, edits))):
        try:
            sentences = convert(trees, pointers)
        except FormatError as error:
            assert len(str(error).splitlines()) == 1
        else:
            assert all(sentence.heads.count(-1) == 1 for sentence in sentences)


def test_pointers_into_absent_files(convert, tmp_path, caplog):
    convert(RELATIVE, f"{SEND} 4:0-rel")
    other = tmp_path / "other.prop"
    other.write_text(f"set/00/other.mrg {SEND} 4:0-rel\n")
    with pytest.raises(FormatError, match="other.prop:1: no trees for set/00/other.mrg"):
        list(corpus.read(other, trees=tmp_path))
    assert len(list(corpus.read(tmp_path, trees=tmp_path))) == 1
    assert "left out 1 propositions" in caplog.text
    with pytest.raises(FormatError, match="pointers need their folder of trees"):
        corpus.read(other)


def test_the_split_is_on_only_for_head_formats(convert, tmp_path):
    convert(RELATIVE, f"{SEND} 4:0-rel 6:1,8:1-ARG2")

    def roles(name, *options):
        paths = [str(tmp_path / part) for part in ("doc.prop", name, "trees")]
        assert main(["convert", *paths[:2], "--trees", paths[2], *options]) == 0
        return [argument.role for argument in next(corpus.read(paths[1])).frames[0].arguments]

    assert (
        roles("a.conll05") == roles("a.jsonl") == roles("b.conll09", "--no-split-heads") == ["ARG2"]
    )
    assert roles("a.conll09") == roles("b.jsonl", "--split-heads") == ["ARG2", "C-ARG2"]


def test_a_skeleton_takes_its_words_from_the_trees(tmp_path):
    (tmp_path / "doc.xml.tree").write_text("((UH Yes)) ((S (NP (-NONE- *)) (VP (VB Go))))")
    skeleton = tmp_path / "doc.xml.gold_skel"
    skeleton.write_text("a/doc.xml 1 0 [WORD] VB (TOP(S(VP*))) go go.02 (V*)\n")
    (sentence,) = corpus.read(skeleton, trees=tmp_path)
    assert (sentence.words, sentence.frames[0].roleset) == (("Go",), "go.02")
    skeleton.write_text("a/doc.xml 0 0 [WORD] VB (TOP(S(VP*))) go go.02 (V*)\n")
    with pytest.raises(FormatError, match="gold_skel:1: tree 0 of a/doc.xml .* other tags"):
        list(corpus.read(skeleton, trees=tmp_path))


def test_a_bracket_without_a_label_and_a_no_break_space(convert):
    trees = "( (S (NP (PRP We)) (VP (VBD said)\n  ( (NP (CD 1\xa0500) (NNS yen))))))"
    (sentence,) = convert(trees, "0 1 gold say.01 ----- 1:0-rel 2:2-ARG1")
    assert sentence.words[2] == "1\xa0500" and all(phrase.label for phrase in sentence.tree)
    assert [(a.role, a.span) for a in sentence.frames[0].arguments] == [("ARG1", (2, 4))]

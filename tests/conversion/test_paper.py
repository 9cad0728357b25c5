"""The worked examples of Li et al., sections 2.1 and 2.3."""

from spacy_srl.conversion import add_heads

from .helpers import heads, spans


def test_lifted(convert):
    tree = """( (S (NP-SBJ (DT The) (NN bill)) (VP (MD would) (VP (VB have) (VP (VBN lifted)
        (NP (NP (DT the) (JJ minimum) (NN wage)) (PP (IN of) (NP (NN working)))))))))"""
    (sentence,) = convert(tree, "0 4 gold lift.01 ----- 4:0-rel 5:2-ARG1")
    assert spans(sentence) == [("ARG1", "the minimum wage of working")]
    assert heads(sentence) == ["wage"]


def test_visited(convert):
    tree = (
        "((VP (VBD visited) (NP (CD 12) (NNS attractions)) (PP (IN in) (NP (DT the) (NNP U.S.)))))"
    )
    (sentence,) = convert(tree, "0 0 gold visit.01 ----- 0:0-rel 1:1-ARG1 3:1-ARGM-LOC")
    assert spans(sentence) == [("ARG1", "12 attractions"), ("ARGM-LOC", "in the U.S.")]
    assert heads(sentence) == ["attractions", "in"]


def test_allow(convert):
    tree = """( (VP (VB allow) (S (NP-SBJ (NNS executives)) (VP (TO to) (VP (VB report)
        (NP (NP (NNS exercises)) (PP (IN of) (NP (NNS options))))
        (ADVP (ADVP (RBR later)) (CC and) (ADVP (RBR less) (RB often))))))))"""
    (whole,) = convert(tree, "0 0 gold allow.01 ----- 0:0-rel 1:2-ARG1")
    rest = "to report exercises of options later and less often"
    assert (spans(whole), heads(whole)) == ([("ARG1", f"executives {rest}")], ["executives"])
    split = add_heads(whole, split=True)
    assert spans(split) == [("ARG1", "executives"), ("C-ARG1", rest)]
    assert heads(split) == ["executives", "to"]


def test_says_with_a_non_projective_tree(convert):
    tree = """( (VP (VBZ says) (S (SBAR (IN if) (S (NP (PRP you)) (VP (VBP drink) (NP (JJR more)))))
        (, ,) (NP (PRP you)) (VP (VBP get) (NP (JJR more))))))"""
    words = ["says", "if", "you", "drink", "more", ",", "you", "get", "more"]
    parents = [0, 8, 4, 2, 4, 8, 1, 1, 8]
    rows = enumerate(zip(words, parents, strict=True), 1)
    parses = "".join(f"{i}\t{word}\t_\t_\t_\t_\t{head}\tDEP\t_\t_\n" for i, (word, head) in rows)
    (whole,) = convert(tree, "0 0 gold say.01 ----- 0:0-rel 1:2-ARG1", parses=parses)
    split = add_heads(whole, split=True)
    assert spans(split) == [
        ("ARG1", "if you drink more"),
        ("C-ARG1", ","),
        ("C-ARG1", "you"),
        ("C-ARG1", "get more"),
    ]
    assert heads(split) == ["if", ",", "you", "get"]


def test_finger_pointing_and_mcgraw_hill(convert):
    tree = "( (NP (NNP McGraw-Hill) (NN finger-pointing)))"
    (sentence,) = convert(tree, "0 1 pointing 01 0:0-ARG0 1:0-ARG1-H0 1:0-rel-H1", dictionary=())
    assert sentence.words == ("McGraw", "-", "Hill", "finger", "-", "pointing")
    assert sentence.tree == (("TOP", 0, 6), ("NP", 0, 6))
    assert sentence.frames[0].predicate == 5
    assert spans(sentence) == [("ARG0", "McGraw - Hill"), ("ARG1", "finger")]
    assert heads(sentence) == ["Hill", "finger"]

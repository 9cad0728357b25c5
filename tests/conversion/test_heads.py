import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_srl.conversion import add_heads
from spacy_srl.conversion.spans import span_heads, split_span
from spacy_srl.conversion.tokens import split_word
from spacy_srl.errors import SRLError
from spacy_srl.formats.checks import check_heads
from spacy_srl.records import ROOT, Argument, Frame, Sentence

from .helpers import arcs


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (
            "(S (NP (NP (NNP Kim) (POS 's)) (NN dog)) (VP (MD may) (VP (VB be) (ADJP (JJ ill)))))",
            "Kim/NMOD>dog 's/SUFFIX>Kim dog/SBJ>may may/ROOT> be/VC>may ill/PRD>be",
        ),
        (
            "(NP (NP (NN a)) (, ,) (NP (NN b)) (CC and) (NP (NN c)))",
            "a/ROOT> ,/P>a b/COORD>a and/COORD>b c/CONJ>and",
        ),
        (
            "(NP (NN kite) (CC and) (NN sled) (NNS costs))",
            "kite/NMOD>costs and/COORD>kite sled/CONJ>and costs/ROOT>",
        ),
        (
            "(NP (NP (NNS dogs)) (SBAR (WHNP (WDT that)) (S (VP (VBP bark)))))",
            "dogs/ROOT> that/SBJ>bark bark/NMOD>dogs",
        ),
        (
            "(VP (VB say) (SBAR (IN that) (S (NP (PRP it)) (VP (VBZ rains)))))",
            "say/ROOT> that/OBJ>say it/SBJ>rains rains/SUB>that",
        ),
        (
            "(SQ (VBZ does) (NP (PRP it)) (VP (VB work)) (. ?))",
            "does/ROOT> it/SBJ>does work/VC>does ?/P>does",
        ),
    ],
)
def test_head_rules(tree, expected, convert):
    assert arcs(convert(f"({tree})")[0]) == expected


LEAVES = st.sampled_from(["(NN a)", "(VB b)", "(CC c)", "(, ,)", "(IN d)", "(TO e)", "(NN f-g)"])
LABELS = st.sampled_from(["S", "VP", "NP", "UCP", "SBAR", "WHNP", "PP", "NEW"])
TREES = st.recursive(
    LEAVES,
    lambda trees: st.builds("({} {})".format, LABELS, st.lists(trees, min_size=1).map(" ".join)),
    max_leaves=15,
)


@given(tree=TREES)
def test_any_tree_gives_one_rooted_dependency_tree(convert, tree):
    (sentence,) = convert(f"({tree})", split_hyphens=True)
    check_heads(sentence.heads)
    assert sentence.heads.count(ROOT) == sentence.deps.count("ROOT") == 1


@given(order=st.permutations(range(8)), data=st.data())
def test_the_split_tiles_a_span_with_single_headed_pieces(order, data):
    heads = [ROOT] * len(order)
    for index, word in enumerate(order[1:], 1):
        heads[word] = data.draw(st.sampled_from(order[:index]))
    pieces = split_span(heads, 1, 7)
    assert [word for start, end, _ in pieces for word in range(start, end)] == list(range(1, 7))
    assert all(span_heads(heads, start, end) == [head] for start, end, head in pieces)


def test_given_dependencies_and_heads_are_kept():
    arguments = (Argument("R-ARG0", (0, 2), 1), Argument("ARG1", (3, 5)))
    sentence = Sentence(tuple("abcde"), (Frame(2, arguments),), heads=(2, 2, ROOT, 4, 2))
    assert [a.head for a in add_heads(sentence).frames[0].arguments] == [1, 4]
    split = add_heads(sentence, split=True).frames[0].arguments
    assert [(a.role, a.head) for a in split] == [("R-ARG0", 0), ("C-R-ARG0", 1), ("ARG1", 4)]


def test_heads_need_syntax():
    with pytest.raises(SRLError, match="heads need dependencies"):
        add_heads(Sentence(("a",)))


@pytest.mark.parametrize(
    ("word", "dictionary", "expected"),
    [
        ("30-year", None, "30 - year"),
        ("and/or", None, "and / or"),
        ("1/2", None, "1/2"),
        ("--", None, "--"),
        ("-ish", None, "-ish"),
        ("hocus-pocus-free", {"pocus", "free"}, "hocus-pocus - free"),
        ("anti-war", {"war"}, "anti - war"),
    ],
)
def test_where_a_word_is_split(word, dictionary, expected):
    assert " ".join(split_word(word, "JJ", dictionary)) == expected

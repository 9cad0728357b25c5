import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_srl.corpus import read
from spacy_srl.records import Constituent, Sentence
from spacy_srl.syntax.dependencies import dep_features, scheme_of
from spacy_srl.syntax.phrases import PADDING, _children, _inner, _sisters, collapse, full_c, srl_c

# The cook | baked | a pie | in the oven | .
TREE = tuple(
    Constituent(*phrase)
    for phrase in [("TOP", 0, 9), ("S", 0, 9), ("NP", 0, 2), ("VP", 2, 8)]
    + [("NP", 3, 5), ("PP", 5, 8), ("NP", 6, 8)]
)


def from_full_c(changes, labels):
    """The collapsed tree again, but for its one-word phrases, which no pair of words shares."""
    phrases = []
    ancestors = []
    for i, (change, label) in enumerate(zip(changes, labels, strict=True)):
        depth = 0 if change == PADDING else len(ancestors) + int(change)
        while len(ancestors) > depth:
            phrases.append(ancestors.pop()._replace(end=i + 1))
        while len(ancestors) < depth:
            ancestors.append(Constituent("", i, i))
        if ancestors:
            ancestors[-1] = ancestors[-1]._replace(label=label)
    return tuple(sorted(phrases, key=lambda phrase: (phrase.start, -phrase.end)))


def xue_palmer(tree, words, predicate):
    """Xue and Palmer's candidate arguments: those sisters, and the children of any that is a PP."""
    tree = collapse(tree, len(words))
    sisters = list(_sisters(tree, words, predicate))
    return sisters + [c for s in sisters if _inner(s) == "PP" for c in _children(tree, s)]


def test_full_c():
    changes, labels = full_c(TREE, 9)
    assert changes == ["2", "-1", "1", "1", "-1", "1", "1", "-3", "N"]
    assert labels == ["NP", "S", "VP", "NP", "VP", "PP", "NP", "S", "N"]


@st.composite
def trees(draw):
    length, phrases = draw(st.integers(1, 14)), []
    pending = [(0, length)]
    while pending:
        start, end = pending.pop()
        chain = draw(st.lists(st.sampled_from(["S", "NP", "VP"]), max_size=2))
        phrases += [Constituent(label, start, end) for label in chain]
        if end - start > 1:
            cut = draw(st.integers(start + 1, end - 1))
            pending += [(cut, end), (start, cut)]
    return tuple(phrases), length


@given(trees())
def test_full_c_decodes_to_the_tree(drawn):
    expected = tuple(p for p in collapse(*drawn) if p.end - p.start > 1)
    assert from_full_c(*full_c(*drawn)) == expected


def test_srl_c():
    words = ["The", "cook", "baked", "a", "pie", "in", "the", "oven", "."]
    assert "".join(srl_c(TREE, words, 2)) == "BIOBIAAAO"
    assert "".join(srl_c(TREE, words, 2, version=1)) == "BIOBIBAAB"
    spans = {phrase[1:] for phrase in xue_palmer(TREE, words, 2)}
    assert spans == {(0, 2), (3, 5), (5, 8), (5, 6), (6, 8)}


@pytest.mark.parametrize(
    ("text", "phrases", "predicate", "tags", "version_1"),
    [
        ("we ate and left", "S 0 4,NP 0 1,VP 1 4,VP 1 2,VP 3 4", 1, "BOOO", "BOBO"),
        ("ate , sang , or left", "VP 0 6,VP 0 1,VP 2 3,VP 5 6", 5, "OOOOOO", "OBOBBO"),
        ("we ate , but he left", "S 0 6,S 0 2,NP 0 1,S 4 6,NP 4 5", 5, "OOOOBO", "BIBBBO"),
        ("cut and ate pies", "VP 0 4,NP 3 4", 0, "OOOB", "OBBB"),
        ("ate as well as left", "VP 0 5,VP 0 1,CONJP 1 4,VP 4 5", 0, "OOOOO", "OBIIO"),
        ("But we left !!", "S 0 4,NP 1 2,VP 2 3", 2, "BBOO", "BBOB"),
        ("Tom , Ann and I left", "S 0 6,NP 0 5,VP 5 6", 5, "BIIIIO", "BIIIIO"),
    ],
)
def test_punctuation_and_conjuncts_are_no_candidates(text, phrases, predicate, tags, version_1):
    tree = tuple(Constituent(p, int(a), int(b)) for p, a, b in map(str.split, phrases.split(",")))
    assert "".join(srl_c(tree, text.split(), predicate)) == tags
    assert "".join(srl_c(tree, text.split(), predicate, version=1)) == version_1


def test_pruning_keeps_nearly_every_verbal_argument(ewt):
    kept = []
    for sentence in read(ewt / "dev.jsonl"):
        for frame in (frame for frame in sentence.frames if frame.kind == "verb"):
            spans = {p[1:] for p in xue_palmer(sentence.tree, sentence.words, frame.predicate)}
            kept += [argument.span in spans for argument in frame.arguments]
    assert np.mean(kept) == pytest.approx(0.991, abs=0.003)


def test_dep():
    deps = ["det", "amod", "nsubj", "ROOT", "dobj", "punct"]
    assert dep_features([2, 2, 3, -1, 3, 3], deps) == [
        list("002100"),
        list("000200"),
        list("LRLLNR"),
        ["2", "1", "1", "-4", "-1", "-2"],
        [dep.lower() for dep in deps],
    ]
    assert dep_features([2, 2, 3, -1, 3, 3], deps, version=1)[2] == list("LNLNNR")
    # An only dependent is the leftmost, even after its governor.
    assert dep_features([-1, 0, 1, 1], deps[:4])[2] == list("LLLR")
    assert dep_features([-1, 0, 1, 1], deps[:4], version=1)[2] == list("NRNR")
    parsed = [Sentence(("a",) * len(labels), deps=labels) for labels in (deps, ["det"])]
    assert (scheme_of(parsed), scheme_of(parsed[1:])) == ("ClearNLP", None)

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_srl.arrays.tags import legal_moves, tagged_arguments, viterbi
from spacy_srl.corpus import read
from spacy_srl.records import Constituent, Sentence
from spacy_srl.syntax.dependencies import dep_features, scheme_of
from spacy_srl.syntax.phrases import collapse, from_full_c, full_c, srl_c, xue_palmer

# The cook | baked | a pie | in the oven | .
TREE = tuple(
    Constituent(*phrase)
    for phrase in [("TOP", 0, 9), ("S", 0, 9), ("NP", 0, 2), ("VP", 2, 8)]
    + [("NP", 3, 5), ("PP", 5, 8), ("NP", 6, 8)]
)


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
    assert "".join(srl_c(TREE, 9, 2)) == "BIOBIBAAB"
    spans = {phrase[1:] for phrase in xue_palmer(TREE, 9, 2)}
    assert spans == {(0, 2), (8, 9), (3, 5), (5, 8), (5, 6), (6, 8)}


def test_a_conjoined_verb_phrase_is_no_candidate():
    phrases = ("S", 0, 4), ("NP", 0, 1), ("VP", 1, 4), ("VP", 1, 2), ("VP", 3, 4)
    assert "".join(srl_c(tuple(Constituent(*p) for p in phrases), 4, 1)) == "BOBO"


def test_pruning_keeps_nearly_every_verbal_argument(ewt):
    kept = []
    for sentence in read(ewt / "dev.jsonl"):
        for frame in (frame for frame in sentence.frames if frame.kind == "verb"):
            spans = {p[1:] for p in xue_palmer(sentence.tree, len(sentence.words), frame.predicate)}
            kept += [argument.span in spans for argument in frame.arguments]
    assert np.mean(kept) == pytest.approx(0.991, abs=0.003)


def test_dep():
    deps = ["det", "amod", "nsubj", "ROOT", "dobj", "punct"]
    assert dep_features([2, 2, 3, -1, 3, 3], deps) == [
        list("002100"),
        list("000200"),
        list("LNLNNR"),
        ["2", "1", "1", "-4", "-1", "-2"],
        [dep.lower() for dep in deps],
    ]
    parsed = [Sentence(("a",) * len(labels), deps=labels) for labels in (deps, ["det"])]
    assert (scheme_of(parsed), scheme_of(parsed[1:])) == ("ClearNLP", None)


@pytest.mark.parametrize("length", [1, 2, 4])
def test_the_crf_against_brute_force(length):
    torch = pytest.importorskip("torch")
    from spacy_srl.networks.crf import CRF

    torch.manual_seed(length)
    crf, padded = CRF(2), 2 * torch.randn(1, 5, 5)
    padded[0, :, 0] -= 3
    torch.nn.init.normal_(crf.moves)
    emissions, moves = padded[0, :length].numpy(), crf.transitions().detach().numpy()
    scores = {
        path: sum(
            moves[a, b] + emissions[i, b] for i, (a, b) in enumerate(itertools.pairwise((0, *path)))
        )
        for path in itertools.product(range(5), repeat=length)
        if all(legal_moves(2)[move] for move in itertools.pairwise((0, *path)))
    }
    total, best = np.logaddexp.reduce(list(scores.values())), max(scores, key=scores.get)
    lengths = torch.tensor([length])
    assert crf.log_partition(padded, lengths).item() == pytest.approx(total, abs=1e-4)
    assert tuple(viterbi(emissions, moves)) == best
    allowed = torch.eye(5, dtype=torch.bool)[[*best, *[0] * (5 - length)]][None]
    assert crf.loss(padded, allowed, lengths).item() == pytest.approx(
        total - scores[best], abs=1e-4
    )
    arguments = list(tagged_arguments(emissions, moves, np.zeros(length), ["A", "B"]))
    assert len(arguments) == sum(tag % 2 for tag in best) > 0
    for argument in arguments:
        start, end = argument.span
        having = [
            np.exp(score - total)
            for path, score in scores.items()
            if path[start:end] == best[start:end] and path[end : end + 1] != (best[start] + 1,)
        ]
        assert argument.score == pytest.approx(sum(having), abs=1e-4)

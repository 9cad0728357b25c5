import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_srl.arrays.trees import best_tree, find_cycle
from spacy_srl.records import ROOT


def test_each_word_takes_its_best_governor_and_a_root_takes_itself():
    assert best_tree(np.array([[0, 9, 1], [0, 9, 1], [0, 9, 1.0]])) == [1, ROOT, 1]
    assert best_tree(np.eye(2)) == [ROOT, ROOT]


def test_a_cycle_is_opened_where_that_costs_least():
    scores = np.array([[0, 9, 1], [9, 0, 8], [0, 0, 9.0]])
    assert best_tree(scores) == [1, 2, ROOT]
    scores[0, 0] = 8.5
    assert best_tree(scores) == [ROOT, 0, ROOT]


def test_a_cycle_is_found_without_what_hangs_from_it():
    assert sorted(find_cycle([1, 2, 3, 1, ROOT])) == [1, 2, 3]
    assert find_cycle([1, ROOT, 1]) == find_cycle([]) == []


@given(st.integers(1, 30), st.integers(0, 999))
def test_every_word_reaches_a_root(length, seed):
    heads = best_tree(np.random.default_rng(seed).normal(size=(length, length)))
    for word in range(length):
        for _ in range(length):
            word = word if word == ROOT else heads[word]
        assert word == ROOT

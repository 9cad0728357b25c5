"""The pure parts between text and network: windows, pieces, the lexicon and decoding."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_srl.arrays.decoding import select
from spacy_srl.arrays.lexicon import Lexicon
from spacy_srl.arrays.pieces import Wordpieces, batch_by_length, windows
from spacy_srl.models.pretrained import BUNDLE
from spacy_srl.records import Argument, Roleset

from ..toy import clause


@given(st.integers(0, 300), st.integers(1, 40))
def test_windows_partition_their_items(length, size):
    found = list(windows(length, size))
    assert [i for _, _, first, last in found for i in range(first, last)] == list(range(length))
    assert all(start <= first < last <= end <= start + size for start, end, first, last in found)


@given(st.lists(st.integers(1, 30)), st.integers(1, 60))
def test_batches_keep_every_item_within_the_budget(lengths, budget):
    batches = batch_by_length(lengths, budget)
    assert sorted(i for batch in batches for i in batch) == list(range(len(lengths)))
    assert all(len(b) == 1 or len(b) * max(lengths[i] for i in b) <= budget for b in batches)


def test_pieces_past_the_encoders_limit_are_all_read():
    definition = (BUNDLE / "tokenizer.json").read_text(encoding="utf-8")
    words = ["unputdownable", "[SEP]", "\u0301", "books"] * 9
    whole, cut = (Wordpieces(definition, size, 0).batch([words]) for size in (512, 16))
    assert len(whole.ids) == 1 and cut.ids.shape[1] == 16
    assert cut.ids.ravel()[cut.source].tolist() == whole.ids[0, 1:-1].tolist()
    assert whole.counts.min() == 1 and (whole.ids == whole.ids[0, -1]).sum() == 1


def test_the_lexicon_inflects_what_it_never_saw():
    verbs = [("walked", "walk"), ("talked", "talk"), ("picked", "pick"), ("sold", "sell")]
    lexicon = Lexicon()
    aliases = ("lock", "verb"), ("lock_up", "verb")
    lexicon.learn(
        [clause("cook", *verb, "pie") for verb in verbs],
        {"lock.01": Roleset("lock.01", "", {"ARG0": ""}, aliases)},
    )

    def rolesets(word):
        return [lexicon.rolesets[i] for i in lexicon.candidates([word], 0)]

    assert [rolesets(w) for w in ("Locked", "sold", "zorked")] == [["lock.01"], ["sell.01"], []]
    assert lexicon.lemma("zorked", "verb") == "zork"


@pytest.mark.parametrize(
    ("candidates", "expected"),
    [
        ([("ARG0", 0, 2), ("ARG1", 1, 3), ("ARG1", 2, 3)], [("ARG0", 0), ("ARG1", 2)]),
        ([("ARG0", 2, 3), ("ARG0", 0, 1)], [("ARG0", 2)]),
        ([("ARGM-TMP", 2, 3), ("ARGM-TMP", 0, 1)], [("ARGM-TMP", 0), ("ARGM-TMP", 2)]),
        ([("ARG1", 4, 7), ("ARG1", 5, 6)], []),
        ([("R-ARG0", 1, 2), ("C-V", 7, 8)], [("C-V", 7)]),
        ([("R-ARG0", 1, 2), ("ARG0", 0, 1)], [("ARG0", 0), ("R-ARG0", 1)]),
        ([("C-ARG1", 0, 1), ("C-ARG1", 7, 8)], [("ARG1", 0), ("C-ARG1", 7)]),
        ([("C-ARG1", 0, 1), ("ARG1", 7, 8)], [("ARG1", 7)]),
    ],
)
def test_arguments_fit_together(candidates, expected):
    ranked = [Argument(r, (a, b), a, 1 - i / 10) for i, (r, a, b) in enumerate(candidates)]
    assert [(a.role, a.head) for a in select(5, ranked, False)] == expected

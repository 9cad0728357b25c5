"""Input that would take spaCy quadratic time, and a pipeline that threads share."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy

from spacy_srl.batch.tokens import LONGEST_RUN, tokenise

from ..conftest import ROOT
from ..test_manual import blocks


@pytest.mark.parametrize("unit", ["!", "(", "'s", "$", "😀", ":)", "a:", "_", "!" * 40 + "a" * 900])
def test_long_runs_cost_the_tokenizer_linear_time(nlp, unit):
    searched, suffix_search = [], nlp.tokenizer.suffix_search
    counting = spacy.blank("xx")
    counting.tokenizer.suffix_search = lambda text: (
        searched.append(len(text)) or suffix_search(text)
    )
    text = f"Stop {unit * (3000 // len(unit))}  now. "
    assert tokenise(counting, text).text == text
    assert 0 < sum(searched) < 60 * len(text)


@pytest.mark.parametrize("form", ["{}", "He left{} Go.", "a  {}\n{}b", "{0} {0} "])
def test_thousands_of_marks_are_few_tokens(nlp, form):
    text = form.format("!" * 20_000, "=-" * 900)
    doc = tokenise(nlp, text)
    assert doc.text == text and len(doc) < 60


def test_words_stay_whole_and_the_rest_is_as_spacy_has_it(nlp):
    def seen(tokens):
        return [(token.text, token.whitespace_, token.norm_) for token in tokens]

    address = "https://example.org/" + "a/" * (LONGEST_RUN // 2 - 10)
    text = f"I can't open {address}\n\n{'x' * 5000} {'one,two,' * 200}"
    assert seen(tokenise(nlp, text)[:7]) == seen(nlp.make_doc(text)[:7])
    assert {token.text for token in tokenise(nlp, text)[7:]} <= {"one", "two", ","}


def test_the_manuals_server_under_threads():
    (code,) = [b for b in blocks(ROOT / "docs" / "labelling.md", "python") if "memory_zone" in b]
    exec(code, server := {})
    texts = [f"Firm{i} sold the plant{i} to Buyer{i}." for i in range(40)]
    expected = list(map(server["label"], texts))
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(server["label"], texts)) == expected
    assert all(expected)
    assert not any(f"Firm{i}" in server["nlp"].vocab.strings for i in range(40))

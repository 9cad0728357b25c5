"""Our parse: stored with the frames, and read by ``small`` for a Doc that lacks it."""

import pytest
from spacy.tokens import Doc, DocBin

from spacy_srl.arrays.trees import find_cycle
from spacy_srl.doc.convert import to_doc
from spacy_srl.doc.parse import Parse, load_parse, store_parse
from spacy_srl.events import reading
from spacy_srl.events.reading import parse_of
from spacy_srl.models.windows import WINDOW_WORDS
from spacy_srl.records import ROOT

from ..toy import CORPUS

TEXT = "Kim sold the old boat.\n  Lee painted it."


@pytest.fixture
def stored_only(monkeypatch):
    monkeypatch.setattr(reading, "_small", lambda: pytest.fail("the Doc was read again"))


def test_the_parse_is_stored_and_the_tokens_are_left_alone(nlp, stored_only):
    doc = nlp(TEXT)
    parse = parse_of(doc)
    assert [TEXT[a:b] for a, b in zip(parse.starts, parse.ends, strict=True)] == parse.words
    assert parse.sentence(7) == range(6, 10)
    assert parse.heads[6:] == [7, ROOT, 7, 7]
    assert parse.span(doc, parse.within(9, 21)).text == "the old boat"
    assert not doc.has_annotation("DEP") and not doc.has_annotation("TAG")
    data = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    assert parse_of(*DocBin(store_user_data=True).from_bytes(data).get_docs(nlp.vocab)) == parse


def test_cut_and_joined_docs_keep_their_whole_sentences(nlp, stored_only):
    doc = nlp(TEXT)
    first, second = (sentence.as_doc(copy_user_data=True) for sentence in doc.sents)
    assert parse_of(second).heads == [1, ROOT, 1, 1]
    joined = parse_of(Doc.from_docs([second, first]))
    assert joined.words == ["Lee", "painted", "it", ".", "Kim", "sold", "the", "old", "boat", "."]
    assert (joined.sentences, joined.heads[4:6]) == ([0, 4], [5, ROOT])
    assert load_parse(doc[:-2].as_doc(copy_user_data=True)).words[-2:] == ["boat", "."]


def test_the_parse_outlasts_retokenising(nlp, stored_only):
    doc = nlp(TEXT)
    before = load_parse(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:5])
    assert parse_of(doc) == before
    assert before.span(doc, range(3, 4)).text == "the old boat"


def test_a_long_sentence_is_one_forest_over_its_windows(nlp, stored_only):
    doc = nlp("Kim sold a boat, and " * (WINDOW_WORDS // 2) + "Lee painted it.")
    parse = parse_of(doc)
    assert (parse.words, parse.sentences) == ([token.text for token in doc], [0])
    assert all(ROOT <= head < len(doc) for head in parse.heads) and not find_cycle(parse.heads)
    assert parse.heads[-2] == len(doc) - 3


def test_a_doc_without_the_parse_gets_the_same_one_and_stays_as_it_was(nlp):
    doc = nlp(TEXT)
    expected = parse_of(doc)
    store_parse(doc, None)
    before = doc.to_bytes()
    assert load_parse(doc) == Parse()
    assert parse_of(doc) == expected
    assert doc.to_bytes() == before


def test_a_lists_condition_holds_though_the_parse_hangs_the_colon_under_it(nlp):
    doc = nlp("Unless we agree, the tenant shall not:\n(a) sell the flat;\n(b) keep pets.")
    parse = load_parse(doc)
    parse.heads[parse.words.index(":")] = parse.words.index("agree")
    store_parse(doc, parse)
    _, *duties = doc._.srl.events()
    assert [duty.roles["condition"][0].text for duty in duties] == ["Unless we agree"] * 2


def test_a_doc_joined_to_a_gold_one_is_read_whole(nlp):
    doc = Doc.from_docs([nlp(TEXT), to_doc(nlp.vocab, CORPUS[:1])])
    assert parse_of(doc).words == [token.text for token in doc if not token.is_space]


@pytest.mark.parametrize("text", ["", " \n "])
def test_a_doc_without_words_has_an_empty_parse(nlp, text):
    assert parse_of(nlp(text)) == Parse()

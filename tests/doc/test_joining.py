"""``as_doc`` copies the whole Doc's data, and ``Doc.from_docs`` lays it over other text."""

import random

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_srl import mark_predicates
from spacy_srl.doc import storage
from spacy_srl.doc.parse import load_parse


@pytest.fixture(scope="module")
def english():
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_srl")
    return nlp


def part(span):
    return span.as_doc(copy_user_data=True)


def second(doc):
    return part(list(doc.sents)[1])


def content(*docs):
    frames = [repr(frame) for doc in docs for frame in doc._.srl or ()]
    parses = map(load_parse, docs)
    return frames, [w for p in parses for w in zip(p.words, p.tags, p.deps, strict=True)]


@pytest.mark.parametrize("text", ["Kim has vans.", "Kim has left.", "Ann has vans."])
def test_a_stray_never_replaces_a_frame(english, text):
    parts = [english(text), second(english("Ann has left. Bob went home."))]
    joined = Doc.from_docs(parts)
    stored = next(DocBin(store_user_data=True, docs=[joined]).get_docs(english.vocab))
    assert content(joined) == content(stored) == content(*parts)


def test_unlabelled_text_gains_no_frame(english):
    doc = english("Ann has left. Bob went home. The cat has gone.")
    parts = [english.make_doc("Kim has vans."), second(doc), english.make_doc("The dog has fur.")]
    assert content(Doc.from_docs(parts)) == content(parts[1])


def test_any_sentences_in_any_order(english):
    choose = random.Random(0)
    endings = "has left.", "has vans.", "was sold.", "was calm.", "had gone.", "had ice.", "ran."
    sentences = [f"{name} {ending}" for name in ("Ann", "Kim", "Bob") for ending in endings]
    docs = list(english.pipe(" ".join(choose.sample(sentences, 3)) for _ in range(20)))
    parts = [*docs, *(part(sentence) for doc in docs for sentence in doc.sents)]
    for _ in range(200):
        chosen = choose.choices(parts, k=4)
        joined = Doc.from_docs(chosen)
        assert content(joined) == content(*chosen)
        assert len(storage.load_sentences(joined)) == sum(len(list(d.sents)) for d in chosen)
        again = [part(sentence) for sentence in joined.sents][::-1]
        assert content(Doc.from_docs(again)) == content(*again)


def test_a_clause_keeps_its_frames(english):
    doc = english("It rained, and Ann sold the van. Bob went home. Kim sang, but it rained.")
    for span, count in (doc[4:8], 1), (doc[4:15], 3):
        parts = [english("Lee has vans."), part(span), english("Lee ran.")]
        assert len(parts[1]._.srl) == count
        assert content(Doc.from_docs(parts))[0] == content(*parts)[0]


def test_marks_stay_with_their_text_when_it_is_labelled_again(english):
    first = mark_predicates(english.make_doc("Kim has vans."), [])
    other = english(mark_predicates(english.make_doc("Ann has left. Bob went home."), [1, 5]))
    joined = Doc.from_docs([first, second(other)])
    for _ in range(2):
        assert [frame.token.text for frame in english(joined)._.srl] == ["went"]

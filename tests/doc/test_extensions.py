"""Frames in spaCy's own tools: the Matcher, span groups and JSON."""

import copy
import json
import subprocess
import sys
from dataclasses import replace

import pytest
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin
from spacy.tokens.underscore import Underscore
from spacy.vocab import Vocab

from spacy_srl import SRLError
from spacy_srl.doc import anchors, storage
from spacy_srl.doc.convert import to_doc, to_sentences
from spacy_srl.records import Argument, Frame, Sentence

from ..toy import CORPUS

SAID = Frame(1, (Argument("ARG0", (0, 1), 0), Argument("ARG1", (2, 6), 4)), "say.01", "verb")
BOUGHT = Frame(4, (Argument("ARG0", (2, 4), 3), Argument("ARG1", (5, 6), 5)), "buy.01", "verb")
NESTED = Sentence(("Kim", "said", "the", "firm", "bought", "Bolt", "."), (SAID, BOUGHT))
# Gold annotation in which much is unknown.
SPARSE = Sentence(
    ("dogs", "bark"), (Frame(1, (Argument("ARG0", head=0),), partial=True),), ("verb",), id="a"
)


@pytest.fixture
def doc(nlp):
    return to_doc(nlp.vocab, [NESTED])


def matches(doc, *tokens):
    matcher = Matcher(doc.vocab, validate=True)
    matcher.add("found", [list(tokens)], greedy="LONGEST")
    return sorted(span.text for span in matcher(doc, as_spans=True))


def test_the_matcher(doc):
    agent = {"_": {"srl_role": "ARG0"}, "OP": "+"}
    assert matches(doc, agent, {"_": {"srl_roleset": "buy.01"}}) == ["the firm bought"]
    assert matches(doc, {"_": {"srl_lemma": {"IN": ["say", "sell"]}}}) == ["said"]
    assert matches(doc, {"_": {"srl_roleset": {"REGEX": "^buy"}}}) == ["bought"]
    inside = {"_": {"srl_roles": {"INTERSECTS": ["ARG1"]}}, "OP": "+"}
    assert matches(doc, inside) == ["the firm bought Bolt"]
    assert [token._.srl_roles for token in doc[1:3]] == [(), ("ARG0", "ARG1")]


def test_token_attributes_follow_the_doc(nlp, doc):
    assert matches(nlp.make_doc("Kim left"), {"_": {"srl_role": "ARG0"}}) == []
    assert doc[3]._.srl_role == "ARG0"
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
    assert [t._.srl_role for t in doc] == ["ARG0", "", "ARG0", "ARG1", "ARG1", ""]
    storage.store(doc, [storage.Labelled(0)], [Frame(1, (Argument("ARG2", (0, 1)),))])
    assert [t._.srl_role for t in doc] == ["ARG2", "", "", "", "", ""]


def test_long_docs_are_indexed_once_while_other_extensions_are_set(nlp, monkeypatch):
    docs = [to_doc(nlp.vocab, [NESTED] * 100) for _ in range(2)]
    seen, loaded, ours, load = [], [], anchors._ours, storage.load_frames

    def counted_keys(keys):
        seen.append(len(keys))
        return ours(keys)

    def counted_frames(*args):
        found = load(*args)
        loaded.append(len(found))
        return found

    monkeypatch.setattr(anchors, "_ours", counted_keys)
    monkeypatch.setattr(storage, "load_frames", counted_frames)
    monkeypatch.setitem(Underscore.token_extensions, "mine", (None,) * 4)
    for pair in zip(*docs, strict=True):
        for token in pair:
            token._.mine = token._.srl is not None, token._.srl_role
    found = matches(docs[0], {"_": {"srl_role": "ARG0"}}, {"_": {"srl_roleset": "buy.01"}})
    assert len(found) == sum(token._.mine[0] for token in docs[1]) / 2 == 100
    assert sum(seen) < 4 * len(docs[0]) and sum(loaded) < 4 * len(docs[0])


def test_frames_that_arrive_through_user_data_are_seen(nlp, doc):
    bare = Doc(nlp.vocab, list(NESTED.words))
    bare.user_data["mine"] = 1
    assert bare._.srl is None
    bare.user_data.update(doc.user_data | {"later": 2})
    assert bare._.srl == doc._.srl
    del bare.user_data[next(key for key in doc.user_data if key[1] == "srl_frame:said")]
    bare.user_data.update(one=1, two=2)
    assert bare._.srl == doc._.srl[1:]


def test_span_groups(doc):
    doc.spans["srl"] = doc._.srl.filter(lemma="buy").to_spans()
    stored = next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(Vocab()))
    assert [(s.text, s.label_, s.kb_id_, s.id_) for s in stored.spans["srl"]] == [
        ("bought", "V", "buy.01", "1"),
        ("the firm", "ARG0", "buy.01", "1"),
        ("Bolt", "ARG1", "buy.01", "1"),
    ]


def through_json(doc):
    return Doc(doc.vocab).from_json(json.loads(json.dumps(doc.to_json(["srl_json"]))))


def test_json_and_back(nlp):
    for doc in nlp("Hi.\n  Kim turned the lamp off.  She gave up"), nlp(""), nlp.make_doc("Hi"):
        assert through_json(doc)._.srl == doc._.srl
    gold = [*CORPUS, SPARSE]
    found = to_sentences(through_json(to_doc(nlp.vocab, gold)))
    assert [(s.frames, s.complete, s.id) for s in found] == [
        (s.frames, s.complete, s.id) for s in gold
    ]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data.update(version=2), "format 2.*upgrade"),
        (lambda data: data.pop("frames"), "'frames' is missing"),
        (lambda data: data["frames"].append(7), "7 is not an object"),
        (lambda data: data["frames"].append(data["frames"][0]), "two frames"),
        (lambda data: data["sentences"][0].update(start=9), "starts at token 9"),
        (lambda data: data["frames"][0].update(predicate="1"), "'predicate' cannot be '1'"),
        (lambda data: data["frames"][0].update(predicate=2), "'said' is 'the'"),
        (lambda data: data["frames"][1]["arguments"][0].update(span=[2, 9]), "outside"),
        (lambda data: data["frames"][1]["arguments"][0].update(span=[2]), "a span is"),
    ],
)
def test_json_that_does_not_fit_changes_nothing(doc, damage, cause):
    before, data = copy.deepcopy(doc.user_data), doc._.srl_json
    damage(data)
    with pytest.raises(SRLError, match=cause):
        doc._.srl_json = data
    assert doc.user_data == before


def test_only_a_partial_frame_is_stored_in_format_2(nlp):
    doc = to_doc(nlp.vocab, [NESTED, SPARSE])
    assert [key[1] for key, value in doc.user_data.items() if value[0] == 2] == ["srl_frame:bark"]
    stored = next(DocBin(store_user_data=True, docs=[doc]).get_docs(nlp.vocab))
    assert [frame.partial for frame in stored._.srl] == [False, False, True]
    assert to_sentences(stored)[1].frames == SPARSE.frames
    whole = replace(SPARSE, frames=(replace(SPARSE.frames[0], partial=False),))
    assert to_doc(nlp.vocab, [NESTED, whole])._.srl != doc._.srl


def test_registering_the_attributes_imports_nothing_heavy():
    code = (
        "import sys, spacy; before = set(sys.modules); import spacy_srl; "
        "assert spacy.tokens.Token.has_extension('srl_role'); print(*set(sys.modules) - before)"
    )
    names = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {name.split(".")[0] for name in names} - {"spacy_srl", *sys.stdlib_module_names}
    assert not [name for name in names if name.startswith("spacy_srl.events.event")]

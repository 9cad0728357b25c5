"""The bundled model, as an application uses it."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.tokens import Doc

import spacy_srl
from spacy_srl import SRLError
from spacy_srl.models.pretrained import BUNDLE

from ..toy import roles, summary

TEXT = "The bill would have lifted the minimum wage by late 1991."
TEXTS = [TEXT, "", "She gave up. Nobody noticed her departure.", "Dogs bark."]


def test_a_frame(nlp):
    doc = nlp(TEXT)
    frame = doc[4]._.srl
    assert (frame.token, frame.roleset, frame.kind) == (doc[4], "lift.01", "verb")
    assert roles(frame) == {
        "ARG0": "The bill",
        "ARGM-MOD": "would",
        "ARG1": "the minimum wage",
        "ARGM-TMP": "by late 1991",
    }
    assert frame.get("ARG1").head.text == "wage" and frame.get("ARG4") is None
    assert all(0.4 <= item.score <= 1 for item in [frame, *frame.arguments])
    assert frame in doc._.srl and doc[0]._.srl is None


def test_every_kind_and_a_particle(nlp):
    doc = nlp("She gave up. He is proud of their decision to stay.")
    found = {frame.predicate.text: frame.kind for frame in doc._.srl}
    assert found.items() >= {"gave up": "verb", "proud": "adjective", "decision": "noun"}.items()
    assert [f.token.text for f in next(doc.sents)._.srl] == ["gave"]


def test_an_unseen_verb_gets_its_own_lemma(nlp):
    assert nlp("They zorked the engine.")[1]._.srl.roleset == "zork.01"


@pytest.mark.parametrize("text", ["", " ", "\n\n\t", "\u200b", "?!", "What a day!"])
def test_nothing_to_find(nlp, text):
    assert nlp(text)._.srl == []
    assert nlp.make_doc(text)._.srl is None


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ('He said "Go." "Why?" she asked', ['He said "Go."', '"Why?" she asked']),
        ("A title\n\nWe waited... and\nleft", ["A title\n\n", "We waited... and\nleft"]),
    ],
)
def test_it_splits_sentences(nlp, text, sentences):
    assert [sentence.text for sentence in nlp(text).sents] == sentences


def test_it_keeps_the_docs_sentences(nlp):
    doc = nlp(Doc(nlp.vocab, ["The", "dog", "barked", ".", "Ok"], sent_starts=[1, -1, 1, -1, -1]))
    assert [sentence.start for sentence in doc.sents] == [0, 2]
    assert all(a.span.start >= 2 for frame in doc[2:]._.srl for a in frame.arguments)


def test_given_predicates(nlp):
    def predicates(marks):
        return [f.token.i for f in nlp(spacy_srl.mark_predicates(nlp.make_doc(TEXT), marks))._.srl]

    assert [predicates(marks) for marks in ([4, 0], [], None)] == [[0, 4], [], [3, 4]]
    for marks in [12], [-1], [1.5], [nlp.make_doc("a")[0]]:
        with pytest.raises(SRLError, match="token"):
            predicates(marks)
    with pytest.raises(SRLError, match="whitespace"):
        spacy_srl.mark_predicates(nlp.make_doc("a \n b"), [1])


def test_a_text_does_not_depend_on_its_batch(nlp):
    for together, alone in zip(nlp.pipe(TEXTS), map(nlp, TEXTS), strict=True):
        assert summary(together) == summary(alone)
        scores = [[a.score for f in d._.srl for a in f.arguments] for d in (together, alone)]
        assert scores[0] == pytest.approx(scores[1], abs=0.02)


def test_threads_processes_and_pickling(nlp):
    expected = [summary(doc) for doc in nlp.pipe(TEXTS)]
    assert [summary(doc) for doc in nlp.pipe(TEXTS, n_process=2, batch_size=2)] == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: summary(nlp(text)), TEXTS * 3)) == expected * 3
    assert summary(pickle.loads(pickle.dumps(nlp))(TEXT)) == expected[0]


def test_initialize_leaves_the_bundle_alone(nlp):
    other = spacy.blank("en")
    other.add_pipe("joint_srl")
    assert "ARGM-TMP" in other.get_pipe("joint_srl").labels
    other.initialize()
    assert other.get_pipe("joint_srl").to_bytes() == nlp.get_pipe("joint_srl").to_bytes()


def test_under_another_name_and_twice(nlp):
    twice = spacy.blank("en")
    twice.add_pipe("joint_srl", name="first", config={"threshold": 0.01})
    twice.add_pipe("joint_srl", name="second")
    assert twice(TEXT)._.srl == nlp(TEXT)._.srl


@pytest.mark.parametrize("name", ["en_core_web_sm", "en_core_web_md", "en_core_web_trf"])
def test_beside_spacys_pipelines(nlp, english, name):
    other, text = english(name), "Apple Inc. hired Dr. Lee. She left"
    parse = [(token.head.i, token.dep_) for token in other(text)]
    for position in {"first": True}, {"last": True}:
        other.add_pipe("joint_srl", **position)
        assert summary(other(TEXT)) == summary(nlp(TEXT))
        assert [(token.head.i, token.dep_) for token in other(text)] == parse
        other.remove_pipe("joint_srl")


def test_the_bundle_warns_in_another_language():
    with pytest.warns(UserWarning, match="for English.*'de'"):
        german = spacy.blank("de")
        german.add_pipe("joint_srl")
        german("Er schläft.")


def test_the_torch_back_end_agrees(nlp):
    pytest.importorskip("transformers")
    other = spacy.blank("en")
    other.add_pipe("joint_srl", config={"backend": "torch"})
    assert summary(other(TEXT)) == summary(nlp(TEXT))
    assert [summary(doc) for doc in other.pipe([TEXT], n_process=2)] == [summary(nlp(TEXT))]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: other(text)._.srl, [TEXT] * 8)) == [other(TEXT)._.srl] * 8


def test_the_bundle_is_small():
    assert sum(path.stat().st_size for path in BUNDLE.rglob("*")) <= 56_000_000


def test_an_arguments_score_includes_its_predicates():
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_srl").set_calibration({"predicate": [1e-6, 0.0]})  # even odds for any word
    sold = nlp("She sold the car.")[1]._.srl
    assert sold.score == 0.5
    assert [argument.score for argument in sold.arguments] == pytest.approx([0.5, 0.5], abs=0.02)

"""Frames go wherever spaCy takes a Doc, or raise."""

import copy
import pickle
import zlib

import pytest
from spacy.tokens import Doc, DocBin

import spacy_srl
from spacy_srl import SRLError
from spacy_srl.corpus import read, write
from spacy_srl.doc.convert import to_doc, to_sentences
from spacy_srl.records import Argument, Frame, Sentence

from ..toy import CORPUS, roles


@pytest.fixture
def doc(nlp):
    return to_doc(nlp.vocab, CORPUS)


def through_docbin(doc):
    data = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    return next(DocBin(store_user_data=True).from_bytes(data).get_docs(doc.vocab))


def sentence_docs(doc):
    return [sentence.as_doc(copy_user_data=True) for sentence in doc.sents]


def texts(frames):
    return [(frame.predicate.text, roles(frame)) for frame in frames]


@pytest.mark.parametrize(
    "journey",
    [
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        through_docbin,
        lambda doc: pickle.loads(pickle.dumps(doc)),
        Doc.copy,
        copy.deepcopy,
        lambda doc: Doc.from_docs([doc]),
        lambda doc: doc[:].as_doc(copy_user_data=True),
        lambda doc: Doc.from_docs(sentence_docs(doc)),
    ],
)
def test_frames_come_back_equal(nlp, doc, journey):
    for original in doc, nlp("Hi.\n  Kim turned the lamp off.  She left"):
        assert journey(original)._.srl == original._.srl != []


def test_sentences_taken_apart_and_reordered(doc):
    parts = sentence_docs(doc)
    assert [texts(part._.srl) for part in parts] == [texts(s._.srl) for s in doc.sents]
    assert parts[-1]._.srl == []
    joined = Doc.from_docs([parts[3], parts[0]])
    assert texts(joined._.srl) == texts(parts[3]._.srl + parts[0]._.srl)


def test_a_frame_cut_from_its_arguments_raises(nlp, doc):
    cut = doc[2:7].as_doc(copy_user_data=True)
    for broken in cut, Doc.from_docs([nlp.make_doc("the baby"), cut]):
        with pytest.raises(SRLError, match="cut after labelling"):
            _ = broken._.srl


def test_a_merge_inside_an_argument_is_followed(doc):
    before = texts(doc._.srl)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
    assert texts(doc._.srl) == before
    assert doc[1]._.srl.get("ARG0").head.text == "the cook"


@pytest.mark.parametrize("start", [1, 2, 4])
def test_a_merge_across_an_edge_raises(doc, start):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[start : start + 2])
    for read_frames in lambda: doc._.srl, lambda: doc[:4]._.srl:
        with pytest.raises(SRLError, match="retokenised"):
            read_frames()


def test_a_split_head_raises(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[1], ["co", "ok"], heads=[(doc[1], 1), doc[2]])
    with pytest.raises(SRLError, match="head of ARG0"):
        _ = doc._.srl


def test_the_stored_form_is_format_1(nlp):
    """Docs that users have stored hold exactly this, so it must stay readable."""
    doc = Doc(nlp.vocab, ["Old", "dogs", "bark"])
    arguments = [["ARG0", [-9, -1], [-5, -1], 0.5]]
    stored = [1, 4, [0, 4], "bark.01", "verb", "bark", 0.9, arguments, zlib.crc32(b"Old dogs bark")]
    doc.user_data["._.", "srl_frame:bark", 9, None] = stored
    assert repr(doc._.srl) == "[Frame('bark', bark.01, ARG0='Old dogs')]"
    stored[0] = 4
    with pytest.raises(SRLError, match="format 4.*upgrade"):
        _ = doc._.srl


def test_records_round_trip_through_a_docbin(doc, tmp_path):
    write(CORPUS, tmp_path / "corpus.spacy")
    for found in to_sentences(doc), list(read(tmp_path / "corpus.spacy")):
        for part in "words", "frames", "complete", "tags", "heads", "deps", "tree", "lemmas":
            assert [getattr(s, part) for s in found] == [getattr(s, part) for s in CORPUS]


@pytest.mark.parametrize("format", ["conll05", "conll09", "conll12", "propbank", "conllu", "jsonl"])
def test_to_conll(nlp, format, tmp_path):
    path = tmp_path / "out"
    path.write_text(spacy_srl.to_conll(nlp(" Lee closed\nthe door. Hi."), format))
    first, second = read(path, format)
    assert first.words == ("Lee", "closed", "the", "door", ".") and second.frames == ()
    assert [(a.role, a.extent[1]) for a in first.frames[0].arguments] == [("ARG0", 1), ("ARG1", 4)]
    with pytest.raises(SRLError, match="no semantic roles"):
        spacy_srl.to_conll(nlp.make_doc("Hi"), format)


def endless(vocab, size, reach):
    """One sentence in which every third word is a predicate, with an argument `reach` later."""
    frames = (
        Frame(i, (Argument("ARG1", (i + reach, i + reach + 1), i + reach),), "go.01")
        for i in range(0, size - reach, 3)
    )
    return to_doc(vocab, [Sentence(tuple(f"w{i}" for i in range(size)), tuple(frames))])


@pytest.mark.parametrize("format", ["conll12", "conllu"])
def test_an_endless_sentence_is_cut_between_its_frames(nlp, format, tmp_path):
    doc = endless(nlp.vocab, 1500, 2)
    (tmp_path / "out").write_text(text := spacy_srl.to_conll(doc, format))
    assert len(text) < 200 * len(doc)
    found = to_doc(nlp.vocab, list(read(tmp_path / "out", format)))
    assert found.text == doc.text and texts(found._.srl) == texts(doc._.srl)


def test_an_endless_sentence_that_cannot_be_cut_is_refused(nlp):
    doc = endless(nlp.vocab, 6000, 3)
    with pytest.raises(SRLError, match="words and 1,999 frames is too large"):
        spacy_srl.to_conll(doc)
    assert spacy_srl.to_conll(doc, "jsonl").count("\n") == 1

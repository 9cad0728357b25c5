import json
from dataclasses import replace

import pytest

import spacy_srl
from scripts.examples import usable
from spacy_srl import SRLError
from spacy_srl.corpora.framefiles import read_frame_files
from spacy_srl.doc import descriptions
from spacy_srl.doc.convert import to_doc
from spacy_srl.records import Argument, Frame, Sentence

from ..toy import CORPUS

PIECES = ("ARG1", 0, 1), ("ARG0", 1, 3), ("R-ARG0", 3, 4), ("C-ARG1", 6, 7)
SENTENCE = Sentence(
    ("fine", "a", "man", "who", "had", "sold", "ware", "sale"),
    (
        Frame(4, (), "have.01", "verb"),
        Frame(5, tuple(Argument(r, (a, b), b - 1, 0.5) for r, a, b in PIECES), "sell.01", "verb"),
        Frame(7, (), "sell.01", "noun"),
    ),
)
FRAME_FILE = """<frameset><predicate lemma="sell"><roleset id="sell.01" name="trade for money">
<aliases><alias pos="v">sell</alias><alias pos="n">sale</alias></aliases>
<roles><role n="0" descr="seller"/><role n="1" descr="goods"/></roles>
<example name="sell-v: split"><text>Ann sold it off</text><propbank>
<rel relloc="1 3">sold off</rel><arg type="ARG0" start="0" end="0">Ann</arg></propbank></example>
<example name="wrong offsets"><text>Ann sold it</text><propbank>
<rel relloc="1">sold</rel><arg type="ARG0" start="2" end="2">Ann</arg></propbank></example>
<example name="sell-n"><text>Her sale failed !</text><propbank>
<rel relloc="1">sale</rel></propbank></example>
</roleset></predicate></frameset>"""


@pytest.fixture
def frames(nlp):
    return to_doc(nlp.vocab, [SENTENCE])._.srl


def test_filter(frames):
    assert frames.filter("noun") == frames[2:]
    assert frames.filter(auxiliaries=False) == frames[1:]
    assert frames.filter(["verb", "adjective"], auxiliaries=False) == frames[1:2]
    with pytest.raises(ValueError, match="'verbs'"):
        frames.filter("verbs")


def test_filter_by_roleset_lemma_and_score(nlp, frames):
    assert frames.filter(roleset="sell.01") == frames[1:]
    assert frames.filter("verb", roleset=["sell.01", "buy.01"]) == frames[1:2]
    assert frames.filter(lemma="Sell") == frames[1:2]
    assert frames.filter(lemma=iter(["have", "sale"])) == frames[::2]
    assert frames.filter(roleset=[]) == []
    scored = [replace(f, score=s) for f, s in zip(SENTENCE.frames, (0.9, 0.5, 0.7), strict=True)]
    frames = to_doc(nlp.vocab, [replace(SENTENCE, frames=tuple(scored))])._.srl
    assert frames.filter(min_score=0.7) == frames[::2]
    with pytest.raises(ValueError, match="from 0 to 1"):
        frames.filter(min_score=70)


def test_lemmas_need_no_lemmatiser(nlp):
    assert [frame.lemma for frame in nlp("She bought it and left.")._.srl] == ["buy", "leave"]


@pytest.mark.parametrize(
    ("role", "core"),
    [("ARG0", True), ("R-ARG1", True), ("ARGA", True), ("ARGM-TMP", False), ("C-V", False)],
)
def test_an_argument_without_a_head(nlp, role, core):
    sentence = Sentence(("old", "dogs", "bark"), (Frame(2, (Argument(role, (0, 2)),)),))
    (argument,) = to_doc(nlp.vocab, [sentence])._.srl[0].arguments
    assert (argument.text, argument.is_core, argument.head) == ("old dogs", core, None)
    assert argument.verbnet is argument.description is None


def test_rows_name_their_sentence_and_frame_in_the_whole_doc(nlp):
    doc = to_doc(nlp.vocab, [CORPUS[0], CORPUS[-1], SENTENCE])
    (row,) = doc[-2:]._.srl.filter("noun").to_records()
    assert list(row)[14:] == [
        *("score", "sentence", "sentence_start_char", "sentence_end_char", "frame", "lemma")
    ]
    assert (row["sentence"], row["frame"], row["lemma"]) == (2, 3, "sale")
    assert doc._.srl[3].token.text == "sale"
    text = doc.text[row["sentence_start_char"] : row["sentence_end_char"]]
    assert text == " ".join(SENTENCE.words)


def test_events_and_triples_of_a_doc_and_a_span(nlp):
    doc = nlp("Acme bought Bolt. Kim sold the car.")
    assert [event.action for event in doc._.srl.events()] == ["buy", "sell"]
    (event,), (triple,) = doc[4:]._.srl.events(), doc[4:]._.srl.triples()
    assert isinstance(event, spacy_srl.Event) and isinstance(triple, spacy_srl.Triple)
    assert (triple.subject, triple.relation, triple.object) == ("Kim", "sold", "the car")


def test_pieces_and_referents(frames):
    thing, man, who, rest = frames[1].arguments
    assert thing.pieces == rest.pieces == [thing, rest] and man.pieces == [man]
    assert who.referent == man and man.referent is None


def test_plain_data(frames):
    assert json.loads(json.dumps(frames[1].to_dict()))["arguments"][1] == {
        "role": "ARG0",
        "text": "a man",
        "start": 1,
        "end": 3,
        "start_char": 5,
        "end_char": 10,
        "head": {"text": "man", "i": 2, "start_char": 7, "end_char": 10},
        "score": 0.5,
    }
    rows = [(r["predicate"], r["role"], r["text"], r["head"]) for r in frames.to_records()]
    assert rows[:3] == [
        ("had", None, None, None),
        ("sold", "ARG1", "fine", "fine"),
        ("sold", "ARG0", "a man", "man"),
    ]


def test_descriptions(frames, tmp_path, monkeypatch):
    monkeypatch.setattr(descriptions, "_rolesets", None)
    monkeypatch.setenv("SPACY_SRL_FRAMES", str(tmp_path / "absent"))
    thing, man, who, _ = frames[1].arguments
    assert man.description == who.description == "Seller"
    assert (thing.verbnet, man.verbnet, who.verbnet) == ("Theme", "Agent", "Agent")
    (tmp_path / "sell.xml").write_text(FRAME_FILE)
    spacy_srl.load_frame_files(tmp_path)
    assert [frame.description for frame in frames[:2]] == [None, "trade for money"]
    assert [a.description for a in frames[1].arguments] == ["goods", "seller", "seller", "goods"]
    (tmp_path / "sell.xml").write_text("<frameset>\n<roleset>\n</frameset>")
    with pytest.raises(SRLError, match="sell.xml:3"):
        spacy_srl.load_frame_files(tmp_path)


def test_examples_annotate_one_predicate_and_avoid_held_out_text(tmp_path):
    (tmp_path / "sell.xml").write_text(FRAME_FILE)
    files = read_frame_files(tmp_path)
    arguments = Argument("ARG0", (0, 1)), Argument("C-V", (3, 4))
    assert files.examples[0].frames == (Frame(1, arguments, "sell.01", "verb"),)
    assert (files.examples[0].complete, files.unusable) == ((), 1)
    kept, dropped = usable(files.examples, files.examples, CORPUS, 0)
    assert (kept, dropped) == (files.examples[:1], {"in a held-out corpus": 1})

import json

import pytest

import spacy_srl
from spacy_srl import SRLError
from spacy_srl.corpora.framefiles import read_frame_files
from spacy_srl.doc import descriptions
from spacy_srl.doc.convert import to_doc
from spacy_srl.experiments.examples import usable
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
    with pytest.raises(SRLError, match="fetch-frames"):
        _ = frames[1].description
    (tmp_path / "sell.xml").write_text(FRAME_FILE)
    spacy_srl.load_frame_files(tmp_path)
    assert [frame.description for frame in frames[:2]] == [None, "trade for money"]
    assert [a.description for a in frames[1].arguments] == ["goods", "seller", "seller", "goods"]
    (tmp_path / "bad.xml").write_text("<frameset>\n<roleset>\n</frameset>")
    with pytest.raises(SRLError, match="bad.xml:3"):
        spacy_srl.load_frame_files(tmp_path)


def test_examples_annotate_one_predicate_and_avoid_held_out_text(tmp_path):
    (tmp_path / "sell.xml").write_text(FRAME_FILE)
    files = read_frame_files(tmp_path)
    arguments = Argument("ARG0", (0, 1)), Argument("C-V", (3, 4))
    assert files.examples[0].frames == (Frame(1, arguments, "sell.01", "verb"),)
    assert (files.examples[0].complete, files.unusable) == ((), 1)
    kept, dropped = usable(files.examples, files.examples, CORPUS, 0)
    assert (kept, dropped) == (files.examples[:1], {"in a held-out corpus": 1})

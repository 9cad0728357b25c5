"""The layouts that other SRL tools publish."""

import gzip
import json
import tracemalloc
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_srl import corpus, formats
from spacy_srl.errors import FormatError
from spacy_srl.files import LIMIT_VARIABLE
from spacy_srl.records import Argument, Frame, Sentence

from .strategies import sentences
from .test_invalid import EDITS, mangle, read_or_refuse
from .test_reading import VARIANTS

WORDS = [("Yes",), ("Kim", "tried", "to", "give", "up", "#", "5")]
TRY = ["B-ARG0", "B-V", "B-ARG1", "I-ARG1", "I-ARG1", "I-ARG1", "I-ARG1"]
GIVE = ["B-ARG0", "O", "O", "B-V", "I-V", "B-ARG1", "I-ARG1"]
SPANS = [(1, [("ARG0", (0, 1)), ("ARG1", (2, 7))]), (3, [("ARG0", (0, 1)), ("ARG1", (5, 7))])]
HEADS = [(1, [("ARG0", 0), ("ARG1", 3)]), (3, [("ARG0", 0), ("ARG1", 5)])]


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


ALLENNLP = [
    {"verbs": [], "words": WORDS[0]},
    {"verbs": [{"verb": "tried", "tags": TRY}, {"verb": "give", "tags": GIVE}], "words": WORDS[1]},
]
HUB = {
    "part_id": 1,
    "words": WORDS[1],
    "pos_tags": [24, 41, 38, 40, 36, 37, 13],
    "parse_tree": "(TOP(S(NP (NNP Kim) )(VP (VBD tried) (VP (TO to) (VB give)  (RP up) "
    "(NP (# #)  (CD 5) )))))",
    "predicate_lemmas": [None, "try", None, "give", None, "pound", None],
    "predicate_framenet_ids": [None, "01", None, "08", None, None, None],
    "srl_frames": [{"verb": "tried", "frames": TRY}, {"verb": "give", "frames": GIVE}],
}
LSGN = [[2, 1, 1, "A0"], [2, 2, 2, "V"], [2, 3, 7, "A1"], [4, 6, 7, "A1"], [4, 1, 1, "A0"]]
UD = """\
# sent_id = a
1 Yes yes INTJ UH _ 0 root _ _

# sent_id = b
1 Kim Kim PROPN NNP _ 2 nsubj _ _
2 tried try VERB VBD _ 0 root _ _
3 to to PART TO _ 4 mark _ _
4-5 giveup _ _ _ _ _ _ _ _
4 give give VERB VB _ 2 xcomp _ _
5 up up ADP RP _ 4 compound _ _
6 # # SYM # _ 4 obj _ SpaceAfter=No
7 5 5 NUM CD _ 6 nummod _ _
"""
PROPOSITIONS = {"2": "try.01 A0:1|A1:4 A0:1-1|A1:3-7", "4": "give.08 A1:6|A0:1 A0:1-1|A1:6-7"}
MISC = {"1": "ARG0/ARG0", "2": "V/_", "4": "ARG1/V", "5": "_/V", "6": "_/ARG1"}


def up2(header, pick):
    """UD's lines with the three columns of propositions, of which ``pick`` keeps some."""
    rows = (
        " ".join(pick(f"{line} {PROPOSITIONS.get(line.split()[0], '_ _ _')}".split()))
        if line[:1].isdigit()
        else line
        for line in UD.splitlines()
    )
    return f"# global.columns = {header}\n" + "\n".join(rows) + "\n"


def in_misc(line):
    if not line[:1].isdigit() or "-" in line:
        return line
    roleset = PROPOSITIONS.get(line[0], "-").split()[0]
    roles = "_" if "Yes" in line else MISC.get(line[0], "_/_")
    return f"{line.rpartition(' ')[0]} Framefile=-|Roleset={roleset}|Args={roles}"


NAMES = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
WORDLESS = up2("ID UP:PRED UP:ARGHEADS UP:ARGSPANS", lambda cells: cells[:1] + cells[10:])
GOLD_NAMES = " ".join(f"STANZA:{name}" for name in NAMES.split()[:8]) + " GOLD:PRED GOLD:ARGHEADS"
WITH_SPANS = {
    "bio": "".join(
        f"{i} {' '.join(WORDS[1])} ||| {' '.join(t)}\n" for i, t in [(1, TRY), (3, GIVE)]
    ),
    "bio-columns": "Yes -\n\n"
    + "".join(
        " ".join(row) + "\n"
        for row in zip(WORDS[1], ["-", "try", "-", "give.08", *"---"], TRY, GIVE, strict=True)
    ),
    "bio without targets": "".join(
        " ".join(row) + "\n" for row in zip(WORDS[1], TRY, GIVE, strict=True)
    ),
    "allennlp": lines(*ALLENNLP),
    "allennlp array": json.dumps(ALLENNLP),
    "allennlp indented": json.dumps(ALLENNLP, indent=2),
    "allennlp object": json.dumps(ALLENNLP[1], indent=2),
    "hub": lines({"document_id": "d", "sentences": [{"words": ["Yes"], "srl_frames": []}, HUB]}),
    "hub flattened": lines(HUB),
    "lsgn": lines({"doc_key": "d", "sentences": WORDS, "srl": [[], LSGN]}),
    "lsgn decoded": lines({"sentences": WORDS, "srl": [[], []], "predicted_srl": LSGN}),
    "conllup": up2(f"{NAMES} UP:PRED UP:ARGHEADS UP:ARGSPANS", list),
}
WITH_HEADS = {
    "conllup": WITH_SPANS["conllup"],
    "conllup without a header": WITH_SPANS["conllup"].partition("\n")[2],
    "conllup gold": up2(GOLD_NAMES, lambda cells: cells[:8] + cells[10:12]),
    "misc": "\n".join(map(in_misc, UD.splitlines())) + "\n",
    "conll08": """\
1 Kim kim NNP NN Kim kim NN 2 SBJ _ A0 A0
2 tried try VBD VBD tried try VBD 0 ROOT try.01 _ SU
3 to to TO TO to to TO 4 IM _ _ _
4 give-up give-up NN NN give give VB 2 OPRD give.08 A1 _
5 _ _ _ _ up up RP 4 PRT _ _ _
6 # # # # # # # 4 OBJ _ _ A1
7 5 5 CD CD 5 5 CD 6 NMOD _ _ _
""",
}
LAYOUTS = WITH_SPANS | WITH_HEADS


def roles(sentence, part="span"):
    return [
        (f.predicate, [(a.role, getattr(a, part)) for a in f.arguments]) for f in sentence.frames
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_detected_and_read(layout, read_text):
    *before, sentence = read_text(LAYOUTS[layout])
    assert sentence.words == WORDS[1] and "verb" in sentence.complete
    assert [(s.words, s.frames) for s in before] in ([], [(WORDS[0], ())])
    assert layout not in WITH_SPANS or roles(sentence) == SPANS
    assert layout not in WITH_HEADS or roles(sentence, "head") == HEADS


@pytest.mark.parametrize("layout", LAYOUTS)
def test_real_files_read_as_the_clean_one(layout, read_text):
    clean = read_text(LAYOUTS[layout])
    for name in "crlf", "bom", "utf-16", "gzip", "no final line", "blank lines", "trailing space":
        assert read_text(VARIANTS[name](LAYOUTS[layout])) == clean, name


@given(layout=st.sampled_from(list(LAYOUTS)), edits=EDITS)
@settings(max_examples=200)
def test_mangled_input_is_read_or_refused(layout, edits, read_text):
    read_or_refuse(read_text, mangle(LAYOUTS[layout], edits), None)


def test_the_shared_cases(shared):
    folder = shared / "cases" / "corpora"
    files = [f for f in folder.iterdir() if f.is_file() and f.stem not in ("quote", "blind")]
    assert files
    for file in files:
        *_, sentence = corpus.read(file)
        (frame,) = sentence.frames
        found = [(a.role, sentence.words[a.extent[1] - 1]) for a in frame.arguments]
        assert found == [("ARG0", "farmer"), ("ARG1", "goats"), ("ARGM-TMP", "yesterday")], file


FAULTS = [
    ("bio", "1 Kim", "9 Kim", "input:1: the predicate's index is 9, but there are 7 words"),
    ("bio", "3 Kim", "2 Kim", "input:2: the predicate's index is 2, but V is on word 3"),
    ("bio", "O O", "O", "input:2: 6 tags for 7 words"),
    ("bio-columns", "I-V", "V", "input:7: 'V' is not a tag"),
    ("bio-columns", "try", "-", "input:3: 1 predicate(s) but 2 role column(s)"),
    ("allennlp array", '"O", ', "", "input:1: record 2: 5 tags for 7 words"),
    ("allennlp array", '"5"]}]', '"5"]}', "the file may be cut short"),
    ("allennlp indented", '"Yes"', "Yes", "input:5: is not valid JSON"),
    ("hub", "(CD 5)", "", "input:1: sentence 2: the tree has 6 words"),
    ("lsgn", "[4, 1, 1", "[4, 0, 0", "which is words 1 to 7 of the document"),
    ("conllup", "A1:3-7", "A1:3-8", "input:7: 'A1:3-8' is empty or outside the 7 words"),
    ("conllup", "try.01", "_", "input:7: a word has arguments, but no roleset"),
    ("conllup", "UP:ARGHEADS UP:ARGSPANS", "UP:FLAG UP:FRAME", "must name ID, UP:PRED"),
    ("misc", "V/_", "V", "input:6: 2 predicate(s) but 1 role(s) in Args"),
]


@pytest.mark.parametrize(("layout", "old", "new", "message"), FAULTS, ids=[f[3] for f in FAULTS])
def test_a_fault_is_named(layout, old, new, message, read_text):
    with pytest.raises(FormatError) as caught:
        read_text(LAYOUTS[layout].replace(old, new))
    assert message in str(caught.value)


def test_a_skipped_sentence_leaves_the_rest_of_its_document(read_text):
    skipped = []
    (kept,) = read_text(LAYOUTS["hub"].replace("(CD 5)", ""), on_invalid=skipped.append)
    assert (kept.words, len(skipped)) == (WORDS[0], 1)


def test_a_skipped_bio_line_makes_its_predicate_unknown(read_text):
    (kept,) = read_text(LAYOUTS["bio"].replace("O O", "O"), on_invalid=lambda error: None)
    assert (roles(kept), kept.complete) == (SPANS[:1], ())


def test_a_repeated_bio_sentence_is_two(read_text):
    assert [roles(sentence) for sentence in read_text(LAYOUTS["bio"] * 2)] == [SPANS, SPANS]


def test_bio_columns_that_mostly_lack_predicates(read_text):
    assert roles(read_text("Yes -\n\n" * 20 + LAYOUTS["bio-columns"])[-1]) == SPANS


def test_allennlp_tags_that_its_model_got_wrong(read_text):
    verbs = [
        {"verb": "had", "tags": ["O", "O", "O", "O"]},
        {"verb": "had", "tags": ["I-ARG0", "B-V", "B-V", "I-ARG1"], "frame": "have.03"},
    ]
    (sentence,) = read_text(lines({"words": ["We", "had", "had", "tea"], "verbs": verbs}))
    assert roles(sentence) == [(1, []), (2, [("ARG0", (0, 1)), ("C-V", (1, 2)), ("ARG1", (3, 4))])]
    assert sentence.frames[1].roleset == "have.03"


def test_an_array_may_be_longer_than_a_record_may(read_text, monkeypatch):
    monkeypatch.setenv(LIMIT_VARIABLE, "1000")
    read = read_text(gzip.compress(json.dumps(ALLENNLP * 400).encode()))
    assert len(read) == 800 and roles(read[-1]) == SPANS
    for size in 2000, 200_000:
        with pytest.raises(FormatError, match="input:1: a record is longer than the limit"):
            read_text(json.dumps([{"words": ["a" * size], "verbs": []}]))


def test_the_hub_keeps_senses_and_syntax(read_text):
    _, sentence = read_text(LAYOUTS["hub"])
    assert [(f.roleset, f.kind) for f in sentence.frames] == [
        ("try.01", "verb"),
        ("give.08", "verb"),
    ]
    assert (sentence.document, sentence.id, sentence.tags[0]) == ("d", "1:0", "NNP")
    assert sentence.tree[:3] == (("TOP", 0, 7), ("S", 0, 7), ("NP", 0, 1))


def test_the_hubs_frames_may_be_an_object_of_lists(read_text):
    frames = {"verb": ["tried", "give"], "frames": [TRY, GIVE]}
    (sentence,) = read_text(lines({"sentences": [{"words": WORDS[1], "srl_frames": frames}]}))
    assert roles(sentence) == SPANS


@pytest.mark.parametrize(
    ("typed", "role"),
    [("Arg0", "ARG0"), (" r-argm-tmp", "R-ARGM-TMP"), ("argM-tmp", "argM-tmp"), ("dose", "dose")],
)
def test_a_role_as_people_type_it(typed, role, read_text):
    frame = {"predicate": [4, 7], "arguments": [{"role": typed, "span": [0, 3]}]}
    (sentence,) = read_text(lines({"text": "Kim ran", "frames": [frame]}))
    assert sentence.frames[0].arguments[0].role == role


@pytest.mark.parametrize(("text", "cause"), [("", "is empty"), ("0 Go ||| B-V", "UTF-16")])
def test_why_a_file_has_no_format(text, cause, tmp_path):
    (tmp_path / "a.txt").write_text(text, encoding="utf-16-le")
    with pytest.raises(FormatError, match=cause):
        corpus.read(tmp_path / "a.txt")


def test_lsgn_constituents(read_text):
    phrases = [[[0, 0, "INTJ"], [0, 0, "TOP"]], [[1, 1, "NP"], [2, 7, "VP"], [1, 7, "S"]]]
    first, second = read_text(lines({"sentences": WORDS, "srl": [[], []], "constituents": phrases}))
    assert first.tree == (("TOP", 0, 1), ("INTJ", 0, 1))
    assert second.tree == (("S", 0, 7), ("NP", 0, 1), ("VP", 1, 7))


def test_up2_takes_its_words_from_ud(tmp_path):
    up, ud = tmp_path / "en_x-up-dev.conllup", tmp_path / "other.conllu"
    up.write_text(WORDLESS)
    with pytest.raises(FormatError, match="has no words.*--words"):
        list(corpus.read(up))
    ud.write_text("# sent_id = left out\n1 No no INTJ UH _ 0 root _ _\n\n" + UD)
    _, sentence = read = list(corpus.read(up, words=ud))
    assert (sentence.words, roles(sentence), sentence.spaces[5]) == (WORDS[1], SPANS, False)
    beside = ud.rename(tmp_path / "en_x-ud-dev.conllu")
    assert list(corpus.read(tmp_path)) == read
    for old, new, cause in [("= b", "= c", "no sentence 'b'"), ("7 5 5 NUM CD _ 6", "#", "has 6")]:
        beside.write_text(UD.replace(old, new))
        with pytest.raises(FormatError, match=cause):
            list(corpus.read(up))


@pytest.mark.parametrize("tail", ["", " _", " _ _"])
@pytest.mark.parametrize("heads", ["20", "__"])
def test_blind_conll09_marks_predicates_and_knows_no_more(heads, tail, read_text):
    (sentence,) = read_text(
        f"1 Kim _ kim _ NNP _ _ _ {heads[0]} _ _ _{tail}\n"
        f"2 ran _ run _ VBD _ _ _ {heads[1]} _ _ Y{tail}\n"
    )
    assert sentence.frames == (Frame(1, kind="verb", lemma="run", partial=True),)


def test_conll12_word_numbers_may_skip_but_not_fall(read_text):
    row = "d 0 {} a DT * - - - - * -\n".format
    assert len(read_text(row(0) + row(4), "conll12")[0].words) == 2
    with pytest.raises(FormatError, match="input:3: the word index is 0"):
        read_text(row(0) + row(4) + row(0), "conll12")


def test_a_folder_gives_json_files_only_if_it_has_no_others(tmp_path):
    (tmp_path / "a.json").write_text(LAYOUTS["allennlp array"])
    assert len(list(corpus.read(tmp_path))) == 2
    (tmp_path / "b.bio").write_text(LAYOUTS["bio"])
    assert len(list(corpus.read(tmp_path))) == 1


@given(written=st.lists(sentences(), min_size=1, max_size=2))
@settings(max_examples=60)
def test_what_is_not_reported_lost_round_trips(written, tmp_path):
    for format in "bio", "bio-columns", "allennlp", "conllup", "labelstudio":
        kept = written[:1] if format == "bio" else written  # It joins sentences with like words.
        lost = formats.write(kept, tmp_path / "out", format)
        kept = [s for s in kept if s.frames or "sentences without predicates" not in lost]
        for old, new in zip(kept, formats.read(tmp_path / "out", format), strict=True):
            assert (new.words, roles(new)) == (old.words, roles(old)), format
            assert "argument heads" in lost or roles(new, "head") == roles(old, "head")
            assert "tags" in lost or new.tags == old.tags
            for before, after in zip(old.frames, new.frames, strict=True):
                assert after.span == before.span
                assert "rolesets" in lost or after.roleset == before.roleset
                assert "predicate kinds" in lost or before.kind in (None, after.kind)


RAN = Sentence(("Old", "Kim", "ran"), (Frame(2, (Argument("ARG0", (0, 2), 1),), "run.02"),))


def test_the_written_layouts(tmp_path):
    assert formats.dumps([RAN], "bio") == "2 Old Kim ran ||| B-ARG0 I-ARG0 B-V\n"
    assert formats.dumps([RAN], "bio-columns").endswith("Kim\t-\tI-ARG0\nran\trun\tB-V\n\n")
    assert formats.dumps([RAN], "conllup").endswith("\trun.02\tA0:2\tA0:1-2\n\n")
    record = json.loads(formats.dumps([RAN], "allennlp"))
    assert record["verbs"][0]["description"] == "[ARG0: Old Kim] [V: ran]"
    corpus.write([RAN, RAN], tmp_path / "out.json", "allennlp")
    assert json.loads((tmp_path / "out.json").read_text()) == [record, record]


def test_only_a_partial_frame_needs_the_second_version(read_text, tmp_path):
    partial = replace(RAN, frames=(replace(RAN.frames[0], partial=True),))
    text = formats.dumps([RAN, partial], "jsonl")
    assert [json.loads(line)["version"] for line in text.splitlines()] == [1, 2]
    assert read_text(text) == read_text(text.replace('"version":2,', "")) == [RAN, partial]
    assert read_text(text.replace('"version":1', '"partial":true')) == [partial, partial]
    for format in set(formats.WRITABLE) - {"jsonl", "spacy", "labelstudio"}:
        assert (
            corpus.write([RAN, partial], tmp_path / "out", format)["which frames are partial"] == 1
        )


def test_json_is_strict(read_text):
    odd = Sentence(("\x9b\x1b",), (Frame(0, score=float("nan")),))
    text = formats.dumps([odd], "jsonl")
    assert "NaN" not in text and text.rstrip("\n").isprintable()
    (read,) = read_text(text.replace('"arguments"', '"score":NaN,"arguments"'))
    assert read == replace(odd, frames=(Frame(0),))


def test_an_error_spells_out_control_characters(read_text):
    with pytest.raises(FormatError, match=r"\\x1b\[2J is never closed"):
        read_text("run (\x1b[2J*\n", "conll05")


@pytest.mark.parametrize("format", ["conll12", "conllu", "bio-columns"])
def test_writing_does_not_hold_words_times_predicates(format, tmp_path):
    frames = tuple(Frame(i, (Argument("ARG0", (i - 1, i), i - 1),)) for i in range(1, 2000, 2))
    tracemalloc.start()
    corpus.write([Sentence(("a",) * 2000, frames)], tmp_path / "out", format)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (tmp_path / "out").stat().st_size

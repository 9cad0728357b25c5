"""Where the sentences of a Doc without any start. In a case, "|" marks each break."""

import json
import textwrap
import time
from dataclasses import replace
from itertools import pairwise

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from scripts.common_words import common_words
from spacy_srl.doc.convert import to_doc
from spacy_srl.models.windows import gold_windows, split, visible_sentences
from spacy_srl.records import Argument, Frame, Sentence

TOKENIZER = spacy.blank("en").tokenizer

CASES = {
    "abbreviations": [
        "Lindqvist et al. (2021) found none. |The method is due to Rao et al. |They used mice.",
        "Lt. Col. Amina Diallo met Gov. Hale and Rep. Young. |They agreed.",
        "We flew to St. Louis. |He lives on Main St. |Traffic is heavy.",
        "See Figs. 2 and 3. |The peak (Fig. S2) is in Vol. II, pp. 10-12. |Eq. (4) gives it.",
        "The suit, No. 19-1234, failed. |She said no. |He left.",
        "See 42 U.S.C. § 1983. |Doe v. Acme Corp., 12 F. Supp. 2d 34 (Fed. Cir. 1998), agrees.",
        "Fed. R. Civ. P. 12(b) governs. |Rates were raised by the Fed. |Powell spoke.",
        "Add 1 tsp. Dijon mustard. |Bake for approx. 40 min. |Let it cool.",
        "John F. Kennedy took vitamin C. |Doctors grew E. coli at 37 °C. |Samples dried.",
        "The U.S. Food and Drug Administration agreed. |Sales fell in the U.S. |Analysts sighed.",
        "Pay in U.S. Dollars unless we agree. |Any U.K. Resident may vote. |U.N. Troops left.",
        "It fell against the U.S. Dollar in May. |They left the U.K. |Prices rose.",
        "Is it good for the U.S. Economy? |He lives in Ohio, U.S.A. |Taxes are low.",
        "Acme Corp. Chief Executive Ann Lee joined Bolt Inc. |Jones stayed.",
        "At 6 a.m. Maria woke. |We met at 5 p.m. Tuesday. |It shuts at 9 p.m. |Tom leaves then.",
        "A pipe of 3 cm diam. costs $2 mil. per mile. |App. B has more. |Sr. Agnes paid.",
        "Bring pens, etc. and fruit, e.g. Fuji apples, pears, etc. |Lunch is free.",
    ],
    "quotations": [
        '"Where to?" she asked. |"Is it safe?" Maria asked. |"Run!" I yelled.',
        "She asked, “Is it safe?” |Nobody knew. |“Are you sure?” |Tom nodded.",
        "He won (who knew?) and left (at last!). |Mamma Mia! opened. |Yahoo! Japan grew.",
        '"Are we lost?" Lily whined. |OK! magazine paid. |Which? tested it. |Wow! |that was quick',
        "Cells divide.[3] |They die.12 |We waited... and waited... |Nobody came.",
    ],
    "headings": [
        "Annual Report\n|Profits fell.\n|Next steps\n|Maria will write.",
        "Study finds link between sleep and memory\n|Harvard researchers tested 90 adults.",
        "2. Methods\n|We sampled lakes.\n|Results\n|45 were dry.",
        "Section 4. Payment\n|Figure 2. Growth at 30 deg. C. |It is in Table 2. |We agree.",
        "# Setup\n|run the script",
        "From: Ann\n|To: Bob\n\n|Dear Bob,\n|Thanks for the note.\n|Best regards,\n|Ann",
    ],
    "lists": [
        "You need:\n|- two eggs\n|- milk that is\n  fresh\n|Mix them well.",
        "1. Open the lid.\n|2. Pour the water\n|3) close it",
        "1. Open the lid. |2. Pour the water |3. Wait.",
        "The tenant must:\n|(a) pay the rent; and\n|(b) leave on time.",
        "Step 1. Turn it on\n|Step 2: Wait",
        "Turn it on\n|Call Bob\n|Pay the rent",
        "Ingredients:\n|2 eggs\n|1 cup flour\n|salt",
        "• Fast setup |• Low cost",
    ],
    "wrapped": [
        "The committee met on Monday and thanked\nMayor Jones. |It then adjourned.",
        "Police arrested two men near Central\r\nPark on Friday. |Both were freed.",
        "Engineers at the plant blamed\nSiemens for it. |Rain flooded several\nLondon streets.",
        "The contract was signed by Acme\nHoldings and its lenders. |It expires in May.",
        "This result opens new\npossibilities for making\ncheap plastic parts with\na good finish.",
        "The rule appears on page\n12. |We spoke to Dr.\nPatel in\n2019. |She and\nI agreed.",
    ],
    "informal": ["i went home. |it was late!! |why not? :) |who knows", "It ended.|Then we left."],
    "languages": ["वह आया। |वह गई।", "هل أتيت؟ |نعم.", "Он пришёл. |Она ушла."],
}


def sentences(doc):
    starts = [sentence.start for sentence in visible_sentences(doc)]
    return [doc[start:end].text.strip() for start, end in pairwise([*starts, len(doc)])]


@pytest.mark.parametrize("case", [case for cases in CASES.values() for case in cases])
def test_breaks(case):
    assert sentences(TOKENIZER(case.replace("|", ""))) == [s.strip() for s in case.split("|")]


@pytest.mark.parametrize("width", range(36, 90, 6))
def test_wrapping_moves_no_break(width):
    prose = [
        "On Tuesday the World Health Organization told Prime Minister Ana Costa that its office "
        "in New York would close before March 2031 unless Congress paid what it owed.",
        "Officials at the State Department declined to comment on the letter, which Reuters saw.",
    ]
    found = sentences(TOKENIZER(textwrap.fill(" ".join(prose), width)))
    assert [" ".join(sentence.split()) for sentence in found] == prose


def test_other_tokens():
    words = ["他", "来", "了", "。", "“", "好", "！", "”", "她", "走", "了", "。"]  # noqa: RUF001
    doc = Doc(TOKENIZER.vocab, words, [False] * len(words))
    assert [sentence.start for sentence in visible_sentences(doc)] == [0, 4, 8]
    spaced = Doc(TOKENIZER.vocab, ["Dr.", "Lee", "left", ".", "We", "stayed", "."])
    assert sentences(spaced) == ["Dr. Lee left .", "We stayed ."]


def test_a_docs_own_sentences_win():
    doc = Doc(TOKENIZER.vocab, ["Dr.", "Lee", ".", "Ok"], sent_starts=[1, 1, -1, -1])
    assert sentences(doc) == ["Dr.", "Lee . Ok"]


@pytest.mark.parametrize(
    "gap", ["\n\n", "\r\n\r\n", " \n \t\n ", "\n\u200b\n", "\n&nbsp;\n", "\u2029"]
)
def test_a_blank_line_ends_a_docs_own_sentence(nlp, gap):
    doc = nlp.make_doc(f"Norvik buys Telmar{gap}Shares rose in\r\nOslo.")
    for token in doc:
        token.is_sent_start = token.i == 0
    assert sentences(doc)[1:] == ["Shares rose in\r\nOslo."]
    assert nlp(doc)[1]._.srl.get("ARG1").text == "Telmar"
    assert len(list(doc.sents)) == 1


PIECES = st.sampled_from(
    [*".?!…\"')(:•-#|*\n\r\f\v\x85\x1c\u200b ", " ", "\n", "1", "2. ", "a", "A", "The", "No", "of"]
)


@given(st.lists(PIECES | st.text(max_size=2), max_size=25).map("".join))
def test_sentences_start_in_order_and_on_a_word(text):
    doc = TOKENIZER(text)
    starts = [sentence.start for sentence in visible_sentences(doc)]
    assert starts[:1] in ([], [0]) and starts == sorted(set(starts))
    assert not any(doc[start].is_space for start in starts[1:])


@pytest.mark.parametrize("words", [["Dr."], ["."], ["of", "\n"], ["1.", "A", "\n"], ["\n"]])
def test_time_is_linear(words):
    def seconds(count):
        doc = Doc(TOKENIZER.vocab, words * count)
        start = time.process_time()
        visible_sentences(doc)
        return time.process_time() - start

    assert seconds(8000) < 60 * seconds(500) + 0.1


def test_the_shared_cases(shared):
    lines = (shared / "cases" / "sentences.jsonl").read_text(encoding="utf-8").splitlines()
    for case in map(json.loads, lines):
        assert sentences(TOKENIZER(case["text"])) == case["sentences"]


def test_common_words_leave_out_names_and_rare_words():
    text = "we saw the bill and met Bill by the river. River banks. " * 8 + "an otter"
    assert common_words([text]) == ["and", "met", "river", "saw", "the"]


def test_a_partial_frame_stays_partial_in_its_window():
    frame = Frame(1, (Argument("ARG0", (0, 1)),), "sing.01", "verb", partial=True)
    golds = [Sentence(("Birds", "sing", "."), (f,)) for f in (frame, replace(frame, partial=False))]
    reference = to_doc(TOKENIZER.vocab, golds)
    predicted = TOKENIZER(reference.text)
    windows = gold_windows(predicted, reference, split(predicted, 0)[1])
    assert [window.frames[0].partial for window in windows] == [True, False]

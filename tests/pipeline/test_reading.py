"""The model reads the words that a person would, and only English ones if it is pretrained."""

import time

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_srl import mark_predicates
from spacy_srl.corpus import read
from spacy_srl.doc.convert import to_doc
from spacy_srl.doc.foreign import foreign_sentences
from spacy_srl.doc.parse import load_parse
from spacy_srl.models import pretrained
from spacy_srl.models.windows import gold_windows, split, visible_sentences
from spacy_srl.records import Argument, Frame, Sentence

from ..toy import roles

GERMAN = "Die Frau hat den Brief noch nicht gelesen. Er war in Bonn."


def words(nlp, text):
    return [sentence.words for sentence in visible_sentences(nlp.make_doc(text))]


def fresh():
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_srl")
    return nlp


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("She nev-\ner dis- \r\n  approved.", "She never disapproved."),
        ("It was un‐\nable, over-\nturned, with-\nheld.", "It was unable, overturned, withheld."),
        ("He nev\xad\ner paid and did\xadn't go.", "He never paid and didn't go."),
        ("He nev- er paid, could-\nn't, can-\n\fnot.", "He never paid, couldn't, cannot."),
        ("NEV-\nER trust Nor-\nvik in-\nter-\nnally.", "NEVER trust Norvik internally."),
        (
            "A well-\nknown, Oslo-\nbased, EU-\nfunded firm",
            "A well-known, Oslo-based, EU-funded firm",
        ),
        ("An anti-\nUS, 10-\nyear, up-to-\ndate plan", "An anti-US, 10-year, up-to-date plan"),
        ("Both pre-\nand post-war art -\nall of it", "Both pre- and post-war art - all of it"),
        ("I didn&#39;t, can&#x27;t, won&amp;#39;t.", "I didn't, can't, won't."),
        ("It isn&rsquo;t AT&amp;T&#8217;s&nbsp;fault.", "It isn't AT&T's fault."),
        ("&quot;Go.&quot; He left.&nbsp; We &lt;3 it&hellip;", '"Go." He left. We <3 it...'),
        ("He didnâ€™t go and won´t.", "He didn't go and won't."),  # noqa: RUF001
    ],
)
def test_words_are_read_as_they_were_meant(nlp, written, meant):
    assert words(nlp, written) == words(nlp, meant)


@pytest.mark.parametrize("text", ["Q&A; R&D; &notit; a?b=1&copy=2", "a long- term go- to"])
def test_what_only_looks_damaged_is_left(nlp, text):
    assert words(nlp, text) == [[token.text for token in nlp.make_doc(text)]]


@pytest.mark.parametrize(
    ("text", "roleset", "negation"),
    [
        ("The mayor nev-\ner stole the money.", "steal.01", "nev-\ner"),
        ("The mayor didn&#39;t steal the money.", "steal.01", "didn&#39;t"),
        ("The mayor can&#39;t sell the yard.", "sell.01", "can&#39;t"),
        ("The mayor isn&#39;t a thief.", "be.01", "isn&#39;t"),
        ("The mayor never&nbsp;stole it.", "steal.01", "never&nbsp;stole"),
    ],
)
def test_frames_keep_the_negation(nlp, text, roleset, negation):
    doc = nlp(text)
    assert [token.text for token in doc] == [token.text for token in nlp.make_doc(text)]
    (frame,) = doc._.srl.filter(roleset=roleset)
    assert roles(frame)["ARGM-NEG"] == negation and frame.arguments[0].text == "The mayor"
    assert {"never", "n't"} & set(load_parse(doc).words)


def test_a_broken_predicate_is_one_word(nlp):
    text = "The board dis-\napproved of the plan."
    for doc in nlp(text), nlp(mark_predicates(nlp.make_doc(text), [4])):
        frame = doc._.srl[0]
        assert (frame.predicate.text, frame.lemma) == ("dis-\napproved", "disapprove")


def test_training_reads_the_same_words(nlp):
    frame = Frame(3, (Argument("ARGM-NEG", (1, 3), 1),), "pay.01", "verb")
    reference = to_doc(nlp.vocab, [Sentence(("I", "nev-", "er", "paid"), (frame,))])
    predicted = nlp.make_doc("I nev-\ner paid")
    (gold,) = gold_windows(predicted, reference, split(predicted, 0)[1])
    assert gold.words == ("I", "never", "paid")
    assert gold.frames == (Frame(2, (Argument("ARGM-NEG", (1, 2), 1),), "pay.01", "verb"),)


PIECES = [
    "He",
    "sold",
    "it",
    "nev",
    "er",
    "did",
    "n",
    "t",
    " ",
    " ",
    "-\n",
    "- ",
    "\xad",
    ".",
    "\n",
]
ENTITIES = ["&#39;", "&nbsp;", "&quot;", "&amp;", "&shy;", "&#10;", "&#1;", "&#8203;", "&"]


@given(st.lists(st.sampled_from(PIECES + ENTITIES), max_size=20).map("".join))
def test_frames_fit_the_docs_tokens(nlp, text):
    doc = nlp(text)
    assert len({frame.token.i for frame in doc._.srl}) == len(doc._.srl)
    for frame in doc._.srl:
        tokens = [token.i for argument in frame.arguments for token in argument.span]
        assert tokens == sorted(set(tokens))
        assert all(a.head in a.span and a.text == a.text.strip() for a in frame.arguments)


@pytest.mark.parametrize("unit", ["&quot;", "a-\n", "a&nbsp;", "&amp;", "amp;", "\xad", "\n "])
def test_time_is_linear(nlp, unit):
    def seconds(count):
        doc = nlp.make_doc(f"a&{unit * count}a")
        start = time.process_time()
        visible_sentences(doc)
        return time.process_time() - start

    # Any one run may pay for collecting the garbage of the whole process.
    assert any(seconds(8000) < 60 * seconds(500) + 0.1 for _ in range(3))


@pytest.mark.parametrize(
    "text",
    [
        GERMAN,
        "Le maire n'a jamais vendu la maison.",
        "El alcalde nunca vendió la casa.",
        "Il sindaco non ha mai venduto la casa.",
        "De burgemeester heeft het huis niet verkocht.",
        "Burmistrz nigdy nie sprzedał domu.",
        "Мэр никогда не продавал дом.",
        "市长从来没有卖过那所房子。",
        "DIE FRAU HAT DEN BRIEF NICHT GELESEN.",
    ],
)
def test_other_languages_are_seen(nlp, text):
    assert all(foreign_sentences(words(nlp, text)))


@pytest.mark.parametrize(
    "text",
    [
        "Jürgen Müller sued François Lefèvre.",
        "Mies van der Rohe met José de la Cruz y Ortega.",
        'She sang "Non, je ne regrette rien".',
        "Add crème fraîche.",
        "Путин met Обама.",
        "Kinases phosphorylate cyclins in vitro.",
        "Men die unvaccinated.",
        "i dont kno wat ur sayin",
        "Le Pen Sues La Poste",
    ],
)
def test_odd_english_is_english(nlp, text):
    assert not any(foreign_sentences(words(nlp, text)))


def test_no_english_sentence_of_ewt_is_foreign(ewt):
    annotated = [sentence.words for sentence in read(ewt / "dev.jsonl") if sentence.frames]
    assert [found for found in annotated if foreign_sentences([found])[0]] == []


def test_foreign_text_gets_no_frames_and_one_warning(tmp_path):
    first = fresh()
    first.to_disk(tmp_path)
    for nlp in first, fresh().from_bytes(spacy.load(tmp_path).to_bytes()):
        with pytest.warns(UserWarning, match="not English") as caught:
            docs = [nlp(GERMAN), nlp(f"{GERMAN} She sold the car.")]
        assert len(caught) == 1
        assert [[frame.lemma for frame in doc._.srl] for doc in docs] == [[], ["sell"]]
        assert len(nlp(mark_predicates(nlp.make_doc(GERMAN), [7]))._.srl) == 1


def test_a_users_own_model_labels_any_language():
    nlp, own = spacy.blank("en"), pretrained.read("small")
    nlp.add_pipe("joint_srl", config={"threshold": 0.1}).from_saved(own)
    assert nlp(GERMAN)._.srl


def test_a_lemma_is_a_word():
    lexicon = pretrained.read("small").inventory().lexicon
    uses = ("brown", "browntan.01"), ("hand", "handdeliver.01"), ("hid", "hide.01"), ("'ve", None)
    assert [lexicon.lemma(w, "verb", r) for w, r in uses] == ["brown", "hand", "hide", "have"]

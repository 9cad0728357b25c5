"""Which rolesets a form reaches, and the lemma of a word that has none."""

import json

import pytest

from spacy_srl.arrays.lexicon import SENSE_FEATURES, Lexicon
from spacy_srl.records import Frame, Roleset, Sentence

VERBS = """lie lay see saw find found leave feel bear bore wind wound swim hop hope sing singe
    travel admit panic die try overtake misunderstand authorize favor reword word sign resign be
    have bake fake rake bomb comb grab rob stab walk talk kill win wine""".split()  # noqa: SIM905
ROLESETS = {f"{verb}.01": Roleset(f"{verb}.01", "", {}, ((verb, "verb"),)) for verb in VERBS} | {
    "leaf.01": Roleset("leaf.01", "", {}, (("leaf", "noun"),)),
    "big.01": Roleset("big.01", "", {}, (("big", "adjective"),)),
    "kill.01": Roleset("kill.01", "", {}, (("kill", "verb"), ("killing", "noun"))),
}


def use(form, lemma, roleset=None, kind="verb"):
    return Sentence((form,), (Frame(0, (), roleset or f"{lemma}.01", kind),), lemmas=(lemma,))


CORPUS = [
    *(use(verb + "ed", verb) for verb in ("walk", "talk", "kill")),
    *(use(verb + "d", verb) for verb in ("bake", "fake", "rake")),
    *(use(verb + "bed", verb) for verb in ("grab", "rob", "stab")),
    use("lay", "lie", "lay.01"),
    use("killing", "killing", "kill.01", "noun"),
]


def reached(lexicon, word):
    return {lexicon.rolesets[i].removesuffix(".01") for i in lexicon.candidates([word], 0)}


@pytest.fixture(scope="module")
def lexicon():
    learnt = Lexicon()
    learnt.learn(CORPUS, ROLESETS)
    return Lexicon(**json.loads(json.dumps(learnt.to_dict())))


@pytest.mark.parametrize(
    "case",
    [
        *("lied lie", "lay lie lay", "laid lay", "lying lie", "saw see saw", "sawed saw"),
        *("found find found", "left leave", "felt feel", "bore bear bore", "wound wind wound"),
        *("leaves leave leaf", "Swum swim", "overtook overtake", "misunderstood misunderstand"),
        *("hoped hope", "hopped hop", "wined wine", "singed singe", "singing sing", "dying die"),
        *("traveled travel", "travelling travel", "admitted admit", "panicked panic", "tries try"),
        *("authorised authorize", "favours favor", "re-worded reword", "re-signed", "biggest big"),
        "’s be have",
    ],
)
def test_a_form_reaches_every_lemma_that_it_inflects_and_no_other(lexicon, case):
    form, *lemmas = case.split()
    assert reached(lexicon, form) == set(lemmas)


@pytest.mark.parametrize(
    "case",
    [
        *("photobombed photobomb", "photobombing photobomb", "photobomb photobomb"),
        *("parbaked parbake", "parbaking parbake", "parbakes parbake", "backstabbed backstab"),
    ],
)
def test_an_unknown_verb_gets_a_real_lemma(lexicon, case):
    form, lemma = case.split()
    assert not reached(lexicon, form) and lexicon.lemma(form, "verb") == lemma


def test_a_lemma_suits_the_kind_and_the_roleset(lexicon):
    assert [lexicon.lemma("killing", k, "kill.01") for k in ("verb", "noun")] == ["kill", "killing"]
    assert [lexicon.lemma("saw", "verb", r) for r in ("see.01", "saw.01")] == ["see", "saw"]


def test_learning_again_mends_a_lexicon_and_keeps_its_indices():
    old = Lexicon(
        rolesets=["lay.01", "lie.01"],
        entries={
            "lie": {"lie.01": [1, 0, 0, ""], "lay.01": [1, 1, 0, ""]},
            "_": {"lay.01": [1, 1, 0, ""]},
        },
        lemmas={"lied": ["lie"], "found": ["find"], "laid": ["_"]},
        guesses={"verb bed": [3, ""], "verb mbed": [3, ""]},
    )
    assert reached(old, "lied") == {"lie", "lay"}
    old.learn(CORPUS, ROLESETS)
    assert old.rolesets[:2] == ["lay.01", "lie.01"] and reached(old, "lied") == {"lie"}
    assert old.lemma("laid", "verb", "lay.01") == "lay"
    assert old.lemma("photobombed", "verb") == "photobomb"


def test_a_corpus_learnt_twice_gives_the_same_features(lexicon):
    again = Lexicon(**lexicon.to_dict())
    again.learn(CORPUS, ROLESETS)
    for word in ("walked", "lay", "killing"):
        found = again.candidates([word], 0)
        assert found == lexicon.candidates([word], 0)
        assert {len(features) for features in found.values()} == {SENSE_FEATURES}


def test_an_example_teaches_an_odd_form_but_not_a_wrong_one():
    lexicon = Lexicon()
    examples = [use("swimmin'", "", "swim.01"), use("have", "", "hope.01")]
    lexicon.learn(CORPUS, ROLESETS, examples)
    assert reached(lexicon, "swimmin'") == {"swim"} and reached(lexicon, "have") == {"have"}


def test_another_language_learns_its_own_endings_and_no_english():
    lexicon = Lexicon()
    corpus = [use(stem + "te", stem + "en") for stem in ("sag", "frag", "mach", "leb")]
    lexicon.learn(corpus, {"lachen.01": Roleset("lachen.01", "", {}, (("lachen", "verb"),))})
    assert reached(lexicon, "lachte") == {"lachen"} and not reached(lexicon, "lachened")
    assert lexicon.lemma("kochte", "verb") == "kochen"

import re
from dataclasses import replace
from random import Random

import pytest

from scripts.transforms import (
    attribution,
    focus,
    joining,
    order,
    print_style,
    simple,
    surface,
    voice,
)

from . import samples as s
from .samples import labels, outcomes, text

PAINT = "paint.01 [ARG0 Alice] [ARG1 the doors]"

EXPECTED = [
    (voice.passive, s.PAINTED, "The doors were painted by Alice.",
     ["be.03", "paint.01 [ARG1 The doors] [ARG0 by Alice]"]),
    (voice.passive, s.PAINTED, "The doors were painted.", ["be.03", "paint.01 [ARG1 The doors]"]),
    (voice.passive, s.PAINTED, "The doors got painted by Alice.",
     ["get.03", "paint.01 [ARG1 The doors] [ARG0 by Alice]"]),
    (voice.passive, s.NEGATED, "They haven't been painted by her.",
     ["have.01", "be.03", "paint.01 [ARG1 They] [ARGM-NEG n't] [ARG0 by her]"]),
    (voice.passive, s.PARTICLE, "It will be picked up by me.",
     ["be.03", "pick_up.04 [ARG1 It] [ARGM-MOD will] [ARG0 by me]"]),
    (voice.passive, s.HANDED, "Mei was handed a pen by Omar.",
     ["be.03", "hand.01 [ARG2 Mei] [ARG1 a pen] [ARG0 by Omar]"]),
    (voice.passive, s.HANDED, "A pen was handed to Mei by Omar.",
     ["be.03", "hand.01 [ARG1 A pen] [ARG2 to Mei] [ARG0 by Omar]"]),
    (voice.active, s.PICKED, "He picked the pears.", ["pick.01 [ARG0 He] [ARG1 the pears]"]),
    (voice.dative, s.HANDED, "Omar handed a pen to Mei.",
     ["hand.01 [ARG0 Omar] [ARG1 a pen] [ARG2 to Mei]"]),
    (simple.shorten, s.NESTED, "We met the pilot.", ["meet.03 [ARG0 We] [ARG1 the pilot]"]),
    (simple.shorten, s.PARTICLE, "I will pick it up.",
     ["pick_up.04 [ARG0 I] [ARGM-MOD will] [ARG1 it] [C-V up]"]),
    (simple.change_tense, s.PAINTED, "Alice paints the doors.", [PAINT]),
    (simple.change_tense, s.PAINTED, "Alice has painted the doors.", ["have.01", PAINT]),
    (order.move_adjunct, s.LEFT, "On Monday, the nurse left.",
     ["leave.11 [ARGM-TMP On Monday] [ARG0 the nurse]"]),
    (order.move_adjunct, s.LEFT, "The nurse, on Monday, left.",
     ["leave.11 [ARG0 The nurse] [ARGM-TMP on Monday]"]),
    (order.add_time, s.PAINTED, "Alice painted the doors on Monday.",
     [PAINT + " [ARGM-TMP on Monday]"]),
    (order.topicalise, s.PAINTED, "The doors, Alice painted.",
     ["paint.01 [ARG1 The doors] [ARG0 Alice]"]),
    (order.invert, s.STOOD, "On the desk stood a lamp.",
     ["stand.01 [ARG2 On the desk] [ARG1 a lamp]"]),
    (focus.it_cleft, s.PAINTED, "It was Alice who painted the doors.",
     ["be.01 [ARG2 Alice] [ARG1 who painted the doors]",
      "paint.01 [ARG0 Alice] [R-ARG0 who] [ARG1 the doors]"]),
    (focus.wh_cleft, s.PAINTED, "What Alice painted was the doors.",
     ["paint.01 [ARG1 What] [ARG0 Alice]", "be.01 [ARG1 What Alice painted] [ARG2 the doors]"]),
    (focus.question, s.PAINTED, "Did Alice paint the doors?", ["do.01", PAINT]),
    (focus.question, s.PAINTED, "Who painted the doors?", ["paint.01 [ARG0 Who] [ARG1 the doors]"]),
    (focus.question, s.PAINTED, "What did Alice paint?",
     ["do.01", "paint.01 [ARG1 What] [ARG0 Alice]"]),
    (focus.question, s.LEFT, "When did the nurse leave?",
     ["do.01", "leave.11 [ARGM-TMP When] [ARG0 the nurse]"]),
    (joining.relative, s.PAINTED, "Alice, who painted the doors, left on Monday.",
     ["paint.01 [ARG0 Alice] [R-ARG0 who] [ARG1 the doors]",
      "leave.11 [ARG0 Alice , who painted the doors] [ARGM-TMP on Monday]"]),
    (joining.coordinate, s.PAINTED, "Alice painted the doors and left on Monday.",
     [PAINT, "leave.11 [ARG0 Alice] [ARGM-TMP on Monday]"]),
    (print_style.headline, s.PAINTED, "Alice paints doors", ["paint.01 [ARG0 Alice] [ARG1 doors]"]),
    (print_style.headline, s.PICKED, "Pears picked by him", ["pick.01 [ARG1 Pears] [ARG0 by him]"]),
    (surface.drop_stop, s.PAINTED, "Alice painted the doors", [PAINT]),
    (surface.recase, s.PAINTED, "ALICE PAINTED THE DOORS.",
     ["paint.01 [ARG0 ALICE] [ARG1 THE DOORS]"]),
    (surface.split_hyphens, s.NESTED, "We met the pilot who fixed e-mail.",
     ["meet.03 [ARG0 We] [ARG1 the pilot who fixed e - mail]",
      "fix.02 [ARG0 the pilot] [R-ARG0 who] [ARG1 e - mail]"]),
]  # fmt: skip


@pytest.mark.parametrize(
    "transformation, source, words, frames", EXPECTED, ids=[e[2] for e in EXPECTED]
)
def test_words_and_labels(transformation, source, words, frames):
    assert outcomes(transformation, source).get(words) == frames


# These draw a name, so a pattern finds it and the labels are checked against what it found.
PATTERNS = [
    (attribution.trailing, s.PAINTED, r"Alice painted the doors, (\w+) said\.",
     [PAINT, "say.01 [ARG1 Alice painted the doors] [ARG0 {}]"]),
    (attribution.trailing, s.PAINTED, r'"Alice painted the doors," said (\w+)\.',
     [PAINT, "say.01 [ARG1 Alice painted the doors] [ARG0 {}]"]),
    (attribution.leading, s.PAINTED, r"(\w+) said that Alice painted the doors\.",
     ["say.01 [ARG0 {}] [ARG1 that Alice painted the doors]", PAINT]),
    (attribution.medial, s.PAINTED, r"Alice, (\w+) said, painted the doors\.",
     ["say.01 [ARG1 Alice] [ARG0 {}] [C-ARG1 painted the doors]", PAINT]),
    (attribution.according_to, s.PAINTED, r"Alice painted the doors, according to (\w+)\.",
     [PAINT + " [ARGM-ADV according to {}]"]),
    (print_style.dateline, s.PAINTED, r"[A-Z]+ \(\w+\) — Alice painted the doors\.", [PAINT]),
    (print_style.number, s.PAINTED, r"\(\w\) Alice painted the doors\.", [PAINT]),
    (print_style.cite, s.PAINTED, r"Alice painted the doors \(\w+ et al\., \d+\)\.", [PAINT]),
    (joining.appositive, s.PAINTED, r"Alice, (an? \w+), painted the doors\.",
     ["paint.01 [ARG0 Alice , {}] [ARG1 the doors]"]),
    (joining.relative, s.PAINTED, r"(\w+) (?:\w+)ed the doors that Alice painted\.",
     ["paint.01 [ARG1 the doors] [R-ARG1 that] [ARG0 Alice]"]),
    (joining.relative, s.PICKED, r"(\w+) (?:\w+)ed the pears picked by him\.",
     ["pick.01 [ARG1 the pears] [ARG0 by him]"]),
    (simple.name_pronouns, s.NEGATED, r"(\w+ \w+) hasn't painted the doors\.",
     ["have.01", "paint.01 [ARG0 {}] [ARGM-NEG n't] [ARG1 the doors]"]),
    (simple.swap_names, s.CONTROL, r"(\w+ \w+) painted it to relax\.",
     ["paint.01 [ARG0 {}] [ARG1 it] [ARGM-PRP to relax]", "relax.01 [ARG1 {}]"]),
]  # fmt: skip


@pytest.mark.parametrize("transformation, source, pattern, frames", PATTERNS)
def test_labels_around_drawn_words(transformation, source, pattern, frames):
    found = outcomes(transformation, source, seeds=300)
    matches = [match for words in found if (match := re.fullmatch(pattern, words))]
    assert matches
    for match in matches:
        assert found[match[0]][-len(frames) :] == [f.format(*match.groups()) for f in frames]


@pytest.mark.parametrize(
    "transformation, source",
    [
        (voice.passive, s.REFLEXIVE),
        (voice.passive, s.CONTROL),
        (voice.passive, s.LEFT),
        (voice.passive, s.PICKED),
        (voice.active, s.PAINTED),
        (voice.dative, s.PAINTED),
        (order.move_adjunct, s.STOOD),
        (attribution.medial, s.NEGATED),
        (voice.passive, replace(s.PAINTED, heads=None, deps=None)),
        (voice.passive, replace(s.PAINTED, complete=("verb",))),
    ],
)
def test_declines(transformation, source):
    assert not outcomes(transformation, source)


def test_an_inner_clause_becomes_a_sentence():
    clauses = {text(clause): labels(clause) for clause in s.STOCK.clauses}
    assert clauses["The pilot fixed e-mail."] == ["fix.02 [ARG0 The pilot] [ARG1 e-mail]"]


def test_a_passive_keeps_its_parse_and_its_heads():
    sentence = voice.passive(s.PAINTED, Random(0), s.STOCK)
    assert text(sentence) == "The doors were painted by Alice."
    assert sentence.tags == ("DT", "NNS", "VBD", "VBN", "IN", "NNP", ".")
    assert sentence.heads == (1, 3, 3, -1, 5, 3, 3)
    assert sentence.deps == ("det", "nsubj:pass", "aux:pass", "root", "case", "obl:agent", "punct")
    assert [argument.head for argument in sentence.frames[1].arguments] == [1, 5]


def test_a_typo_changes_one_word_and_no_label():
    for seed in range(20):
        sentence = surface.misspell(s.LEFT, Random(seed), s.STOCK)
        assert sum(a != b for a, b in zip(sentence.words, s.LEFT.words, strict=True)) == 1
        assert replace(sentence, words=s.LEFT.words) == s.LEFT

from dataclasses import replace

import pytest

from spacy_srl.events.event import find_events

from .built import doc_of, events, sentence

SIGNED = "signed sign.01 | ARG0 Ann | ARG1 it"
SIGN = "sign sign.01 | ARG0 Ann | ARG1 it"


@pytest.mark.parametrize(
    ("text", "frame", "negated"),
    [
        ("Ann did not sign it", f"{SIGN} | ARGM-NEG not", True),
        ("Ann did n’t sign it", SIGN, True),
        ("Ann never signed it", f"{SIGNED} | ARGM-TMP never", True),
        ("Nobody signed it", "signed sign.01 | ARG0 Nobody | ARG1 it", True),
        ("It was signed by no one", "signed sign.01 | ARG1 It | ARG0 by no one", True),
        ("Ann signed nothing", "signed sign.01 | ARG0 Ann | ARG1 nothing", True),
        ("Ann signed no", "signed sign.01 | ARG0 Ann | ARG1 no", False),
        ('Ann signed " no "', 'signed sign.01 | ARG0 Ann | ARG1 " no "', False),
        ("Ann not only signed it", f"{SIGNED} | ARGM-NEG not", False),
        ("No fewer than six signed it", "signed sign.01 | ARG0 No fewer than six | ARG1 it", False),
        ("Ann has yet to sign it", SIGN, True),
        ("Nor did Ann sign it", SIGN, True),
        ("In no event did Ann sign it", f"{SIGN} | ARGM-ADV In no event", True),
        ("Ann signed it", SIGNED, False),
    ],
)
def test_negation(text, frame, negated):
    row = events(text, frame)["sign"]
    assert (row["negated"], row["asserted"], row["time"]) == (negated, not negated, None)


@pytest.mark.parametrize(
    ("text", "frames", "modal"),
    [
        ("Ann may sign it", [f"{SIGN} | ARGM-MOD may"], "may"),
        ("Ann will sign it", [SIGN], "will"),
        ("Ann has to sign it", ["has have.02", SIGN], "has to"),
        ("Ann is going to sign it", ["is be.03", "going go.04", SIGN], "going to"),
        ("Ann is to sign it", ["is be.01 | ARG1 Ann | ARG2 to *sign it", SIGN], "is to"),
        ("Ann wo n't sign it", [SIGN], "wo n't"),
        ("Ann had better sign it", ["had have.02", SIGN], "had better"),
        ("Ann did sign it", [f"{SIGN} | ARGM-MOD did"], None),
        ("Ann used to sign it", ["used use.03", SIGN], None),
    ],
)
def test_modals(text, frames, modal):
    (row,) = events(text, *frames).values()
    assert (row["modal"], row["asserted"]) == (modal, modal is None)


@pytest.mark.parametrize(
    ("text", "frames", "asserted"),
    [
        ("Did Ann sign it ?", [SIGN], False),
        ("Sign it", ["Sign sign.01 | ARG1 it"], False),
        ("Ann allegedly signed it", [SIGNED], False),
        ("If Ann signed it", [SIGNED], False),
        ("Ann signed it if asked", [f"{SIGNED} | ARGM-ADV if asked"], False),
        ("We lose if Ann signed it", ["lose lose.02 | ARGM-ADV if Ann *signed it", SIGNED], False),
        (
            "We go provided Ann signed it",
            ["go go.02 | ARGM-ADV provided Ann *signed it", SIGNED],
            False,
        ),
        ("the rumour that Ann signed it", [SIGNED], False),
        ("the fact that Ann signed it", [SIGNED], True),
        ("anyone who signed it", ["signed sign.01 | ARG0 anyone | R-ARG0 who"], False),
        ("Ann signed it or burned it", [SIGNED, "burned burn.01 | ARG0 Ann"], False),
        (
            "Go when Ann signs it",
            ["Go go.02 | ARGM-TMP when Ann *signs it", "signs sign.01 | ARG0 Ann"],
            False,
        ),
        ("We hope Ann signed it", ["hope hope.01 | ARG0 We | ARG1 Ann *signed it", SIGNED], False),
        ("Ann refused to sign it", ["refused refuse.01 | ARG1 to *sign it", SIGN], False),
        ("Ann came to sign it", ["came come.01 | ARG1 Ann | ARGM-PRP to *sign it", SIGN], False),
        ("Ann managed to sign it", ["managed manage.02 | ARG1 to *sign it", SIGN], True),
        ("Ann never managed to sign it", ["managed manage.02 | ARG1 to *sign it", SIGN], False),
        ("We never knew Ann signed it", ["knew know.01 | ARG1 Ann *signed it", SIGNED], True),
        (
            "We may leave because Ann signed it",
            ["leave leave.11 | ARG0 We | ARGM-CAU because Ann *signed it", SIGNED],
            True,
        ),
        (
            "We never met Ann , who signed it",
            ["met meet.03 | ARG0 We | ARG1 *Ann , who signed it", f"{SIGNED} | R-ARG0 who"],
            True,
        ),
    ],
)
def test_asserted(text, frames, asserted):
    assert events(text, *frames)["sign"]["asserted"] is asserted


@pytest.mark.parametrize(
    ("text", "frames", "source"),
    [
        ("Bob said Ann signed it", ["said say.01 | ARG0 Bob | ARG1 Ann *signed it"], "Bob"),
        ("Ann signed it , Bob said .", ["said say.01 | ARG0 Bob"], "Bob"),
        ("Bob said : Ann signed it", ["said say.01 | ARG0 Bob"], "Bob"),
        (
            "Bob held that Ann signed it",
            ["held hold.02 | ARG0 Bob | ARG1 that Ann *signed it"],
            "Bob",
        ),
        ("It is said Ann signed it", ["said say.01 | ARG1 Ann *signed it"], None),
        (
            "Bob said Eve claimed Ann signed it",
            [
                "said say.01 | ARG0 Bob | ARG1 Eve *claimed Ann signed it",
                "claimed claim.01 | ARG0 Eve | ARG1 Ann *signed it",
            ],
            "Eve",
        ),
        (
            "Bob said Eve knew Ann signed it",
            [
                "said say.01 | ARG0 Bob | ARG1 Eve *knew Ann signed it",
                "knew know.01 | ARG0 Eve | ARG1 Ann *signed it",
            ],
            "Bob",
        ),
    ],
)
def test_reports(text, frames, source):
    found = events(text, SIGNED, *frames)
    assert (found["sign"]["source"], found["sign"]["asserted"]) == (source, False)
    assert found["sign"]["parent"] is not None
    assert all(row["asserted"] for row in found.values() if row["parent"] is None)


def test_not_before_a_verb_that_can_follow_no():
    assert events("It did not matter", "matter matter.01 | ARG1 It")["matter"]["negated"]


@pytest.mark.parametrize(
    ("text", "agreed"),
    [
        ("Ann signed it , and Bob agreed .", "agreed agree.01 | ARG0 Bob"),
        (
            "After Ann signed it , Bob agreed .",
            "agreed agree.01 | ARG0 Bob | ARGM-TMP After Ann *signed it",
        ),
    ],
)
def test_a_verb_of_speech_need_not_report(text, agreed):
    assert events(text, SIGNED, agreed)["sign"]["asserted"]


def test_according_to():
    row = events("Ann signed it according to Bob", f"{SIGNED} | ARGM-ADV according to Bob")["sign"]
    assert (row["source"], row["asserted"]) == ("Bob", False)


def test_according_to_can_say_how():
    row = events("Ann signed it according to plan", f"{SIGNED} | ARGM-ADV according to plan")[
        "sign"
    ]
    assert (row["source"], row["asserted"]) == (None, True)


def test_what_was_not_said_has_no_source():
    said = "said say.01 | ARG0 Bob | ARG1 Ann *signed it"
    row = events("Bob never said Ann signed it", said, SIGNED)["sign"]
    assert (row["source"], row["asserted"]) == (None, False)


@pytest.mark.parametrize(("joiner", "negated"), [("or", True), ("nor", True), ("but", False)])
def test_verbs_in_a_series_share_a_negation(joiner, negated):
    frames = "read read.01 | ARG0 Ann", "sign sign.01 | ARG1 it"
    row = events(f"Ann may not read {joiner} sign it", *frames)["sign"]
    assert row["negated"] is negated
    assert not negated or (row["agents"], row["modal"]) == (["Ann"], "may")


@pytest.mark.parametrize("marks", ["“”", '""'])
def test_a_quotation_runs_over_sentences(marks):
    said = "said say.01 | ARG0 Bob | ARG1 We won"
    first = sentence(f"Bob said {marks[0]} We won .", said, "won win.01 | ARG0 We")
    first = replace(first, spaces=(True, True, False, True, False, True))
    second = sentence(f"Ann signed it . {marks[1]}", SIGNED)
    second = replace(second, spaces=(True, True, False, False, True))
    doc = doc_of(first, second, sentence("Eve left .", "left leave.11 | ARG0 Eve"))
    found = [(e.action, e.source and e.source.text, e.asserted) for e in find_events(doc._.srl)]
    assert found[2:] == [("sign", "Bob", False), ("leave", None, True)]

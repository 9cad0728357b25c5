import pytest

from .built import events


def who(row):
    return row["agents"], row["patients"], row["recipients"]


@pytest.mark.parametrize(
    ("text", "frame", "expected"),
    [
        (
            "It was sold to Bob by Ann",
            "sold sell.01 | ARG1 It | ARG2 to Bob | ARG0 by Ann",
            (["Ann"], ["It"], ["Bob"]),
        ),
        # A role's number does not tell: ARG1 can receive or act, and ARG2 can be a place.
        (
            "Ann informed Bob of the delay",
            "informed inform.01 | ARG0 Ann | ARG1 Bob | ARG2 of the delay",
            (["Ann"], [], ["Bob"]),
        ),
        ("Ann sat", "sat sit.01 | ARG1 Ann", (["Ann"], [], [])),
        (
            "Ann moved it to Rome",
            "moved move.01 | ARG0 Ann | ARG1 it | ARG2 to Rome",
            (["Ann"], ["it"], []),
        ),
        ("The vase broke", "broke break.01 | ARG1 The vase", ([], ["The vase"], [])),
        ("Ann helped Bob", "helped help.01 | ARG0 Ann | ARG2 Bob", (["Ann"], ["Bob"], [])),
        ("Ann blorfed it", "blorfed blorf.01 | ARG0 Ann | ARG1 it", (["Ann"], ["it"], [])),
        (
            "Ann hired about 400 people",
            "hired hire.01 | ARG0 Ann | ARG1 about 400 people",
            (["Ann"], ["about 400 people"], []),
        ),
        (
            "Ann 's purchase of it",
            "purchase purchase.01 noun | ARG0 *Ann 's | ARG1 of it",
            (["Ann"], ["it"], []),
        ),
    ],
)
def test_roles(text, frame, expected):
    (row,) = events(text, frame).values()
    assert who(row) == expected


@pytest.mark.parametrize(
    ("phrase", "members"),
    [
        ("*Acme and Bolt", ["Acme", "Bolt"]),
        ("*bread , cheese , and wine", ["bread", "cheese", "wine"]),
        ("both *Ann and Bob", ["Ann", "Bob"]),
        ("*Ann as well as Bob", ["Ann", "Bob"]),
        ("the *king of Spain and the queen", ["the king of Spain", "the queen"]),
        ("*Ann Lee , a lawyer , and Bob", ["Ann Lee", "Bob"]),
        ("*Ann Lee , a lawyer", ["Ann Lee"]),
        ("*Acme , whose staff", ["Acme"]),
        ("*Ann or Bob", None),
        ("rare and costly *stones", None),
        ("the *sale of cars and trucks", None),
        ("*citizens of Peru , Chile , and Cuba", None),
        ("a *poet and historian", None),
        ("the *ship , a large and rusty freighter", ["the ship"]),
        ("*Johnson and Johnson", None),
        ("*Acme ( anvils and ropes )", None),
        ("*Paris , Texas", None),
    ],
)
def test_coordination(phrase, members):
    plain = phrase.replace("*", "")
    row = events(f"We saw {plain}", f"saw see.01 | ARG0 We | ARG1 {phrase}")["see"]
    assert row["patients"] == (members or [plain])


def test_a_singular_verb_shows_that_a_name_is_one():
    frames = "has have.01", "closed close.01 | ARG1 *Marks and Spencer"
    assert events("Marks and Spencer has closed", *frames)["close"]["patients"] == [
        "Marks and Spencer"
    ]


@pytest.mark.parametrize("roles", ["ARG0 The man | R-ARG0 who", "R-ARG0 who", "ARG0 who"])
def test_who_is_what_it_stands_for(roles):
    frames = f"sold sell.01 | {roles} | ARG1 it", "left leave.11 | ARG0 The *man who sold it"
    assert events("The man who sold it left", *frames)["sell"]["agents"] == ["The man"]


def test_an_infinitive_gets_its_controller():
    pay = "pay pay.01 | ARG1 it"
    refused = "refused refuse.01 | ARG0 Ann | ARG1 to *pay it"
    assert events("Ann refused to pay it", refused, pay)["pay"]["agents"] == ["Ann"]
    for verb, roles, payer in ("forced force", "12", "Bob"), ("promised promise", "12", "Ann"):
        frame = f"{verb}.01 | ARG0 Ann | ARG{roles[0]} Bob | ARG{roles[1]} to *pay it"
        found = events(f"Ann {verb.split()[0]} Bob to pay it", frame, pay)
        assert found["pay"]["agents"] == [payer]


@pytest.mark.parametrize(
    "frames",
    [
        (
            "make make.LV | ARGM-PRR decision",
            "decision decide.01 noun | ARG0 We | ARGM-NEG not | ARGM-LVB make | ARGM-TMP today",
        ),
        (
            "make make.01 | ARG0 We | ARGM-NEG not | ARG1 a decision | ARGM-TMP today",
            "decision decide.01 noun",
        ),
    ],
)
def test_a_light_verb_and_its_noun_are_one_event(frames):
    (row,) = events("We did not make a decision today", "did do.01", *frames).values()
    assert (row["action"], row["agents"], row["time"]) == ("decide", ["We"], "today")
    assert row["negated"]


def test_a_copula_and_its_adjective_are_one_event():
    be = "was be.01 | ARG1 Ann | ARGM-NEG not | ARG2 happy"
    (row,) = events("Ann was not happy", be, "happy happy.01 adjective | ARG1 Ann").values()
    assert (row["action"], row["patients"], row["negated"]) == ("happy", ["Ann"], True)


def test_particles():
    assert list(events("We called it off", "called call_off.06 | ARG1 it | C-V off")) == [
        "call off"
    ]


def test_what_is_no_event():
    found = events(
        "The planned sale has raised oil prices",
        "planned plan.01 | ARG1 sale",
        "sale sell.01 noun",
        "has have.01",
        "raised raise.01 | ARG0 The planned sale | ARG1 oil prices",
        "prices price.01 noun | ARG1 oil",
    )
    assert list(found) == ["raise"]


def test_time_and_place():
    frame = "put put.01 | ARG0 We | ARGM-TMP again | ARG1 it | ARG2 in a box | ARGM-TMP on Monday"
    row = events("We again put it in a box on Monday", frame)["put"]
    assert (row["time"], row["place"], row["recipients"]) == ("on Monday", "in a box", [])


@pytest.mark.parametrize(
    ("text", "frame", "expected"),
    [
        ("It is large", "large large.01 adjective | ARG0 It", ([], ["It"], [])),
        (
            "Ann is afraid of dogs",
            "afraid fear.01 adjective | ARG0 Ann | ARG1 of dogs",
            (["Ann"], ["dogs"], []),
        ),
        (
            "Acme merged with Bolt",
            "merged merge.01 | ARG1 Acme | ARG2 with Bolt",
            ([], ["Acme", "Bolt"], []),
        ),
        (
            "Ann threw Bob it",
            "threw throw.01 | ARG0 Ann | ARG2 Bob | ARG1 it",
            (["Ann"], ["it"], ["Bob"]),
        ),
        (
            "Ann read it to Bob",
            "read read.01 | ARG0 Ann | ARG1 it | ARG2 to Bob",
            (["Ann"], ["it"], ["Bob"]),
        ),
        ("Acme , whose shares fell", "fell fall.01 | ARG1 Acme", ([], ["whose shares"], [])),
        (
            "the firm whose shares fell",
            "fell fall.01 | ARG1 the firm | R-ARG1 whose shares",
            ([], ["whose shares"], []),
        ),
    ],
)
def test_roles_that_grammar_settles(text, frame, expected):
    (row,) = events(text, frame).values()
    assert who(row) == expected


@pytest.mark.parametrize(
    ("text", "outer", "inner"),
    [
        ("Bob accused Ann of selling it", "accused accuse.01 | ARG1 Ann | ARG2 of *selling it", ""),
        ("Ann left by selling it", "left leave.11 | ARG0 Ann | ARGM-MNR by *selling it", ""),
        ("Ann denied selling it", "denied deny.01 | ARG0 Ann | ARG1 *selling it", ""),
        ("Ann won , selling it", "won win.01 | ARG0 Ann | ARGM-ADV *selling it", ""),
        (
            "Ann 's plan to sell it",
            "plan plan.01 noun | ARG0 *Ann 's | ARG1 to *sell it",
            "sell sell.01 | ARG1 it",
        ),
        (
            "Ann conducted a sale of it",
            "conducted conduct.01 | ARG0 Ann | ARG1 a *sale of it",
            "sale sell.01 noun | ARG1 of it",
        ),
        ("Ann , who sold it , left", "left leave.11 | ARG0 *Ann , who sold it", "sold sell.01"),
        ("Ann left and sold it", "left leave.11 | ARG0 Ann", "sold sell.01 | ARG1 it"),
    ],
)
def test_an_understood_agent(text, outer, inner):
    assert events(text, outer, inner or "selling sell.01 | ARG1 it")["sell"]["agents"] == ["Ann"]


@pytest.mark.parametrize(
    ("text", "frames", "action"),
    [
        (
            "It took effect",
            ["took take.LV | ARGM-PRR effect", "effect affect.01 noun | ARG1 It"],
            "take effect",
        ),
        ("Ann broke into it", ["broke break_off.04 | ARG0 Ann | ARG1 into it"], "break"),
        ("It was hurt", ["was be.01 | ARG1 It | ARG2 hurt", "hurt hurt.01 | ARG1 It"], "hurt"),
    ],
)
def test_actions(text, frames, action):
    assert list(events(text, *frames)) == [action]

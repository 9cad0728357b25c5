import importlib.util

import pytest

from scripts.carb import main as write_for_carb

from .built import triples


@pytest.mark.parametrize(
    ("text", "frames", "expected"),
    [
        (
            "Acme and Bolt did not sign the deal on Monday",
            ["sign sign.01 | ARG0 *Acme and Bolt | ARG1 the deal | ARGM-TMP on Monday"],
            [(name, "did not sign", "the deal", "on Monday") for name in ("Acme", "Bolt")],
        ),
        (
            "It has been sold by Ann",
            ["sold sell.01 | ARG1 It | ARG0 by Ann"],
            [("It", "has been sold by", "Ann")],
        ),
        (
            "Ann refused to pay the fine",
            ["refused refuse.01 | ARG0 Ann | ARG1 to *pay the fine", "pay pay.01 | ARG1 the fine"],
            [("Ann", "refused to pay", "the fine")],
        ),
        (
            "We called it off",
            ["called call_off.06 | ARG0 We | ARG1 it | C-V off"],
            [("We", "called off", "it")],
        ),
        (
            "We made a payment to Bob",
            ["made make.LV | ARGM-PRR payment", "payment pay.01 noun | ARG0 We | ARG2 to Bob"],
            [("We", "made a payment to", "Bob")],
        ),
        (
            "It was not very hot",
            [
                "was be.01 | ARG1 It | ARGM-NEG not | ARG2 very hot",
                "hot hot.05 adjective | ARG1 It",
            ],
            [("It", "was not", "very hot")],
        ),
        (
            "the fish that Tom caught",
            ["caught catch.01 | ARG1 the fish | R-ARG1 that | ARG0 Tom"],
            [("Tom", "caught", "the fish")],
        ),
        ("Prices fell", ["fell fall.01 | ARG1 Prices"], [("Prices", "fell", "")]),
        (
            "He died in Rome",
            ["died die.01 | ARG1 He | ARGM-LOC in Rome"],
            [("He", "died in", "Rome")],
        ),
        # The frame overlooks the object.
        ("We raced to Rome .", ["raced race.01 | ARG0 We"], [("We", "raced to", "Rome")]),
        # No triple may lose its negation.
        (
            "We did not buy or sell it",
            ["buy buy.01 | ARG0 We | ARGM-NEG not | ARG1 it", "sell sell.01 | ARG1 it"],
            [("We", "did not buy", "it"), ("We", "did not sell", "it")],
        ),
        # Nor its voice.
        (
            "It was washed and dried",
            ["washed wash.01 | ARG1 It", "dried dry.02 | ARG1 It"],
            [("It", "was washed", ""), ("It", "was dried", "")],
        ),
        (
            "He was shot and died",
            ["shot shoot.02 | ARG1 He", "died die.01 | ARG1 He"],
            [("He", "was shot", ""), ("He", "died", "")],
        ),
        (
            "Neither Ann nor Bob signed it",
            ["signed sign.01 | ARG0 Neither *Ann nor Bob | ARG1 it"],
            [("Neither Ann nor Bob", "signed", "it")],
        ),
    ],
)
def test_triples(text, frames, expected):
    assert triples(text, *frames) == expected


def test_carbs_format(tmp_path):
    text = "Ann sold the car on Monday ."
    (tmp_path / "gold.tsv").write_text(f"{text}\tsold\tAnn\n\n{text}\tsold on\tAnn\nHello !\n")
    write_for_carb([str(tmp_path / "gold.tsv"), str(tmp_path / "out.tsv")])
    (row,) = (tmp_path / "out.tsv").read_text().splitlines()
    written, score, *rest = row.split("\t")
    assert (written, rest) == (text, ["sold", "Ann", "the car", "on Monday"])
    assert 0 < float(score) <= 1


def test_carb(nlp, shared):
    """On every fourth sentence of the dev set, which keeps it quick."""
    spec = importlib.util.spec_from_file_location("carb", shared / "scorer" / "carb.py")
    carb = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(carb)
    rows = (shared / "data" / "carb" / "dev.tsv").read_text(encoding="utf-8").splitlines()
    chosen = set(list(dict.fromkeys(row.split("\t")[0] for row in rows))[::4])
    assert carb.score(nlp, "\n".join(row for row in rows if row.split("\t")[0] in chosen)) >= 52

"""The bundled model and the rules together, on the model-labelled texts beside this file."""

import importlib.util
import re
from pathlib import Path

import pytest

STATUS = re.compile(r"(.*?) (!?fact|false|reported|denied|required|forbidden|open)(?: by (.*))?")


def cases(name):
    lines = (Path(__file__).parent / name).read_text("utf-8").splitlines()
    pairs = (line.split(" | ") for line in lines if line and not line.startswith("#"))
    return [
        pytest.param(text.replace("\\n", "\n"), rest.split("; "), id=text) for text, rest in pairs
    ]


@pytest.mark.parametrize(("text", "expected"), cases("statuses.txt"))
def test_status(nlp, text, expected):
    events = nlp(text)._.srl.events()
    for action, status, source in (STATUS.fullmatch(line).groups() for line in expected):
        found = [(e.status, source and str(e.source)) for e in events if e.action == action]
        if status == "!fact":
            assert ("fact", None) not in found
        else:
            assert (status, source) in found


@pytest.mark.parametrize(("text", "expected"), cases("roles.txt"))
def test_roles(nlp, text, expected):
    action, *fields = expected
    wanted = dict(field.split(" ", 1) for field in fields)
    found = [
        {
            role: " + ".join(span.text for span in event.roles.get(role, ())) or "-"
            for role in wanted
        }
        for event in nlp(text)._.srl.events()
        if event.action == action
    ]
    assert wanted in found


@pytest.mark.parametrize(
    ("text", "action", "cue"),
    [
        ("Norvik must not sell the yard unless the bank agrees.", "sell", "must not"),
        ("Norvik must not sell the yard unless the bank agrees.", "agree", "unless"),
        ("The guard failed to lock the gate.", "lock", "failed"),
        ("He was acquitted of stealing it.", "steal", "acquitted"),
        ("The driver fled, police said.", "flee", "said"),
        ("You shall not:\n(a) sell it;\n(b) lend it.", "lend", "shall not"),
    ],
)
def test_cue(nlp, text, action, cue):
    assert [e.cue.text for e in nlp(text)._.srl.events() if e.action == action] == [cue]


@pytest.mark.parametrize(
    ("text", "triples"),
    [
        ("The city refused to build the road.", ["The city | refused to build | the road"]),
        ("The drug no longer blocks it.", ["The drug | no longer blocks | it"]),
        (
            "It did not pay, nor did it appeal the ruling.",
            ["It | did not pay | ", "it | nor did appeal | the ruling"],
        ),
        (
            "Eva and Tom scored 9 and 7, respectively.",
            ["Eva | scored | 9", "Tom | scored | 7"],
        ),
        (
            "Guards prevented Ann from entering the mine.",
            ["Guards | prevented | Ann", "Ann | prevented from entering | the mine"],
        ),
        (
            "Staff must not:\n- take gifts\n- lend keys",
            ["Staff | must not take | gifts", "Staff | must not lend | keys"],
        ),
    ],
)
def test_a_triple_keeps_what_governs_it(nlp, text, triples):
    found = nlp(text)._.srl.triples()
    assert [f"{t.subject} | {t.relation} | {t.object}" for t in found] == triples


def test_resolve(nlp):
    frames = nlp('Mara Holt left the firm. "I sold the shares," she said.')._.srl
    plain, resolved = frames.events()[1], frames.events(resolve=True)[1]
    assert (str(plain.agents), plain.source.text) == ("[I]", "she")
    assert (str(resolved.agents), resolved.source.text) == ("[Mara Holt]", "Mara Holt")
    assert frames.triples(resolve=True)[1].subject == "Mara Holt"


def test_verbnet_classes_join_words_of_one_meaning(nlp):
    texts = "Acme bought out Bolt.", "Acme snapped up Bolt.", "Acme acquired Bolt."
    classes = [doc._.srl.events()[0].verbnet for doc in nlp.pipe(texts)]
    assert classes == [("get-13.5.1",), ("obtain-13.5.2",), ("obtain-13.5.2",)]


def test_the_shared_cases(nlp, shared):
    spec = importlib.util.spec_from_file_location("scorer", shared / "scorer" / "events.py")
    scorer = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(scorer)
    shares, _ = scorer.check(nlp, shared / "cases" / "events.jsonl")
    assert min(shares.values()) >= 90 and shares["facts"] == shares["pronouns"] == 100

import json
from dataclasses import replace

import pytest

from spacy_srl.errors import SRLError
from spacy_srl.records import Argument, Frame, Sentence
from spacy_srl.scoring import bootstrap, evaluate, score


def frame(predicate, *arguments, roleset="go.01", kind="verb", lemma="go"):
    return Frame(predicate, tuple(Argument(*parts) for parts in arguments), roleset, kind, lemma)


def sentence(*frames, **fields):
    return Sentence(tuple("abcdefgh"), frames, **fields)


def counts(row):
    return row["correct"], row["predicted"], row["gold"]


AGENT, THING, REST = ("ARG0", (0, 2), 1), ("ARG1", (3, 5), 4), ("C-ARG1", (6, 8), 6)
GOLD = sentence(frame(2, AGENT, THING, REST, ("C-V", (5, 6), 5)))


@pytest.mark.parametrize(
    ("arguments", "span", "head", "uniform"),
    [
        ([AGENT, THING, REST], (2, 2, 2), (3, 3, 3), (2, 2, 2)),
        ([AGENT, THING], (1, 2, 2), (2, 2, 3), (1, 2, 2)),
        ([("ARG0", (0, 2), 0), THING, REST], (2, 2, 2), (2, 3, 3), (1, 2, 2)),
        ([("ARG0", (1, 2), 1)], (0, 1, 2), (1, 1, 3), (0, 1, 2)),
        ([("C-ARG0", (0, 2), 1)], (1, 1, 2), (0, 1, 3), (1, 1, 2)),
        ([("R-ARG0", (0, 2), 1)], (0, 1, 2), (0, 1, 3), (0, 1, 2)),
        ([("ARG1", (0, 1), 0), THING, REST], (1, 2, 2), (2, 3, 3), (1, 2, 2)),
        ([AGENT, AGENT], (1, 2, 2), (1, 2, 3), (1, 2, 2)),
        ([("ARG0", (-1, -1), -1)], (0, 1, 2), (0, 1, 3), (0, 1, 2)),
    ],
)
def test_argument_metrics(arguments, span, head, uniform):
    result = evaluate([(GOLD, sentence(frame(2, *arguments)))])
    assert [counts(result[m]) for m in ("span", "head", "uniform")] == [span, head, uniform]


def test_spurious_predicates_count_unless_official():
    pair = GOLD, sentence(*GOLD.frames, frame(7, AGENT, kind="noun"), frame(-1, AGENT))
    result = evaluate([pair])
    assert (counts(result["span"]), counts(result["predicate"])) == ((2, 4, 2), (1, 3, 1))
    assert counts(result["by_kind"]["noun"]["span"]) == (0, 1, 0)
    assert counts(result["by_role"]["span"]["ARG0"]) == (1, 3, 1)
    assert json.loads(json.dumps(result)) == result
    official = score([pair], "conll05")
    assert (counts(official), official["skipped_predicates"]) == ((2, 2, 2), 2)


def test_a_kind_that_gold_does_not_cover_is_not_spurious():
    predicted = sentence(*GOLD.frames, frame(7, AGENT, kind="noun"))
    result = evaluate([(replace(GOLD, complete=("verb",)), predicted)])
    assert result["span"]["f1"] == result["predicate"]["f1"] == result["sense"]["f1"] == 1


def test_unknown_parts_are_not_counted():
    spans_only = sentence(frame(2, AGENT[:2], roleset=None), frame(5, roleset=None))
    predicted = sentence(frame(2, AGENT), frame(5, AGENT), frame(7, AGENT))
    result = evaluate([(spans_only, predicted), (sentence(), predicted)])
    assert counts(result["span"]) == (1, 6, 1)
    assert (
        counts(result["head"]) == counts(result["uniform"]) == counts(result["sense"]) == (0, 0, 0)
    )
    assert result["sense_accuracy"] is None
    mixed = evaluate([(spans_only, predicted), (GOLD, GOLD)])
    assert counts(mixed["head"]) == (3, 3, 3)


def test_one_unknown_head_among_known_ones():
    gold = sentence(frame(2, AGENT[:2], THING))
    assert counts(evaluate([(gold, sentence(frame(2, AGENT, THING)))])["head"]) == (1, 1, 1)


def test_senses():
    gold = sentence(frame(1), frame(2), frame(3))
    predicted = sentence(frame(1), frame(2, roleset="wend.1"), frame(4))
    result = evaluate([(gold, predicted)])
    assert (counts(result["sense"]), result["sense_accuracy"]) == ((1, 3, 3), 0.5)
    assert counts(score([(gold, predicted)], "conll09")) == (2, 3, 3)


def test_another_target_lemma_misses_everything():
    pair = GOLD, sentence(replace(GOLD.frames[0], lemma="wend"))
    assert counts(score([pair], "conll05", match_lemmas=True)) == (0, 0, 2)
    assert counts(score([pair], "conll05")) == (2, 2, 2)


def test_confusion():
    predicted = sentence(frame(2, ("ARG2", (0, 2), 1), THING, ("ARGM-TMP", (7, 8), 7)))
    assert score([(GOLD, predicted)], "head")["confusion"] == {
        "-": {"ARGM-TMP": 1},
        "ARG0": {"ARG2": 1},
        "ARG1": {"ARG1": 1},
        "C-ARG1": {"-": 1},
    }


def test_nothing_scores_zero_and_other_lengths_are_refused():
    assert evaluate([])["span"]["f1"] == 0
    with pytest.raises(SRLError, match="gold has 8 words and the prediction 1"):
        evaluate([(GOLD, Sentence(("a",)))])


def system(wrong, size=200):
    return [sentence(frame(2, THING if i in wrong else AGENT)) for i in range(size)]


@pytest.mark.parametrize("metric", ["span", "head"])
def test_the_bootstrap_interval_is_near_the_binomial_one(metric):
    result = bootstrap(system(()), system(range(20)), system(range(60)), metric)
    assert (result["first"], result["second"]) == pytest.approx((0.9, 0.7))
    margin = 1.96 * (0.2 * 0.8 / 200) ** 0.5
    assert (result["low"], result["high"]) == pytest.approx((0.2 - margin, 0.2 + margin), abs=0.012)
    assert result["p_value"] < 0.01


def test_the_bootstrap_is_paired_and_seeded():
    gold, half = system(()), system(range(100))
    same = bootstrap(gold, half, half, samples=50)
    assert (same["low"], same["high"], same["p_value"]) == (0, 0, 1)
    runs = [bootstrap(gold, half, system(range(100, 200)), samples=50, seed=s) for s in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]
    assert runs[0]["low"] < 0 < runs[0]["high"]
    with pytest.raises(SRLError, match="200 gold and 1 predicted"):
        bootstrap(gold, half, half[:1])


@pytest.mark.parametrize("metric", ["conll05", "conll09", "span", "head", "uniform"])
def test_a_partial_frame_is_judged_on_the_roles_that_it_lists(metric):
    gold = sentence(replace(frame(2, THING, roleset=None), partial=True))
    assert counts(score([(gold, sentence(frame(2, AGENT, THING)))], metric)) == (1, 1, 1)
    assert counts(score([(gold, sentence(frame(2, AGENT)))], metric)) == (0, 0, 1)
    twice = sentence(frame(2, ("ARG1", (0, 1), 0), THING, ("R-ARG1", (5, 6), 5)))
    assert counts(score([(gold, twice)], metric)) == (1, 2, 1)
    assert score([(gold, sentence(frame(2, THING, REST)))], metric)["f1"] < 1


@pytest.mark.parametrize("gold", [sentence(), sentence(Frame(2, partial=True))])
def test_gold_with_nothing_to_score_is_refused(gold):
    with pytest.raises(SRLError, match="to score"):
        score([(gold, GOLD)], "span")
    with pytest.raises(SRLError, match="to score"):
        bootstrap([gold], [GOLD], [GOLD])

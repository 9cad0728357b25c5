"""One metric in full: its total, its roles, and which roles it confuses."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..errors import SRLError
from . import official
from .counts import total
from .inputs import are_props, check_gold, check_system, default_metric
from .items import ARGUMENT_METRICS, Comparison, Pair, compare, matched
from .metrics import count, count_by_role

METRICS = ("conll05", "conll09", *ARGUMENT_METRICS)
NOTHING = "-"


def check_metric(metric: str) -> None:
    if metric not in METRICS:
        raise SRLError(f"the metric {metric!r} is not one of {', '.join(METRICS)}")


def comparisons(
    pairs: Sequence[Pair], metric: str, match_lemmas: bool
) -> Iterator[list[Comparison]]:
    """Each sentence's comparisons under a metric."""
    check_metric(metric)
    if metric == "conll05":
        return official.compare_conll05(pairs, match_lemmas)
    return official.compare_conll09(pairs) if metric == "conll09" else compare(pairs, metric)


def score(
    pairs: Iterable[Pair], metric: str | None = None, *, match_lemmas: bool | None = None
) -> dict[str, Any]:
    """Score (gold, predicted) sentences as ``spacy-srl score`` does. docs/scoring.md has the keys.

    With ``match_lemmas``, ``conll05`` takes a predicate with another lemma for a missed
    one, as the script does. It is on by default where both sides are CoNLL-2005's props.
    """
    corpus = list(pairs)
    gold, system = [truth for truth, _ in corpus], [guess for _, guess in corpus]
    metric = metric or default_metric(gold)
    check_metric(metric)
    check_gold(gold, metric)
    check_system(system, gold, metric)
    if match_lemmas is None:
        match_lemmas = are_props([*gold, *system])
    compared = [c for sentence in comparisons(corpus, metric, match_lemmas) for c in sentence]
    counts = [count(comparison) for comparison in compared]
    result: dict[str, Any] = {"metric": metric, **total(counts).to_dict()}
    result["excess"] = result["predicted"] - result["correct"]
    result["missed"] = result["gold"] - result["correct"]
    result["by_role"] = count_by_role(compared)
    result["confusion"] = confusion(compared)
    if metric == "conll05":
        perfect = sum(each.correct == each.gold == each.predicted for each in counts)
        verbs = total(map(count, official.compare_verbs(corpus, match_lemmas)))
        result["by_role"]["V"] = verbs.to_dict()
        result["propositions"] = len(compared)
        result["perfect"] = perfect / len(compared) if compared else 0.0
        predicted = sum(len(sentence.frames) for _, sentence in corpus)
        result["skipped_predicates"] = predicted - verbs.predicted
    if metric == "conll09":
        unlabelled = [official.without_labels(comparison) for comparison in compared]
        result["unlabelled"] = total(map(count, unlabelled)).to_dict()
    return result


def confusion(compared: Iterable[Comparison]) -> dict[str, dict[str, int]]:
    """Counts by gold role, then by the role predicted in the same place. ``-`` is none."""
    table: dict[str, Counter[str]] = defaultdict(Counter)
    for comparison in compared:
        gold, predicted = list(comparison.gold), list(comparison.predicted)
        for item in matched(gold, predicted):
            gold.remove(item)
            predicted.remove(item)
            table[item.label][item.label] += 1
        for item in gold:
            guess = next((other for other in predicted if other.place == item.place), None)
            table[item.label][NOTHING if guess is None else guess.label] += 1
            if guess is not None:
                predicted.remove(guess)
        for item in predicted:
            table[NOTHING][item.label] += 1
    return {role: dict(sorted(table[role].items())) for role in sorted(table)}

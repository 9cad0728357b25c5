"""The end-to-end scores that training and evaluation report."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ..records import KINDS
from .counts import Counts, total
from .items import ARGUMENT_METRICS, METRICS, Comparison, Pair, compare, matched


def count(comparison: Comparison) -> Counts:
    gold, predicted = comparison.gold, comparison.predicted
    return Counts(len(matched(gold, predicted)), len(predicted), len(gold))


def count_by_role(comparisons: Iterable[Comparison]) -> dict[str, dict[str, float]]:
    roles: dict[str, Counts] = defaultdict(Counts)
    for comparison in comparisons:
        for item in comparison.gold:
            roles[item.label].gold += 1
        for item in comparison.predicted:
            roles[item.label].predicted += 1
        for item in matched(comparison.gold, comparison.predicted):
            roles[item.label].correct += 1
    return {role: roles[role].to_dict() for role in sorted(roles)}


def evaluate(pairs: Iterable[Pair]) -> dict[str, Any]:
    """Score (gold, predicted) sentences that have the same words.

    The result has ``span``, ``head``, ``uniform``, ``predicate`` and ``sense`` (each with
    ``precision``, ``recall``, ``f1``, ``correct``, ``predicted`` and ``gold``), then
    ``sense_accuracy``, ``by_role[metric][role]`` and ``by_kind[kind][metric]``.
    """
    corpus = list(pairs)
    compared = {m: [c for sentence in compare(corpus, m) for c in sentence] for m in METRICS}
    counted = {m: [(c.kind, count(c)) for c in compared[m]] for m in METRICS}
    senses = total(count(c) for c in compared["sense"] if c.in_both)
    kinds = {kind for kind, _ in counted["predicate"]}
    return {
        **{m: total(counts for _, counts in counted[m]).to_dict() for m in METRICS},
        "sense_accuracy": senses.correct / senses.gold if senses.gold else None,
        "by_role": {m: count_by_role(compared[m]) for m in ARGUMENT_METRICS},
        "by_kind": {
            kind: {m: total(n for k, n in counted[m] if k == kind).to_dict() for m in METRICS}
            for kind in KINDS
            if kind in kinds
        },
    }

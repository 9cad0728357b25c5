"""A paired bootstrap over sentences, for the difference between two systems' F1."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from ..errors import SRLError
from ..records import Sentence
from .counts import total
from .inputs import are_props, check_gold, check_system
from .metrics import count
from .report import check_metric, comparisons


def bootstrap(
    gold: Iterable[Sentence],
    first: Iterable[Sentence],
    second: Iterable[Sentence],
    metric: str = "span",
    *,
    samples: int = 1000,
    confidence: float = 0.95,
    seed: int = 0,
    match_lemmas: bool | None = None,
) -> dict[str, float]:
    """Compare two systems' predictions for the same gold sentences.

    Returns the F1 of the ``first`` and the ``second``, their ``difference`` (first minus
    second), its percentile interval from ``low`` to ``high``, and a two-sided ``p_value``.
    """
    if samples < 1 or seed < 0 or not 0 < confidence < 1:
        raise SRLError("a bootstrap needs samples >= 1, seed >= 0 and 0 < confidence < 1")
    truth, sums = list(gold), []
    check_metric(metric)
    check_gold(truth, metric)
    for name, system in (("first", list(first)), ("second", list(second))):
        lemmas = are_props([*truth, *system]) if match_lemmas is None else match_lemmas
        sums.append(sentence_sums(truth, system, metric, lemmas))
        check_system(system, truth, metric, name)
    return resample(sums, samples, confidence, seed)


def resample(
    systems: Sequence[np.ndarray], samples: int = 1000, confidence: float = 0.95, seed: int = 0
) -> dict[str, float]:
    """``bootstrap`` for two systems whose ``sentence_sums`` are known."""
    sums = np.stack(systems, axis=1)  # (sentences, 2 systems, 2 sums)
    random = np.random.default_rng(seed)
    drawn = np.stack(
        [_f1(sums[random.integers(len(sums), size=len(sums))]) for _ in range(samples)]
    )
    differences = drawn[:, 0] - drawn[:, 1]
    low, high = np.quantile(differences, [(1 - confidence) / 2, (1 + confidence) / 2])
    # Adding one keeps a finite number of samples from claiming p = 0.
    rarer = min(int((differences <= 0).sum()), int((differences >= 0).sum()))
    observed = _f1(sums)
    return {
        "first": float(observed[0]),
        "second": float(observed[1]),
        "difference": float(observed[0] - observed[1]),
        "low": float(low),
        "high": float(high),
        "p_value": min(1.0, 2 * (rarer + 1) / (samples + 1)),
    }


def sentence_sums(
    gold: Sequence[Sentence], predicted: Sequence[Sentence], metric: str, match_lemmas: bool = False
) -> np.ndarray:
    """The numerator and the denominator of F1 in each sentence."""
    if not gold or len(gold) != len(predicted):
        raise SRLError(f"cannot resample {len(gold)} gold and {len(predicted)} predicted sentences")
    compared = comparisons(list(zip(gold, predicted, strict=True)), metric, match_lemmas)
    counts = (total(map(count, sentence)) for sentence in compared)
    return np.array([(2 * each.correct, each.predicted + each.gold) for each in counts])


def _f1(sums: np.ndarray) -> np.ndarray:
    whole = sums.sum(axis=0)
    return whole[:, 0] / np.maximum(whole[:, 1], 1)

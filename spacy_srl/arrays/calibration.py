"""Making scores mean what they say: Platt scaling, and the expected calibration error."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

Judged = Sequence[tuple[float, bool]]

FEWEST = 200  # of each outcome; a fit to fewer would mostly follow the sample's luck


def _logit(probability: np.ndarray) -> np.ndarray:
    p = np.clip(probability.astype(np.float64), 1e-7, 1 - 1e-7)
    return np.log(p / (1 - p))


def calibrated(probability: np.ndarray, calibration: Sequence[float] | None) -> np.ndarray:
    """Apply a slope and an offset to the logit."""
    if not calibration:
        return probability
    return 0.5 + 0.5 * np.tanh((calibration[0] * _logit(probability) + calibration[1]) / 2)


def uncalibrated(probability: float, calibration: Sequence[float] | None) -> float:
    slope, offset = calibration or (1.0, 0.0)
    return float(calibrated(np.array(probability), (1 / slope, -offset / slope)))


def is_enough(judged: Judged) -> bool:
    right = sum(right for _, right in judged)
    return min(right, len(judged) - right) >= FEWEST


def fit(judged: Judged) -> list[float]:
    """The slope and offset of highest likelihood, drawn towards no change where data is scarce."""
    scores, right = np.array(judged, np.float64).reshape(-1, 2).T
    features = np.stack([_logit(scores), np.ones_like(scores)], axis=1)
    identity, weights = np.array([1.0, 0.0]), np.zeros(2)
    for _ in range(50):  # Newton's method, which from zero does not overshoot
        p = calibrated(scores, weights.tolist())
        gradient = features.T @ (p - right) + weights - identity
        weights -= np.linalg.solve((features.T * p * (1 - p)) @ features + np.eye(2), gradient)
    # A slope at or below zero would turn the order of the scores around.
    return (weights if weights[0] > 0 else identity).tolist()


def expected_error(judged: Judged, bins: int = 10) -> float | None:
    """The mean gap between score and accuracy, over bins of equal width."""
    if not judged:
        return None
    scores, right = np.array(judged, np.float64).T
    gaps = np.bincount(np.minimum(scores * bins, bins - 1).astype(int), weights=scores - right)
    return float(np.abs(gaps).sum() / len(scores))

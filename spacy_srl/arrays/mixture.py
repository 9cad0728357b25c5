"""Two joint models as one, and how much a sentence needs the second."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .batches import KeptSpans, Predicates, Proposal, SpanScores, TagScores, Words, present
from .calibration import calibrated
from .inventory import Inventory
from .labelling import Request, Scorer


class Doubt:
    """For each sentence of a batch, how many mistakes a model expects to make in a word.

    A candidate of probability p adds min(p, 1 - p). The candidates are each word as a predicate,
    and each role of each span for the predicates that are likelier than not. Given predicates stand
    for all of those, so that giving only a few does not make a sentence look easy. Neither the
    threshold nor the calibration plays a part, so they never change which model reads a sentence.
    """

    def __init__(self, requests: Sequence[Request], proposal: Proposal[np.ndarray]) -> None:
        chances = 1 - proposal.kinds[..., 0]
        self._weights, self._sums = (chances > 0.5).astype(float), np.zeros(len(requests))
        self._lengths = [len(request.words) for request in requests]
        for s, request in enumerate(requests):
            if request.given is None or request.given:
                self._sums[s] = _mistakes(chances[s, request.words]).sum()
            if request.given:
                self._weights[s] = max(
                    1, self._weights[s, request.words].sum() / len(request.given)
                )

    @staticmethod
    def lowest(inventory: Inventory) -> float:
        """A threshold that lets through every predicate that counts."""
        return float(calibrated(np.array(0.5), inventory.calibration.get("predicate")))

    def add(
        self,
        predicates: Predicates[np.ndarray],
        scores: SpanScores[np.ndarray] | TagScores[np.ndarray],
    ) -> None:
        assert isinstance(scores, SpanScores)
        rows, words = predicates.predicates.T
        mistakes = _mistakes(scores.roles).sum((1, 2), np.float64)
        np.add.at(self._sums, rows, mistakes * self._weights[rows, words])

    def per_word(self) -> list[float]:
        return (self._sums / self._lengths).tolist()


def _mistakes(probabilities: np.ndarray) -> np.ndarray:
    return np.minimum(probabilities, 1 - probabilities)


@dataclass(frozen=True)
class _Proposals(Proposal[np.ndarray]):
    parts: tuple[Proposal[np.ndarray], ...] = ()


@dataclass(frozen=True)
class Mixture:
    """The weighted mean of two back ends' probabilities, on the same predicates and spans.

    The two number their roles and rolesets alike.
    """

    first: Scorer
    second: Scorer
    weight: float  # the second's
    width: int  # of the first's vectors, which the second's follow

    def propose(self, vectors: np.ndarray, words: Words[np.ndarray]) -> Proposal[np.ndarray]:
        halves = map(np.ascontiguousarray, np.split(vectors, [self.width], axis=-1))
        a, b = self.first.propose(next(halves), words), self.second.propose(next(halves), words)
        spans = self._mix(present(a.span_scores), present(b.span_scores))
        return _Proposals(vectors, self._mix(a.kinds, b.kinds), spans, parts=(a, b))

    def label(
        self,
        words: Words[np.ndarray],
        proposal: Proposal[np.ndarray],
        spans: KeptSpans[np.ndarray] | None,
        predicates: Predicates[np.ndarray],
    ) -> SpanScores[np.ndarray]:
        assert isinstance(proposal, _Proposals)
        a, b = (
            model.label(words, part, _rescored(present(spans), words, part), predicates)
            for model, part in zip((self.first, self.second), proposal.parts, strict=True)
        )
        assert isinstance(a, SpanScores) and isinstance(b, SpanScores)
        # A span's head comes from the model that gives more of its probability.
        shares = (1 - self.weight) * a.roles.sum(-1), self.weight * b.roles.sum(-1)
        heads = np.where(shares[0] > shares[1], a.heads, b.heads)
        senses = np.log(self._mix(_softmax(a.sense_scores), _softmax(b.sense_scores)) + 1e-30)
        return SpanScores(self._mix(a.roles, b.roles), heads, senses)

    def _mix(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return (1 - self.weight) * first + self.weight * second


def _rescored(
    spans: KeptSpans[np.ndarray], words: Words[np.ndarray], proposal: Proposal[np.ndarray]
) -> KeptSpans[np.ndarray]:
    """The spans with one model's own unary scores, which are part of its role scores."""
    every, length = present(words.spans), proposal.kinds.shape[1]
    places = np.searchsorted(every @ [length, 1], spans.kept @ [length, 1])
    unary = np.take_along_axis(present(proposal.span_scores), places, axis=1)
    return KeptSpans(spans.kept, np.where(spans.unary > -1e3, unary, spans.unary))


def _softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)

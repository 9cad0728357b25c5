"""The choices that labelling makes between a network's two stages, and after them."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from ..records import Argument, Frame, Sentence
from .batches import KeptSpans, Predicates, Proposal, SpanScores, TagScores, Words, present
from .calibration import calibrated, uncalibrated
from .decoding import make_frame, prune, select
from .inputs import spans_to_keep
from .inventory import Inventory
from .padding import Places
from .settings import Settings
from .tags import tagged_arguments

# The second stage holds (predicates, spans, words) arrays, so it takes this many cells at a time.
_CELLS = 2_000_000


class Scorer(Protocol):
    """A network's two stages, on the encoder's vectors."""

    def propose(self, vectors: np.ndarray, words: Words[np.ndarray]) -> Proposal[np.ndarray]:
        """Score each word as a predicate, and each span as an argument of any."""

    def label(
        self,
        words: Words[np.ndarray],
        proposal: Proposal[np.ndarray],
        spans: KeptSpans[np.ndarray] | None,
        predicates: Predicates[np.ndarray],
    ) -> SpanScores[np.ndarray] | TagScores[np.ndarray]:
        """Score the rolesets and the arguments of these predicates."""


@dataclass(frozen=True)
class Request:
    sentence: Sentence
    words: range  # where to look for predicates; the other words are context
    given: Collection[int] | None = None


@dataclass(frozen=True)
class Choice:
    """What goes on to the second stage.

    places: each predicate's sentence and word
    kinds: (B, N) the likeliest kind of each word, were it a predicate
    scores: (B, N) the probability that it is one
    spans: none for the tagger, which prunes nothing
    """

    requests: Sequence[Request]
    places: Places
    kinds: np.ndarray
    scores: np.ndarray
    spans: KeptSpans[np.ndarray] | None

    def chunks(self) -> Iterator[Places]:
        """The predicates, as many at a time as the second stage has room for."""
        step = max(1, _CELLS // (self.kinds.shape[1] + 32) ** 2)
        return (self.places[i : i + step] for i in range(0, len(self.places), step))

    def spans_of(self, sentence: int) -> np.ndarray:
        """(spans, 2): the first and last word of those that one sentence kept."""
        spans = present(self.spans)
        return spans.kept[sentence, spans.unary[sentence] > -1e3]


def choose(
    requests: Sequence[Request],
    words: Words[np.ndarray],
    proposal: Proposal[np.ndarray],
    settings: Settings,
    inventory: Inventory,
    threshold: float,
) -> Choice:
    """Keep the likeliest spans, and take the predicates that are given or likely enough."""
    spans = None
    if proposal.span_scores is not None:
        keep = spans_to_keep([request.sentence for request in requests], settings)
        order, unary = prune(proposal.span_scores, keep)
        spans = KeptSpans(present(words.spans)[order], np.maximum(unary, -1e4))
    scores = calibrated(1 - proposal.kinds[..., 0], inventory.calibration.get("predicate"))
    likely = (scores >= threshold).tolist()
    places = [
        (s, word)
        for s, request in enumerate(requests)
        for word in request.words
        if (likely[s][word] if request.given is None else word in request.given)
    ]
    return Choice(requests, places, proposal.kinds[..., 1:].argmax(-1), scores, spans)


def read_frames(
    choice: Choice,
    predicates: Predicates[np.ndarray],
    scores: SpanScores[np.ndarray] | TagScores[np.ndarray],
    inventory: Inventory,
    threshold: float,
) -> Iterator[tuple[int, Frame]]:
    """Each predicate's frame, after the place of its sentence in the batch."""
    rows = predicates.predicates[:, 0]
    if isinstance(scores, SpanScores):
        candidates = _span_candidates(scores, present(choice.spans), rows, inventory, threshold)
    else:
        lengths = [len(choice.requests[s].sentence.words) for s in rows]
        candidates = _tag_candidates(scores, lengths, inventory, threshold)
    senses = predicates.senses[np.arange(len(rows)), scores.sense_scores.argmax(-1)].tolist()
    places = predicates.predicates.tolist()
    for (s, word), found, sense in zip(places, candidates, senses, strict=True):
        request, kind = choice.requests[s], choice.kinds[s, word]
        score = (
            1.0 if request.given is not None else min(max(choice.scores.item(s, word), 0.0), 1.0)
        )
        if score < threshold:  # it was scored only to measure a cascade's doubt
            continue
        if inventory.calibration:
            found = _if_predicate(found, score, threshold)
        arguments = select(word, found, inventory.self_arguments)
        yield s, make_frame(request.sentence.words, word, arguments, kind, sense, score, inventory)


def _if_predicate(found: list[Argument], score: float, threshold: float) -> list[Argument]:
    """Calibration takes the predicate for granted, and an argument is right only if that is."""
    scored = (Argument(a.role, a.span, a.head, (a.score or 0) * score) for a in found)
    return [argument for argument in scored if (argument.score or 0) >= threshold]


def _span_candidates(
    scores: SpanScores[np.ndarray],
    kept: KeptSpans[np.ndarray],
    rows: np.ndarray,
    inventory: Inventory,
    threshold: float,
) -> list[list[Argument]]:
    calibration = inventory.calibration.get("argument")
    p, k, role = np.nonzero(scores.roles >= max(uncalibrated(threshold, calibration), 1e-4))
    probabilities, spans = calibrated(scores.roles[p, k, role], calibration), kept.kept[rows[p], k]
    candidates: list[list[Argument]] = [[] for _ in rows]
    columns = p, role, spans[:, 0], spans[:, 1], scores.heads[p, k], probabilities
    for i, r, first, last, head, score in zip(*(c.tolist() for c in columns), strict=True):
        candidates[i].append(Argument(inventory.roles[r], (first, last + 1), head, score))
    return candidates


def _tag_candidates(
    scores: TagScores[np.ndarray], lengths: Sequence[int], inventory: Inventory, threshold: float
) -> list[list[Argument]]:
    candidates, calibration = [], inventory.calibration.get("argument")
    for p, length in enumerate(lengths):
        emissions, heads = scores.emissions[p, :length], scores.head_scores[p]
        found = tagged_arguments(emissions, scores.transitions, heads, inventory.roles)
        scored = (
            replace(a, score=float(calibrated(np.array(a.score), calibration))) for a in found
        )
        candidates.append([argument for argument in scored if (argument.score or 0) >= threshold])
    return candidates

"""Labelling one batch of sentences, on whichever back end runs the network's two stages."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..records import Argument, Frame, Sentence
from .calibration import calibrated, uncalibrated
from .decoding import make_frame, prune, select
from .inputs import predicate_inputs, spans_to_keep, word_inputs
from .inventory import Inventory
from .padding import Arrays, Predicates
from .settings import Settings
from .tags import tagged_arguments

Run = Callable[[str, Arrays], Arrays]

# The second stage holds (predicates, spans, words) arrays, so it takes this many cells at a time.
_CELLS = 2_000_000


@dataclass(frozen=True)
class Request:
    sentence: Sentence
    words: range  # where to look for predicates; the other words are context
    given: Collection[int] | None = None


@dataclass
class Result:
    frames: list[Frame]
    kept_spans: np.ndarray | None = None  # (K, 2): first and last words of what survived pruning


def label_batch(
    requests: Sequence[Request],
    vectors: np.ndarray,
    run: Run,
    settings: Settings,
    inventory: Inventory,
    threshold: float,
) -> list[Result]:
    """``vectors`` is (B, N, width): the encoder's output, padded."""
    sentences = [request.sentence for request in requests]
    inputs = word_inputs(sentences, settings, inventory) | {"vectors": vectors}
    inputs |= run("propose", inputs)
    results = [Result([]) for _ in requests]
    if settings.network == "joint":
        order, unary = prune(inputs["span_scores"], spans_to_keep(sentences, settings))
        inputs |= {"kept": inputs["spans"][order], "unary": np.maximum(unary, -1e4)}
        for i, result in enumerate(results):
            result.kept_spans = inputs["kept"][i, unary[i] > -1e3]
    kinds = inputs["kinds"][..., 1:].argmax(-1)
    scores = calibrated(1 - inputs["kinds"][..., 0], inventory.calibration.get("predicate"))
    predicates = _predicates(requests, scores, threshold)
    step = max(1, _CELLS // (vectors.shape[1] + 32) ** 2)
    for offset in range(0, len(predicates), step):
        chunk = predicates[offset : offset + step]
        arrays = inputs | predicate_inputs(sentences, chunk, settings, inventory)
        arrays |= run("label", arrays)
        read = _span_candidates if settings.network == "joint" else _tag_candidates
        candidates = read(arrays, inventory, threshold)
        senses = arrays["senses"][np.arange(len(chunk)), arrays["sense_scores"].argmax(-1)]
        for (s, word), found, sense in zip(chunk, candidates, senses.tolist(), strict=True):
            score = 1.0 if requests[s].given is not None else float(np.clip(scores[s, word], 0, 1))
            if inventory.calibration:
                found = _if_predicate(found, score, threshold)
            arguments = select(word, found, inventory.self_arguments)
            results[s].frames.append(
                make_frame(
                    sentences[s].words, word, arguments, kinds[s, word], sense, score, inventory
                )
            )
    return results


def _predicates(requests: Sequence[Request], scores: np.ndarray, threshold: float) -> Predicates:
    likely = (scores >= threshold).tolist()
    return [
        (s, word)
        for s, request in enumerate(requests)
        for word in request.words
        if (likely[s][word] if request.given is None else word in request.given)
    ]


def _if_predicate(found: list[Argument], score: float, threshold: float) -> list[Argument]:
    """Calibration takes the predicate for granted, and an argument is right only if that is."""
    scored = (Argument(a.role, a.span, a.head, (a.score or 0) * score) for a in found)
    return [argument for argument in scored if (argument.score or 0) >= threshold]


def _span_candidates(
    arrays: Arrays, inventory: Inventory, threshold: float
) -> list[list[Argument]]:
    probabilities = arrays["roles"]  # (P, K, roles), without "no role"
    calibration = inventory.calibration.get("argument")
    p, k, role = np.nonzero(probabilities >= max(uncalibrated(threshold, calibration), 1e-4))
    scores = calibrated(probabilities[p, k, role], calibration)
    spans = arrays["kept"][arrays["predicates"][p, 0], k]
    candidates: list[list[Argument]] = [[] for _ in probabilities]
    columns = p, role, spans[:, 0], spans[:, 1], arrays["heads"][p, k], scores
    for i, r, first, last, head, score in zip(*(c.tolist() for c in columns), strict=True):
        candidates[i].append(Argument(inventory.roles[r], (first, last + 1), head, score))
    return candidates


def _tag_candidates(arrays: Arrays, inventory: Inventory, threshold: float) -> list[list[Argument]]:
    candidates, calibration = [], inventory.calibration.get("argument")
    for p, length in enumerate(arrays["lengths"][arrays["predicates"][:, 0]]):
        emissions, heads = arrays["emissions"][p, :length], arrays["head_scores"][p]
        found = tagged_arguments(emissions, arrays["transitions"], heads, inventory.roles)
        scored = (
            replace(a, score=float(calibrated(np.array(a.score), calibration))) for a in found
        )
        candidates.append([argument for argument in scored if (argument.score or 0) >= threshold])
    return candidates

"""Scoring examples, with the code that ``spacy-srl score`` uses."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from ..doc import storage
from ..models.windows import alignment, complete_kinds
from ..records import Frame, Sentence
from ..scoring import evaluate

MEASURES = "span", "head", "uniform", "predicate", "sense"


def scoring_pair(
    predicted: Doc, reference: Doc, frames: Sequence[Frame]
) -> tuple[Sentence, Sentence]:
    """A whole Doc as one gold and one predicted record, so that its sentences may differ."""
    words = tuple(token.text for token in reference)
    gold = Sentence(words, tuple(storage.load_frames(reference)), complete_kinds(reference))
    return gold, replace(gold, frames=tuple(map(alignment(predicted, reference).frame, frames)))


def score_examples(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    report = evaluate(
        scoring_pair(eg.predicted, eg.reference, storage.load_frames(eg.predicted))
        for eg in examples
        if storage.is_labelled(eg.reference)
    )
    scores: dict[str, Any] = {"srl_sense_acc": report["sense_accuracy"]}
    for measure in MEASURES:
        for letter, value in _prf(report[measure]).items():
            scores[f"srl_{measure}_{letter}"] = value if report[measure]["gold"] else None
        kinds = report["by_kind"].items()
        scores[f"srl_{measure}_per_kind"] = {kind: _prf(row[measure]) for kind, row in kinds}
    for measure, roles in report["by_role"].items():
        scores[f"srl_{measure}_per_role"] = {role: _prf(row) for role, row in roles.items()}
    return scores


def _prf(counts: dict[str, float]) -> dict[str, float]:
    return {"p": counts["precision"], "r": counts["recall"], "f": counts["f1"]}

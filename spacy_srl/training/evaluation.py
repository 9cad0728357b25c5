"""Running a pipeline on a gold corpus: the scores, and what explains them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.training import Example
from spacy.util import minibatch

from ..arrays.calibration import expected_error
from ..models.labelling import Prediction
from ..models.windows import alignment
from ..pipeline.loading import find_component
from ..records import Sentence
from ..scoring import evaluate
from ..scoring.items import pair_frames
from .reader import make_examples
from .scorer import scoring_pair

Pair = tuple[Sentence, Sentence]

_LENGTHS = (1, 10), (11, 20), (21, 40), (41, None)


@dataclass
class Run:
    pairs: list[Pair]  # gold and predicted, on the gold words
    pruning_recall: float | None

    def labelled(self, golds: Iterable[Sentence]) -> Iterator[Sentence]:
        """The gold sentences with the predicted frames, for a run on gold tokens and sentences."""
        for gold, (_, predicted) in zip(golds, self.pairs, strict=True):
            yield replace(gold, frames=predicted.frames)


def run_examples(nlp: Language, examples: Iterable[Example], *, alone: bool = False) -> Run:
    """Run ``joint_srl``, alone or after the components before it, and see what it pruned too."""
    component = find_component(nlp)
    before = [pipe for _, pipe in nlp.pipeline[: nlp.pipe_names.index(component.name)]]
    pairs: list[Pair] = []
    survived: list[bool] = []
    for batch in minibatch(examples, 1000):
        docs: Any = [example.predicted for example in batch]
        for pipe in () if alone else before:
            docs = list(pipe.pipe(docs) if hasattr(pipe, "pipe") else map(pipe, docs))
        for example, doc, prediction in zip(batch, docs, component.predict(docs), strict=True):
            pairs.append(scoring_pair(doc, example.reference, prediction.frames))
            if prediction.kept:
                survived += _survivors(Example(doc, example.reference), pairs[-1][0], prediction)
    return Run(pairs, float(np.mean(survived)) if survived else None)


def _survivors(example: Example, gold: Sentence, prediction: Prediction) -> Iterator[bool]:
    """For each gold span, whether it was left after pruning. Too wide or misaligned is a miss."""
    mapping = alignment(example.reference, example.predicted)
    kept = {
        (t[first], t[last] + 1) for t, spans in prediction.kept for first, last in spans.tolist()
    }
    for frame in gold.frames:
        yield from (mapping.span(a.span) in kept for a in frame.arguments if a.span)


def label_gold(nlp: Language, sentences: Iterable[Sentence]) -> list[Pair]:
    """Each sentence with the model's frames, end to end on the gold tokens."""
    return run_examples(nlp, make_examples(nlp, sentences)).pairs


def argument_f1(pairs: Iterable[Pair]) -> float:
    scores = evaluate(pairs)
    return float(scores[argument_measure(scores)]["f1"])


def argument_measure(scores: dict[str, Any]) -> str:
    """Spans, unless the gold corpus has heads alone."""
    return "span" if scores["span"]["gold"] or not scores["head"]["gold"] else "head"


def judged_scores(pairs: Iterable[Pair]) -> dict[str, list[tuple[float, bool]]]:
    """Each predicted score, with whether its predicate, or its argument's piece, is in gold."""
    judged: dict[str, list[tuple[float, bool]]] = {"predicate": [], "argument": []}
    for gold, predicted in pairs:
        frames = {frame.predicate: frame.arguments for frame in gold.frames}
        for frame in (guess for _, guess in pair_frames(gold, predicted) if guess):
            if frame.predicate in frames or frame.kind in gold.complete:
                judged["predicate"].append((frame.score or 0, frame.predicate in frames))
                for argument in frame.arguments:
                    right = any(
                        g.role == argument.role
                        and (g.span == argument.span if g.span else g.head == argument.head)
                        for g in frames.get(frame.predicate, ())
                    )
                    judged["argument"].append((argument.score or 0, right))
    return judged


def report(run: Run) -> dict[str, Any]:
    scores = evaluate(run.pairs)
    scores["pruning_recall"] = run.pruning_recall
    scores["calibration_error"] = {
        k: expected_error(v) for k, v in judged_scores(run.pairs).items()
    }
    scores["by_width"] = {
        _name(low, high): evaluate(_of_width(run.pairs, low, high))["span"]
        for low, high in ((1, 1), (2, 5), (6, 15), (16, None))
    }
    scores["by_length"] = {
        _name(low, high): evaluate(p for p in run.pairs if _within(len(p[0].words), low, high))[
            "span"
        ]
        for low, high in _LENGTHS
    }
    return scores


def _name(low: int, high: int | None) -> str:
    return f"{low}+" if high is None else f"{low}-{high}"


def _within(size: int, low: int, high: int | None) -> bool:
    return low <= size <= (high or size)


def _of_width(pairs: Sequence[Pair], low: int, high: int | None) -> Iterator[Pair]:
    def keep(sentence: Sentence) -> Sentence:
        frames = []
        for frame in sentence.frames:
            fitting = (
                a for a in frame.arguments if _within(max(1, len(range(*a.extent))), low, high)
            )
            frames.append(replace(frame, arguments=tuple(fitting)))
        return replace(sentence, frames=tuple(frames))

    return ((keep(gold), keep(predicted)) for gold, predicted in pairs)

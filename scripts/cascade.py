"""Join a small and a large model in a cascade: choose its cut, and calibrate its scores.

The more the large model reads, the better the result. So the cut is the lowest that keeps it to
its share of the words, on dev and on edited prose alike, where the small one has more doubts.
"""

from __future__ import annotations

import argparse
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from spacy.language import Language

from spacy_srl.corpus import read
from spacy_srl.files import open_output
from spacy_srl.models import adapted, pretrained
from spacy_srl.models.cascade import PLAN, Plan, join
from spacy_srl.models.saved import Saved
from spacy_srl.models.windows import Window
from spacy_srl.pipeline.loading import find_component, load_pipeline
from spacy_srl.records import Sentence
from spacy_srl.training.evaluation import argument_f1, label_gold
from spacy_srl.training.export import calibrate
from spacy_srl.training.reader import make_examples

from .steps import exit_with

# With the small model's own time, this makes the cascade 1.5 times as fast as the large one alone.
_SHARE = 0.55
_WEIGHT = 0.6
_PROSE_SENTENCES = 1500


def doubts(nlp: Language, sentences: Sequence[Sentence]) -> np.ndarray:
    """(sentences, 2): the doubt and the number of words."""
    docs = [example.predicted for example in make_examples(nlp, sentences)]
    found = (pair for prediction in find_component(nlp).predict(docs) for pair in prediction.doubts)
    return np.array([(doubt, len(window.tokens)) for window, doubt in found])


def lowest_cut(measured: np.ndarray, share: float) -> float:
    values, words = measured[np.argsort(-measured[:, 0])].T
    return float(values[np.cumsum(words) > share * words.sum()].max(initial=-1))


def remember_vectors(nlp: Language) -> None:
    """Have each encoder read a sentence once, however often it is labelled."""
    model = find_component(nlp).model
    for runtime in {part.attrs["runtime"] for part in (model, model.attrs.get("first", model))}:
        runtime.encode = _Remembered(runtime.encode)


class _Remembered:
    def __init__(self, encode: Callable[[Sequence[Window]], list[np.ndarray]]) -> None:
        self.encode = encode
        self.known: dict[Sentence, np.ndarray] = {}

    def __call__(self, windows: Sequence[Window]) -> list[np.ndarray]:
        new = [window for window in windows if window.request.sentence not in self.known]
        self.known.update(zip((w.request.sentence for w in new), self.encode(new), strict=True))
        return [self.known[window.request.sentence] for window in windows]


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("dev", type=Path, help="a corpus with frames that neither model learnt from")
    add("prose", type=Path, help="a corpus of edited text, which needs no frames")
    add("--small", type=Path, default=pretrained.BUNDLE, help="a packed joint_srl folder")
    add("--large", type=Path, default=pretrained.LARGE, help=f"adapters; {PLAN} goes beside them")
    add("--share", type=float, default=_SHARE, help="of the words, the most that large may read")
    add("--pipeline", type=Path, help="save the cascade in this folder too")
    args = parser.parse_args(argv)
    dev, prose = list(read(args.dev)), list(read(args.prose))
    prose = Random(0).sample(prose, min(len(prose), _PROSE_SENTENCES))

    nlp, plan = load_pipeline(None), Plan(math.inf, _WEIGHT)
    component = find_component(nlp)
    component.from_saved(join(Saved.read(args.small), adapted.read(args.large), plan))
    remember_vectors(nlp)
    measured = {"dev": doubts(nlp, dev), "prose": doubts(nlp, prose)}
    cut = max(lowest_cut(found, args.share) for found in measured.values())
    plan = component.model.attrs["plan"] = replace(plan, cut=round(cut, 4))
    for name, found in measured.items():
        share = np.average(found[:, 0] > plan.cut, weights=found[:, 1])
        print(f"at a cut of {plan.cut}, large reads {share:.0%} of the words of {name}")
    if reason := calibrate(nlp, dev):
        print(f"the scores stay uncalibrated: {reason}")
    print(f"span F1 on dev, end to end: {100 * argument_f1(label_gold(nlp, dev)):.1f}")

    plan = replace(plan, calibration=component.calibration)
    with open_output(args.large.with_name(PLAN)) as file:
        file.write(plan.to_bytes().decode())
    if args.pipeline:
        component.from_saved(join(Saved.read(args.small), adapted.read(args.large), plan))
        nlp.to_disk(args.pipeline)


if __name__ == "__main__":
    exit_with(main)

"""Turning a trained pipeline into one that labels with the base install."""

from __future__ import annotations

import warnings
from dataclasses import replace
from typing import Any

from spacy.language import Language
from thinc.api import chain

from ..arrays import calibration
from ..extras import needs
from ..pipeline.component import JointSRL
from ..pipeline.loading import find_component
from ..records import Sentence
from .evaluation import Pair, judged_scores, run_examples
from .reader import make_examples


def pack_component(nlp: Language) -> JointSRL:
    """Replace the pipeline's ``joint_srl`` with its packed form, and return that."""
    with needs("train", "Exporting"):
        import onnx  # noqa: F401 (pack needs it, and should not fail halfway)

        from ..models.torch.packing import find_encoder, pack

    old = find_component(nlp)
    model = old.torch_model()
    tok2vec, upstream = model.get_ref("tok2vec"), None
    components: dict[str, Any] = dict(nlp.pipeline)
    for name, component in components.items():
        if old.name in getattr(component, "listening_components", ()):
            upstream, tok2vec = name, chain(component.model, tok2vec)
    saved = pack(model, find_encoder(tok2vec))
    config = {
        k: v for k, v in nlp.get_pipe_config(old.name).items() if k not in ("factory", "model")
    }
    nlp.replace_pipe(old.name, "joint_srl", config=config | {"backend": "auto"})
    if upstream is not None:
        warnings.warn(
            f"{old.name} listened to {upstream}, which read across sentences. Its packed copy "
            "reads one sentence at a time: evaluate it again",
            stacklevel=2,
        )
        if not set(components[upstream].listening_components) - {old.name}:
            nlp.remove_pipe(upstream)
    return find_component(nlp).from_saved(saved)


def calibrate(nlp: Language, sentences: list[Sentence]) -> None:
    """Fit the scores to a held-out corpus, end to end, on all that a low threshold lets through."""
    component = find_component(nlp)
    component.set_calibration({})
    threshold, component.threshold = component.threshold, 0.05
    try:
        pairs = run_examples(nlp, make_examples(nlp, sentences)).pairs
    finally:
        component.threshold = threshold
    judged = judged_scores(pairs)
    judged["argument"] = judged_scores(map(_of_true_predicates, pairs))["argument"]
    component.set_calibration({name: calibration.fit(scores) for name, scores in judged.items()})


def _of_true_predicates(pair: Pair) -> Pair:
    gold, predicted = pair
    true = {frame.predicate for frame in gold.frames}
    return gold, replace(
        predicted, frames=tuple(f for f in predicted.frames if f.predicate in true)
    )

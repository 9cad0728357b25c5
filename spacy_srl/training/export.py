"""Turning a trained pipeline into one that labels with the base install."""

from __future__ import annotations

import warnings
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.language import Language
from thinc.api import chain

from ..arrays import calibration
from ..arrays.rounding import keep_changes
from ..extras import needs
from ..pipeline.component import JointSRL
from ..pipeline.loading import find_component
from ..records import Sentence
from .evaluation import Pair, argument_f1, judged_scores, label_gold

if TYPE_CHECKING:
    from torch import nn

_CALIBRATION_NOISE = 0.002  # of F1, as a few scores cross the threshold


def pack_component(nlp: Language) -> JointSRL:
    """Replace the pipeline's ``joint_srl`` with its packed form, and return that."""
    with needs("train", "Exporting"):
        import onnx  # noqa: F401 (pack needs it, and should not fail halfway)

        from ..models.torch.model import get_network
        from ..models.torch.packing import find_encoder, pack

    old = find_component(nlp)
    model = old.torch_model()
    tok2vec, upstream = model.get_ref("tok2vec"), None
    components: dict[str, Any] = dict(nlp.pipeline)
    for name, component in components.items():
        if old.name in getattr(component, "listening_components", ()):
            upstream, tok2vec = name, chain(component.model, tok2vec)
    encoder = find_encoder(tok2vec)
    _keep_changes(encoder, get_network(model))
    saved = pack(model, encoder)
    config = {
        k: v for k, v in nlp.get_pipe_config(old.name).items() if k not in ("factory", "model")
    }
    licence = nlp.meta["license"]  # A new component adds that of the pretrained weights.
    nlp.replace_pipe(old.name, "joint_srl", config=config | {"backend": "auto"})
    nlp.meta["license"] = licence
    if upstream is not None:
        warnings.warn(
            f"{old.name} listened to {upstream}, which read across sentences. Its packed copy "
            "reads one sentence at a time: evaluate it again",
            stacklevel=2,
        )
        if not set(components[upstream].listening_components) - {old.name}:
            nlp.remove_pipe(upstream)
    return find_component(nlp).from_saved(saved)


def _keep_changes(encoder: nn.Module, network: nn.Module) -> None:
    import torch

    chance = np.random.default_rng(0)
    for part in encoder, network:
        for layer in part.modules():
            for weight in layer.parameters(recurse=False):
                array = weight.detach().cpu().numpy()
                keep_changes(array, part is encoder and isinstance(layer, torch.nn.Linear), chance)
                weight.data.copy_(torch.from_numpy(array))


def calibrate(nlp: Language, sentences: list[Sentence]) -> str | None:
    """Fit the scores to a held-out corpus, end to end, on all that a low threshold lets through.

    If the corpus is too small, or the fit would lower its F1, the model stays as it is, and the
    reason is returned.
    """
    component = find_component(nlp)
    old, before = component.calibration, argument_f1(label_gold(nlp, sentences))
    threshold, component.threshold = component.threshold, 0.05
    component.set_calibration({})
    try:
        pairs = label_gold(nlp, sentences)
    finally:
        component.threshold = threshold
        component.set_calibration(old)
    judged = judged_scores(map(_of_complete_kinds, pairs))
    judged["argument"] = judged_scores(map(_of_true_predicates, pairs))["argument"]
    if not calibration.is_enough(judged["argument"]):
        return f"it takes {calibration.FEWEST} right and as many wrong arguments to fit the scores"
    fitted = {name: calibration.fit(s) for name, s in judged.items() if calibration.is_enough(s)}
    component.set_calibration(old | fitted)
    after = argument_f1(label_gold(nlp, sentences))
    if after < before - _CALIBRATION_NOISE:
        component.set_calibration(old)
        return f"the fit would lower F1 from {100 * before:.1f} to {100 * after:.1f}"
    return None


def _of_complete_kinds(pair: Pair) -> Pair:
    """Where only some predicates are annotated, none is ever wrong."""
    gold, predicted = pair
    frames = tuple(frame for frame in predicted.frames if frame.kind in gold.complete)
    return gold, replace(predicted, frames=frames)


def _of_true_predicates(pair: Pair) -> Pair:
    gold, predicted = pair
    true = {frame.predicate for frame in gold.frames}
    return gold, replace(
        predicted, frames=tuple(f for f in predicted.frames if f.predicate in true)
    )

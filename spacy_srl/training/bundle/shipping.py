"""A checkpoint as a packed pipeline, and its adapters as the archive that the package holds."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import safetensors
import spacy
import torch
from spacy.language import Language
from transformers.utils import cached_file

from ...arrays.adapters import merged
from ...arrays.weights import Weights, quantize
from ...models import adapted
from ...models.saved import Saved
from ...models.torch.encoder import build_encoder
from ...models.torch.model import build_model, set_network
from ...models.torch.packing import pack
from ...pipeline.loading import find_component
from .labeller import Labeller


def rounded_adapters(labeller: Labeller) -> Weights:
    weights = labeller.learnt().items()
    return quantize({n: w.numpy() for n, w in weights if n.endswith((".up", ".down"))}, ())


def packed_pipeline(labeller: Labeller) -> Language:
    """Its weights are those that a user's machine makes of the rounded adapters."""
    encoder, adapters = labeller.encoder, rounded_adapters(labeller)
    if adapters:
        encoder = Labeller(replace(labeller.design, rank=0), labeller.inventory).encoder
        for name, weight in encoder.state_dict().items():
            weight.copy_(torch.tensor(merged(weight.numpy(), adapters, f"encoder.{name}")))
    model = build_model(build_encoder(), labeller.settings)
    set_network(model, labeller.inventory, encoder.width, labeller.network.state_dict())
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_srl")
    find_component(nlp).from_saved(pack(model, encoder))
    return nlp


def write_adapters(labeller: Labeller, packed: Saved, path: Path) -> None:
    name, transformer = labeller.design.encoder, labeller.encoder.transformer
    file = Path(cached_file(name, adapted.ENCODER_FILE))
    with safetensors.safe_open(file, "np") as opened:
        sources = {n.removeprefix(f"{transformer.base_model_prefix}."): n for n in opened.keys()}  # noqa: SIM118
    weights = {n: w for n, w in transformer.state_dict().items() if n in sources}
    prefix = "encoder.transformer."
    base = adapted.Base(
        name,
        adapted.sha256(file),
        file.stat().st_size,
        tensors={prefix + n: sources[n] for n in weights},
        multiplied=[prefix + n for n, w in weights.items() if w.ndim == 2 and "embeddings" not in n],
    )
    adapted.write(path, packed, rounded_adapters(labeller), base)

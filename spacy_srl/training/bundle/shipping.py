"""A checkpoint as a packed pipeline, and its adapters as the archive that the package holds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import safetensors.numpy
import spacy
import torch
from spacy.language import Language
from transformers.utils import cached_file

from ...arrays.adapters import is_adapter, merged
from ...arrays.weights import SCALE, Weights, dequantize, quantize
from ...models import adapted
from ...models.runtime import WEIGHTS
from ...models.saved import Saved
from ...models.torch.encoder import build_encoder
from ...models.torch.model import build_model, set_network
from ...models.torch.packing import pack
from ...networks.centring import centre
from ...pipeline.loading import find_component
from ...records import Sentence
from .labeller import Design, Labeller, readable

_SAMPLES, _LONGEST_SAMPLE = 80, 30


def rounded_adapters(labeller: Labeller) -> Weights:
    weights = labeller.learnt().items()
    return quantize({n: w.numpy() for n, w in weights if is_adapter(n)}, (), smallest=0)


def packed_pipeline(labeller: Labeller, sample: Sequence[Sentence]) -> Language:
    """Its weights are those that a user's machine makes of the rounded adapters."""
    encoder, adapters = labeller.encoder, rounded_adapters(labeller)
    if adapters:
        encoder = Labeller(replace(labeller.design, rank=0), labeller.inventory).encoder
        for name, weight in encoder.state_dict().items():
            weight.copy_(torch.tensor(merged(weight.numpy(), adapters, f"encoder.{name}")))
    typical = [readable(s).words for s in sample if len(s.words) <= _LONGEST_SAMPLE]
    centre(encoder, Random(0).sample(typical, min(len(typical), _SAMPLES)))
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
    weights = [n for n, w in transformer.state_dict().items() if w.ndim == 2 and not is_adapter(n)]
    prefix = "encoder.transformer."
    base = adapted.Base(
        name,
        adapted.sha256(file),
        file.stat().st_size,
        tensors={prefix + n: sources[n] for n in weights},
        multiplied=[prefix + n for n in weights if "embeddings" not in n],
    )
    adapted.write(path, packed, rounded_adapters(labeller), base)


def read_adapters(path: Path) -> Labeller:
    """A shipped model, to teach with or to train further."""
    saved = adapted.shipped(path)
    stored, settings = safetensors.numpy.load(saved.files[WEIGHTS]), saved.settings
    weights = {n: torch.tensor(dequantize(stored, n)) for n in stored if not n.endswith(SCALE)}
    ranks = [len(w) for name, w in weights.items() if name.endswith("query.down")]
    layers = saved.meta["encoder"]["config"]["num_hidden_layers"]
    widths = settings.hidden_width, settings.reader_width
    design = Design(
        saved.meta["base"]["name"], layers, *widths, settings.dropout, ranks[0], layers - len(ranks)
    )
    labeller = Labeller(design, replace(saved.inventory(), calibration={}))
    labeller.restore(weights)
    return labeller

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

from spacy_srl.arrays.adapters import is_adapter, merged
from spacy_srl.arrays.weights import SCALE, Weights, dequantize, quantize
from spacy_srl.models import adapted
from spacy_srl.models.runtime import TOKENIZER
from spacy_srl.models.saved import WEIGHTS, Saved
from spacy_srl.models.torch.encoder import build_encoder
from spacy_srl.models.torch.model import build_model, set_network
from spacy_srl.models.torch.packing import pack
from spacy_srl.networks.encoder import WordEncoder
from spacy_srl.pipeline.loading import find_component
from spacy_srl.records import Sentence

from .centring import centre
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
    weights = _floats(saved)
    ranks = [len(w) for name, w in weights.items() if name.endswith("query.down")]
    design = _design(saved, saved.meta["base"]["name"])
    design = replace(design, rank=ranks[0], frozen_layers=design.layers - len(ranks))
    return _restored(Labeller(design, saved.inventory()), weights)


def read_packed(saved: Saved, design: Design) -> Labeller:
    """A packed model that was made by the design, to train further. Nothing is downloaded."""
    encoder = WordEncoder.rebuild(saved.meta["encoder"], saved.files[TOKENIZER].decode())
    units = tuple(saved.meta["encoder"]["config"].get("layer_units", ()))
    design = replace(_design(saved, design.encoder), dropout=design.dropout, units=units)
    return _restored(Labeller(design, saved.inventory(), encoder), _floats(saved))


def _floats(saved: Saved) -> dict[str, torch.Tensor]:
    stored = safetensors.numpy.load(saved.files[WEIGHTS])
    return {n: torch.tensor(dequantize(stored, n)) for n in stored if not n.endswith(SCALE)}


def _design(saved: Saved, encoder: str) -> Design:
    settings, layers = saved.settings, saved.meta["encoder"]["config"]["num_hidden_layers"]
    return Design(encoder, layers, settings.hidden_width, settings.reader_width, settings.dropout)


def _restored(labeller: Labeller, weights: dict[str, torch.Tensor]) -> Labeller:
    labeller.restore(weights)
    labeller.inventory = replace(labeller.inventory, calibration={})
    return labeller

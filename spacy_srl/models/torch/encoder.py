"""The Thinc ``tok2vec`` layer around ``WordEncoder``."""

from __future__ import annotations

import json
import warnings
from collections.abc import Callable
from typing import Any

import safetensors.torch
import srsly
import torch
from spacy.tokens import Doc
from thinc.api import ArgsKwargs, Model, PyTorchGradScaler, PyTorchShim, torch2xp, xp2torch
from thinc.types import Floats2d
from transformers import AutoConfig

from ...arrays.pieces import normalize
from ...errors import SRLError
from ...networks.encoder import HUB_SETTINGS, WordEncoder
from ..devices import check_torch

ENCODER_LAYER = "srl_encoder"

_DEPTH = "num_hidden_layers"


def build_encoder(
    name: str | None = None,
    transformer_config: dict[str, Any] | None = None,
    train_embeddings: bool = False,
    mixed_precision: bool = False,
    frozen_layers: int = 0,
) -> Model[list[Doc], list[Floats2d]]:
    """Nothing is downloaded until the layer is initialised, so a saved one loads offline."""
    if frozen_layers and train_embeddings:
        raise SRLError("frozen_layers freezes the embeddings too, so it takes no train_embeddings")
    check_torch()
    shim = PyTorchShim(
        torch.nn.Identity(),
        mixed_precision=mixed_precision,
        grad_scaler=PyTorchGradScaler(mixed_precision),
        serialize_model=_serialize,
        deserialize_model=_deserialize,
    )
    attrs = {
        "source": name,
        "transformer_config": dict(transformer_config or {}),
        "train_embeddings": train_embeddings,
        "frozen_layers": frozen_layers,
    }
    return Model(ENCODER_LAYER, _forward, init=_init, shims=[shim], dims={"nO": None}, attrs=attrs)


def get_encoder(model: Model) -> WordEncoder:
    return model.shims[0]._model


def set_encoder(model: Model, encoder: WordEncoder) -> None:
    shim: Any = model.shims[0]
    shim._model = encoder.to(shim.device)
    model.set_dim("nO", encoder.width)


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    name, settings = model.attrs["source"], model.attrs["transformer_config"]
    set_encoder(model, WordEncoder.download(name, _fitted(name, settings)))


def _fitted(name: str, settings: dict[str, Any]) -> dict[str, Any]:
    """A config's settings suit its own encoder, and ``--paths.encoder`` may name another."""
    dropouts = [key for key in settings if "dropout" in key]
    if not dropouts and _DEPTH not in settings:
        return settings
    hub = {key: settings[key] for key in HUB_SETTINGS if key in settings}
    own = AutoConfig.from_pretrained(name, **hub)
    unfit = [key for key in dropouts if not hasattr(own, key)]
    if settings.get(_DEPTH, 0) > getattr(own, _DEPTH, 0):  # the extra layers would be random
        unfit.append(_DEPTH)
    if unfit:
        warnings.warn(f"{name} keeps its own settings in place of {', '.join(unfit)}", stacklevel=2)
    return {key: value for key, value in settings.items() if key not in unfit}


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    shim: Any = model.shims[0]
    encoder, lengths = get_encoder(model), model.ops.asarray1i([len(doc) for doc in docs])
    if not any(docs):
        return [model.ops.alloc2f(0, encoder.width) for _ in docs], lambda _: []
    batch = encoder.pieces.batch([[normalize(token.text) for token in doc] for doc in docs])
    arrays = batch.ids, batch.mask, batch.source, batch.counts
    inputs = ArgsKwargs(tuple(torch.from_numpy(a).to(shim.device) for a in arrays), {})
    if is_train:
        encoder.freeze(model.attrs["train_embeddings"], model.attrs["frozen_layers"])
    vectors, backward = shim(inputs, is_train)

    def backprop(d_vectors: list[Floats2d]) -> list[Doc]:
        gradient = xp2torch(model.ops.xp.concatenate(d_vectors), device=shim.device)
        backward(ArgsKwargs((vectors,), {"grad_tensors": [gradient]}))
        return []

    words: Any = torch2xp(vectors, ops=model.ops)
    return model.ops.unflatten(words, lengths), backprop


def _serialize(encoder: torch.nn.Module) -> bytes:
    if not isinstance(encoder, WordEncoder):
        return b""
    return srsly.msgpack_dumps(
        {
            "description": json.dumps(encoder.describe()),
            "tokenizer": encoder.pieces.definition,
            "weights": safetensors.torch.save(encoder.state_dict()),
        }
    )


def _deserialize(module: torch.nn.Module, data: bytes, device: torch.device) -> torch.nn.Module:
    if not data:
        return module
    parts = srsly.msgpack_loads(data)
    encoder = WordEncoder.rebuild(json.loads(parts["description"]), parts["tokenizer"])
    encoder.load_state_dict(safetensors.torch.load(parts["weights"]))
    return encoder.to(device)

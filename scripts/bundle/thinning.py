"""Making a trained encoder faster, with fewer layers or narrower ones. Distilling then mends it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from spacy_srl.arrays.pieces import batch_by_length
from spacy_srl.errors import SRLError

from .labeller import Labeller

_BATCH = 2000  # words
_RIDGE = 1e-4  # of a unit's mean square


def keep_layers(labeller: Labeller, layers: int) -> None:
    """Keep this many, evenly spaced from the lowest to the highest."""
    transformer = labeller.encoder.transformer
    stack = transformer.encoder.layer
    if not 0 < layers <= len(stack):
        raise SRLError(f"cannot keep {layers} layers of an encoder that has {len(stack)}")
    kept = [stack[round(i)] for i in torch.linspace(0, len(stack) - 1, layers).tolist()]
    transformer.encoder.layer = nn.ModuleList(kept)
    transformer.config.num_hidden_layers = layers
    labeller.design = replace(labeller.design, layers=layers)


@torch.no_grad()
def keep_units(labeller: Labeller, units: int, sample: Sequence[Sequence[str]]) -> None:
    """Narrow each feed-forward layer to the units that add most to its output on the sample.

    The rest are refitted by least squares, to stand in for those that went.
    """
    transformer = labeller.encoder.transformer
    width = transformer.config.intermediate_size
    if not 0 < units <= width:
        raise SRLError(f"cannot keep {units} units of feed-forward layers that have {width}")
    for layer, (mean, covariance) in _activity(labeller, sample).items():
        first, second = layer.intermediate.dense, layer.output.dense
        weight = second.weight.double()
        kept = (covariance.diag() * weight.square().sum(0)).topk(units).indices.sort().values
        among = covariance[kept][:, kept]
        among = among + _RIDGE * among.diag().mean() * torch.eye(units)
        # The change is fitted, so that a unit which the sample hardly shows keeps its weights.
        gone = weight.index_fill(1, kept, 0)
        fitted = weight[:, kept] + torch.linalg.solve(among, covariance[kept] @ gone.T).T
        bias = second.bias + weight @ mean - fitted @ mean[kept]
        layer.intermediate.dense = _linear(first.weight[kept], first.bias[kept])
        layer.output.dense = _linear(fitted, bias)
    transformer.config.intermediate_size = units
    labeller.design = replace(labeller.design, units=units)


def _activity(
    labeller: Labeller, sample: Sequence[Sequence[str]]
) -> dict[Any, tuple[Tensor, Tensor]]:
    """The mean and covariance of each layer's units."""
    encoder = labeller.encoder.eval()
    products: dict[Any, Any] = dict.fromkeys(encoder.transformer.encoder.layer, 0)

    def record(layer: nn.Module, module: nn.Module, inputs: Any, output: Tensor) -> None:
        rows = nn.functional.pad(output[mask > 0], (0, 1), value=1).double()
        products[layer] += rows.T @ rows

    hooks = [layer.intermediate.register_forward_hook(partial(record, layer)) for layer in products]
    for group in batch_by_length([len(words) for words in sample], _BATCH):
        batch = encoder.pieces.batch([sample[i] for i in group])
        ids, mask, source = map(torch.as_tensor, (batch.ids, batch.mask, batch.source))
        encoder.encode_pieces(ids, mask, source)
    for hook in hooks:
        hook.remove()
    moments = {layer: product / product[-1, -1] for layer, product in products.items()}
    return {
        layer: (m[-1, :-1], m[:-1, :-1] - m[-1, :-1].outer(m[-1, :-1]))
        for layer, m in moments.items()
    }


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    linear = nn.Linear(weight.shape[1], len(weight))
    linear.load_state_dict({"weight": weight, "bias": bias})
    return linear

"""Making a trained encoder faster, with fewer layers or narrower ones. Training then mends it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from heapq import merge
from itertools import islice, repeat
from typing import Any

import torch
from torch import Tensor, nn

from spacy_srl.arrays.pieces import batch_by_length
from spacy_srl.errors import SRLError
from spacy_srl.records import Sentence

from .gold import GoldCourse
from .labeller import Labeller

_BATCH = 800  # wordpieces
_RIDGE = 1e-4  # of a unit's mean square
_BLOCK = 32  # units go so many at a time, which leaves widths that multiply fast


def keep_layers(labeller: Labeller, layers: int) -> None:
    """Keep this many, evenly spaced from the lowest to the highest."""
    transformer = labeller.encoder.transformer
    stack = transformer.encoder.layer
    if not 0 < layers <= len(stack):
        raise SRLError(f"cannot keep {layers} layers of an encoder that has {len(stack)}")
    kept = [stack[round(i)] for i in torch.linspace(0, len(stack) - 1, layers).tolist()]
    transformer.encoder.layer = nn.ModuleList(kept)
    transformer.config.num_hidden_layers = layers
    transformer.config.layer_units = units = [layer.output.dense.in_features for layer in kept]
    labeller.design = replace(labeller.design, layers=layers, units=tuple(units))


def keep_units(
    labeller: Labeller, units: int, sample: Sequence[Sequence[str]], golds: Sequence[Sentence]
) -> None:
    """Narrow the feed-forward layers to so many units on average, wherever that harms least.

    The units that stay are fitted on the sample by least squares, to stand in for those that go.
    What they cannot make up for is harm, as far as the loss on ``golds`` is sensitive to it.
    """
    stack = labeller.encoder.transformer.encoder.layer
    old = [(layer.intermediate.dense, layer.output.dense) for layer in stack]
    widths = [second.in_features for _, second in old]
    spare = sum(widths) - units * len(stack)
    if units < _BLOCK or spare < 0:
        mean = sum(widths) // len(stack)
        raise SRLError(f"cannot keep {units} units of feed-forward layers that have {mean}")
    weighings = sensitivity(labeller, [second for _, second in old], golds)
    with torch.no_grad():
        activity = _activity(labeller, sample)
        removals = [
            _removals(weighing @ second.weight, covariance)
            for weighing, (_, second), (_, covariance) in zip(weighings, old, activity, strict=True)
        ]
        kept = _cheapest(removals, widths, spare // _BLOCK)
        labeller.encoder.resize([len(indices) for indices in kept])
        for layer, (first, second), moments, indices in zip(
            stack, old, activity, kept, strict=True
        ):
            rows = {name: weight[indices] for name, weight in first.state_dict().items()}
            layer.intermediate.dense.load_state_dict(rows)
            layer.output.dense.load_state_dict(_refitted(second, *moments, indices))
    labeller.design = replace(labeller.design, units=tuple(map(len, kept)))


def sensitivity(
    labeller: Labeller, modules: Sequence[nn.Module], golds: Sequence[Sentence]
) -> list[Tensor]:
    """For each module a matrix W, such that an error e in its output costs about |We| squared.

    That is a root of the Fisher information, in which no single word's gradient is let dominate.
    """
    if not any(gold.frames for gold in golds):
        raise SRLError("thinning needs sentences with frames, to tell which units matter")
    width = labeller.encoder.width
    products = torch.zeros(len(modules), width, width, dtype=torch.float64)
    outputs: list[Tensor] = []
    hooks = [m.register_forward_hook(lambda _, __, output: outputs.append(output)) for m in modules]
    course = GoldCourse(labeller.eval(), golds, _BATCH, 0)
    for index in range(len(course)):
        arrays = course[index]
        loss = course.loss(labeller, arrays, 0, 0) * int(arrays.batch.words.lengths.sum())
        for product, gradient in zip(products, torch.autograd.grad(loss, outputs), strict=True):
            rows = gradient.flatten(0, -2)
            rows = rows / (rows.norm(dim=1, keepdim=True) + 1e-9).sqrt()
            product += rows.T @ rows
        outputs.clear()
    for hook in hooks:
        hook.remove()
    return [torch.linalg.cholesky(_ridged(product), upper=True).float() for product in products]


def _removals(weight: Tensor, covariance: Tensor) -> Iterator[tuple[float, list[int]]]:
    """Block after block of a layer's units with the harm of losing it, the least harmful first.

    This is Hassibi and Stork's optimal brain surgeon. The last block is never offered.
    """
    inverse = torch.linalg.inv(_ridged(covariance))
    weight, gone = weight.double(), torch.zeros(len(inverse), dtype=torch.bool)

    def remove() -> tuple[float, int]:
        harms = (weight.square().sum(0) / inverse.diag()).masked_fill(gone, torch.inf)
        unit = int(harms.argmin())
        column, factor = inverse[unit].clone(), -1 / float(inverse[unit, unit])
        weight.addr_(weight[:, unit].clone(), column, alpha=factor)
        inverse.addr_(column, column, alpha=factor)
        gone[unit] = True
        return float(harms[unit]), unit

    for _ in range(len(inverse) // _BLOCK - 1):
        harms, units = zip(*(remove() for _ in range(_BLOCK)), strict=True)
        yield sum(harms), list(units)


def _cheapest(
    removals: Sequence[Iterator[tuple[float, list[int]]]], widths: Sequence[int], blocks: int
) -> list[Tensor]:
    """The units that each layer has left, once the least harmful blocks of all have gone."""
    kept = [torch.ones(width, dtype=torch.bool) for width in widths]
    offers = (zip(layer, repeat(left)) for layer, left in zip(removals, kept, strict=True))
    for (_, units), left in islice(merge(*offers, key=lambda offer: offer[0][0]), blocks):
        left[units] = False
    return [left.nonzero()[:, 0] for left in kept]


def _refitted(linear: Any, mean: Tensor, covariance: Tensor, kept: Tensor) -> dict[str, Tensor]:
    weight = linear.weight.double()
    # The change is fitted, so that a unit which the sample hardly shows keeps its weights.
    gone = weight.index_fill(1, kept, 0)
    change = torch.linalg.solve(_ridged(covariance[kept][:, kept]), covariance[kept] @ gone.T)
    fitted = weight[:, kept] + change.T
    return {"weight": fitted, "bias": linear.bias + weight @ mean - fitted @ mean[kept]}


def _ridged(matrix: Tensor) -> Tensor:
    return matrix + _RIDGE * matrix.diag().mean() * torch.eye(len(matrix))


def _activity(labeller: Labeller, sample: Sequence[Sequence[str]]) -> list[tuple[Tensor, Tensor]]:
    """The mean and covariance of each layer's units."""
    encoder = labeller.encoder.eval()
    products: dict[Any, Any] = dict.fromkeys(encoder.transformer.encoder.layer, 0)

    def record(layer: nn.Module, module: nn.Module, inputs: Any, output: Tensor) -> None:
        rows = nn.functional.pad(output[mask > 0], (0, 1), value=1)
        products[layer] += (rows.T @ rows).double()

    hooks = [layer.intermediate.register_forward_hook(partial(record, layer)) for layer in products]
    for group in batch_by_length([encoder.pieces.count(words) for words in sample], _BATCH):
        batch = encoder.pieces.batch([sample[i] for i in group])
        ids, mask, source = map(torch.as_tensor, (batch.ids, batch.mask, batch.source))
        encoder.encode_pieces(ids, mask, source)
    for hook in hooks:
        hook.remove()
    moments = (product / product[-1, -1] for product in products.values())
    return [(m[-1, :-1], m[:-1, :-1] - m[-1, :-1].outer(m[-1, :-1])) for m in moments]

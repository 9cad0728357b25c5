"""8-bit products for an encoder's frozen matrices, forwards and backwards, on an x86 CPU.

They take half the time of float32's. The adapters, which learn, stay in floats, and multiply in
bfloat16 where the processor can.
"""

from __future__ import annotations

import platform
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from .adapters import Adapted

# Without VNNI, two products of a byte and a weight are summed in 16 bits, and must not overflow.
_WEIGHT_LIMIT = 63
_TINY = 1e-20


def can_round() -> bool:
    return (
        platform.machine().lower() in ("x86_64", "amd64") and torch.backends.mkldnn.is_available()
    )


class _Product:
    """``x @ matrix.T``. Each row of both has a scale of its own."""

    def __init__(self, matrix: Tensor) -> None:
        self.scales = matrix.abs().amax(1).clamp(min=_TINY) / _WEIGHT_LIMIT
        whole = (matrix / self.scales[:, None]).round().to(torch.int8).contiguous()
        self.packed = torch.ops.onednn.qlinear_prepack(whole, None)
        self.zeros = torch.zeros(len(matrix), dtype=torch.long)

    def __call__(self, x: Tensor) -> Tensor:
        peaks = torch.maximum(x.amax(-1, keepdim=True), -x.amin(-1, keepdim=True))
        steps = peaks.clamp(min=_TINY) / 127
        whole = (x * (1 / steps)).add_(128.5).to(torch.int32).to(torch.uint8)
        weights = self.packed, self.scales, self.zeros
        return torch.ops.onednn.qlinear_pointwise(
            whole, 1.0, 128, *weights, None, 1.0, 0, torch.float32, "none", [], ""
        ).mul_(steps)


class Rounded(nn.Module):
    """A frozen linear layer, fitted to a sample of its inputs.

    A few of those are far larger than the rest, and would leave them no bits. So each is centred,
    and shares its spread with its column of the matrix.
    """

    def __init__(self, weight: Tensor, bias: Tensor, sample: Tensor, backwards: bool) -> None:
        super().__init__()
        mean, spread = sample.mean(0), (sample.std(0, correction=0) + 1e-2).sqrt()
        self.gain, self.shift = 1 / spread, -mean / spread
        self.bias = bias + weight @ mean
        self.forwards = _Product(weight * spread)
        self.backwards = _Product(weight.T) if backwards else None

    def forward(self, x: Tensor) -> Tensor:
        return _Through.apply(x.flatten(0, -2), self).unflatten(0, x.shape[:-1])


class _Through(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, layer: Rounded) -> Tensor:
        context.layer = layer
        return layer.forwards(torch.addcmul(layer.shift, x, layer.gain)).add_(layer.bias)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return context.layer.backwards(gradients[0]), None


def round_frozen(encoder: nn.Module, run: Callable[[], object]) -> None:
    """Round the linear layers of an encoder with adapters. ``run`` gives it typical text."""
    fitted: dict[nn.Module, Rounded] = {}

    def fit(layer: Any, inputs: tuple[Tensor]) -> None:
        sample = inputs[0].flatten(0, -2)
        fitted[layer] = Rounded(layer.weight, layer.bias, sample, isinstance(layer, Adapted))

    names = {module: name for name, module in encoder.named_modules()}
    layers = (module for module in names if isinstance(module, nn.Linear | Adapted))
    hooks = [layer.register_forward_pre_hook(fit) for layer in layers]
    with torch.no_grad():
        run()
    for hook in hooks:
        hook.remove()
    for layer, rounded in fitted.items():
        if isinstance(layer, Adapted):
            layer.rounded, layer.halved = rounded, torch.cpu._is_avx512_bf16_supported()
        else:
            encoder.set_submodule(names[layer], rounded)

"""How training computes: mixed precision that survives accumulation, and no subnormal numbers."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from thinc.api import Model, PyTorchGradScaler, PyTorchShim


class AccumulatingScaler(PyTorchGradScaler):
    """After each backward pass Thinc divides every gradient by the scale, earlier ones too.

    So those are first multiplied by it, which is exact: the scale is a power of two.
    """

    def __init__(self, scaler: PyTorchGradScaler, module: torch.nn.Module) -> None:
        vars(self).update(vars(scaler))
        self.module = module

    def scale(self, tensors: Any, inplace: bool = False) -> Any:
        if earlier := [p.grad for p in self.module.parameters() if p.grad is not None]:
            torch._foreach_mul_(earlier, self._scale.item())
        return [tensor * self._scale.to(tensor.device) for tensor in tensors]


def mend_precision(model: Model) -> None:
    """Prepare the model's torch layers for an update. Off CUDA they compute in single precision."""
    for shim in (shim for node in model.walk() for shim in node.shims):
        if not isinstance(shim, PyTorchShim) or not shim._grad_scaler._enabled:
            continue
        shim._mixed_precision &= shim.device.type == "cuda"
        if shim.device.type == "mps":
            shim._grad_scaler = PyTorchGradScaler(False)  # it would invert its scale in float64
        elif getattr(shim._grad_scaler, "module", None) is not shim._model:
            shim._grad_scaler = AccumulatingScaler(shim._grad_scaler, shim._model)


@contextmanager
def without_subnormals() -> Iterator[None]:
    """Round them to zero in this thread, and then give the caller its own mode back.

    An LSTM's saturated gates fill its gradients with them, and Intel's CPUs multiply them slowly.
    """
    flushing = not sys.float_info.min / 2  # torch has no way to ask
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(flushing)

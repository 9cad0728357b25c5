"""AdamW in one fused pass over each tensor, where Thinc's Adam takes five."""

from __future__ import annotations

from typing import Any

import torch
from thinc.api import Optimizer, get_array_module
from torch.optim.adamw import adamw


class FusedAdamW(Optimizer):
    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> tuple[Any, Any]:
        if not gradient.size:
            return weights, gradient
        xp = get_array_module(weights)
        weights = xp.asarray(weights, order="C")
        # The state is where Thinc's own optimisers keep it, so that one checkpoint suits them all.
        if key not in self.mom1:
            self.mom1[key], self.mom2[key] = (xp.zeros(weights.size, weights.dtype) for _ in "12")
        # The tensors must share the arrays' memory. Thinc's `xp2torch` would copy them to the
        # thread's default device, as it always does for Apple's GPU.
        arrays = weights, xp.asarray(gradient, order="C"), self.mom1[key], self.mom2[key]
        w, g, first, second = (torch.from_dlpack(array).view(-1) for array in arrays)
        step = w.new_full((), self.nr_update[key])
        self.nr_update[key] += 1
        if self.grad_clip:
            factor = (self.grad_clip / g.norm()).clamp(max=1.0)
            if g.is_cuda or factor < 1:  # to ask would make the CPU wait for the GPU
                g *= factor
        adamw(
            *([w], [g], [first], [second], [], [step]),
            fused=True,
            amsgrad=False,
            maximize=False,
            beta1=self.b1,
            beta2=self.b2,
            lr=self.learn_rate * lr_scale,
            weight_decay=self.L2 if weights.ndim > 1 else 0.0,
            eps=self.eps,
        )
        gradient.fill(0)
        return weights, gradient

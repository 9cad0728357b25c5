"""AdamW in one fused pass over each tensor, where Thinc's Adam takes five."""

from __future__ import annotations

from typing import Any

import torch
from thinc.api import Optimizer, xp2torch
from torch.optim.adamw import adamw


class FusedAdamW(Optimizer):
    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> tuple[Any, Any]:
        if not gradient.size:
            return weights, gradient
        # Both tensors share their memory with the arrays.
        w, g = xp2torch(weights), xp2torch(gradient)
        state: Any = self.mom1
        if key not in state:
            state[key] = torch.zeros_like(w), torch.zeros_like(w), w.new_zeros(())
        first, second, step = state[key]
        if self.grad_clip and (norm := float(g.norm())) > self.grad_clip:
            g *= self.grad_clip / norm
        adamw(
            *([w], [g], [first], [second], [], [step]),
            fused=True,
            amsgrad=False,
            maximize=False,
            beta1=self.b1,
            beta2=self.b2,
            lr=self.learn_rate * lr_scale,
            weight_decay=self.L2 if w.ndim > 1 else 0.0,
            eps=self.eps,
        )
        g.zero_()
        return weights, gradient

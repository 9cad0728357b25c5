"""The loop that fine-tunes a model and builds the pretrained ones: AdamW, with weight averaging."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

T = TypeVar("T")


class Loop:
    """Trains parts of a model, each at its own rate, and leaves them at a moving average.

    ``memory`` says, of a step's number, about how many steps the average then spans.
    """

    def __init__(
        self,
        parts: Sequence[tuple[nn.Module, float]],
        memory: Callable[[int], float],
        weight_decay: float = 0.0,
    ) -> None:
        groups = [[w for w in part.parameters() if w.requires_grad] for part, _ in parts]
        self.step = 0
        self._rates, self._memory = [rate for _, rate in parts], memory
        self._weights = [weight for group in groups for weight in group]
        self._optimizer = torch.optim.AdamW(
            [{"params": group} for group in groups],
            betas=(0.9, 0.98),
            weight_decay=weight_decay,
            fused=True,
        )
        self._average = self._kept = _copy(self._weights)

    def run(
        self, passes: Iterable[T], pace: Callable[[], float], hook: Callable[[T], bool]
    ) -> None:
        """Take a step for each backward pass, at the share ``pace()`` of the rates.

        After each, ``hook`` gets what the pass yielded, and says whether to go on.
        """
        for result in passes:
            self.step += 1
            for group, rate in zip(self._optimizer.param_groups, self._rates, strict=True):
                group["lr"] = rate * pace()
                nn.utils.clip_grad_norm_(group["params"], 1.0)
            self._optimizer.step()
            self._optimizer.zero_grad()
            for mean, weight in zip(self._average, self._weights, strict=True):
                mean.lerp_(weight.detach(), 1 / self._memory(self.step))
            if not hook(result):
                break
        self._swap(self._kept)

    @contextmanager
    def averaged(self) -> Iterator[None]:
        """Give the model its average for a while, to score it."""
        self._swap(self._average)
        try:
            yield
        finally:
            self._swap(self._average)

    def keep(self) -> None:
        """End the run with the model's weights of this moment, and not with the last average."""
        self._kept = _copy(self._weights)

    def state_dict(self) -> dict[str, Any]:
        state = {"step": self.step, "optimizer": self._optimizer.state_dict()}
        return state | {"weights": _copy(self._weights), "average": self._average}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.step = state["step"]
        self._optimizer.load_state_dict(state["optimizer"])
        saved = [*state["weights"], *state["average"]]
        for weight, value in zip([*self._weights, *self._average], saved, strict=True):
            weight.detach().copy_(value)

    def _swap(self, others: Sequence[Tensor]) -> None:
        for weight, other in zip(self._weights, others, strict=True):
            weight.data, other.data = other.data, weight.data


def _copy(weights: Sequence[Tensor]) -> list[Tensor]:
    return [weight.detach().clone() for weight in weights]

"""A shared transformer that learns as an embedded one does."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

from thinc.api import Model, Optimizer

from .precision import mend_precision


@dataclass(frozen=True)
class SharedStep:
    """Stands in for the ``finish_update`` of a component that holds a pretrained encoder.

    ``spacy train`` calls that after the listeners have sent their gradient, and ``nlp.update``
    before. So ``joint_srl`` calls it as well, and a gradient is applied by whichever comes first.
    """

    model: Model
    rate: float

    def __call__(self, sgd: Optimizer) -> None:
        modules = [shim._model for node in self.model.walk() for shim in node.shims]
        if any(weight.grad is not None for module in modules for weight in module.parameters()):
            scaled: Any = partial(sgd, lr_scale=self.rate)
            self.model.finish_update(scaled)
            for module in modules:
                module.zero_grad(set_to_none=True)


def share(component: Any, rate: float) -> None:
    """Have the component learn at this multiple of the rate, if its encoder is pretrained."""
    if any(node.shims for node in component.model.walk()):
        mend_precision(component.model)
        component.finish_update = SharedStep(component.model, rate)

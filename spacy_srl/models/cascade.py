"""Two packed models as one: the first reads every sentence, and the second those in doubt.

The files of a cascade are the second model's, the first's under a prefix, and its plan. So once
its weights change, it is the second model alone.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from thinc.api import Model

from ..arrays.inventory import Inventory
from ..errors import ModelError
from .heads import Heads
from .labelling import Prediction, Second, label_docs
from .saved import Saved
from .task import Task

PLAN = "cascade.json"
_FIRST = "first."


@dataclass(frozen=True)
class Plan:
    cut: float  # the doubt above which the second model reads a sentence
    weight: float  # the second's, in the mixture
    calibration: dict[str, list[float]] = field(default_factory=dict)  # of the cascade as a whole

    def to_bytes(self) -> bytes:
        return (json.dumps(asdict(self)) + "\n").encode()

    @classmethod
    def from_bytes(cls, data: bytes) -> Plan:
        return cls(**json.loads(data))


def join(first: Saved, second: Saved, plan: Plan) -> Saved:
    inventory = second.inventory()
    if _numbering(first.inventory()) != _numbering(inventory):
        raise ModelError("the two models of a cascade must have the same roles and rolesets")
    files = second.files | {_FIRST + name: data for name, data in first.to_files().items()}
    # The calibration is the inventory's from here on, where a user may fit it again.
    files[PLAN] = replace(plan, calibration={}).to_bytes()
    return second.repacked(replace(inventory, calibration=plan.calibration), files)


def _numbering(inventory: Inventory) -> tuple[Any, ...]:
    traits = inventory.traits, inventory.values.get("trait")
    return inventory.roles, inventory.lexicon.rolesets, traits


def load(saved: Saved, build: Callable[[Saved], Model]) -> Model:
    """Any packed model on the back end of ``build``, with its heads or its first model."""
    model = build(saved)
    if PLAN in saved.files:
        files = {n.removeprefix(_FIRST): d for n, d in saved.files.items() if n.startswith(_FIRST)}
        first = load(Saved.from_files(files, "the cascade's first model"), build)
        model.attrs.update(first=first, plan=Plan.from_bytes(saved.files[PLAN]), packed=saved)
    elif heads := Heads.of(saved, model.attrs["inventory"]):
        model.attrs.update(heads=heads, packed=saved)
    return model


def detach(model: Model) -> None:
    """Drop all that ``load`` added, which suits only the weights as they were packed."""
    for name in "first", "plan", "heads", "packed":
        model.attrs.pop(name, None)


def label(model: Model, task: Task, stages_of: Callable[[Model], Any]) -> list[Prediction]:
    """``stages_of`` gives a model's ``labelling.Stages``, which also has its number of lanes."""
    attrs, first, second = model.attrs, model.attrs.get("first", model), None
    if first is not model:
        stages, plan = stages_of(model), attrs["plan"]
        second = Second(stages, stages.lanes, plan.cut, plan.weight)
    stages, heads = stages_of(first), first.attrs.get("heads")
    settings, inventory = attrs["settings"], attrs["inventory"]
    return label_docs(
        task.docs, stages, settings, inventory, task.threshold, stages.lanes, heads, second
    )

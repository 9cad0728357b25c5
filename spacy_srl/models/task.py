"""The input of every ``joint_srl`` model in Thinc."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from spacy.tokens import Doc
from spacy.training import Example

from ..arrays.inventory import Inventory
from ..arrays.settings import Settings
from ..doc import storage
from ..errors import SRLError
from ..records import Sentence
from .parses import split_parsed
from .windows import Window, gold_windows


@dataclass(frozen=True)
class Task:
    """Docs to label at a threshold or, in training, their windows with the annotation of each."""

    docs: Sequence[Doc]
    windows: Sequence[Window] = ()
    golds: Sequence[Sentence] = ()
    threshold: float = 0.5
    # The loss is a mean over words, and the gradients of spaCy's own components are sums. In an
    # encoder that they train too, ours must be a sum as well, or it would count for nothing.
    summed: bool = False


def training_task(examples: Sequence[Example], settings: Settings) -> Task:
    windows: list[Window] = []
    golds: list[Sentence] = []
    for place, example in enumerate(examples):
        if storage.is_labelled(example.reference):
            _, found = split_parsed(example.predicted, place, settings)
            windows += found
            golds += gold_windows(example.predicted, example.reference, found)
    return Task([example.predicted for example in examples], windows, golds)


def check_roles(golds: Sequence[Sentence], inventory: Inventory) -> None:
    seen = Inventory()
    seen.learn(golds)
    if unknown := sorted(set(seen.roles).difference(inventory.roles)):
        raise SRLError(
            f"the model has no role {', '.join(unknown)}: call add_label or, in a config, set "
            '[initialize] after_init = {"@callbacks": "spacy_srl.prepare.v1"}'
        )

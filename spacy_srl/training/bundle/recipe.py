"""The shapes of the two pretrained models, and how each step trains them."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ...arrays.inventory import Inventory
from ...arrays.targets import learn_features
from ...arrays.traits import learn_traits
from ...corpora.framefiles import read_frame_files
from ...records import Sentence
from .labeller import Design, settings_of
from .loop import Plan

DESIGNS = {
    "large": Design("FacebookAI/roberta-large", 18, 128, 128, 0.1, rank=16, frozen_layers=6),
    "small": Design("intfloat/e5-small-v2", 10, 128, 96, 0.05),
}
PLANS = {
    "teacher": Plan(steps=5000, rate=1e-3, encoder_rate=4e-4, noise=0.06),
    "large": Plan(steps=2500, rate=4e-4, encoder_rate=2e-4, noise=0.04),
    "small": Plan(steps=15000, rate=1.5e-3, encoder_rate=3e-4, noise=0.04),
}
GOLD_BATCH = 3000  # wordpieces
LESSON_BATCH = 6000  # words


def gold_mixture(
    train: Sequence[Sentence], examples: Sequence[Sentence], transformed: Sequence[Sentence]
) -> list[Sentence]:
    """Each is about a third of the words. Only the treebank is real text, annotated in full."""
    return [*train] * 5 + [*examples] * 2 + [*transformed]


def learn_inventory(
    train: Sequence[Sentence],
    examples: Sequence[Sentence],
    transformed: Sequence[Sentence],
    frames: Path,
) -> Inventory:
    """The labels that all the models share. The lexicon counts no sentence twice."""
    inventory, files, golds = Inventory(), read_frame_files(frames), [*train, *transformed]
    inventory.learn(golds)
    learn_features(inventory, settings_of(DESIGNS["large"]), golds, golds)
    inventory.lexicon.learn(train, files.rolesets, files.examples)
    learn_traits(inventory, files.rolesets, examples)
    return inventory


def same_outputs(one: Inventory, other: Inventory) -> bool:
    """Whether a model with the one can learn from lessons that are numbered by the other."""
    first, second = ((i.roles, i.kinds, i.values, i.lexicon.rolesets) for i in (one, other))
    return first == second

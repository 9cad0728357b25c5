"""The shapes of the two pretrained models, and how each step trains them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path
from random import Random

from spacy_srl.arrays.inventory import Inventory
from spacy_srl.arrays.targets import learn_features
from spacy_srl.arrays.traits import learn_traits
from spacy_srl.corpora.framefiles import read_frame_files
from spacy_srl.records import Sentence

from .labeller import Design, settings_of
from .loop import Plan

DESIGNS = {
    "large": Design("FacebookAI/roberta-large", 18, 128, 128, 0.1, rank=16, frozen_layers=6),
    "small": Design("intfloat/e5-small-v2", 10, 128, 96, 0.05),
}
PLANS = {  # no steps means one pass over the course
    "teacher": Plan(steps=0, rate=6e-4, encoder_rate=4e-4, noise=0.02),
    "leg": Plan(steps=0, rate=3.5e-4, encoder_rate=3e-4, noise=0.02),
    "large": Plan(steps=2500, rate=4e-4, encoder_rate=2e-4, noise=0.04),
    "small": Plan(steps=15000, rate=1.5e-3, encoder_rate=3e-4, noise=0.04),
    "mending": Plan(steps=0, rate=0, encoder_rate=1e-4),
    "small further": Plan(steps=0, rate=6e-4, encoder_rate=1.2e-4, noise=0.02),
}
SETTLED = 0.3  # the share of its layers that a student leaves alone when it goes on
# For each word of EWT. The frame files' examples annotate one predicate each, and so teach little.
EXAMPLES, TRANSFORMED = 0.15, 0.35
LARGE_SHARE = 0.6  # of the mixture with small
GOLD_BATCH = 3000  # wordpieces
LESSON_BATCH = 6000  # wordpieces


def gold_mixture(
    train: Sequence[Sentence],
    others: Sequence[tuple[Sequence[Sentence], float]],
    epochs: float,
    seed: int,
) -> list[Sentence]:
    """What one run reads: passes over ``train``, and of each other corpus its share of as much."""
    words = epochs * sum(len(sentence.words) for sentence in train)
    shares = (train, 1.0), *others
    return [s for corpus, share in shares for s in _drawn(corpus, share * words, seed)]


def _drawn(corpus: Sequence[Sentence], words: float, seed: int) -> Iterator[Sentence]:
    """No sentence comes again before all have come."""
    for sentence in cycle(Random(seed).sample(corpus, len(corpus))):
        if words <= 0:
            return
        words -= len(sentence.words)
        yield sentence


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

"""The small heads on the encoder's vectors: the parse, whether events happened, and pronouns.

They run in NumPy, so they serve every back end. The parse is the network's scaffold. Every other
head is a file of the saved model, which names the weights that it was fitted on.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays.inventory import Inventory
from ..arrays.trees import best_tree
from ..arrays.weights import Weights, dequantize, view
from ..records import ROOT
from .runtime import linear
from .saved import WEIGHTS, Saved

FACTS, PRONOUNS = "facts.safetensors", "pronouns.safetensors"
FITTED_ON = "fitted_on"
# The dependents that say whether an event happened: "may", "if", "never", "without".
_SIGNALS = "aux", "aux:pass", "cop", "mark", "advmod", "case", "det"
STEPS = 24  # to the unit, in the 8-bit vectors that wait for the rest of their Doc


def read_head(saved: Saved, name: str) -> Weights | None:
    """None if the model has no such head, or its encoder has changed since."""
    if name not in saved.files:
        return None
    arrays = view(saved.files[name])
    if arrays.pop(FITTED_ON)[0] != saved.meta["files"][WEIGHTS]:
        return None
    return {key: array.astype(np.float32) for key, array in arrays.items()}


@dataclass(frozen=True)
class Reading:
    """What the heads say of each word of one window."""

    tags: list[str]
    heads: list[int]
    deps: list[str]
    chances: list[int]  # in percent
    # Pronouns reach across windows, so their head runs once the Doc is whole.
    vectors: np.ndarray
    pronouns: Weights | None


@dataclass(frozen=True)
class Syntax:
    """The parses of a batch, as (B, N) numbers. A root, and padding, is its own governor."""

    tags: np.ndarray
    governors: np.ndarray
    deps: np.ndarray


class Parser:
    """The tags and arcs of ``networks.scaffold.Scaffold``."""

    def __init__(self, saved: Saved, inventory: Inventory) -> None:
        self.tags, self.deps = inventory.values["tag"], inventory.values["dep"]
        weights, layers = view(saved.files[WEIGHTS]), ("tags", "dependent", "governor", "distance")
        weight, bias = (
            {n: dequantize(weights, f"network.scaffold.{n}.{part}") for n in (*layers, "deps")}
            for part in ("weight", "bias")
        )
        width = weight["tags"].shape[1]
        self._weight = np.concatenate([part[:, :width] for part in weight.values()])
        self._bias = np.concatenate(list(bias.values()))
        self._cuts = np.cumsum([len(bias[name]) for name in layers])
        self._governor_to_dep = np.ascontiguousarray(weight["deps"][:, width:])

    def parse(self, vectors: np.ndarray, lengths: Sequence[int]) -> Syntax:
        projected = linear(vectors, self._weight) + self._bias
        tags, dependents, governors, distances, deps = np.split(projected, self._cuts, axis=-1)
        words, reach = np.arange(vectors.shape[1]), distances.shape[-1] // 2
        offsets = (words[None] - words[:, None]).clip(-reach, reach) + reach
        arcs = distances[:, words[:, None], offsets]
        chosen = np.tile(words, (len(vectors), 1))
        for row, n in enumerate(lengths):
            scores = linear(dependents[row, :n], np.ascontiguousarray(governors[row, :n]))
            heads = best_tree(arcs[row, :n, :n] + scores / dependents.shape[-1] ** 0.5)
            chosen[row, :n] = [i if head == ROOT else head for i, head in enumerate(heads)]
        above = governors[np.arange(len(vectors))[:, None], chosen]
        # Class 0 stands for a value that training never saw.
        deps = (deps + linear(above, self._governor_to_dep))[..., 1:]
        if "root" in self.deps:
            deps[..., self.deps.index("root")] = np.where(chosen == words, np.inf, -np.inf)
        return Syntax(tags[..., 1:].argmax(-1), chosen, deps.argmax(-1))

    def surroundings(self, syntax: Syntax) -> np.ndarray:
        """(B, N, N): the share that each word has among the signals under another."""
        words = np.arange(syntax.deps.shape[1])
        signals = np.isin(self.deps, _SIGNALS)[syntax.deps] & (syntax.governors != words)
        under = (syntax.governors[:, None] == words[:, None]) & signals[:, None]
        return (under / np.maximum(under.sum(-1, keepdims=True), 1)).astype(np.float32)


class Heads:
    def __init__(self, parser: Parser, facts: Weights, pronouns: Weights | None) -> None:
        self.parser, self._facts, self._pronouns = parser, facts, pronouns

    @classmethod
    def of(cls, saved: Saved, inventory: Inventory) -> Heads | None:
        """Only a model that the heads were fitted on has them."""
        facts, pronouns = read_head(saved, FACTS), read_head(saved, PRONOUNS)
        return None if facts is None else cls(Parser(saved, inventory), facts, pronouns)

    def read(self, vectors: np.ndarray, lengths: Sequence[int]) -> list[Reading]:
        """``vectors`` is (B, N, width), padded."""
        parser = self.parser
        syntax = parser.parse(vectors, lengths)
        chances = np.rint(100 * self._chances(vectors, syntax)).astype(int)
        kept = np.rint(vectors * STEPS).clip(-127, 127).astype(np.int8)
        return [
            Reading(
                [parser.tags[tag] for tag in syntax.tags[row, :n].tolist()],
                [ROOT if h == i else h for i, h in enumerate(syntax.governors[row, :n].tolist())],
                [parser.deps[dep] for dep in syntax.deps[row, :n].tolist()],
                chances[row, :n].tolist(),
                kept[row, :n],
                self._pronouns,
            )
            for row, n in enumerate(lengths)
        ]

    def _chances(self, vectors: np.ndarray, syntax: Syntax) -> np.ndarray:
        """One hidden layer over a word, its governor, and the signals under the word."""
        facts, rows = self._facts, np.arange(len(vectors))[:, None]
        own, above, below = np.split(linear(vectors, facts["words"]), 3, axis=-1)
        # On a long sentence, `@` would wake NumPy's own threads, which then spin on every core.
        hidden = np.einsum("bij,bjh->bih", self.parser.surroundings(syntax), below)
        hidden += own + above[rows, syntax.governors]
        hidden += facts["tags"][syntax.tags] + facts["deps"][syntax.deps]
        logits = (hidden.clip(min=0) * facts["output"]).sum(-1) + facts["bias"]
        return 0.5 + 0.5 * np.tanh(logits / 2)

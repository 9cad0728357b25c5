"""Wang et al.'s ways in (section 4): encodings embedded as Input, or predicted as Output.

An encoding that is both makes the Auto-encoder.
"""

from __future__ import annotations

from torch import Tensor, nn

from ..arrays.batches import Targets, present
from ..arrays.inventory import Inventory
from ..arrays.settings import Settings
from ..arrays.syntax import SRL_C_TAGS, word_features
from .layers import cross_entropy

SYNTAX_WIDTH = 50


def word_embeddings(settings: Settings, inventory: Inventory) -> nn.ModuleList:
    features = word_features(settings.syntax_inputs)
    return nn.ModuleList(nn.Embedding(1 + len(inventory.values[f]), SYNTAX_WIDTH) for f in features)


def srl_c_embedding(settings: Settings, width: int) -> nn.Embedding | None:
    return nn.Embedding(len(SRL_C_TAGS), width) if "srl-c" in settings.syntax_inputs else None


class SyntaxTargets(nn.Module):
    """A log loss for each categorical feature."""

    def __init__(
        self, word_width: int, predicate_width: int, settings: Settings, inventory: Inventory
    ) -> None:
        super().__init__()
        features = word_features(settings.syntax_targets)
        self.words = nn.ModuleList(
            nn.Linear(word_width, 1 + len(inventory.values[f])) for f in features
        )
        wanted = "srl-c" in settings.syntax_targets
        self.srl_c = nn.Linear(predicate_width, len(SRL_C_TAGS)) if wanted else None

    def of_words(self, x: Tensor, gold: Targets[Tensor], rows: Tensor | slice) -> Tensor | float:
        """``rows`` names the sentence of each row of ``x``."""
        losses = (
            cross_entropy(output(x), present(gold.syntax)[rows][..., i])
            for i, output in enumerate(self.words)
        )
        return sum(losses, 0.0)

    def of_predicates(self, y: Tensor | None, gold: Targets[Tensor]) -> Tensor | float:
        return 0.0 if self.srl_c is None else cross_entropy(self.srl_c(y), present(gold.srl_c))

"""Wang et al.'s ways in (section 4): encodings embedded as Input, or predicted as Output.

An encoding that is both makes the Auto-encoder.
"""

from __future__ import annotations

import torch.nn.functional as F
from torch import Tensor, nn

from ..arrays.batches import Targets, present
from ..arrays.inventory import Inventory
from ..arrays.padding import UNKNOWN
from ..arrays.settings import Settings
from ..arrays.syntax import SRL_C_TAGS, word_features

SYNTAX_WIDTH = 50


def word_embeddings(settings: Settings, inventory: Inventory) -> nn.ModuleList:
    features = word_features(settings.syntax_inputs)
    return nn.ModuleList(nn.Embedding(1 + len(inventory.values[f]), SYNTAX_WIDTH) for f in features)


def srl_c_embedding(settings: Settings, width: int) -> nn.Embedding | None:
    return nn.Embedding(len(SRL_C_TAGS), width) if "srl-c" in settings.syntax_inputs else None


def _feature_loss(logits: Tensor, target: Tensor) -> Tensor:
    """The mean over each row's known words, summed over the rows as the roles' loss is.

    A sum over words would be many times the roles' loss, and would crowd the roles out.
    """
    losses = F.cross_entropy(
        logits.flatten(0, 1), target.flatten(), ignore_index=UNKNOWN, reduction="none"
    )
    return (losses.view_as(target).sum(1) / (target != UNKNOWN).sum(1).clamp(min=1)).sum()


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
            _feature_loss(output(x), present(gold.syntax)[rows][..., i])
            for i, output in enumerate(self.words)
        )
        return sum(losses, 0.0)

    def of_predicates(self, y: Tensor | None, gold: Targets[Tensor]) -> Tensor | float:
        return 0.0 if self.srl_c is None else _feature_loss(self.srl_c(y), present(gold.srl_c))

"""Scores over pairs of gold and predicted sentences. See docs/scoring.md."""

from .metrics import evaluate
from .report import score
from .significance import bootstrap

__all__ = ["bootstrap", "evaluate", "score"]

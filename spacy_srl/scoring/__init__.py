"""Scores over pairs of gold and predicted sentences."""

from .metrics import evaluate

__all__ = ["evaluate"]

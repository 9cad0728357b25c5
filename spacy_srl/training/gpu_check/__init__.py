"""The work of ``spacy-srl check-gpu``, which needs no download and no corpus."""

from .comparison import Comparison, Mismatch

__all__ = ["Comparison", "Mismatch"]

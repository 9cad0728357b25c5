"""A drop-in for the parts of AllenNLP that label semantic roles."""

from .archives import load_archive
from .predictors import OpenIePredictor, Predictor, SemanticRoleLabelerPredictor, load_predictor
from .tags import make_srl_string

__all__ = [
    "OpenIePredictor",
    "Predictor",
    "SemanticRoleLabelerPredictor",
    "load_archive",
    "load_predictor",
    "make_srl_string",
]

"""The work of ``spacy-srl train``: a config's run that can be stopped, and taken up again."""

from .loop import train

__all__ = ["train"]

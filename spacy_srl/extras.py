"""Importing what needs an extra, with an error that says what to install."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from .errors import SRLError


class MissingExtra(SRLError, ImportError):
    """An optional dependency is not installed."""


@contextmanager
def needs(extra: str, purpose: str) -> Iterator[None]:
    """Wrap the imports that ``purpose`` needs, so that a missing package names its extra.

    ::

        with needs("train", "Training"):
            from .networks.joint import JointNetwork
    """
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").startswith(__package__):
            raise
        raise MissingExtra(
            f"{purpose} needs {error.name}, which is not installed. In a clone of spacy_srl, run: "
            f'pip install ".[{extra}]"'
        ) from error

"""Messages on standard error. They quote users' files, so they are cleaned like any output."""

from __future__ import annotations

import sys
from collections.abc import Callable

from tqdm import tqdm

from ..pictures.controls import without_controls


def report(message: object) -> None:
    tqdm.write(without_controls(f"spacy-srl: {message}"), file=sys.stderr)


def hints() -> Callable[[str], None]:
    """Report hints of the form ``FILE: advice``, each advice once however many files earn it."""
    given: set[str] = set()

    def hint(message: str) -> None:
        if (advice := message.rpartition(": ")[2]) not in given:
            given.add(advice)
            report(message)

    return hint

"""What the steps share: paths with spaces, resuming with the same settings, one-line errors."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from spacy_srl.errors import SRLError


class Spaced(argparse.Action):
    """An option whose value, a variable of ``project.yml``, may hold spaces or be empty.

    A command there can have no quotation marks, since Windows would keep them in the arguments.
    So the value arrives as any number of words.
    """

    def __init__(self, option_strings: Sequence[str], dest: str, **settings: Any) -> None:
        settings = {"nargs": "*", "default": "", **settings}
        super().__init__(option_strings, dest, **settings)

    def __call__(self, parser: Any, namespace: Any, words: Any, option: str | None = None) -> None:
        setattr(namespace, self.dest, " ".join(words))


def same_settings(folder: Path, settings: Any) -> None:
    """Resuming with other settings would mix two experiments in one table."""
    record = folder / "settings.txt"
    folder.mkdir(parents=True, exist_ok=True)
    if record.exists() and record.read_text(encoding="utf-8") != repr(settings):
        raise SRLError(f"{folder} holds a run with other settings: delete it, or name another")
    record.write_text(repr(settings), encoding="utf-8")


def exit_with(main: Callable[[Sequence[str]], None]) -> None:
    try:
        main(sys.argv[1:])
    except (SRLError, OSError) as error:
        sys.exit(str(error))

"""What the steps share: resuming with the same settings, and errors as one line."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from spacy_srl.errors import SRLError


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

"""The descriptions of rolesets and roles, from PropBank frame files on the user's machine."""

from __future__ import annotations

import os
from pathlib import Path

from ..errors import SRLError
from ..records import Roleset

_rolesets: dict[str, Roleset] | None = None


def default_folder() -> Path:
    if named := os.environ.get("SPACY_SRL_FRAMES"):
        return Path(named)
    cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(cache) / "spacy_srl" / "propbank-frames"


def load_frame_files(folder: str | os.PathLike[str]) -> None:
    """Describe rolesets and roles from the frame files in this folder, from now on."""
    from ..corpora.framefiles import read_frame_files

    global _rolesets
    _rolesets = read_frame_files(Path(folder), examples=False).rolesets


def find_roleset(name: str | None) -> Roleset | None:
    if _rolesets is None:
        if not default_folder().is_dir():
            raise SRLError(
                f"descriptions need the PropBank frame files, which are not in {default_folder()}: "
                "run `spacy-srl fetch-frames`, or call spacy_srl.load_frame_files(folder)"
            )
        load_frame_files(default_folder())
    return (_rolesets or {}).get(name or "")

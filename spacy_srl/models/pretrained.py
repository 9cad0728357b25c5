"""The pretrained models: ``small``, which is in the package, and ``large``, which is built once."""

from __future__ import annotations

from pathlib import Path

from ..errors import SRLError
from . import adapted
from .saved import Saved, saved_roles

BUNDLE = Path(__file__).parent.parent / "bundle"
LARGE = BUNDLE / "large" / "adapters.zip"
NAMES = "small", "large"


def check_name(name: str) -> None:
    if name not in NAMES:
        raise SRLError(f"pretrained is one of {', '.join(NAMES)}, not {name!r}")


def read(name: str) -> Saved:
    return Saved.read(BUNDLE) if name == "small" else adapted.read(LARGE)


def roles(name: str) -> list[str]:
    """These need no download."""
    return saved_roles(BUNDLE) if name == "small" else adapted.meta_of(LARGE)["roles"]

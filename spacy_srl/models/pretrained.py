"""The pretrained models: ``small``, which is in the package, and ``large``, which is built once."""

from __future__ import annotations

from pathlib import Path

from ..errors import SRLError
from . import adapted, cascade
from .saved import Saved, saved_roles

BUNDLE = Path(__file__).parent.parent / "bundle"
LARGE = BUNDLE / "large" / "adapters.zip"
NAMES = "small", "large"


def check_name(name: str) -> None:
    if name not in NAMES:
        raise SRLError(f"pretrained is one of {', '.join(NAMES)}, not {name!r}")


def read(name: str) -> Saved:
    """``large`` is a cascade, in which ``small`` reads first."""
    if name == "small":
        return Saved.read(BUNDLE)
    plan = cascade.Plan.from_bytes(LARGE.with_name(cascade.PLAN).read_bytes())
    return cascade.join(Saved.read(BUNDLE), adapted.read(LARGE), plan)


def roles(name: str) -> list[str]:
    """These need no download."""
    return saved_roles(BUNDLE) if name == "small" else adapted.meta_of(LARGE)["roles"]

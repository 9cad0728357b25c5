"""What rolesets and roles mean: from the table in the package, or the user's own frame files."""

from __future__ import annotations

import gzip
import json
import os
from functools import cache
from pathlib import Path
from typing import Any

from ..records import Roleset, split_role

TABLE = Path(__file__).parent.parent / "data" / "rolesets.json.gz"

# The frame files spell these in several ways, and have a few links that name no role.
_VERBNET = {
    name.lower().replace("-", "_"): name
    for name in """
        Actor Affector Agent Asset Attribute Axis Beneficiary Cause Causer Circumstance Co-Agent
        Co-Patient Co-Theme Context Destination Duration Eventuality Experiencer Extent Final_Time
        Goal Initial_Location Initial_State Instrument Location Maleficiary Manner Material Path
        Patient Pivot Precondition Predicate Product Recipient Reflexive Result Source Stimulus
        Subeventuality Theme Time Topic Trajectory Value
    """.split()  # noqa: SIM905
}
# A roleset can lie in several VerbNet classes. A role's function tag says which name fits best.
_FITTING = {
    "PAG": ("Agent",),
    "PPT": ("Patient", "Theme", "Topic"),
    "GOL": ("Recipient", "Destination", "Beneficiary", "Goal", "Patient"),
}

_rolesets: dict[str, Roleset] | None = None


def default_folder() -> Path:
    if named := os.environ.get("SPACY_SRL_FRAMES"):
        return Path(named)
    caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(caches) / "spacy_srl" / "propbank-frames"


def load_frame_files(folder: str | os.PathLike[str]) -> None:
    """Describe rolesets and roles from the frame files in this folder, from now on."""
    from ..corpora.framefiles import read_frame_files

    global _rolesets
    _rolesets = read_frame_files(Path(folder), examples=False).rolesets


@cache
def _table() -> dict[str, Any]:
    return json.loads(gzip.decompress(TABLE.read_bytes()))


def bundled_roleset(name: str | None) -> Roleset | None:
    if name is None or name not in _table():
        return None
    description, aliases, roles, classes = _table()[name]
    meanings = {role: meaning for role, meaning, *_ in roles}
    links = tuple((role, link) for role, _, *names in roles for link in names)
    return Roleset(name, description, meanings, tuple(map(tuple, aliases)), links, tuple(classes))


def find_roleset(name: str | None) -> Roleset | None:
    """From the frame files that the user loaded or fetched, or else from the package's table."""
    if _rolesets is None and default_folder().is_dir():
        load_frame_files(default_folder())
    return bundled_roleset(name) if _rolesets is None else _rolesets.get(name or "")


def function_tag(roleset: Roleset, role: str) -> str | None:
    """PropBank's tag for what a role does, such as ``PAG`` for one that is like an agent."""
    return next((link for name, link in roleset.links if name == role and link.isupper()), None)


def verbnet_roles(roleset: Roleset, role: str) -> list[str]:
    """The role's names in all the roleset's VerbNet classes, the most fitting first."""
    spellings = (link.lower().replace("-", "_") for name, link in roleset.links if name == role)
    names = dict.fromkeys(_VERBNET[spelling] for spelling in spellings if spelling in _VERBNET)
    fitting = _FITTING.get(function_tag(roleset, role) or "", ())
    return sorted(names, key=lambda name: name not in fitting)


def verbnet_role(roleset_id: str | None, role: str) -> str | None:
    """VerbNet's name for a role, such as "Recipient" for ``ARG2`` or ``C-ARG2`` of ``sell.01``."""
    roleset = find_roleset(roleset_id)
    names = verbnet_roles(roleset, split_role(role)[1]) if roleset else []
    return names[0] if names else None

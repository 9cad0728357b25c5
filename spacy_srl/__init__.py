"""Semantic role labelling for spaCy: ``nlp.add_pipe("joint_srl")``, then read ``doc._.srl``."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from .about import __version__
from .errors import FormatError, ModelError, SRLError

if TYPE_CHECKING:
    from .doc.conll import to_conll
    from .doc.descriptions import load_frame_files
    from .doc.frames import Argument, Frame
    from .doc.storage import mark_predicates
    from .events.event import Event
    from .events.triples import Triple
    from .extensions import Frames
    from .pictures.page import render

__all__ = [
    "Argument",
    "Event",
    "FormatError",
    "Frame",
    "Frames",
    "ModelError",
    "SRLError",
    "Triple",
    "__version__",
    "load_frame_files",
    "mark_predicates",
    "render",
    "to_conll",
]

# Imported on first use, so that reading and scoring corpora never waits for spaCy.
_HOMES = {
    "Argument": ".doc.frames",
    "Event": ".events.event",
    "Frame": ".doc.frames",
    "Frames": ".extensions",
    "Triple": ".events.triples",
    "load_frame_files": ".doc.descriptions",
    "mark_predicates": ".doc.storage",
    "render": ".pictures.page",
    "to_conll": ".doc.conll",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


if "spacy" in sys.modules:
    # A program that only unpickles Docs makes no pipeline, so spaCy loads no entry point for it.
    import_module(".extensions", __name__).register()

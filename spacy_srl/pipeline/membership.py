"""Which pipeline a component is working for.

One that was taken with ``source=`` is the same object in both pipelines, and spaCy tells it of
neither. So the pipeline is looked for among the callers.
"""

from __future__ import annotations

import inspect
from typing import Any, NamedTuple

from spacy.language import Language


class Place(NamedTuple):
    nlp: Language
    name: str  # the component's, in that pipeline


def place_in(nlp: Any, component: object) -> Place | None:
    named = nlp.components if isinstance(nlp, Language) else ()
    return next((Place(nlp, name) for name, other in named if other is component), None)


def calling_pipeline(component: object) -> Place | None:
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        in_spacy = frame.f_globals.get("__name__") == Language.__module__
        if in_spacy and (place := place_in(frame.f_locals.get("self"), component)):
            return place
    return None


def sentences_come_later(nlp: Language, name: str) -> bool:
    later = nlp.component_names[nlp.component_names.index(name) + 1 :]
    running = (other for other in later if other not in nlp.disabled)
    return any("token.is_sent_start" in nlp.get_pipe_meta(other).assigns for other in running)


def add_licence(nlp: Language, licence: str) -> None:
    """``spacy package`` gives its wheel the licence in the meta."""
    theirs = nlp.meta["license"] or ""
    if licence not in theirs:
        nlp.meta["license"] = f"{theirs} AND {licence}" if theirs else licence

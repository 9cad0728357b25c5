"""Getting a pipeline by name, for the command line and the adapters."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import spacy
from spacy import util
from spacy.language import Language

from ..errors import SRLError
from .component import JointSRL


def load_pipeline(name: str | Path | None, *, add: bool = True, **settings: Any) -> Language:
    """A saved or installed pipeline, or for None the bundled model in a blank English one.

    ``settings`` override those of its ``joint_srl``. With ``add``, one that has none gets the
    bundled model.
    """
    settings = {key: value for key, value in settings.items() if value is not None}
    if name is None:
        nlp = spacy.blank("en")
    else:
        nlp = spacy.load(name, config={"components": dict.fromkeys(_labellers(name), settings)})
    if add and "joint_srl" not in nlp.pipe_factories.values():
        nlp.add_pipe("joint_srl", config=settings)
    return nlp


def _labellers(name: str | Path) -> list[str]:
    """The names of the ``joint_srl`` components in a pipeline that is not loaded yet."""
    package = isinstance(name, str) and util.is_package(name)
    folder = util.get_package_path(str(name)) if package else Path(name)
    path = next(folder.glob("*/config.cfg" if package else "config.cfg"), None)
    if path is None:
        raise SRLError(f"{name} is neither a saved pipeline's folder nor an installed pipeline")
    components = util.load_config(path)["components"]
    return [key for key, block in components.items() if block.get("factory") == "joint_srl"]


def find_component(nlp: Language) -> JointSRL:
    """The last ``joint_srl``, under whatever name: the one whose frames a Doc keeps."""
    found = [component for _, component in nlp.pipeline if isinstance(component, JointSRL)]
    if not found:
        raise SRLError(f"the pipeline has no joint_srl component, only {nlp.pipe_names}")
    return found[-1]

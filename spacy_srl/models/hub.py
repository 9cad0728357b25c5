"""Fetching a pretrained encoder's weights from the Hugging Face hub, or from a mirror of it."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from ..errors import ModelError

ENCODER_FILE = "model.safetensors"

# What the adapters were trained over. The main branch may move on.
_REVISIONS = {"FacebookAI/roberta-large": "722cf37b1afa9454edce342e7895e588b6ff1d59"}


def download(name: str, scratch: Path) -> Path:
    """The caller checks the file, which is the main branch's where a mirror has no other.

    It goes to the hub's own cache or, if that cannot be written, into ``scratch``.
    """
    from huggingface_hub import constants, hf_hub_download

    cache = Path(constants.HF_HUB_CACHE)
    if not (_is_writable(cache) or constants.HF_HUB_OFFLINE):
        cache = scratch
    failures = []
    for revision in dict.fromkeys([_REVISIONS.get(name, "main"), "main"]):
        try:
            return Path(hf_hub_download(name, ENCODER_FILE, revision=revision, cache_dir=cache))
        except Exception as error:  # the client's errors have no common class
            failures.append(error)
    raise ModelError(
        f"the large model needs {ENCODER_FILE} of {name}, {_explain(failures[-1])}. Or bring that "
        "file in a folder, and run `spacy-srl download large --encoder FOLDER`"
    ) from failures[-1]


def _is_writable(folder: Path) -> bool:
    """Without a home folder, its path still starts with a tilde."""
    with suppress(OSError, RuntimeError):
        folder.expanduser().mkdir(parents=True, exist_ok=True)
        return os.access(folder, os.W_OK)
    return False


def _explain(error: Exception) -> str:
    from huggingface_hub import constants, errors

    if constants.HF_HUB_OFFLINE or isinstance(error, errors.OfflineModeIsEnabled):
        return (
            "and offline mode forbids the download. Unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE, "
            "and run `spacy-srl download large`"
        )
    absent = errors.EntryNotFoundError, errors.RepositoryNotFoundError, errors.RevisionNotFoundError
    if isinstance(error, absent) and not isinstance(error, errors.LocalEntryNotFoundError):
        return f"and {constants.ENDPOINT} has no such file. Name another mirror in HF_ENDPOINT"
    cause = " ".join(str(error).split())[:200] or type(error).__name__
    return (
        f"which could not be fetched from {constants.ENDPOINT} ({cause}). With a connection, run "
        "`spacy-srl download large`"
    )

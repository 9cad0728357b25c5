"""A model that is shipped as adapters: merged with its encoder on first use, and then cached.

Its archive holds a packed model's files, with adapters in place of the encoder's matrices.
``meta["base"]`` says where those are: see ``Base``.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import sys
import zipfile
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import safetensors.numpy

from ..arrays.adapters import is_adapter, merged
from ..arrays.weights import SCALE, Weights, quantize
from ..errors import ModelError
from ..files import replacing
from .hub import ENCODER_FILE, download
from .saved import META, WEIGHTS, Saved

ENCODER_VARIABLE = "SPACY_SRL_ENCODER"


@dataclass(frozen=True)
class Base:
    """The pretrained encoder that the adapters were trained over."""

    name: str  # on the model hub
    sha256: str  # of its ENCODER_FILE, which is trusted whatever its revision
    size: int
    tensors: dict[str, str]  # each matrix's name in a packed model -> its name in that file
    multiplied: list[str]  # as ``quantize`` takes them


def write(path: Path, packed: Saved, adapters: Weights, base: Base) -> None:
    """Archive a packed model, whose encoder's matrices are those of ``base`` with the adapters."""
    weights = safetensors.numpy.load(packed.files[WEIGHTS])
    own = {n: array for n, array in weights.items() if n.removesuffix(SCALE) not in base.tensors}
    saved = _with_weights(packed, own | dict(adapters), base=asdict(base))
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, data in sorted(saved.to_files().items()):
            # A ZipInfo has a fixed date, so the same model gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)


def shipped(archive: Path) -> Saved:
    """What the archive holds: no model that can run."""
    return Saved.from_files(_files(archive), str(archive))


def meta_of(archive: Path) -> dict[str, Any]:
    return json.loads(_files(archive, [META])[META])


def cached_folder(archive: Path) -> Path:
    caches = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    try:
        root = Path(os.environ.get("SPACY_SRL_CACHE") or f"{caches}/spacy_srl").expanduser()
    except RuntimeError:
        raise ModelError(
            "there is no home folder to cache the large model in: name a folder in SPACY_SRL_CACHE"
        ) from None
    return root / "models" / f"{meta_of(archive)['checksum']:08x}" / "model"


def read(archive: Path, encoder: Path | None = None) -> Saved:
    """The whole packed model, from the cache. One that is missing or damaged is built there.

    ``encoder`` is a folder that holds the encoder, in place of the model hub.
    """
    from filelock import FileLock

    folder = cached_folder(archive)
    if saved := _cached(folder):
        return saved
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name("lock")):
            if saved := _cached(folder):  # another process built it while this one waited
                return saved
            for leftover in (folder, *folder.parent.glob(".*.tmp")):  # of a process that was killed
                shutil.rmtree(leftover, ignore_errors=True)
            with TemporaryDirectory(".tmp", ".", folder.parent) as scratch:
                saved = _build(archive, encoder, Path(scratch))
            saved.write(folder)
    except OSError as error:
        raise ModelError(
            f"the large model cannot be cached in {folder.parent}: {error}. Make room there, or "
            "name another folder in SPACY_SRL_CACHE"
        ) from error
    return saved


def _cached(folder: Path) -> Saved | None:
    try:
        return Saved.read(folder)
    except (ModelError, FileNotFoundError):
        return None


def _files(archive: Path, names: list[str] | None = None) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(archive) as opened:
            return {name: opened.read(name) for name in names or opened.namelist()}
    except (OSError, KeyError, zipfile.BadZipFile) as error:
        raise ModelError(f"{archive} is damaged, so install spacy_srl again: {error}") from error


def _build(archive: Path, folder: Path | None, scratch: Path) -> Saved:
    saved = shipped(archive)
    base = Base(**saved.meta["base"])
    named = folder or os.environ.get(ENCODER_VARIABLE)
    file = Path(named).expanduser() / ENCODER_FILE if named else download(base.name, scratch)
    _verify(file, base)
    print(f"spacy_srl: merging the adapters into {base.name}, once", file=sys.stderr)
    learnt = safetensors.numpy.load(saved.files[WEIGHTS])
    weights = {name: array for name, array in learnt.items() if not is_adapter(name)}
    for name, source in base.tensors.items():
        # Opened anew each time, since an open file keeps every page that was read in memory.
        with safetensors.safe_open(file, "np") as encoder:
            weight = encoder.get_tensor(source).astype(np.float32)
        weights |= quantize({name: merged(weight, learnt, name)}, base.multiplied)
    return _with_weights(saved, weights)


def _with_weights(saved: Saved, weights: Weights, **more: Any) -> Saved:
    files = saved.files | {WEIGHTS: safetensors.numpy.save(dict(weights))}
    return saved.repacked(saved.inventory(), files, **more)


def sha256(file: Path) -> str:
    digest = hashlib.sha256()
    with open(file, "rb") as data:
        while block := data.read(1 << 22):
            digest.update(block)
    return digest.hexdigest()


def _verify(file: Path, base: Base) -> None:
    if not file.is_file():
        raise ModelError(f"{file} is missing: the folder must hold {ENCODER_FILE} of {base.name}")
    if file.stat().st_size != base.size or sha256(file) != base.sha256:
        raise ModelError(
            f"{file.resolve()} is damaged, or is not {ENCODER_FILE} of {base.name}: its SHA-256 "
            f"should be {base.sha256}. Delete it, and fetch it again from huggingface.co: a mirror "
            "may hold another revision"
        )

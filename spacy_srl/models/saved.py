"""The files of a saved component, with their format version and checksums. None is a pickle."""

from __future__ import annotations

import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..arrays.inventory import Inventory
from ..arrays.settings import Settings
from ..errors import ModelError
from ..files import replacing_folder

# Format 2 has no files of heads. Format 1 also lacks the checksum of META itself.
MODEL_FORMAT = 3
META = "meta.json"
LABELS = "labels.json"
WEIGHTS = "weights.safetensors"

_KEYS = {"packed": {"encoder", "graphs"}, "torch": {"width"}, "untrained": set()}

Files = dict[str, bytes]


@dataclass
class Saved:
    """``meta["form"]`` is "packed" (8 bits, with ONNX graphs), "torch" or "untrained"."""

    meta: dict[str, Any]
    files: Files

    @classmethod
    def create(
        cls, form: str, settings: Settings, inventory: Inventory | None, files: Files, **more: Any
    ) -> Saved:
        if inventory is not None:
            labels = json.dumps(inventory.to_dict(), separators=(",", ":"), ensure_ascii=False)
            files, more = files | {LABELS: labels.encode()}, {"roles": inventory.roles, **more}
        checksums = {name: zlib.crc32(data) for name, data in sorted(files.items())}
        meta = {"format": MODEL_FORMAT, "form": form, "settings": asdict(settings)}
        meta |= more | {"files": checksums}
        return cls(meta | {"checksum": _checksum(meta)}, files)

    def repacked(self, inventory: Inventory | None, files: Files, **more: Any) -> Saved:
        """A packed model with the same graphs, and these labels and files."""
        more |= {key: self.meta[key] for key in sorted(_KEYS["packed"])}
        return Saved.create("packed", self.settings, inventory, files, **more)

    @property
    def settings(self) -> Settings:
        saved = self.meta["settings"].items()
        return Settings(**{k: tuple(v) if isinstance(v, list) else v for k, v in saved})  # type: ignore[arg-type]

    def inventory(self) -> Inventory:
        return Inventory.from_dict(json.loads(self.files[LABELS]))

    def to_files(self) -> Files:
        return self.files | {META: (json.dumps(self.meta) + "\n").encode()}

    @classmethod
    def from_files(cls, files: Files, place: str) -> Saved:
        meta = _meta(files.get(META), place)
        for name, checksum in meta["files"].items():
            if name not in files:
                raise ModelError(f"{place} is damaged: {name} is missing")
            if zlib.crc32(files[name]) != checksum:
                raise ModelError(f"{place} is damaged: {name} does not match its checksum")
        return cls(meta, {name: files[name] for name in meta["files"]})

    @classmethod
    def read(cls, folder: Path) -> Saved:
        paths = folder.iterdir() if folder.is_dir() else ()
        files = {path.name: path.read_bytes() for path in paths if path.is_file()}
        return cls.from_files(files, f"the model in {folder}")

    def write(self, folder: Path) -> None:
        write_files(self.to_files(), folder)


def write_files(files: Files, folder: Path) -> None:
    """A failure while writing leaves the folder's old files whole. Its other files stay."""
    with replacing_folder(folder, keep_others=True) as scratch:
        for name, data in files.items():
            (scratch / name).write_bytes(data)


def _checksum(meta: dict[str, Any]) -> int:
    """Of the content, since a file cannot hold the checksum of its own bytes."""
    content = {key: value for key, value in meta.items() if key != "checksum"}
    return zlib.crc32(json.dumps(content, sort_keys=True).encode())


def saved_roles(folder: Path) -> list[str]:
    """None of a model that cannot be read, which is an error only once something runs it."""
    try:
        return list(json.loads((folder / META).read_bytes())["roles"])
    except (OSError, ValueError, KeyError, TypeError):
        return []


def _meta(data: bytes | None, place: str) -> dict[str, Any]:
    if data is None:
        raise ModelError(f"{place} is damaged, or is no joint_srl model: {META} is missing")
    try:
        meta = json.loads(data)
        newer = meta["format"] > MODEL_FORMAT
        whole = newer or (
            meta.keys() >= _KEYS[meta["form"]]
            and isinstance(meta["files"], dict)
            and Saved(meta, {}).settings
        )
    except (ValueError, KeyError, TypeError, AttributeError):
        whole = False
    if not whole:
        raise ModelError(f"{place} is damaged: {META} cannot be read")
    if newer:
        raise ModelError(
            f"{place} is in format {meta['format']}, and this release of spacy_srl reads up to "
            f"format {MODEL_FORMAT}: upgrade spacy_srl"
        )
    if (meta["format"] != 1 or "checksum" in meta) and meta.get("checksum") != _checksum(meta):
        raise ModelError(f"{place} is damaged: {META} does not match its checksum")
    return meta

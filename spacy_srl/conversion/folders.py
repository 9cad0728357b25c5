"""Finding the tree or dependency file that a pointer file or a skeleton means."""

from __future__ import annotations

import re
from pathlib import Path, PurePosixPath

from ..errors import FormatError
from ..files import StrPath, plain_name
from ..formats.detect import visible_files

TREES = (".mrg", ".parse", ".tree", ".ptb")
DEPENDENCIES = (".dp", ".dep", ".conll", ".conllx", ".conllu", ".lth", ".tab")
_OTHERS = (".xml", ".prop", ".gold_skel", ".gold_conll", ".propbank", ".gz")
_ENDINGS = re.compile(f"(?:{'|'.join(map(re.escape, TREES + DEPENDENCIES + _OTHERS))})+$")


def document_name(name: str) -> str:
    """``wsj_0001`` for ``wsj/00/wsj_0001.mrg``, and for OntoNotes' ``wsj_0001@0001@wsj@...``."""
    last = name.replace("\\", "/").rpartition("/")[2].partition("@")[0]
    return _ENDINGS.sub("", last)


class Folder:
    """The files under a folder by document, in any layout and in either case."""

    def __init__(self, path: StrPath, endings: tuple[str, ...]) -> None:
        self.path = Path(path)
        self._files: dict[str, list[Path]] = {}
        if not self.path.exists():
            raise FormatError(path, None, "no such folder")
        for file in visible_files(self.path) if self.path.is_dir() else [self.path]:
            if plain_name(file).lower().endswith(endings):
                self._files.setdefault(document_name(file.name.lower()), []).append(file)
        if not self._files:
            raise FormatError(path, None, f"no files here end in {', '.join(endings)}")

    def find(self, name: str) -> Path | None:
        """The file of that name. Among several, the one under the most folders of ``name``."""
        files = self._files.get(document_name(name.lower()), [])
        if len(files) < 2:
            return files[0] if files else None
        folders = set(PurePosixPath(name.lower()).parts[:-1])
        shared = [len(folders.intersection(map(str.lower, file.parts))) for file in files]
        best = [file for file, count in zip(files, shared, strict=True) if count == max(shared)]
        if len(best) > 1:
            raise FormatError(self.path, None, f"{name} could be {best[0]} or {best[1]}")
        return best[0]

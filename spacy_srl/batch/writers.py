"""A labelled text in each output format, as a string."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc

from ..doc.extensions import require_frames
from ..doc.frames import COLUMNS

OUTPUT_VERSION = 1


@dataclass(frozen=True)
class Writer:
    format: str
    style: str = "span"
    colour: bool = False
    describe: bool = False

    def start(self) -> str:
        if self.format == "html":
            from ..pictures.page import PAGE_START

            return PAGE_START
        return _rows([("id", *COLUMNS)]) if self.format == "csv" else ""

    def record(self, id: Any, doc: Doc) -> str:
        if self.format == "jsonl":
            return json_line(as_record(id, doc))
        if self.format == "csv":
            rows = [list(row.values()) for row in require_frames(doc).to_records()]
            id = json.dumps(id, ensure_ascii=False) if isinstance(id, list | dict) else id
            return _rows((id, *row) for row in rows or [[None] * len(COLUMNS)])
        if self.format == "html":
            from ..pictures.page import figures

            return figures(doc, self.style)
        from ..pictures.terminal import as_text

        return as_text(doc, colour=self.colour, describe=self.describe) + "\n"

    def end(self) -> str:
        if self.format == "html":
            from ..pictures.page import PAGE_END

            return PAGE_END
        return ""


def as_record(id: Any, doc: Doc) -> dict[str, Any]:
    frames = [frame.to_dict() for frame in require_frames(doc)]
    return {"version": OUTPUT_VERSION, "id": id, "text": doc.text, "frames": frames}


def json_line(record: dict[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False, default=str)
    # Some readers end a line at these too.
    return re.sub("[\x85\u2028\u2029]", lambda c: f"\\u{ord(c[0]):04x}", line) + "\n"


def _rows(rows: Iterable[Iterable[Any]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows([_inert(cell) for cell in row] for row in rows)
    return buffer.getvalue()


def _inert(cell: Any) -> Any:
    """A spreadsheet runs a cell that starts like a formula. An apostrophe makes it text."""
    risky = isinstance(cell, str) and (cell.lstrip()[:1] in ("=", "+", "-", "@"))
    return "'" + cell if risky else cell

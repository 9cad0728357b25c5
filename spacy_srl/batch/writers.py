"""A labelled text in each output format, as a string."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc

from ..doc.frames import COLUMNS
from ..extensions import require_frames
from ..formats.jsonfile import encode
from ..pictures import listing, page, terminal
from ..pictures.controls import without_controls
from ..pictures.events import event_figures
from .units import FIELDS, OUTPUT_VERSION, as_dicts, items


@dataclass(frozen=True)
class Writer:
    """The output is ``start``, the records with ``separator`` between them, and ``end``."""

    format: str
    unit: str = "frames"
    style: str = "span"
    colour: bool = False
    describe: bool = False
    resolve: bool = False

    def start(self) -> str:
        if self.format in ("csv", "tsv"):
            return self._table([("id", *self._columns())])
        return {"html": page.PAGE_START, "json": "[\n"}.get(self.format, "")

    @property
    def separator(self) -> str:
        return ",\n" if self.format == "json" else ""

    def end(self) -> str:
        return {"html": page.PAGE_END, "json": "\n]\n"}.get(self.format, "")

    def record(self, id: Any, doc: Doc) -> str:
        if self.format in ("jsonl", "json"):
            record = {"id": id, "text": doc.text, self.unit: as_dicts(doc, self.unit, self.resolve)}
            return json_record(record) + "\n" * (self.format == "jsonl")
        if self.format in ("csv", "tsv"):
            return self._rows(id, doc)
        if self.format == "html":
            return without_controls(self._html(doc))
        if self.unit == "frames":
            return terminal.as_text(doc, colour=self.colour, describe=self.describe) + "\n"
        show = terminal.events_as_text if self.unit == "events" else terminal.triples_as_text
        return show(doc.text, as_dicts(doc, self.unit, self.resolve), colour=self.colour) + "\n"

    def _html(self, doc: Doc) -> str:
        if self.unit == "frames":
            return page.figures(doc, self.style)
        if self.unit == "triples":
            return listing.as_table(doc.text, as_dicts(doc, self.unit, self.resolve))
        events = items(doc, self.unit, self.resolve)
        return event_figures(events) or listing.as_table(doc.text, [])

    def _columns(self) -> tuple[str, ...]:
        return COLUMNS if self.unit == "frames" else tuple(FIELDS[self.unit])

    def _rows(self, id: Any, doc: Doc) -> str:
        frames, columns = self.unit == "frames", self._columns()
        rows = (
            require_frames(doc).to_records() if frames else as_dicts(doc, self.unit, self.resolve)
        )
        id = json.dumps(id, ensure_ascii=False) if isinstance(id, list | dict) else id
        if not frames:
            rows = [row | {"offsets": json.dumps(row["offsets"])} for row in rows]
        return self._table((id, *map(row.get, columns)) for row in rows or [{}])

    def _table(self, rows: Iterable[Iterable[Any]]) -> str:
        buffer = io.StringIO()
        writer = csv.writer(buffer, delimiter="," if self.format == "csv" else "\t")
        writer.writerows(map(_cell, row) for row in rows)
        return buffer.getvalue()


def json_record(record: dict[str, Any]) -> str:
    return encode({"version": OUTPUT_VERSION, **record}, separators=(", ", ": "))


def _cell(value: Any) -> Any:
    """A spreadsheet runs a cell that starts like a formula. An apostrophe makes it text."""
    if not isinstance(value, str | list):
        return value
    text = without_controls(listing.joined(value))
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text

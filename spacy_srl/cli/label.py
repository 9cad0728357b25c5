"""``spacy-srl label``: text in, frames out."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from ..batch.resume import ResumableOutput
from ..batch.sources import INPUT_FORMATS, STDIN, Fields, Record, read_all
from ..errors import FormatError, SRLError
from .options import add_model_options, load_model

if TYPE_CHECKING:
    from spacy.language import Language

    from ..batch.writers import Writer

FORMATS = "text", "jsonl", "csv", "html", "parquet"

_BY_SUFFIX = {f".{name}": name for name in FORMATS}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help="texts, or files (default: standard input)")
    add("--text", action="append", default=[], help="a text, even if it looks like a file's name")
    add("--input-format", choices=INPUT_FORMATS, help="default: by the file's suffix, else lines")
    add("--text-field", default="text", help="the JSONL field or CSV column to label")
    add("--id-field", help="the field that names a record (default: id, else the line's number)")
    add("-f", "--format", choices=FORMATS, help="default: by the suffix of -o, else text")
    add("--style", choices=["span", "head"], default="span", help="how HTML draws a frame")
    add("--describe", action="store_true", help="add the frame files' descriptions to text output")
    add("-o", "--output", type=Path, help="a file to write; a stopped run resumes where it was")
    add("--restart", action="store_true", help="discard what a stopped run had written")
    add("-q", "--quiet", action="store_true", help="show no progress bar")
    add("--ray", type=int, metavar="WORKERS", help="run on Ray Data; -o then names a folder")
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.ray is not None:
        from .label_ray import run_on_ray

        return run_on_ray(args)
    from ..batch.stream import BATCH_CHARACTERS, batches, lift_length_limit
    from ..batch.writers import Writer
    from ..pictures.terminal import wants_colour

    records, typed = _records(args)
    format = args.format or _BY_SUFFIX.get(args.output.suffix if args.output else "", "text")
    if format == "parquet" or any(name.endswith(".parquet") for name in args.inputs):
        raise SRLError("Parquet is read and written on Ray: add --ray 1")
    writer = Writer(format, args.style, not args.output and wants_colour(sys.stdout), args.describe)
    nlp = load_model(args)
    lift_length_limit(nlp)
    options = writer, args.model, args.threshold
    output = ResumableOutput(args.output, options, args.restart) if args.output else None
    # On one terminal with the results, a bar would only break their lines.
    hidden = args.quiet or (not output and sys.stdout.isatty())
    progress = tqdm(unit=" texts", disable=hidden or None)
    bad = 0
    try:
        for record in output.skip_done(records) if output else ():
            bad += _report(record)
            progress.update()
        start = "" if output and output.records else writer.start()
        for batch in batches(records, 0 if typed else BATCH_CHARACTERS):
            checked = [_within_limit(nlp, record) for record in batch]
            bad += sum(map(_report, checked))
            text, start = start + _label(nlp, checked, writer), ""
            output.write(text, batch) if output else _print(text)
            progress.update(len(batch))
        output.finish(start + writer.end()) if output else _print(start + writer.end())
    finally:
        progress.close()
        if output:
            output.close()
    if bad:
        print(f"spacy-srl: bad records left out: {bad}; the rest are labelled", file=sys.stderr)
    return 1 if bad else 0


def _records(args: argparse.Namespace) -> tuple[Iterator[Record | FormatError], bool]:
    """The records, and whether someone is typing them and wants each answer at once."""
    paths = [name for name in args.inputs if _names_a_file(name)]
    texts = [name for name in args.inputs if name not in paths] + args.text
    if paths and texts:
        raise SRLError(f"give files or texts, not both: {texts[0][:60]!r} is not a file")
    if texts:
        return (_typed(number, text) for number, text in enumerate(texts, 1)), False
    for path in paths:
        if path != STDIN and (not os.path.exists(path) or os.path.isdir(path)):
            raise FormatError(path, None, "is not a file (to label it as a text, use --text)")
        if args.output and args.output.exists() and path != STDIN and args.output.samefile(path):
            raise FormatError(path, None, "is both the input and the output")
    paths = paths or [STDIN]
    fields = Fields(args.text_field, args.id_field)
    return read_all(paths, args.input_format, fields), STDIN in paths and sys.stdin.isatty()


def _names_a_file(name: str) -> bool:
    """A mistyped path must be an error, and not a text with no predicate."""
    if name == STDIN or os.path.exists(name):
        return True
    return bool(re.fullmatch(r"\S*(/\S*|\.\w{1,7})|[^\n]*\.(txt|jsonl|csv|tsv|gz)", name))


def _typed(number: int, text: str) -> Record | FormatError:
    if re.search("[\ud800-\udfff]", text):
        return FormatError(f"text {number}", None, "is not valid UTF-8")
    return Record(number, text)


def _within_limit(nlp: Language, record: Record | FormatError) -> Record | FormatError:
    if isinstance(record, Record) and len(record.text) > nlp.max_length:
        cause = f"is longer than this pipeline's limit of {nlp.max_length} characters"
        return FormatError(f"record {record.id}", None, cause)
    return record


def _report(record: Record | FormatError) -> bool:
    if isinstance(record, FormatError):
        tqdm.write(f"spacy-srl: {record}", file=sys.stderr)
    return isinstance(record, FormatError)


def _label(nlp: Language, batch: list[Record | FormatError], writer: Writer) -> str:
    from ..batch.stream import label_texts

    good = [record for record in batch if isinstance(record, Record)]
    texts = [record.text for record in good]
    return "".join(label_texts(nlp, texts, lambda i, doc: writer.record(good[i].id, doc)))


def _print(text: str) -> None:
    """As UTF-8 with its own line ends, whatever the locale and the platform."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()

"""``spacy-srl label``: text in; frames, events or triples out."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from ..batch.outputs import FORMATS, StreamOutput, output_format
from ..batch.records import Record
from ..batch.resume import ResumableOutput
from ..batch.units import UNITS, check_unit
from ..errors import FormatError, SRLError
from ..extras import needs
from ..files import is_gzip, is_stream, writable
from .label_input import add_input_options, is_typed, open_input
from .messages import report
from .options import add_model_options, load_model

if TYPE_CHECKING:
    from spacy.language import Language

    from ..batch.writers import Writer

Output = ResumableOutput | StreamOutput
Records = Iterator[Record | FormatError]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    add = parser.add_argument_group("output").add_argument
    add("--unit", choices=UNITS, default="frames", help="what to find (default: frames)")
    add("--resolve", action="store_true", help="give events and triples antecedents for pronouns")
    add("-f", "--format", choices=FORMATS, help="default: by the ending of -o, else text")
    add("--style", choices=["span", "head"], default="span", help="how HTML draws a frame")
    add("--describe", action="store_true", help="add what rolesets and roles mean to text output")
    add("-o", "--output", type=Path, help="a file to write; a stopped run resumes where it was")
    add("--restart", action="store_true", help="discard what a stopped run had written")
    add("-q", "--quiet", action="store_true", help="show no progress bar")
    parser.add_argument(
        "--ray", type=int, metavar="WORKERS", help="run on Ray Data; -o then names a folder"
    )
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    check_unit(args.unit, args.resolve)
    if args.ray is not None:
        from .label_ray import run_on_ray

        return run_on_ray(args)
    # Most faults of the input and the output show before the seconds that a model takes to load.
    format = output_format(args.output, args.format)
    to_file = args.output is not None and not is_stream(args.output)
    if to_file:
        writable(args.output)
    convert = _to_parquet(args, to_file) if format == "parquet" else None
    records = open_input(args)
    records = chain(list(islice(records, 0 if is_typed(args) else 1)), records)

    from ..batch.pipelines import fingerprint, lift_length_limit
    from ..batch.writers import Writer
    from ..pictures.terminal import wants_colour

    nlp = load_model(args)
    lift_length_limit(nlp)
    colour = not args.output and wants_colour(sys.stdout)
    format = "jsonl" if convert else format
    writer = Writer(format, args.unit, args.style, colour, args.describe, args.resolve)
    output: Output
    if to_file:
        options = writer, args.threshold
        output = ResumableOutput(args.output, options, fingerprint(nlp), args.restart, convert)
    else:
        output = StreamOutput(args.output)
    # On one terminal with the results, a bar would only break their lines.
    hidden = args.quiet or (not to_file and sys.stdout.isatty())
    with closing(output), tqdm(unit=" texts", disable=hidden or None) as progress:
        good, bad = _label_all(nlp, records, writer, output, progress, is_typed(args))
        if not good:
            _check_nothing_is_lost(bad, args.output if to_file else None)
        output.finish(("" if good else writer.start()) + writer.end())
    if bad:
        report(f"bad records left out: {bad}; the rest are labelled")
    return 1 if bad else 0


def _to_parquet(args: argparse.Namespace, to_file: bool) -> Callable[[Path, Path], None]:
    if not to_file or is_gzip(args.output):
        raise SRLError("Parquet goes to a file, and compresses itself: add -o NAME.parquet")
    with needs("tables", "Writing Parquet"):
        from ..batch.parquet import from_jsonl
    return partial(from_jsonl, unit=args.unit)


def _label_all(
    nlp: Language, records: Records, writer: Writer, output: Output, progress: tqdm, typed: bool
) -> tuple[int, int]:
    """Write all but the output's end. Returns how many records were good, and how many bad."""
    from ..batch.stream import BATCH_CHARACTERS, batches

    good = total = 0
    for record in output.skip_done(records):
        good, total = good + _is_good(nlp, record), total + 1
        progress.update()
    for batch in batches(records, 0 if typed else BATCH_CHARACTERS):
        kept = [record for record in batch if _is_good(nlp, record) and isinstance(record, Record)]
        before = writer.separator if good else writer.start()
        output.write(before + _label(nlp, kept, writer) if kept else "", batch)
        good, total = good + len(kept), total + len(batch)
        progress.update(len(batch))
    return good, total - good


def _is_good(nlp: Language, record: Record | FormatError) -> bool:
    """Reports the record if it is not."""
    if isinstance(record, FormatError):
        report(record)
    elif len(record.text) > nlp.max_length:
        limit = f"this pipeline's limit of {nlp.max_length} characters"
        report(f"record {record.id}: is longer than {limit}")
    else:
        return True
    return False


def _label(nlp: Language, records: list[Record], writer: Writer) -> str:
    from ..batch.stream import label_texts

    texts = [record.text for record in records]
    written = label_texts(nlp, texts, lambda i, doc: writer.record(records[i].id, doc))
    return writer.separator.join(written)


def _check_nothing_is_lost(bad: int, path: Path | None) -> None:
    """A run that labelled nothing must not take the place of an earlier run's results."""
    occupied = path is not None and path.exists() and path.stat().st_size > 0
    if bad or occupied:
        cause = f"every record is bad ({bad} in all)" if bad else "the input has no records"
        raise SRLError(cause + (f", so {path} is left as it was" if occupied else ""))

"""``spacy-srl label --ray``: files or Parquet in, a folder of parts out."""

from __future__ import annotations

import argparse
import math
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ..batch.outputs import output_format
from ..batch.pipelines import open_pipeline
from ..batch.records import Reading
from ..batch.sources import ENDINGS, ending, expand
from ..batch.writers import Writer
from ..errors import FormatError, SRLError
from ..extras import needs
from ..files import is_gzip, replacing_folder
from ..ray import label_dataset, start_local
from .label_input import open_input, reading_of
from .messages import report
from .options import model_settings

with needs("ray", "Labelling on Ray"):
    import ray
    from ray.exceptions import RayError

    from ..batch import parts

_VISIBLE_GPUS = "CUDA_VISIBLE_DEVICES"


def run_on_ray(args: argparse.Namespace) -> int:
    # Ray would start eight processes to read the footers of Parquet files, however few.
    os.environ.setdefault("RAY_DATA_PARQUET_FOOTER_NUM_ACTORS", "1")
    _check(args)
    format, gzip = output_format(args.output, args.format, "parquet"), is_gzip(args.output)
    writer = Writer(format, args.unit, args.style, describe=args.describe)
    column = _parquet_column(args)
    if column and format not in parts.COLUMN_FORMATS:
        args.input_format, column = "parquet", None  # Only its ids and texts are wanted.
    bad = 0

    def report_bad(error: object) -> None:
        nonlocal bad
        bad += 1
        report(error)

    with (
        replacing_folder(args.output) as output,
        tempfile.TemporaryDirectory(dir=output.parent, prefix=".input-") as scratch,
    ):
        paths = [str(Path(path).resolve()) for path in args.inputs]
        if not column:
            paths = parts.stage(open_input(args), Path(scratch), report_bad)
        if paths:
            with _cluster(args) as gpus, _one_line_errors():
                labelled = _labelled(args, paths, column or "text", gpus, writer)
                zipped = gzip and format != "parquet"
                parts.write_parts(labelled, output, writer, zipped, not column, report_bad)
        elif bad:
            raise SRLError(f"every record is bad ({bad} in all)")
        _check_output(args.output)  # What has appeared there meanwhile is not ours to replace.
    if bad:
        report(f"bad records: {bad}; the rest are labelled")
    return 1 if bad else 0


@contextmanager
def _one_line_errors() -> Iterator[None]:
    """Ray wraps a worker's error in several tracebacks, and its cause comes last."""
    try:
        yield
    except RayError as error:
        cause = re.sub(r"\x1b\[\d+m", "", str(error)).strip().rpartition("\n")[2]
        raise SRLError(f"a Ray worker failed: {cause}") from error


def _check(args: argparse.Namespace) -> None:
    """Fail before a cluster starts."""
    if args.ray < 1 or not args.inputs or args.text or not args.output:
        raise SRLError("--ray needs one worker or more, input files, and a folder named by -o")
    _check_output(args.output)
    for path in args.inputs:
        if not os.path.exists(path):
            raise FormatError(path, None, "does not exist")


def _check_output(folder: Path) -> None:
    if folder.exists() or not folder.resolve().parent.is_dir():
        raise FormatError(folder, None, "must be a new folder inside one that exists")


def _parquet_column(args: argparse.Namespace) -> str | None:
    """The text column of Parquet input, which Ray reads itself. None for other input."""
    reading = reading_of(args)
    kinds = {_is_parquet(path, reading) for path in args.inputs}
    if len(kinds) > 1:
        raise SRLError("--ray takes Parquet files and folders, or text files, and not both at once")
    if False in kinds:
        return None
    first, *others = (parts.text_column(path, reading, args.unit) for path in args.inputs)
    if other := next((name for name in others if name != first), None):
        raise SRLError(f"the text column is {first!r} in one input, and {other!r} in another")
    return first


def _is_parquet(path: str, reading: Reading) -> bool:
    if reading.format:
        return reading.format == "parquet"
    files = expand([path], replace(reading, hint=lambda message: None))
    formats = {ENDINGS.get(ending(file)) for file in files}
    # Hive and Athena give their parts no ending.
    return "parquet" in formats or (os.path.isdir(path) and formats == {None})


@contextmanager
def _cluster(args: argparse.Namespace) -> Iterator[float]:
    """Join a cluster, or run one for as long as the block. Yields each worker's share of a GPU."""
    nlp = open_pipeline(args.model, **model_settings(args))
    if os.environ.get("RAY_ADDRESS", "") not in ("", "local") or ray.is_initialized():
        if args.gpu_id > 0:
            raise SRLError("a running cluster chooses each worker's GPU itself: use --gpu-id 0")
        yield int(args.gpu_id == 0)
        return
    gpus = _claim_gpus(args.gpu_id, args.ray) if args.gpu_id >= 0 else 0
    # A download then happens once and with its progress bar, and a bad model fails in one line.
    nlp("Check the model.")
    del nlp
    # Reading and writing need a slot beside the actors, and spend their time waiting.
    try:
        start_local(num_cpus=args.ray * (args.threads or 1) + 1, log_to_driver=False)
    except Exception as error:  # Ray's own has no narrower class. A very busy machine causes it.
        raise SRLError(f"Ray did not start: {error}") from error
    try:
        yield gpus
    finally:
        ray.shutdown()


def _claim_gpus(first: int, workers: int) -> float:
    """Show Ray the GPUs from ``first`` on. Returns a share that lets all the workers start."""
    visible = _visible_gpus()
    chosen = visible[first : first + workers]
    if not chosen:
        raise SRLError(f"--gpu-id {first}: Ray finds {len(visible)} GPUs here, counted from 0")
    os.environ[_VISIBLE_GPUS] = ",".join(chosen)
    return math.floor(10_000 / math.ceil(workers / len(chosen))) / 10_000  # Ray's finest share


def _visible_gpus() -> list[str]:
    from ray._private.accelerators import NvidiaGPUAcceleratorManager as Nvidia

    named = Nvidia.get_current_process_visible_accelerator_ids()
    count = Nvidia.get_current_node_num_accelerators()
    return list(map(str, range(count))) if named is None else named[:count]


def _labelled(
    args: argparse.Namespace, paths: list[str], column: str, gpus: float, writer: Writer
) -> object:
    from ray import data

    context = data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = sys.stderr.isatty() and not args.quiet
    settings = model_settings(args)
    return label_dataset(
        data.read_parquet(paths),
        model=args.model,
        text_column=column,
        unit=args.unit,
        workers=args.ray,
        cpus=settings.pop("threads") or 1,
        gpus=gpus,
        _writer=None if writer.format in parts.COLUMN_FORMATS else writer,
        **settings,
    )

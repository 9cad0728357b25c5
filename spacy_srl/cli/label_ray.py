"""``spacy-srl label --ray``: files or Parquet in, a folder of parts out."""

from __future__ import annotations

import argparse
import math
import os
import re
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..batch.folders import expand
from ..batch.outputs import output_format
from ..batch.pipelines import open_pipeline
from ..batch.sources import format_of, read_files
from ..batch.writers import Writer
from ..errors import FormatError, SRLError
from ..extras import needs
from ..files import is_gzip, replacing_folder
from ..ray import label_dataset, start_local
from .label_input import reading_of
from .messages import report
from .options import model_settings

with needs("ray", "Labelling on Ray"):
    import ray
    from ray.exceptions import RayError

    from ..batch import parts

_VISIBLE_GPUS = "CUDA_VISIBLE_DEVICES"
_CAUSE = re.compile(r"(?!ray\.)[\w.]*(Error|Exception|Extra): ")


def run_on_ray(args: argparse.Namespace) -> int:
    # Ray would start eight processes to read the footers of Parquet files, however few.
    os.environ.setdefault("RAY_DATA_PARQUET_FOOTER_NUM_ACTORS", "1")
    warnings.filterwarnings("ignore", "`ray_remote_args` is deprecated")  # See label_dataset.
    _check(args)
    format, gzip = output_format(args.output, args.format, "parquet"), is_gzip(args.output)
    writer = Writer(format, args.unit, args.style, describe=args.describe, resolve=args.resolve)
    reading = reading_of(args)
    paths = expand(args.inputs, reading, tables=reading.format in (None, "parquet"))
    kinds = {(reading.format or format_of(path)) == "parquet" for path in paths}
    if len(kinds) > 1:
        raise SRLError("--ray takes Parquet files or text files, and not both at once")
    keeps_columns = kinds == {True} and format in parts.COLUMN_FORMATS
    bad = 0

    def report_bad(error: object) -> None:
        nonlocal bad
        bad += 1
        report(error)

    with (
        replacing_folder(args.output) as output,
        tempfile.TemporaryDirectory(dir=output.parent, prefix=".input-") as scratch,
    ):
        # Ray gets one folder of our own parts. It would skip those that have no ending, and
        # its threads race on an import when it is given several paths.
        column = "text"
        if keeps_columns:
            column = parts.stage_parquet(paths, reading, args.unit, Path(scratch))
        else:
            named = len(paths) > 1 or paths != args.inputs
            parts.stage(read_files(paths, reading, named), Path(scratch), report_bad)
        if os.listdir(scratch):
            with _cluster(args) as gpus, _one_line_errors():
                labelled = _labelled(args, scratch, column, gpus, writer)
                zipped = gzip and format != "parquet"
                parts.write_parts(labelled, output, writer, zipped, not keeps_columns, report_bad)
        elif bad:
            raise SRLError(f"every record is bad ({bad} in all)")
        _check_output(args.output)  # What has appeared there meanwhile is not ours to replace.
    if bad:
        report(f"bad records: {bad}; the rest are labelled")
    return 1 if bad else 0


@contextmanager
def _one_line_errors() -> Iterator[None]:
    """Ray wraps a worker's error in several tracebacks, and follows them with advice."""
    try:
        yield
    except RayError as error:
        lines = re.sub(r"\x1b\[\d+m", "", str(error)).strip().split("\n")
        cause = next(filter(_CAUSE.match, lines), lines[-1])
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
    args: argparse.Namespace, folder: str, column: str, gpus: float, writer: Writer
) -> object:
    from ray import data

    context = data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = sys.stderr.isatty() and not args.quiet
    settings = model_settings(args)
    return label_dataset(
        data.read_parquet(folder, partitioning=None),
        model=args.model,
        text_column=column,
        unit=args.unit,
        workers=args.ray,
        cpus=settings.pop("threads") or 1,
        gpus=gpus,
        resolve=args.resolve,
        _writer=writer,
        **settings,
    )

"""``spacy-srl label --ray``: files or Parquet in, a folder of Parquet or JSONL parts out."""

from __future__ import annotations

import argparse
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..batch.sources import Fields, Record, read_all
from ..batch.stream import batches
from ..batch.writers import OUTPUT_VERSION, json_line
from ..errors import FormatError, SRLError
from ..extras import needs
from ..pipeline.loading import load_pipeline
from ..ray import label_dataset, start_local


def run_on_ray(args: argparse.Namespace) -> int:
    parquet = _check(args)
    # Ray would start eight processes to read the footers of Parquet files, however few.
    os.environ.setdefault("RAY_DATA_PARQUET_FOOTER_NUM_ACTORS", "1")
    with needs("ray", "Labelling on Ray"):
        import ray
    if own := not (os.environ.get("RAY_ADDRESS") or ray.is_initialized()):
        # Reading and writing need a slot beside the actors, and spend their time waiting.
        start_local(num_cpus=args.ray * (args.threads or 1) + 1, log_to_driver=False)
    with needs("ray", "Labelling on Ray"):
        from ray import data
    output: Path = args.output.resolve()
    try:
        context = data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = sys.stderr.isatty() and not args.quiet
        with tempfile.TemporaryDirectory(dir=output.parent, prefix=f".{output.name}.") as scratch:
            paths, bad = [str(Path(path).resolve()) for path in args.inputs], 0
            if not parquet:
                paths, bad = _stage(args, Path(scratch))
            if paths:
                labelled = label_dataset(
                    data.read_parquet(paths),
                    model=args.model,
                    text_column=args.text_field if parquet else "text",
                    workers=args.ray,
                    cpus=args.threads or 1,
                    gpus=int(args.gpu_id >= 0),
                    threshold=args.threshold,
                )
                bad += _write(labelled, Path(scratch) / "out", args.format, parquet)
            (Path(scratch) / "out").mkdir(exist_ok=True)
            shutil.move(Path(scratch) / "out", output)
    finally:
        if own:
            ray.shutdown()
    if bad:
        print(f"spacy-srl: bad records: {bad}; the rest are labelled", file=sys.stderr)
    return 1 if bad else 0


def _check(args: argparse.Namespace) -> bool:
    """Fail before a cluster starts. Returns whether the input is Parquet."""
    if args.ray < 1 or not args.inputs or args.text or not args.output:
        raise SRLError("--ray needs one worker or more, input files, and a folder named by -o")
    if args.format not in (None, "parquet", "jsonl"):
        raise SRLError(f"--ray writes parquet or jsonl, not {args.format}")
    if args.output.exists() or not args.output.resolve().parent.is_dir():
        raise FormatError(args.output, None, "must be a new folder inside one that exists")
    for path in args.inputs:
        if not os.path.exists(path):
            raise FormatError(path, None, "does not exist")
    kinds = {os.path.isdir(path) or path.endswith(".parquet") for path in args.inputs}
    if len(kinds) > 1:
        raise SRLError("--ray takes Parquet files and folders, or text files, and not both at once")
    load_pipeline(args.model, threshold=args.threshold)
    if True in kinds:
        for path in args.inputs:
            _check_columns(path, args.text_field)
    return True in kinds


def _check_columns(path: str, column: str) -> None:
    with needs("ray", "Labelling on Ray"):
        import pyarrow.dataset

    try:
        names = pyarrow.dataset.dataset(path).schema.names
    except pyarrow.ArrowException as error:
        raise FormatError(path, None, f"is not Parquet: {error}") from None
    if column not in names:
        raise FormatError(path, None, f"has no column {column!r}, only {', '.join(names)}")
    if clash := {"frames", "error"}.intersection(names):
        raise FormatError(path, None, f"already has the column {clash.pop()!r}")


def _stage(args: argparse.Namespace, folder: Path) -> tuple[list[str], int]:
    """Turn text files into Parquet parts with the reader of the one-process run.

    Ids may be of any JSON type, and a column of one, so they travel as JSON.
    """
    import pyarrow.parquet

    paths: list[str] = []
    bad = 0
    records = read_all(args.inputs, args.input_format, Fields(args.text_field, args.id_field))
    for batch in batches(records):
        for error in (record for record in batch if isinstance(record, FormatError)):
            print(f"spacy-srl: {error}", file=sys.stderr)
            bad += 1
        if good := [record for record in batch if isinstance(record, Record)]:
            columns = {"id": [json.dumps(r.id) for r in good], "text": [r.text for r in good]}
            paths.append(str(folder / f"{len(paths):09}.parquet"))
            pyarrow.parquet.write_table(pyarrow.table(columns), paths[-1])
    return paths, bad


def _write(labelled: Any, folder: Path, format: str | None, parquet: bool) -> int:
    """Write parts whose names sort in the input's order. Returns the number of bad rows."""
    import pyarrow.parquet

    folder.mkdir()
    bad = rows = 0
    for part, table in enumerate(labelled.iter_batches(batch_size=20_000, batch_format="pyarrow")):
        for rows, error in enumerate(table["error"].to_pylist(), rows + 1):  # noqa: B020
            if error:
                print(f"spacy-srl: row {rows}: {error}", file=sys.stderr)
                bad += 1
        if format == "jsonl":
            with open(folder / f"part-{part:06}.jsonl", "w", encoding="utf-8") as file:
                file.writelines(_lines(table, parquet))
            continue
        if not parquet:
            ids = [_id_text(id) for id in table["id"].to_pylist()]
            table = table.set_column(table.column_names.index("id"), "id", pyarrow.array(ids))
        table = table.replace_schema_metadata({"spacy_srl_version": str(OUTPUT_VERSION)})
        pyarrow.parquet.write_table(table, folder / f"part-{part:06}.parquet")
    return bad


def _id_text(id: str) -> str:
    return json.loads(id) if id.startswith('"') else id


def _lines(table: Any, parquet: bool) -> Iterator[str]:
    for row in table.to_pylist():
        if row["error"] is None:
            del row["error"]
        if not parquet:
            row["id"] = json.loads(row["id"])
        yield json_line({"version": OUTPUT_VERSION, **row})

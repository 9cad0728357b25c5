"""``spacy-srl export``: a trained pipeline, packed for ONNX Runtime with 8-bit weights."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from ..corpus import read
from ..errors import FormatError
from ..files import replacing_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", help="a trained pipeline, such as training/model-best")
    parser.add_argument("output", type=Path, help="the folder of the packed pipeline")
    parser.add_argument("--calibrate", type=Path, metavar="DEV", help="fit the scores on a corpus")


def run(args: argparse.Namespace) -> int:
    from ..pipeline.loading import load_pipeline
    from ..training.export import calibrate, pack_component

    output: Path = args.output.resolve()
    taken = output.is_file() or any(output.glob("*"))
    if taken and not (output / "config.cfg").is_file():
        raise FormatError(output, None, "exists, and is not a pipeline that could be replaced")
    if output == Path(args.model).resolve():
        raise FormatError(
            output, None, "is the trained pipeline: packing it would round its weights"
        )
    sentences = list(read(args.calibrate)) if args.calibrate else []
    nlp = load_pipeline(args.model, add=False)
    pack_component(nlp)
    if sentences:
        calibrate(nlp, sentences)
    with replacing_folder(output) as scratch:
        nlp.to_disk(scratch)
    print(f"packed pipeline: {args.output}", file=sys.stderr)
    return 0

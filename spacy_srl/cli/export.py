"""``spacy-srl export``: a trained pipeline, packed for ONNX Runtime with 8-bit weights."""

from __future__ import annotations

import argparse
from pathlib import Path

from ..corpus import read
from ..errors import FormatError, SRLError
from ..files import check_own_folder, own_folder
from .messages import report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", help="a trained pipeline, such as training/model-best")
    parser.add_argument("output", type=Path, help="the folder of the packed pipeline")
    about = "a held-out corpus: check the packed model on it, and fit the scores if it is large"
    parser.add_argument("--calibrate", type=Path, metavar="DEV", help=about)


def check_output(output: Path, model: str | None) -> None:
    if model and Path(model).resolve().is_relative_to(output.resolve()):
        raise FormatError(output, None, f"would replace the input {model}: name another folder")
    check_own_folder(output)


def run(args: argparse.Namespace) -> int:
    from ..pipeline.loading import load_pipeline
    from ..training.comparison import Labels, packing_warnings
    from ..training.evaluation import argument_f1
    from ..training.export import calibrate, pack_component
    from ..training.finetuning.general import general_text
    from ..training.reader import check_frames

    check_output(args.output, args.model)
    dev = list(read(args.calibrate)) if args.calibrate else []
    if args.calibrate:
        check_frames(dev, [args.calibrate])
    nlp = load_pipeline(args.model, add=False)
    general, notes = general_text(nlp)[1] if nlp.lang == "en" else [], []
    try:
        trained = Labels.of(nlp, dev, general)
    except SRLError as error:  # such as a model that reads a parse, in a pipeline with no parser
        trained = None
        notes.append(f"warning: the packed model was not compared with the trained one: {error}")
    pack_component(nlp)
    if trained is not None:
        packed = Labels.of(nlp, dev, general)
        if dev:
            before, after = (100 * argument_f1(labels.dev) for labels in (trained, packed))
            notes.append(f"F1 on {args.calibrate}: {before:.1f} trained, {after:.1f} packed")
        if general:
            notes.append(f"agreement on general text: {100 * packed.agreement(trained):.1f} F1")
        notes += [f"warning: {warning}" for warning in packing_warnings(trained, packed)]
    if dev and (reason := calibrate(nlp, dev)):
        notes.append(f"the calibration stays as it was: {reason}")
    with own_folder(args.output) as scratch:
        nlp.to_disk(scratch)
    for note in *notes, f"packed pipeline: {args.output}":
        report(note)
    return 0

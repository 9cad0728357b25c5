"""``spacy-srl finetune``: teach a model a few hundred sentences, and write it packed."""

from __future__ import annotations

import argparse
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from ..corpus import read
from ..errors import printable
from ..extras import needs
from ..files import own_folder
from ..records import Sentence
from .export import check_output
from .messages import report
from .options import add_model_options, load_model, positive

if TYPE_CHECKING:
    from ..training.finetuning.loop import Check


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("train", type=Path, help="annotated sentences, in any format that convert reads")
    add("output", type=Path, help="the folder of the packed pipeline")
    add("--dev", type=Path, help="sentences to score on (default: a seventh of TRAIN)")
    add("--from", dest="format", help="their format (default: detected)")
    add("--rehearse", type=Path, metavar="TEXT", help="more text whose labels should not change")
    add("--max-steps", type=positive, metavar="N", help="default: 400, or four passes if more")
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    from ..training.finetuning.split import hold_out

    check_output(args.output, args.model)
    train = _annotated(args.train, args.format)
    train, dev = (train, _annotated(args.dev, args.format)) if args.dev else hold_out(train)
    with needs("train", "Fine-tuning"):
        from ..training.finetuning.report import table, warnings
        from ..training.finetuning.run import finetune

    report(f"{len(train):,} sentences to learn, and {len(dev):,} to score on")
    if shared := len({s.words for s in train} & {s.words for s in dev}):
        report(f"warning: both sets have {shared:,} of the sentences, which flatters the scores")
    if args.backend != "torch":  # the trained model is scored too, which ONNX Runtime cannot run
        args.backend = "auto"
    nlp, started = load_model(args), monotonic()

    def progress(check: Check) -> None:
        scores = f"dev F1 {100 * check.f1:.1f}, loss {check.loss:.3f}"
        report(f"step {check.step}: {scores}, {monotonic() - started:.0f} s")

    # Entered first, so that a folder which cannot be written fails before the training.
    with own_folder(args.output) as scratch:
        outcome = finetune(nlp, train, dev, args.rehearse, args.max_steps, args.threads, progress)
        nlp.to_disk(scratch)
    report(f"kept step {outcome.kept.step}; new roles: {', '.join(outcome.new_roles) or 'none'}")
    print("\n".join(map(printable, table(outcome))))
    for warning in warnings(outcome):
        report(f"warning: {warning}")
    report(f"packed pipeline: {args.output}")
    return 0


def _annotated(path: Path, format: str | None) -> list[Sentence]:
    from ..training.reader import check_frames

    sentences = list(read(path, format))
    check_frames(sentences, [path])
    return sentences

"""The options that several commands share."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING, Any

from ..formats.detect import ENDINGS

if TYPE_CHECKING:
    from spacy.language import Language


def positive(value: str) -> int:
    if int(value) < 1:
        raise argparse.ArgumentTypeError(f"must be 1 or more, not {value}")
    return int(value)


def add_corpus_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--from",
        dest="format",
        choices=list(ENDINGS),
        help="the input's format (default: detected)",
    )
    add("--words", metavar="FILE", help="the words of CoNLL-2005 props, or the UD file of UP 2.0")
    add("--trees", metavar="DIR", help="the Penn trees of pointers, or of a .gold_skel")


def add_model_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("model")
    group.add_argument("--model", help="a saved or installed pipeline (default: a blank one)")
    group.add_argument(
        "--pretrained",
        choices=["small", "large"],
        help="small is bundled and fast (the default); large is more accurate, and downloaded once",
    )
    group.add_argument("--threshold", type=float, help="the least score that is kept, from 0 to 1")
    group.add_argument("--backend", choices=["auto", "onnx", "torch"])
    group.add_argument("--threads", type=int, help="threads of ONNX Runtime (default: the cores)")
    group.add_argument("--gpu-id", type=int, default=-1, help="the GPU to use (default: none)")


def model_settings(args: argparse.Namespace) -> dict[str, Any]:
    """The component's settings, with None for those that the command leaves alone."""
    return {name: getattr(args, name) for name in ("pretrained", "threshold", "backend", "threads")}


def load_model(args: argparse.Namespace) -> Language:
    from ..batch.pipelines import open_pipeline
    from ..models.devices import require_gpu

    if args.gpu_id >= 0:
        require_gpu(args.gpu_id)
    return open_pipeline(args.model, **model_settings(args))

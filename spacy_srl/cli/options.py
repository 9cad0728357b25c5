"""The options that every command which runs a model shares."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from ..errors import SRLError

if TYPE_CHECKING:
    from spacy.language import Language


def positive(value: str) -> int:
    if int(value) < 1:
        raise argparse.ArgumentTypeError(f"must be 1 or more, not {value}")
    return int(value)


def add_model_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("model")
    group.add_argument("--model", help="a saved or installed pipeline (default: the bundled model)")
    group.add_argument("--threshold", type=float, help="the least score that is kept, from 0 to 1")
    group.add_argument("--backend", choices=["auto", "onnx", "torch"])
    group.add_argument("--threads", type=int, help="threads of ONNX Runtime (default: the cores)")
    group.add_argument("--gpu-id", type=int, default=-1, help="the GPU to use (default: none)")


def load_model(args: argparse.Namespace) -> Language:
    import spacy

    from ..pipeline.loading import load_pipeline

    if args.gpu_id >= 0:
        try:
            spacy.require_gpu(args.gpu_id)
        except ValueError as error:
            raise SRLError(f"--gpu-id {args.gpu_id}: {error}") from None
    settings = {"threshold": args.threshold, "backend": args.backend, "threads": args.threads}
    return load_pipeline(args.model, **settings)

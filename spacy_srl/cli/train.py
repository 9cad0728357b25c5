"""``spacy-srl train``: ``spacy train``, for a run that can be stopped and resumed."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from ..errors import SRLError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", type=Path, help="a config, such as init-config writes")
    _add_options(parser)
    about = "settings of the config, as in: --paths.train train.jsonl"
    parser.add_argument("overrides", nargs=argparse.REMAINDER, help=about)


def _add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, help="the folder for the models; a stopped run there resumes")
    add("-c", "--code", type=Path, help="a Python file that registers the config's own functions")
    add("-g", "--gpu-id", type=int, default=-1, help="the GPU to use (default: none)")


def run(args: argparse.Namespace) -> int:
    from spacy.cli._util import import_code, parse_config_overrides, show_validation_error
    from spacy.util import load_config

    from ..models.devices import require_gpu
    from ..training.resumable import train

    # All that follows the config is in `overrides`, this command's own options too.
    options = argparse.ArgumentParser(prog="spacy-srl train CONFIG", allow_abbrev=False)
    _add_options(options)
    args, overrides = options.parse_known_args(args.overrides, args)
    if args.output is None:
        raise SRLError("name a folder for the models with --output")
    if not args.config.is_file():
        raise SRLError(f"{args.config} is no file: write a config with spacy-srl init-config")
    import_code(args.code)
    if args.gpu_id >= 0:
        require_gpu(args.gpu_id)
    with show_validation_error(args.config, hint_fill=False):
        config = load_config(args.config, overrides=parse_config_overrides(overrides))
        args.output.mkdir(parents=True, exist_ok=True)
        if not train(config, args.output, args.gpu_id):
            print("Stopped and saved. The same command resumes the run.", file=sys.stderr)
            return 130
    print(f"Saved model-best and model-last in {args.output}")
    return 0

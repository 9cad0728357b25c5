"""``spacy-srl download``: make a pretrained model ready, so that it starts without a network."""

from __future__ import annotations

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", choices=["small", "large"])
    parser.add_argument(
        "--encoder",
        type=Path,
        metavar="FOLDER",
        help="a folder that holds FacebookAI/roberta-large's model.safetensors, instead of the hub",
    )


def run(args: argparse.Namespace) -> int:
    from ..models import adapted, pretrained

    if args.name == "small":
        print("small is in the package, and needs no download")
    else:
        adapted.read(pretrained.LARGE, args.encoder)
        print(f"large is ready in {adapted.cached_folder(pretrained.LARGE)}")
    return 0

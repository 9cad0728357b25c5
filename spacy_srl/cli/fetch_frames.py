"""``spacy-srl fetch-frames``: the whole PropBank frame files, which descriptions then read."""

from __future__ import annotations

import argparse
from pathlib import Path

from ..corpora.assets import FRAME_FILES, fetch
from ..doc.descriptions import default_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--to", type=Path, help=f"where to keep them (default: {default_folder()})")
    parser.add_argument("--from", dest="local", type=Path, help="copy a checkout; download nothing")


def run(args: argparse.Namespace) -> int:
    folder = args.to or default_folder()
    fetch(FRAME_FILES, folder, args.local)
    print(folder)
    return 0

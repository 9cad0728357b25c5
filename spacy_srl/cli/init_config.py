"""``spacy-srl init-config``: one of the project's training configs, without a clone."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from ..errors import SRLError
from ..files import is_stream, open_output

_PACKAGE = Path(__file__).parent.parent


def _configs() -> dict[str, Path]:
    """A wheel holds the folder inside the package (see setup.py), and a clone beside it."""
    inside = _PACKAGE / "configs"
    folder = inside if inside.is_dir() else _PACKAGE.parent / "configs"
    return {path.stem: path for path in sorted(folder.glob("*.cfg"))}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name",
        type=lambda name: Path(name.lower()).name.removesuffix(".cfg"),
        choices=list(_configs()),
    )
    about = "the file to write (default: standard output)"
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=about)
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")


def run(args: argparse.Namespace) -> int:
    text = _configs()[args.name].read_text(encoding="utf-8")
    if args.output is None:
        sys.stdout.write(text)
        return 0
    if args.output.is_file() and not (args.force or is_stream(args.output)):
        raise SRLError(f"{args.output} exists: name another file, or replace it with --force")
    with open_output(args.output) as file:
        file.write(text)
    return 0

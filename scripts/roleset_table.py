"""Build the package's table of rolesets from the PropBank frame files."""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spacy_srl.corpora.framefiles import read_frame_files
from spacy_srl.doc.descriptions import TABLE
from spacy_srl.files import open_output
from spacy_srl.records import Roleset

from .steps import exit_with


def _entry(roleset: Roleset) -> list[Any]:
    roles = [
        [role, meaning, *(link for name, link in roleset.links if name == role)]
        for role, meaning in roleset.roles.items()
    ]
    return [roleset.description, roleset.aliases, roles, roleset.classes]


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frames", type=Path, help="a checkout of propbank-frames")
    parser.add_argument("--output", type=Path, default=TABLE, help="a name that ends in .json.gz")
    args = parser.parse_args(argv)
    rolesets = read_frame_files(args.frames, examples=False).rolesets
    table = {name: _entry(rolesets[name]) for name in sorted(rolesets)}
    with open_output(args.output) as file:
        json.dump(table, file, ensure_ascii=False, separators=(",", ":"))
    print(f"{len(table)} rolesets in {args.output}")


if __name__ == "__main__":
    exit_with(main)

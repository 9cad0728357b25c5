"""Fetch open corpora at pinned revisions, from upstream or a local copy, and verify them.

spaCy's own assets cannot pin a commit, and exit 0 on a wrong checksum.
"""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from spacy_srl.corpora.assets import Source, fetch

from .steps import Spaced, exit_with


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds sources.json, and gets the corpora")
    parser.add_argument("names", nargs="+", help="which of the sources to fetch")
    parser.add_argument("--local", action=Spaced, help="a folder that holds the sources by name")
    args = parser.parse_args(argv)
    entries = json.loads((args.folder / "sources.json").read_text(encoding="utf-8"))
    sources = {entry["name"]: Source(**entry) for entry in entries}
    if unknown := [name for name in args.names if name not in sources]:
        parser.error(f"there is no source {unknown[0]}: choose from {', '.join(sources)}")
    for name in args.names:
        fetch(sources[name], args.folder / name, Path(args.local, name) if args.local else None)
        print(f"{name}: verified", file=sys.stderr)


if __name__ == "__main__":
    exit_with(main)

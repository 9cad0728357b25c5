"""Give MASC's propositions their words and heads, from its Penn trees."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

from spacy_srl.conversion import add_heads
from spacy_srl.corpus import read, write

from .steps import Spaced, exit_with


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("skeletons", type=Path, help="MASC's folder in the PropBank release")
    parser.add_argument("output", type=Path)
    parser.add_argument("--trees", action=Spaced, help="the folder of its .mrg files")
    args = parser.parse_args(argv)
    if not args.trees or not Path(args.trees).is_dir():
        parser.error("name the folder of MASC's .mrg files: --vars.masc_trees FOLDER")
    sentences = read(args.skeletons, "propbank", trees=args.trees, complete=("verb",))
    write((add_heads(sentence, split=False) for sentence in sentences), args.output)


if __name__ == "__main__":
    exit_with(main)

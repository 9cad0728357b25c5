"""Compose labelled sentences for constructions that EWT hardly has, from a small vocabulary."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

from .composing.recipes import compose
from .steps import exit_with
from .transform import write_shuffled


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--sentences", type=int, default=12_000, help="how many to make, at most")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args(argv)
    write_shuffled(compose(args.sentences, args.seed), args.output, args.seed)


if __name__ == "__main__":
    exit_with(main)

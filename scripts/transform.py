"""Rewrite a treebank's training sentences as passives, clefts, headlines and the like."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path
from random import Random

from spacy_srl import formats
from spacy_srl.errors import SRLError

from .steps import exit_with
from .transforms.recipes import transform


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path, help="gold frames, with tags, lemmas and UD parses")
    parser.add_argument("output", type=Path)
    parser.add_argument("--sentences", type=int, default=60_000, help="how many to make, at most")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args(argv)
    if args.sentences < 1:
        parser.error("--sentences must be at least 1")
    if args.output.resolve() == args.train.resolve():
        raise SRLError(f"{args.output} is also the input: name another file")
    format = formats.output_format(args.output, None)
    sources = [s for s in formats.read(args.train) if s.tags and s.lemmas and s.heads and s.deps]
    if not sources:
        raise SRLError(f"no sentence of {args.train} has tags, lemmas and dependencies")
    made = transform(sources, args.sentences, args.seed)
    sentences = [sentence for batch in made.values() for sentence in batch]
    Random(args.seed).shuffle(sentences)
    formats.write(sentences, args.output, format)
    for name, batch in made.items():
        print(f"{name:<16}{len(batch):>7}")
    print(f"{'total':<16}{len(sentences):>7}")


if __name__ == "__main__":
    exit_with(main)

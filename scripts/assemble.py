"""Put a trained ``joint_srl`` behind the parsers whose output it learnt from, in one pipeline."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

import spacy

from spacy_srl.files import check_own_folder, own_folder
from spacy_srl.pipeline.loading import find_component

from .steps import exit_with


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "parsers", "labeller", "output":
        parser.add_argument(name, type=Path)
    args = parser.parse_args(argv)
    check_own_folder(args.output)
    nlp = spacy.load(args.parsers)
    # With training's cache of vectors, the pipeline would store every text that it labels.
    labeller = spacy.load(args.labeller, config={"paths.cache": None})
    nlp.add_pipe(find_component(labeller).name, source=labeller)
    with own_folder(args.output) as scratch:
        nlp.to_disk(scratch)


if __name__ == "__main__":
    exit_with(main)

"""Train and test every cell of an ablation, and write its table. It resumes where it stopped.

Arguments that this command does not know override the config, as they do for ``spacy train``.
"""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import spacy
from spacy.cli._util import parse_config_overrides
from spacy.cli.train import train as spacy_train

from ..corpus import write
from ..pipeline.evaluation import run_examples
from ..pipeline.reader import GOLD, make_examples
from ..records import Sentence
from .cells import ABLATIONS, Ablation, Cell
from .steps import exit_with, same_settings, whole_folder
from .tables import HeldOut, read_tests, table


def run_cell(
    ablation: Ablation,
    cell: Cell,
    tests: Sequence[HeldOut],
    args: argparse.Namespace,
    more: dict[str, Any],
) -> None:
    folder = args.output / cell.name

    def syntax(corpus: str) -> str:
        return GOLD if cell.gold else str(args.syntax / f"{corpus}.jsonl")

    if not (folder / "training").exists():
        overrides = {f"components.joint_srl.model.{k}": v for k, v in cell.model.items()} | {
            "corpora.train.syntax": syntax("train"),
            "corpora.dev.syntax": syntax("dev"),
            "corpora.dev.given_predicates": ablation.given,
        }
        with whole_folder(folder / "training") as scratch:
            spacy_train(args.config, scratch, use_gpu=args.gpu_id, overrides=more | overrides)
    for test in tests:
        if test.suits(cell) and not (path := test.predictions(args.output, cell)).exists():
            nlp, golds = spacy.load(folder / "training" / "model-best"), test.sentences
            examples = make_examples(nlp, golds, given=ablation.given, syntax=syntax(test.name))
            found = run_examples(nlp, examples).labelled(golds)
            write((Sentence(s.words, s.frames, s.complete) for s in found), path)


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("ablation", choices=list(ABLATIONS))
    add("config", type=Path)
    add("--syntax", type=Path, required=True, help="the output of the jackknife step")
    add("--tests", type=Path, nargs="+", required=True, help="the in-domain corpus first")
    add("--output", type=Path, required=True)
    add("--table", type=Path, required=True)
    add("--cells", nargs="+", help="run these alone, such as one on each of several machines")
    add("--gpu-id", type=int, default=-1)
    args, unknown = parser.parse_known_args(argv)
    ablation, overrides = ABLATIONS[args.ablation], parse_config_overrides(unknown)
    if missing := set(args.cells or ()).difference(cell.name for cell in ablation.cells):
        parser.error(f"there is no cell {missing.pop()}")
    same_settings(args.output, (args.config.read_text(encoding="utf-8"), overrides))
    if args.gpu_id >= 0:
        spacy.require_gpu(args.gpu_id)
    tests = read_tests(args.tests)
    for cell in ablation.cells:
        if not args.cells or cell.name in args.cells:
            run_cell(ablation, cell, tests, args, overrides)
    text = "\n".join(table(ablation, args.output, tests)) + "\n"
    args.table.parent.mkdir(parents=True, exist_ok=True)
    args.table.write_text(text, encoding="utf-8")
    print(text)


if __name__ == "__main__":
    exit_with(main)

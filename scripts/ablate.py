"""Train and test every cell of an ablation, and write its table. It resumes where it stopped.

Arguments that this command does not know override the config, as they do for ``spacy train``.
"""

from __future__ import annotations

import argparse
import gc
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import spacy
from spacy.cli._util import parse_config_overrides
from spacy.cli.train import train as spacy_train
from spacy.language import Language
from spacy.training import Example

from spacy_srl.corpus import write
from spacy_srl.files import open_output, replacing_folder
from spacy_srl.records import Sentence
from spacy_srl.registry import corpus
from spacy_srl.training.evaluation import run_examples
from spacy_srl.training.reader import GOLD

from .cells import ABLATIONS, Ablation, Cell
from .steps import exit_with, same_settings
from .tables import HeldOut, read_tests, run_folder, table

_READER = "scripts.shared_corpus"
_examples: dict[str, list[Example]] = {}


@spacy.registry.readers(_READER)
def shared_corpus(
    path: Any, limit: int = 0, syntax: str | None = None, given_predicates: bool = False
) -> Callable[[Language], list[Example]]:
    """The usual reader, but cells share its examples, since making them takes minutes."""
    key = repr((path, limit, syntax, given_predicates))
    reader = corpus(path, limit=limit, syntax=syntax, given_predicates=given_predicates)

    def read(nlp: Language) -> list[Example]:
        if key not in _examples:
            _examples[key] = list(reader(nlp))
        return _examples[key]

    return read


def run_cell(
    ablation: Ablation,
    cell: Cell,
    run: int,
    tests: Sequence[HeldOut],
    args: argparse.Namespace,
    more: dict[str, Any],
) -> None:
    """One seed of a cell. Run 0 has the config's seed, and each later one the next number."""
    folder = run_folder(args.output, cell, run)

    def syntax(corpus: str) -> str | None:
        if not (cell.settings.reads_dependencies or cell.settings.reads_phrases):
            return None  # so it can run before the parsers are trained
        return GOLD if cell.gold else str(args.syntax / f"{corpus}.jsonl")

    if not (folder / "training").exists():
        seed = spacy.util.load_config(args.config, more, interpolate=True)["training"]["seed"]
        overrides = {f"components.joint_srl.model.{k}": v for k, v in cell.model.items()} | {
            "training.seed": (seed or 0) + run,
            "corpora.train.@readers": _READER,
            "corpora.dev.@readers": _READER,
            "corpora.train.syntax": syntax("train"),
            "corpora.dev.syntax": syntax("dev"),
            "corpora.dev.given_predicates": ablation.given,
        }
        with replacing_folder(folder / "training") as scratch:
            spacy_train(args.config, scratch, use_gpu=args.gpu_id, overrides=more | overrides)
    missing = [t for t in tests if t.suits(cell) and not t.predictions(folder).exists()]
    if missing:
        nlp = spacy.load(folder / "training" / "model-best")
        for test in missing:
            examples = shared_corpus(test.path, 0, syntax(test.name), ablation.given)(nlp)
            found = run_examples(nlp, examples).labelled(test.sentences)
            path = test.predictions(folder)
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
    add("--seeds", type=int, default=1, help="how many seeds each of those cells should have")
    add("--gpu-id", type=int, default=-1)
    args, unknown = parser.parse_known_args(argv)
    ablation, overrides = ABLATIONS[args.ablation], parse_config_overrides(unknown)
    if missing := set(args.cells or ()).difference(cell.name for cell in ablation.cells):
        parser.error(f"there is no cell {missing.pop()}")
    if args.seeds < 1:
        parser.error(f"--seeds is the number of runs of each cell, 1 or more, not {args.seeds}")
    same_settings(args.output, (args.config.read_text(encoding="utf-8"), overrides))
    if args.gpu_id >= 0:
        spacy.require_gpu(args.gpu_id)
    gc.set_threshold(100_000)  # the examples are millions of small objects that never die
    tests = read_tests(args.tests)
    # Seed by seed, so that a run that is stopped early has the fullest table.
    for run, cell in product(range(args.seeds), ablation.cells):
        if not args.cells or cell.name in args.cells:
            run_cell(ablation, cell, run, tests, args, overrides)
    _examples.clear()
    text = "\n".join(table(ablation, args.output, tests)) + "\n"
    args.table.parent.mkdir(parents=True, exist_ok=True)
    with open_output(args.table) as file:
        file.write(text)
    print(text)


if __name__ == "__main__":
    exit_with(main)

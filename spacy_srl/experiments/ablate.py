"""Train and test every cell of an ablation, and write its table. It resumes where it stopped.

Arguments that this command does not know override the config, as they do for ``spacy train``.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import spacy
from spacy.cli._util import parse_config_overrides
from spacy.cli.train import train as spacy_train

from ..corpus import read, write
from ..pipeline.evaluation import run_examples
from ..pipeline.reader import GOLD, make_examples
from ..scoring import bootstrap
from .cells import ABLATIONS, Ablation, Cell
from .steps import exit_with, same_settings, whole_folder


def run_cell(
    ablation: Ablation, cell: Cell, args: argparse.Namespace, more: dict[str, Any]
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
    for path in args.tests:
        if not (folder / f"{path.stem}.jsonl").exists():
            nlp, golds = spacy.load(folder / "training" / "model-best"), list(read(path))
            examples = make_examples(nlp, golds, given=ablation.given, syntax=syntax(path.stem))
            write(run_examples(nlp, examples).labelled(golds), folder / f"{path.stem}.jsonl")


def table(ablation: Ablation, output: Path, tests: Sequence[Path]) -> Iterator[str]:
    """The finished cells. A difference is from the baseline, with its 95% bootstrap interval."""
    golds = {path.stem: list(read(path)) for path in tests}
    columns = [(name, metric) for name in golds for metric in ablation.metrics]
    papers = [f"Paper: {column}" for column in ablation.paper_columns]
    titles = ["Cell", *(f"{name}, {metric} F1" for name, metric in columns), *papers]
    yield from (
        f"## {ablation.title}",
        "",
        f"| {' | '.join(titles)} |",
        "| --- " * len(titles) + "|",
    )
    baseline = ablation.cells[0]
    for cell in ablation.cells:
        files = {n: [output / c.name / f"{n}.jsonl" for c in (cell, baseline)] for n in golds}
        if all(file.exists() for pair in files.values() for file in pair):
            row = [cell.name + (" (oracle)" if cell.gold else "")]
            for name, metric in columns:
                found = bootstrap(golds[name], read(files[name][0]), read(files[name][1]), metric)
                f1, gain, low, high = (
                    100 * found[k] for k in ("first", "difference", "low", "high")
                )
                change = "" if cell is baseline else f" ({gain:+.1f}; {low:+.1f} to {high:+.1f})"
                row.append(f"{f1:.1f}{change}")
            for f1, base in zip(cell.paper, baseline.paper, strict=True):
                row.append(f"{f1}" + ("" if cell is baseline else f" ({f1 - base:+.1f})"))
            yield f"| {' | '.join(row)} |"


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("ablation", choices=list(ABLATIONS))
    add("config", type=Path)
    add("--syntax", type=Path, required=True, help="the output of the jackknife step")
    add("--tests", type=Path, nargs="+", required=True)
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
    for cell in ablation.cells:
        if not args.cells or cell.name in args.cells:
            run_cell(ablation, cell, args, overrides)
    text = "\n".join(table(ablation, args.output, args.tests)) + "\n"
    args.table.parent.mkdir(parents=True, exist_ok=True)
    args.table.write_text(text, encoding="utf-8")
    print(text)


if __name__ == "__main__":
    exit_with(main)

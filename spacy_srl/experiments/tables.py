"""An ablation's table: our F1 and its differences between cells, beside the paper's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..corpus import read
from ..records import Sentence
from ..scoring.significance import resample, sentence_sums
from ..syntax.dependencies import scheme_of
from .cells import Ablation, Cell

_WITH_GAIN = "{f1:.1f} ({gain:+.1f}; {low:+.1f} to {high:+.1f})"
_GAIN = "{gain:+.1f} ({low:+.1f} to {high:+.1f})"


@dataclass(frozen=True)
class HeldOut:
    path: Path
    sentences: list[Sentence]
    # If not, its heads are other words than the model learnt, and its arcs are no oracle.
    same_scheme: bool

    @property
    def name(self) -> str:
        return self.path.stem

    def suits(self, cell: Cell) -> bool:
        return self.same_scheme or not (cell.gold and cell.reads_dependencies)

    def predictions(self, output: Path, cell: Cell) -> Path:
        return output / cell.name / f"{self.name}.jsonl"


def read_tests(paths: Sequence[Path]) -> list[HeldOut]:
    """The first corpus is in domain, so it has the training corpus's dependency scheme."""
    corpora = [list(read(path)) for path in paths]
    schemes = [scheme_of(corpus) for corpus in corpora]
    return [
        HeldOut(path, corpus, scheme == schemes[0])
        for path, corpus, scheme in zip(paths, corpora, schemes, strict=True)
    ]


def table(ablation: Ablation, output: Path, tests: Sequence[HeldOut]) -> Iterator[str]:
    """The finished cells, as Markdown. A difference has its 95% bootstrap interval."""
    columns = [(t, m) for t in tests for m in ablation.metrics if m == "span" or t.same_scheme]
    titles = [f"{test.name}, {metric} F1" for test, metric in columns]
    titles += [f"Paper: {column}" for column in ablation.paper_columns]
    cells = {cell.name: cell for cell in ablation.cells}
    sums = {
        name: _sums(cell, output, columns)
        for name, cell in cells.items()
        if all(test.predictions(output, cell).exists() for test in tests if test.suits(cell))
    }

    def compare(name: str, other: str, form: str, paper_form: str) -> list[str]:
        papers = zip(cells[name].paper, cells[other].paper, strict=True)
        ours = (_compared(a, b, form) for a, b in zip(sums[name], sums[other], strict=True))
        return [*ours, *(paper_form.format(f1=a, gain=a - b) for a, b in papers)]

    yield from (f"## {ablation.title}", "", *_heading("Cell", titles))
    baseline = ablation.cells[0].name
    for name in sums if baseline in sums else ():
        forms = ("{f1:.1f}", "{f1}") if name == baseline else (_WITH_GAIN, "{f1} ({gain:+.1f})")
        yield _row(name + " (oracle)" * cells[name].gold, compare(name, baseline, *forms))
    if contrasts := [pair for pair in ablation.contrasts if sums.keys() >= set(pair)]:
        yield from ("", *_heading("Difference", titles))
        for first, second in contrasts:
            yield _row(f"{first} over {second}", compare(first, second, _GAIN, "{gain:+.1f}"))


def _row(name: str, values: Sequence[str]) -> str:
    return f"| {name} | {' | '.join(values)} |"


def _heading(name: str, titles: Sequence[str]) -> tuple[str, str]:
    return _row(name, titles), _row("---", ["---"] * len(titles))


def _sums(
    cell: Cell, output: Path, columns: Sequence[tuple[HeldOut, str]]
) -> list[np.ndarray | None]:
    files = {test.name: test.predictions(output, cell) for test, _ in columns if test.suits(cell)}
    found = {name: list(read(file)) for name, file in files.items()}
    return [
        sentence_sums(test.sentences, found[test.name], metric) if test.name in found else None
        for test, metric in columns
    ]


def _compared(first: np.ndarray | None, second: np.ndarray | None, form: str) -> str:
    if first is None or second is None:
        return "n/a"
    found = {key: 100 * value for key, value in resample([first, second]).items()}
    return form.format(f1=found["first"], gain=found["difference"], **found)

"""An ablation's table: our F1 and its differences between cells, beside the paper's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from spacy_srl.corpus import read
from spacy_srl.records import Sentence
from spacy_srl.scoring.significance import resample, sentence_sums
from spacy_srl.syntax.dependencies import scheme_of

from .cells import Ablation, Cell

_WITH_GAIN = "{f1} ({gain:+.1f}; {low:+.1f} to {high:+.1f})"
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
        return self.same_scheme or not (cell.gold and cell.settings.reads_dependencies)

    def predictions(self, folder: Path) -> Path:
        return folder / f"{self.name}.jsonl"


def run_folder(output: Path, cell: Cell, run: int) -> Path:
    return output / cell.name / f"run-{run}" if run else output / cell.name


def read_tests(paths: Sequence[Path]) -> list[HeldOut]:
    """The first corpus is in domain, so it has the training corpus's dependency scheme."""
    corpora = [list(read(path)) for path in paths]
    schemes = [scheme_of(corpus) for corpus in corpora]
    return [
        HeldOut(path, corpus, scheme == schemes[0])
        for path, corpus, scheme in zip(paths, corpora, schemes, strict=True)
    ]


def table(ablation: Ablation, output: Path, tests: Sequence[HeldOut]) -> Iterator[str]:
    """The finished cells, as Markdown, with the mean and standard deviation over their seeds.

    A difference has its 95% bootstrap interval over sentences, with the seeds' counts pooled.
    """
    columns = [(t, m) for t in tests for m in ablation.metrics if m == "span" or t.same_scheme]
    titles = [f"{test.name}, {metric} F1" for test, metric in columns]
    titles += [f"Paper: {column}" for column in ablation.paper_columns]
    cells = {cell.name: cell for cell in ablation.cells}
    runs = {name: _finished(cell, output, tests) for name, cell in cells.items()}
    sums = {name: _sums(cells[name], folders, columns) for name, folders in runs.items() if folders}

    def compare(name: str, other: str, form: str, paper_form: str) -> list[str]:
        papers = zip(cells[name].paper, cells[other].paper, strict=True)
        ours = (_compared(a, b, form) for a, b in zip(sums[name], sums[other], strict=True))
        return [*ours, *(paper_form.format(f1=a, gain=a - b) for a, b in papers)]

    yield from (f"## {ablation.title}", "", *_heading("Cell", ["Seeds", *titles]))
    baseline = ablation.cells[0].name
    for name in sums if baseline in sums else ():
        forms = ("{f1}", "{f1}") if name == baseline else (_WITH_GAIN, "{f1} ({gain:+.1f})")
        title = name + " (oracle)" * cells[name].gold
        yield _row(title, [str(len(runs[name])), *compare(name, baseline, *forms)])
    if contrasts := [pair for pair in ablation.contrasts if sums.keys() >= set(pair)]:
        yield from ("", *_heading("Difference", ["Seeds", *titles]))
        for first, second in contrasts:
            seeds = f"{len(runs[first])} and {len(runs[second])}"
            values = compare(first, second, _GAIN, "{gain:+.1f}")
            yield _row(f"{first} over {second}", [seeds, *values])


def _row(name: str, values: Sequence[str]) -> str:
    return f"| {name} | {' | '.join(values)} |"


def _heading(name: str, titles: Sequence[str]) -> tuple[str, str]:
    return _row(name, titles), _row("---", ["---"] * len(titles))


def _finished(cell: Cell, output: Path, tests: Sequence[HeldOut]) -> list[Path]:
    """The folders of the cell's runs that are tested on every corpus."""
    first = run_folder(output, cell, 0)
    return [
        folder
        for folder in (first, *sorted(first.glob("run-*")))
        if all(test.predictions(folder).exists() for test in tests if test.suits(cell))
    ]


def _sums(
    cell: Cell, folders: Sequence[Path], columns: Sequence[tuple[HeldOut, str]]
) -> list[np.ndarray | None]:
    """For each column, (seeds, sentences, 2): the numerator and the denominator of F1."""
    tests = {test.name: test for test, _ in columns if test.suits(cell)}
    found = {name: [list(read(t.predictions(f))) for f in folders] for name, t in tests.items()}
    return [
        np.stack([sentence_sums(test.sentences, run, metric) for run in found[test.name]])
        if test.name in found
        else None
        for test, metric in columns
    ]


def _f1s(sums: np.ndarray) -> np.ndarray:
    whole = sums.sum(axis=1)
    return 100 * whole[:, 0] / np.maximum(whole[:, 1], 1)


def _compared(first: np.ndarray | None, second: np.ndarray | None, form: str) -> str:
    if first is None or second is None:
        return "n/a"
    found = resample([first.sum(axis=0), second.sum(axis=0)])
    f1s = _f1s(first)
    spread = f" ± {f1s.std(ddof=1):.1f}" if len(f1s) > 1 else ""
    return form.format(
        f1=f"{f1s.mean():.1f}{spread}",
        gain=f1s.mean() - _f1s(second).mean(),
        low=100 * found["low"],
        high=100 * found["high"],
    )

"""An ablation's table: our F1 and its difference from the baseline, beside the paper's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..corpus import read
from ..records import Sentence
from ..scoring import bootstrap
from ..syntax.dependencies import scheme_of
from .cells import Ablation, Cell


@dataclass(frozen=True)
class HeldOut:
    name: str
    sentences: list[Sentence]
    # If not, its heads are other words than the model learnt, and its arcs are no oracle.
    same_scheme: bool

    def suits(self, cell: Cell) -> bool:
        return self.same_scheme or not (cell.gold and cell.reads_dependencies)

    def predictions(self, output: Path, cell: Cell) -> Path:
        return output / cell.name / f"{self.name}.jsonl"


def read_tests(paths: Sequence[Path]) -> list[HeldOut]:
    """The first corpus is in domain, so it has the training corpus's dependency scheme."""
    corpora = [list(read(path)) for path in paths]
    schemes = [scheme_of(dep for s in corpus for dep in s.deps or ()) for corpus in corpora]
    return [
        HeldOut(path.stem, corpus, scheme == schemes[0])
        for path, corpus, scheme in zip(paths, corpora, schemes, strict=True)
    ]


def table(ablation: Ablation, output: Path, tests: Sequence[HeldOut]) -> Iterator[str]:
    """The finished cells, as Markdown. A difference has its 95% bootstrap interval."""
    columns = [(t, m) for t in tests for m in ablation.metrics if m == "span" or t.same_scheme]
    papers = [f"Paper: {column}" for column in ablation.paper_columns]
    titles = ["Cell", *(f"{test.name}, {metric} F1" for test, metric in columns), *papers]
    yield from (f"## {ablation.title}", "", _row(titles), _row(["---"] * len(titles)))
    baseline = ablation.cells[0]
    base = _predicted(baseline, output, tests)
    for cell in ablation.cells if base else ():
        if found := base if cell is baseline else _predicted(cell, output, tests):
            row = [cell.name + (" (oracle)" if cell.gold else "")]
            for test, metric in columns:
                row.append(_compared(test, found.get(test.name), base[test.name], metric))
            for f1, before in zip(cell.paper, baseline.paper, strict=True):
                row.append(f"{f1}" + ("" if cell is baseline else f" ({f1 - before:+.1f})"))
            yield _row(row)


def _row(values: Sequence[str]) -> str:
    return f"| {' | '.join(values)} |"


def _predicted(cell: Cell, output: Path, tests: Sequence[HeldOut]) -> dict[str, list[Sentence]]:
    """Empty until the cell is finished."""
    files = {test.name: test.predictions(output, cell) for test in tests if test.suits(cell)}
    done = all(file.exists() for file in files.values())
    return {name: list(read(file)) for name, file in files.items()} if done else {}


def _compared(
    test: HeldOut, found: list[Sentence] | None, base: list[Sentence], metric: str
) -> str:
    if found is None:
        return "n/a"
    result = bootstrap(test.sentences, found, base, metric)
    f1, gain, low, high = (100 * result[key] for key in ("first", "difference", "low", "high"))
    return f"{f1:.1f}" + ("" if found is base else f" ({gain:+.1f}; {low:+.1f} to {high:+.1f})")

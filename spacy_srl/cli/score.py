"""``spacy-srl score``: a file of predictions against a gold file."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from typing import Any

from .. import corpus, scoring
from ..errors import printable
from ..formats.detect import sources
from ..records import Sentence
from ..scoring.inputs import check_gold, check_system, default_metric
from ..scoring.report import METRICS, NOTHING
from .options import add_corpus_options

_TABLE_ROLES = 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("gold", metavar="GOLD", help="a file or a folder, in any format that convert reads")
    add("predicted", metavar="PRED", help="the same sentences, as a system labelled them")
    add("--metric", choices=METRICS, help="default: conll05 if GOLD has spans, else conll09")
    add_corpus_options(parser)
    add(
        "--count-spurious",
        action="store_true",
        help="with conll05, count the arguments of predicates that GOLD lacks (the span metric)",
    )
    add("--confusion", action="store_true", help="print which roles are taken for which")
    add("--compare", metavar="OTHER", help="a second system, for a paired bootstrap against PRED")
    add("--samples", type=int, default=1000, help="bootstrap samples (default: 1000)")
    add("--seed", type=int, default=0, help="the bootstrap's seed (default: 0)")
    add("--json", action="store_true", help="print one JSON object, with scores from 0 to 1")


def run(args: argparse.Namespace) -> int:
    gold = _read(args.gold, args)
    metric = args.metric or default_metric(gold)
    if metric == "conll05" and args.count_spurious:
        metric = "span"
    # The functions check these too, but only the command knows the files' names.
    check_gold(gold, metric, args.gold)
    systems = []
    for path in [args.predicted, *([args.compare] if args.compare else [])]:
        systems.append(_read(path, args))
        check_system(systems[-1], gold, metric, path)
    result = scoring.score(zip(gold, systems[0], strict=True), metric)
    if args.compare:
        first, second = systems
        result["bootstrap"] = scoring.bootstrap(
            gold, first, second, metric, samples=args.samples, seed=args.seed
        )
    if args.json:
        print(json.dumps(result, allow_nan=False))
    else:
        confusion = ["", *_confusion_table(result["confusion"])] if args.confusion else []
        print(printable("\n".join([*_report(result), *confusion])))
    return 0


def _read(path: str, args: argparse.Namespace) -> list[Sentence]:
    """The two sides may differ in format, so each gets only the option that it needs."""
    names = {name for _, name in sources(path, args.format, args.trees is not None)}
    words = args.words if names == {"conllup"} else None
    trees = args.trees if names == {"pointers"} else None
    return list(corpus.read(path, args.format, words=words, trees=trees))


def _report(result: dict[str, Any]) -> list[str]:
    rows = [("Overall", result), *result["by_role"].items()]
    if "unlabelled" in result:
        rows.insert(1, ("Unlabelled", result["unlabelled"]))
    width = max(len(name) for name, _ in rows)
    lines = [f"{result['metric']:<{width}}  correct   excess   missed       P       R      F1"]
    for name, row in rows:
        right = row["correct"]
        counts = (f"{n:9}" for n in (right, row["predicted"] - right, row["gold"] - right))
        scores = (f"{100 * row[key]:8.2f}" for key in ("precision", "recall", "f1"))
        lines.append("".join([f"{name:<{width}}", *counts, *scores]))
    if "perfect" in result:
        lines += ["", f"Perfect propositions: {result['perfect']:.2%} of {result['propositions']}"]
        if skipped := result["skipped_predicates"]:
            lines.append(f"Predicates not in gold, skipped: {skipped} (see --count-spurious)")
    if test := result.get("bootstrap"):
        first, second, difference, low, high = (
            100 * test[key] for key in ("first", "second", "difference", "low", "high")
        )
        interval = f"95% interval {low:+.2f} to {high:+.2f}, p = {test['p_value']:.3g}"
        lines += ["", f"F1 {first:.2f} against {second:.2f}: {difference:+.2f} ({interval})"]
    return lines


def _confusion_table(table: dict[str, dict[str, int]]) -> list[str]:
    """Gold roles down and predicted roles across. Rare roles are pooled to fit a screen."""
    totals = Counter({gold: sum(row.values()) for gold, row in table.items()})
    for row in table.values():
        totals.update(row)
    frequent = [role for role, _ in totals.most_common() if role != NOTHING]
    names = [*sorted(frequent[:_TABLE_ROLES]), "other", NOTHING]
    cells = {(row, column): 0 for row in names for column in names}
    for gold, row in table.items():
        for guess, number in row.items():
            cells[gold if gold in names else "other", guess if guess in names else "other"] += (
                number
            )
    short = [name.replace("ARGM-", "") for name in names]
    width = max(6, *map(len, short)) + 1
    lines = ["gold \\ predicted".ljust(16) + "".join(name.rjust(width) for name in short)]
    for name in names:
        lines.append(name.ljust(16) + "".join(f"{cells[name, c]:{width}}" for c in names))
    return lines

"""``spacy-srl score``: a file of predictions against a gold file."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from .. import corpus, scoring
from ..errors import FormatError, SRLError
from ..formats import MASKED_WORD
from ..formats.detect import ENDINGS, sources
from ..records import Sentence
from ..scoring.report import METRICS, NOTHING

_TABLE_ROLES = 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    readable = [name for name in ENDINGS if name != "pointers"]
    add("gold", metavar="GOLD", help="a file or a folder, in any format but pointers")
    add("predicted", metavar="PRED", help="the same sentences, as a system labelled them")
    add("--metric", choices=METRICS, help="default: conll05 if GOLD has spans, else conll09")
    add("--from", dest="source", choices=readable, help="the files' format (default: detected)")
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
    gold = list(corpus.read(args.gold, args.source))
    metric = _metric(gold, args)
    paths = [args.predicted, *([args.compare] if args.compare else [])]
    systems = [_read_system(path, args.source, gold, metric) for path in paths]
    # Only props files have target lemmas. Elsewhere a lemma follows from the predicted sense.
    props = {name for _, name in sources([args.gold, *paths], args.source)} == {"conll05"}
    result = scoring.score(zip(gold, systems[0], strict=True), metric, match_lemmas=props)
    if args.compare:
        result["bootstrap"] = scoring.bootstrap(
            gold,
            systems[0],
            systems[1],
            metric,
            samples=args.samples,
            seed=args.seed,
            match_lemmas=props,
        )
    if args.json:
        print(json.dumps(result))
    else:
        print("\n".join(_report(result)))
        if args.confusion:
            print("", *_confusion_table(result["confusion"]), sep="\n")
    return 0


def _lacks(sentences: Sequence[Sentence], part: str) -> bool:
    """Whether there are arguments, and none has a ``span``, or a ``head``."""
    values = [getattr(a, part) for s in sentences for frame in s.frames for a in frame.arguments]
    return bool(values) and all(value is None for value in values)


def _check_parts(path: str, sentences: Sequence[Sentence], metric: str) -> None:
    for part, exempt in (("span", ("conll09", "head")), ("head", ("conll05", "span"))):
        if metric not in exempt and _lacks(sentences, part):
            raise FormatError(path, None, f"the arguments have no {part}s, which {metric} scores")


def _metric(gold: Sequence[Sentence], args: argparse.Namespace) -> str:
    if not gold:
        raise FormatError(args.gold, None, "no sentences to score")
    metric = args.metric or ("conll09" if _lacks(gold, "span") else "conll05")
    if metric == "conll05" and args.count_spurious:
        metric = "span"
    _check_parts(args.gold, gold, metric)
    return metric


def _read_system(
    path: str, format: str | None, gold: Sequence[Sentence], metric: str
) -> list[Sentence]:
    predicted = list(corpus.read(path, format))
    for number, (truth, guess) in enumerate(zip(gold, predicted, strict=False), 1):
        if len(truth.words) != len(guess.words):
            sizes = f"{len(guess.words)} words, but gold's has {len(truth.words)}"
            raise SRLError(f"{path}: sentence {number} has {sizes}")
        pairs = zip(truth.words, guess.words, strict=True)
        # Quotes and escapes may differ between formats, but not most of the words.
        others = sum(a.lower() != b.lower() and not {a, b} & {MASKED_WORD, "_"} for a, b in pairs)
        if others > max(2, len(truth.words) // 2):
            raise SRLError(f"{path}: sentence {number} has other words than gold's")
    if len(predicted) != len(gold):
        raise SRLError(f"{path}: {len(predicted)} sentences, but gold has {len(gold)}")
    _check_parts(path, predicted, metric)
    return predicted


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

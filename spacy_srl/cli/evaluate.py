"""``spacy-srl evaluate``: run a model on a gold corpus, in both settings, and score it."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..corpus import read, write
from ..errors import FormatError, SRLError
from ..files import check_not_input, open_output
from ..formats.detect import sources
from .options import add_corpus_options, add_model_options, load_model

SETTINGS = "given", "end-to-end"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("gold", type=Path, help="a corpus, in any format that convert reads")
    add_corpus_options(parser)
    add("--predicates", choices=[*SETTINGS, "both"], default="both", help="default: both")
    add("--raw", action="store_true", help="start from the text, not gold tokens and sentences")
    add("--syntax", help="a corpus of predicted parses for the model to read, or gold (an oracle)")
    add("--json", action="store_true", help="print JSON instead of tables")
    add("-o", "--output", type=Path, help="write the JSON to this file too")
    add("--predictions", type=Path, help="write them for spacy-srl score; of both, given")
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    from ..training.evaluation import report, run_examples
    from ..training.reader import check_frames, make_examples

    if args.predictions and args.raw:
        raise SRLError("--predictions are written on the gold tokens, so they cannot go with --raw")
    gold = sources(args.gold, args.format, args.trees is not None)
    inputs = [*(file for file, _ in gold), args.words, args.syntax]
    for output in filter(None, (args.output, args.predictions)):
        check_not_input(output, inputs)
    if args.output and args.predictions and args.output.resolve() == args.predictions.resolve():
        raise SRLError("--output and --predictions each need a file of their own")
    sentences = list(read(args.gold, args.format, words=args.words, trees=args.trees))
    if not sentences:
        raise FormatError(args.gold, None, "has no sentences")
    check_frames(sentences, [args.gold])
    nlp = load_model(args)
    results: dict[str, Any] = {
        "tokens": "predicted" if args.raw else "gold",
        "syntax": "gold" if args.syntax == "gold" else "predicted or none",
    }
    for setting in SETTINGS if args.predicates == "both" else [args.predicates]:
        shown = tqdm(sentences, desc=setting, unit=" sentences", disable=None, leave=False)
        given = setting == "given"
        examples = make_examples(nlp, shown, raw=args.raw, given=given, syntax=args.syntax)
        done = run_examples(nlp, examples, alone=args.syntax is not None)
        results[setting] = report(done)
        if args.raw:
            del results[setting]["by_length"]  # its texts are documents, and not sentences
        if args.predictions and (given or args.predicates != "both"):
            write(done.labelled(sentences), args.predictions)
    if args.output:
        args.output.parent.mkdir(parents=True, exist_ok=True)
        with open_output(args.output) as file:
            json.dump(results, file, indent=1)
    print(json.dumps(results, indent=1) if args.json else "\n".join(_tables(results)))
    return 0


def _tables(results: dict[str, Any]) -> Iterator[str]:
    for setting in filter(results.__contains__, SETTINGS):
        scores = results[setting]
        title = "Given predicates" if setting == "given" else "End to end"
        yield f"{title}, {results['tokens']} tokens and sentences, syntax: {results['syntax']}"
        measures = "span", "head", "uniform", "predicate", "sense"
        yield from _table("", {measure: scores[measure] for measure in measures})
        for name in "sense_accuracy", "pruning_recall":
            if scores[name] is not None:
                yield f"  {name.replace('_', ' '):20} {100 * scores[name]:6.2f}"
        for measure in "span", "head":
            kinds = {kind: row[measure] for kind, row in scores["by_kind"].items()}
            yield from _table(f"{measure}s by kind", kinds)
        measure = "span" if scores["span"]["gold"] else "head"
        roles = sorted(scores["by_role"][measure].items(), key=lambda item: -item[1]["gold"])
        yield from _table(f"{measure}s by role", dict(roles))
        yield ""


def _table(title: str, rows: dict[str, dict[str, float]]) -> Iterator[str]:
    rows = {name: row for name, row in rows.items() if row["gold"]}
    if rows:
        yield f"\n  {title:20} {'P':>6} {'R':>6} {'F1':>6} {'gold':>7}"
    for name, row in rows.items():
        figures = " ".join(f"{100 * row[key]:6.2f}" for key in ("precision", "recall", "f1"))
        yield f"  {name:20} {figures} {row['gold']:7}"

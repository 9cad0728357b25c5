"""What fine-tuning did, as a table and as warnings."""

from __future__ import annotations

from collections.abc import Iterator

from ...scoring import evaluate
from ..comparison import packing_warnings
from ..evaluation import argument_f1, argument_measure
from .run import Outcome

_LEAST_AGREEMENT = 0.9


def table(outcome: Outcome) -> Iterator[str]:
    stages = outcome.before, outcome.trained, outcome.packed
    scores = [evaluate(stage.dev) for stage in stages]
    measure = argument_measure(scores[0])
    names = {measure: "arguments", "predicate": "predicates", "sense": "rolesets"}
    rows = {name: [s[key] for s in scores] for key, name in names.items()}
    for role, counts in scores[0]["by_role"][measure].items():
        if counts["gold"]:
            name = f"  {role} (new)" if role in outcome.new_roles else f"  {role}"
            rows[name] = [s["by_role"][measure][role] for s in scores]

    yield f"{'F1':32} {'before':>8} {'trained':>8} {'packed':>8} {'gold':>6}"
    yield f"Your data ({len(outcome.before.dev)} dev sentences)"
    for name, row in sorted(rows.items(), key=lambda item: item[0] in ("predicates", "rolesets")):
        if row[0]["gold"]:
            yield f"{_row(name, [counts['f1'] for counts in row])} {row[0]['gold']:6}"
    yield f"General text ({len(outcome.before.general)} sentences)"
    yield _row("agreement with the start", [stage.agreement(outcome.before) for stage in stages])


def _row(name: str, values: list[float]) -> str:
    return f"  {name:30} " + " ".join(f"{100 * value:8.1f}" for value in values)


def warnings(outcome: Outcome) -> Iterator[str]:
    before, packed = outcome.before, outcome.packed
    if argument_f1(packed.dev) < argument_f1(before.dev):
        yield "the model is worse on your dev set than it was: check that the labels are consistent"
    if packed.agreement(before) < _LEAST_AGREEMENT:
        yield (
            "the model now labels general text differently. If your roles do not mean to replace "
            "PropBank's, check for frames that should be partial, and for sentences that are not "
            "complete"
        )
    scored = {a.role for gold, _ in before.dev for frame in gold.frames for a in frame.arguments}
    if unscored := [role for role in outcome.new_roles if role not in scored]:
        yield f"the dev set has no {', '.join(unscored)}, so nothing shows that it was learnt"
    yield from packing_warnings(outcome.trained, packed)

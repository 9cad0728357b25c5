"""Gold annotation as arrays. Whatever is not annotated is ``UNKNOWN``, and has no loss."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..records import KINDS, ROOT, Argument, Frame, Sentence
from .inventory import PARTICLE, Inventory
from .padding import UNKNOWN, Arrays, pad
from .settings import Settings
from .syntax import learn_syntax, syntax_targets
from .tags import allowed_tags


def learn_features(
    inventory: Inventory, settings: Settings, parsed: Sequence[Sentence], golds: Sequence[Sentence]
) -> None:
    """Collect the values of the features that these settings read or predict."""
    learn_syntax(inventory, settings, parsed, golds)
    if settings.scaffold:
        inventory.learn_values("tag", (tag for s in golds for tag in s.tags or ()))
        inventory.learn_values("dep", (dep for s in golds for dep in s.deps or ()))
        inventory.learn_values("phrase", (c.label for s in golds for c in s.tree or ()))


def targets(
    parsed: Sequence[Sentence],
    golds: Sequence[Sentence],
    inputs: Arrays,
    settings: Settings,
    inventory: Inventory,
) -> Arrays:
    length = int(inputs["lengths"].max())
    frames = [frame for sentence in golds for frame in sentence.frames]
    roles = {role: i for i, role in enumerate(inventory.roles, 1)}
    # One row for each argument: predicate, first word, last word, head, role.
    rows = [
        (p, *_edges(a), UNKNOWN if a.head is None else a.head, roles[a.role])
        for p, frame in enumerate(frames)
        for a in _with_particles(frame)
    ]
    arrays = {
        "gold_kinds": _allowed_kinds(golds, length, inventory),
        "gold_arguments": np.array(rows, np.int64).reshape(-1, 5),
        "gold_senses": _senses(frames, inputs["senses"], inventory),
        "spans_known": np.array([_knows(f, "span") for f in frames], bool),
        "heads_known": np.array([_knows(f, "head") for f in frames], bool),
        # Only where every predicate and span is annotated is any other span no argument.
        "exhaustive": np.array(
            [
                set(inventory.kinds) <= set(s.complete) and all(_knows(f, "span") for f in s.frames)
                for s in golds
            ]
        ),
    }
    if settings.scaffold:
        arrays |= _scaffold(golds, length, inventory)
    if settings.network == "tagger":
        # Where no corpus has spans, a head is a whole argument.
        known = arrays["spans_known"] | (not inventory.spans)
        arrays["gold_bio"] = allowed_tags(arrays["gold_arguments"], known, length, len(roles))
    return arrays | syntax_targets(parsed, golds, settings, inventory)


def _knows(frame: Frame, part: str) -> bool:
    return all(getattr(argument, part) is not None for argument in frame.arguments)


def _edges(argument: Argument) -> tuple[int, int]:
    start, end = argument.extent
    return start, end - 1


def _with_particles(frame: Frame) -> list[Argument]:
    start, end = frame.extent
    sides = (start, frame.predicate), (frame.predicate + 1, end)
    return [*frame.arguments, *(Argument(PARTICLE, (a, b), a) for a, b in sides if a < b)]


def _allowed_kinds(golds: Sequence[Sentence], length: int, inventory: Inventory) -> np.ndarray:
    """(B, N, 1 + kinds): the classes that the annotation allows; class 0 is "no predicate"."""
    allowed = np.ones((len(golds), length, 1 + len(KINDS)), bool)
    for i, sentence in enumerate(golds):
        allowed[i, : len(sentence.words), 1:] = [kind not in sentence.complete for kind in KINDS]
        for frame in sentence.frames:
            kinds = [frame.kind] if frame.kind in inventory.kinds else inventory.kinds
            allowed[i, frame.predicate] = [False, *(kind in kinds for kind in KINDS)]
    return allowed


def _senses(frames: Sequence[Frame], candidates: np.ndarray, inventory: Inventory) -> np.ndarray:
    places = np.full(len(frames), UNKNOWN)
    for p, frame in enumerate(frames):
        index = inventory.lexicon.index(frame.roleset) if frame.roleset else None
        if index is not None and index in candidates[p]:
            places[p] = candidates[p].tolist().index(index)
    return places


def _scaffold(golds: Sequence[Sentence], length: int, inventory: Inventory) -> Arrays:
    phrases = np.full((len(golds), length, length), UNKNOWN)
    for i, sentence in enumerate(golds):
        if sentence.tree is not None:
            phrases[i, : len(sentence.words), : len(sentence.words)] = 0
            labels = inventory.ids("phrase", [phrase.label for phrase in sentence.tree])
            for (_, start, end), label in zip(sentence.tree, labels, strict=True):
                phrases[i, start, end - 1] = label
    # The root is its own governor.
    governors = [[i if h == ROOT else h for i, h in enumerate(s.heads or ())] for s in golds]
    return {
        "gold_tags": pad([inventory.ids("tag", s.tags or ()) for s in golds], length, UNKNOWN),
        "gold_deps": pad([inventory.ids("dep", s.deps or ()) for s in golds], length, UNKNOWN),
        "gold_governors": pad(governors, length, UNKNOWN),
        "gold_phrases": phrases,
    }

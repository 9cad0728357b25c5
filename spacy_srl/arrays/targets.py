"""Gold annotation as arrays. Whatever is not annotated is ``UNKNOWN``, and has no loss."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..records import KINDS, ROOT, Argument, Frame, Sentence
from .batches import ScaffoldTargets, Targets, TrainingBatch
from .inputs import predicate_inputs, spans_to_keep, word_inputs
from .inventory import PARTICLE, Inventory
from .padding import UNKNOWN, pad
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


def training_batch(
    sentences: Sequence[Sentence],
    golds: Sequence[Sentence],
    settings: Settings,
    inventory: Inventory,
) -> TrainingBatch[np.ndarray]:
    """``sentences`` are what the model may read, and ``golds`` annotate the same words."""
    words = word_inputs(sentences, settings, inventory)
    length = int(words.lengths.max())
    places = [(s, frame.predicate) for s, gold in enumerate(golds) for frame in gold.frames]
    predicates = predicate_inputs(sentences, places, settings, inventory)
    frames = [frame for gold in golds for frame in gold.frames]
    arguments = _arguments(frames, inventory)
    open_roles = _open_roles(frames, inventory)
    spans_known, bio = np.array([_knows(frame, "span") for frame in frames], bool), None
    if settings.network == "tagger":
        # Where no corpus has spans, a head is a whole argument.
        known = spans_known | (not inventory.spans)
        bio = allowed_tags(arguments, known, length, len(inventory.roles), open_roles)
    syntax, srl_c = syntax_targets(sentences, golds, places, settings, inventory)
    targets = Targets(
        kinds=_allowed_kinds(golds, length, inventory),
        arguments=arguments,
        senses=_senses(frames, predicates.senses, inventory),
        spans_known=spans_known,
        heads_known=np.array([_knows(frame, "head") for frame in frames], bool),
        exhaustive=np.array([_exhaustive(gold, inventory) for gold in golds]),
        bio=bio,
        scaffold=_scaffold(golds, length, inventory) if settings.scaffold else None,
        syntax=syntax,
        srl_c=srl_c,
        open_roles=open_roles,
    )
    return TrainingBatch(words, predicates, spans_to_keep(sentences, settings), targets)


def _arguments(frames: Sequence[Frame], inventory: Inventory) -> np.ndarray:
    roles = {role: i for i, role in enumerate(inventory.roles, 1)}
    rows = [
        (p, *_edges(a), UNKNOWN if a.head is None else a.head, roles[a.role])
        for p, frame in enumerate(frames)
        for a in with_particles(frame)
    ]
    return np.array(rows, np.int64).reshape(-1, 5)


def _open_roles(frames: Sequence[Frame], inventory: Inventory) -> np.ndarray | None:
    """A role that a partial frame lists is listed whole, with its continuations, as in scoring."""
    if not any(frame.partial for frame in frames):
        return None
    bases = [role.removeprefix("C-") for role in inventory.roles]
    rows = np.zeros((len(frames), len(bases)), bool)
    for p, frame in enumerate(frames):
        if frame.partial:
            listed = {argument.role.removeprefix("C-") for argument in with_particles(frame)}
            rows[p] = [base not in listed for base in bases]
    return rows


def _exhaustive(gold: Sentence, inventory: Inventory) -> bool:
    """Only where every predicate and span is annotated is any other span no argument."""
    complete = set(inventory.kinds) <= set(gold.complete)
    return complete and all(_knows(frame, "span") and not frame.partial for frame in gold.frames)


def _knows(frame: Frame, part: str) -> bool:
    return all(getattr(argument, part) is not None for argument in frame.arguments)


def _edges(argument: Argument) -> tuple[int, int]:
    start, end = argument.extent
    return start, end - 1


def with_particles(frame: Frame) -> list[Argument]:
    start, end = frame.extent
    sides = (start, frame.predicate), (frame.predicate + 1, end)
    return [*frame.arguments, *(Argument(PARTICLE, (a, b), a) for a, b in sides if a < b)]


def _allowed_kinds(golds: Sequence[Sentence], length: int, inventory: Inventory) -> np.ndarray:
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


def _scaffold(
    golds: Sequence[Sentence], length: int, inventory: Inventory
) -> ScaffoldTargets[np.ndarray]:
    phrases = np.full((len(golds), length, length), UNKNOWN)
    for i, sentence in enumerate(golds):
        if sentence.tree is not None:
            phrases[i, : len(sentence.words), : len(sentence.words)] = 0
            labels = inventory.ids("phrase", [phrase.label for phrase in sentence.tree])
            for (_, start, end), label in zip(sentence.tree, labels, strict=True):
                phrases[i, start, end - 1] = label
    # The root is its own governor.
    governors = [[i if h == ROOT else h for i, h in enumerate(s.heads or ())] for s in golds]
    return ScaffoldTargets(
        tags=pad([inventory.ids("tag", s.tags or ()) for s in golds], length, UNKNOWN),
        deps=pad([inventory.ids("dep", s.deps or ()) for s in golds], length, UNKNOWN),
        governors=pad(governors, length, UNKNOWN),
        phrases=phrases,
    )

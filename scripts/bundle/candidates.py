"""Lessons as frames that list every argument to which the teachers give a chance."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from spacy_srl.arrays.decoding import make_frame, select
from spacy_srl.arrays.inputs import all_spans
from spacy_srl.arrays.inventory import Inventory
from spacy_srl.records import KINDS, Argument, Frame, Sentence

from .labeller import THRESHOLD, readable
from .lessons import Lesson, read_lesson

_LEAST = 0.002


def read_candidates(
    folder: Path, sentences: Sequence[Sentence], inventory: Inventory
) -> list[Sentence]:
    """The sentences that the folder has lessons on, with the teachers' frames for their own."""
    frames: dict[tuple[str, ...], tuple[Frame, ...]] = {}
    for path in sorted(folder.glob("*.safetensors")):
        texts, lesson = read_lesson(path)
        found = list(_frames(lesson, inventory))
        for row, words in enumerate(texts):
            frames[tuple(words)] = tuple(frame for s, frame in found if s == row)
    keys = ((sentence, readable(sentence).words) for sentence in sentences)
    return [replace(sentence, frames=frames[key]) for sentence, key in keys if key in frames]


def _frames(lesson: Lesson[np.ndarray], inventory: Inventory) -> Iterator[tuple[int, Frame]]:
    spans = all_spans(int(lesson.lengths.max()), 0)
    odds = np.exp(lesson.roles.astype(np.float64))
    chances = odds / (1 + odds.sum(-1, keepdims=True))
    arguments: list[list[Argument]] = [[] for _ in lesson.predicates]
    for row, role in np.argwhere(chances >= _LEAST):
        p, kept = lesson.role_places[row]
        first, last = spans[lesson.order[lesson.predicates[p, 0], kept]].tolist()
        head, chance = int(lesson.heads[row].argmax()), float(chances[row, role])
        arguments[p].append(Argument(inventory.roles[role], (first, last + 1), head, chance))
    for p, (s, word) in enumerate(lesson.predicates.tolist()):
        kinds = np.exp(lesson.kinds[s, word].astype(np.float64))
        if 1 - kinds[0] >= THRESHOLD:
            sense = lesson.senses[p, lesson.sense_scores[p].argmax()]
            roleset = inventory.lexicon.rolesets[sense] if sense >= 0 else None
            kind, score = KINDS[kinds[1:].argmax()], float(1 - kinds[0])
            yield s, Frame(word, tuple(arguments[p]), roleset, kind, score=score)


def decided(sentence: Sentence, frames: Iterable[Frame], inventory: Inventory) -> Sentence:
    """With the likeliest of the frames' candidates that fit together, as its whole annotation."""

    def decide(frame: Frame) -> Frame:
        likely = (a for a in frame.arguments if (a.score or 0) >= THRESHOLD)
        arguments = select(frame.predicate, likely, inventory.self_arguments)
        sense = inventory.lexicon.index(frame.roleset) if frame.roleset else None
        labels = KINDS.index(frame.kind or ""), -1 if sense is None else sense, frame.score or 0
        return make_frame(sentence.words, frame.predicate, arguments, *labels, inventory)

    return replace(sentence, frames=tuple(map(decide, frames)), complete=KINDS)

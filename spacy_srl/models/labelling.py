"""Labelling, from Docs to their frames, on whichever back end runs the model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Protocol

import numpy as np
from spacy.tokens import Doc
from spacy.util import minibatch

from ..arrays.inputs import Seen, predicate_inputs, word_inputs
from ..arrays.inventory import Inventory
from ..arrays.labelling import Scorer, choose, read_frames
from ..arrays.mixture import Doubt, Mixture
from ..arrays.padding import pad_vectors
from ..arrays.pieces import batch_by_length
from ..arrays.settings import Settings
from ..records import Frame
from .heads import Heads, Reading
from .parses import check_scheme, split_parsed
from .turns import side_by_side
from .windows import Window, split

_FEWEST_WORDS = 32  # a smaller batch is not worth a thread of its own
_LONG = 48  # a longer window counts for more than its words, since its spans fill the memory
_ROUND = 80  # batches, after which a cascade's second model catches up and frees their vectors


class Stages(Scorer, Protocol):
    """A back end: the three steps of labelling that need a model's weights."""

    batch_words: int  # how many words, padding included, it is fastest on at a time

    def encode(self, windows: Sequence[Window]) -> list[np.ndarray]:
        """A (words, width) array for each window."""


class Second(NamedTuple):
    """A cascade's slower model, whose probabilities are mixed in where the doubt passes the cut."""

    stages: Stages
    lanes: int
    cut: float
    weight: float


@dataclass
class Prediction:
    """What the model says of one Doc, in the Doc's token indices."""

    starts: list[int]  # the first token of each sentence
    frames: list[Frame] = field(default_factory=list)
    # For each window that was pruned: its tokens, and the first and last word of each span kept.
    kept: list[tuple[list[int], np.ndarray]] = field(default_factory=list)
    readings: list[tuple[Window, Reading]] = field(default_factory=list)  # if it has heads
    doubts: list[tuple[Window, float]] = field(default_factory=list)  # a cascade's first model's


def label_docs(
    docs: Sequence[Doc],
    stages: Stages,
    settings: Settings,
    inventory: Inventory,
    threshold: float,
    lanes: int = 1,
    heads: Heads | None = None,
    second: Second | None = None,
) -> list[Prediction]:
    """``lanes`` is how many batches are labelled side by side, each on a thread."""
    # Docs to windows: sentences, and long ones in overlapping parts.
    parts = [split_parsed(doc, place, settings) for place, doc in enumerate(docs)]
    predictions = [Prediction(starts) for starts, _ in parts]
    windows = [window for _, found in parts for window in found]
    check_scheme(windows, inventory.scheme)
    labeller = _Labeller(settings, inventory, threshold, predictions)
    doubtful: dict[int, np.ndarray] = {}  # the first model's vectors, by the id of their window

    def label(batch: Sequence[Window]) -> None:
        encoded = stages.encode(batch)
        vectors = pad_vectors(encoded)
        for window, reading in _read(batch, vectors, heads) if heads else ():
            predictions[window.doc].readings.append((window, reading))
        for s in labeller.label(batch, vectors, stages, second.cut if second else None):
            doubtful[id(batch[s])] = encoded[s]

    def label_again(second: Second, batch: Sequence[Window]) -> None:
        known = pad_vectors([doubtful.pop(id(window)) for window in batch])
        vectors = np.concatenate([known, pad_vectors(second.stages.encode(batch))], axis=-1)
        labeller.label(
            batch, vectors, Mixture(stages, second.stages, second.weight, known.shape[2])
        )

    for batches in minibatch(_batches(windows, stages.batch_words, lanes), _ROUND):
        side_by_side(label, batches, lanes)
        if second:
            again = [window for batch in batches for window in batch if id(window) in doubtful]
            batches = _batches(again, second.stages.batch_words, second.lanes)
            side_by_side(partial(label_again, second), batches, second.lanes)
    for prediction in predictions:
        prediction.frames.sort(key=lambda frame: frame.predicate)
        prediction.kept.sort(key=lambda kept: kept[0][0])
        prediction.readings.sort(key=_place)
        prediction.doubts.sort(key=_place)
    return predictions


@dataclass
class _Labeller:
    """From a batch's vectors to the predictions of its Docs."""

    settings: Settings
    inventory: Inventory
    threshold: float
    predictions: list[Prediction]
    seen: Seen = field(default_factory=dict)

    def label(
        self, batch: Sequence[Window], vectors: np.ndarray, scorer: Scorer, cut: float | None = None
    ) -> set[int]:
        """Returns the places of the windows whose doubt passes the cut, and leaves those out."""
        settings, inventory, threshold = self.settings, self.inventory, self.threshold
        requests = [window.request for window in batch]
        sentences = [request.sentence for request in requests]
        words = word_inputs(sentences, settings, inventory)

        # The first scores choose the predicates and the spans.
        proposal = scorer.propose(vectors, words)
        doubt = None if cut is None else Doubt(requests, proposal)
        lowest = min(threshold, doubt.lowest(inventory)) if doubt else threshold
        choice = choose(requests, words, proposal, settings, inventory, lowest)

        # The second scores make the frames, whose words are then found again in their Docs.
        frames: list[tuple[int, Frame]] = []
        for places in choice.chunks():
            predicates = predicate_inputs(sentences, places, settings, inventory, self.seen)
            scores = scorer.label(words, proposal, choice.spans, predicates)
            frames += read_frames(choice, predicates, scores, inventory, threshold)
            if doubt:
                doubt.add(predicates, scores)
        doubts = doubt.per_word() if doubt else []
        doubtful = {s for s, value in enumerate(doubts) if cut is not None and value > cut}
        for s, window in enumerate(batch):
            if doubts:
                self.predictions[window.doc].doubts.append((window, doubts[s]))
            if choice.spans and s not in doubtful:
                self.predictions[window.doc].kept.append((window.tokens, choice.spans_of(s)))
        for s, frame in frames:
            if s not in doubtful:
                self.predictions[batch[s].doc].frames.append(batch[s].to_tokens.frame(frame))
        return doubtful


def read_docs(
    docs: Sequence[Doc], stages: Stages, heads: Heads, lanes: int = 1
) -> list[list[tuple[Window, Reading]]]:
    """The heads alone, for Docs whose frames came from elsewhere."""
    windows = [window for place, doc in enumerate(docs) for window in split(doc, place)[1]]
    readings: list[list[tuple[Window, Reading]]] = [[] for _ in docs]

    def read(batch: Sequence[Window]) -> None:
        for window, reading in _read(batch, pad_vectors(stages.encode(batch)), heads):
            readings[window.doc].append((window, reading))

    side_by_side(read, _batches(windows, stages.batch_words, lanes), lanes)
    return [sorted(found, key=_place) for found in readings]


def _read(
    batch: Sequence[Window], vectors: np.ndarray, heads: Heads
) -> list[tuple[Window, Reading]]:
    lengths = [len(window.tokens) for window in batch]
    return list(zip(batch, heads.read(vectors, lengths), strict=True))


def _place(read: tuple[Window, Any]) -> int:
    return read[0].tokens[read[0].request.words.start]


def _batches(windows: Sequence[Window], most: int, lanes: int) -> list[list[Window]]:
    """Enough for every lane. The longest windows go first, so that the lanes finish together."""
    lengths = [len(window.tokens) for window in windows]
    lengths = [max(length, length**2 // _LONG) for length in lengths]
    if lanes > 1:
        most = min(most, max(_FEWEST_WORDS, sum(lengths) // lanes))
    return [[windows[i] for i in batch] for batch in reversed(batch_by_length(lengths, most))]

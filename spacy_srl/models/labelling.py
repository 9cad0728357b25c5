"""Labelling, from Docs to their frames, on whichever back end runs the model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from spacy.tokens import Doc

from ..arrays.batches import KeptSpans, Predicates, Proposal, SpanScores, TagScores, Words
from ..arrays.inputs import Seen, predicate_inputs, word_inputs
from ..arrays.inventory import Inventory
from ..arrays.labelling import choose, read_frames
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


class Stages(Protocol):
    """A back end: the three steps of labelling that need a model's weights."""

    batch_words: int  # how many words, padding included, it is fastest on at a time

    def encode(self, windows: Sequence[Window]) -> list[np.ndarray]:
        """A (words, width) array for each window."""

    def propose(self, vectors: np.ndarray, words: Words[np.ndarray]) -> Proposal[np.ndarray]:
        """Score each word as a predicate, and each span as an argument of any."""

    def label(
        self,
        words: Words[np.ndarray],
        proposal: Proposal[np.ndarray],
        spans: KeptSpans[np.ndarray] | None,
        predicates: Predicates[np.ndarray],
    ) -> SpanScores[np.ndarray] | TagScores[np.ndarray]:
        """Score the rolesets and the arguments of these predicates."""


@dataclass
class Prediction:
    """What the model says of one Doc, in the Doc's token indices."""

    starts: list[int]  # the first token of each sentence
    frames: list[Frame] = field(default_factory=list)
    # For each window that was pruned: its tokens, and the first and last word of each span kept.
    kept: list[tuple[list[int], np.ndarray]] = field(default_factory=list)
    readings: list[tuple[Window, Reading]] = field(default_factory=list)  # if it has heads


def label_docs(
    docs: Sequence[Doc],
    stages: Stages,
    settings: Settings,
    inventory: Inventory,
    threshold: float,
    lanes: int = 1,
    heads: Heads | None = None,
) -> list[Prediction]:
    """``lanes`` is how many batches are labelled side by side, each on a thread."""
    # Docs to windows: sentences, and long ones in overlapping parts.
    parts = [split_parsed(doc, place, settings) for place, doc in enumerate(docs)]
    predictions = [Prediction(starts) for starts, _ in parts]
    windows = [window for _, found in parts for window in found]
    check_scheme(windows, inventory.scheme)
    seen: Seen = {}

    def label(batch: Sequence[Window]) -> None:
        # Windows of like length to arrays.
        requests = [window.request for window in batch]
        sentences = [request.sentence for request in requests]
        vectors = pad_vectors(stages.encode(batch))
        words = word_inputs(sentences, settings, inventory)
        for window, reading in _read(batch, vectors, heads) if heads else ():
            predictions[window.doc].readings.append((window, reading))

        # The first scores choose the predicates and the spans.
        proposal = stages.propose(vectors, words)
        choice = choose(requests, words, proposal, settings, inventory, threshold)
        for s, window in enumerate(batch if choice.spans else ()):
            predictions[window.doc].kept.append((window.tokens, choice.spans_of(s)))

        # The second scores make the frames, whose words are then found again in their Docs.
        for places in choice.chunks():
            predicates = predicate_inputs(sentences, places, settings, inventory, seen)
            scores = stages.label(words, proposal, choice.spans, predicates)
            for s, frame in read_frames(choice, predicates, scores, inventory, threshold):
                predictions[batch[s].doc].frames.append(batch[s].to_tokens.frame(frame))

    side_by_side(label, _batches(windows, stages.batch_words, lanes), lanes)
    for prediction in predictions:
        prediction.frames.sort(key=lambda frame: frame.predicate)
        prediction.kept.sort(key=lambda kept: kept[0][0])
        prediction.readings.sort(key=_place)
    return predictions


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


def _place(read: tuple[Window, Reading]) -> int:
    return read[0].tokens[read[0].request.words.start]


def _batches(windows: Sequence[Window], most: int, lanes: int) -> list[list[Window]]:
    """Enough for every lane. The longest windows go first, so that the lanes finish together."""
    lengths = [len(window.tokens) for window in windows]
    lengths = [max(length, length**2 // _LONG) for length in lengths]
    if lanes > 1:
        most = min(most, max(_FEWEST_WORDS, sum(lengths) // lanes))
    return [[windows[i] for i in batch] for batch in reversed(batch_by_length(lengths, most))]

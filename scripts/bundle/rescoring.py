"""A teacher that reads gold syntax: it rescores the candidates of models that read none.

It is fitted on dev, because the models are too sure and too often right on what they trained on.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from spacy_srl.arrays.inventory import Inventory
from spacy_srl.arrays.targets import with_particles
from spacy_srl.conversion.spans import with_argument_heads
from spacy_srl.errors import SRLError
from spacy_srl.records import Argument, Frame, Sentence
from spacy_srl.scoring import evaluate

from .candidates import decided
from .clues import Clues, dependency_clues, phrase_clues

_READINGS: dict[str, Clues] = {"phrases": phrase_clues, "dependencies": dependency_clues}
_FEWEST = 3  # candidates that show a feature
_PENALTY = 2.0
_ITERATIONS = 80
_FOLDS = 5


@dataclass(frozen=True)
class _Table:
    """A row for each candidate. ``rivals``: (2, pairs) those that cannot both be right."""

    features: list[list[str]]
    chances: Tensor
    rivals: Tensor


def _table(sentences: Sequence[Sentence], clues: Clues) -> _Table:
    features: list[list[str]] = []
    chances, rivals = [], []
    for sentence, frame in _frames(sentences):
        numbered = list(enumerate(frame.arguments, len(features)))
        rivals += [(i, j) for (i, a), (j, b) in permutations(numbered, 2) if _clash(a, b)]
        for argument in frame.arguments:
            found = clues(sentence, frame.predicate, *argument.extent)
            role, family = argument.role, argument.role[:4].rstrip("012345")
            crossed = (f"{x} | {clue}" for x in (role, f"{frame.kind} {family}") for clue in found)
            features.append(["any", role, *found, *crossed])
            same = (a.score or 0 for a in frame.arguments if a.span == argument.span)
            chances.append((argument.score, sum(same)))
    pairs = torch.tensor(rivals, dtype=torch.long).reshape(-1, 2).T
    return _Table(features, torch.tensor(chances).reshape(-1, 2), pairs)


def _frames(sentences: Sequence[Sentence]) -> Iterator[tuple[Sentence, Frame]]:
    return ((sentence, frame) for sentence in sentences for frame in sentence.frames)


def _clash(one: Argument, other: Argument) -> bool:
    (a, b), (c, d) = one.extent, other.extent
    return (a < d and c < b) or (one.role == other.role and one.role[3:].isdigit())


class Rescorer(nn.Module):
    """A log-linear model in which each candidate competes with its rivals, and with none."""

    def __init__(self, pairs: Sequence[tuple[Sentence, Sentence]], clues: Clues) -> None:
        """Fit it to gold sentences, each with its candidates."""
        super().__init__()
        self.clues, sentences, right = clues, [], []
        for gold, found in pairs:
            wanted = {frame.predicate: _labels(frame) for frame in gold.frames}
            frames = tuple(frame for frame in found.frames if frame.predicate in wanted)
            sentences.append(replace(found, frames=frames))
            right += [(a.role, a.span) in wanted[f.predicate] for f in frames for a in f.arguments]
        table = _table(sentences, clues)
        counts = Counter(feature for row in table.features for feature in row)
        common = (feature for feature, count in counts.items() if count >= _FEWEST)
        self.index = {feature: i for i, feature in enumerate(common)}
        self.weights = nn.Parameter(torch.zeros(len(self.index), 1))
        self.slopes = nn.Parameter(torch.zeros(2))
        bags, targets = self._bags(table), torch.tensor(right).float()
        optimizer = torch.optim.LBFGS(
            self.parameters(), max_iter=_ITERATIONS, line_search_fn="strong_wolfe"
        )

        def loss() -> Tensor:
            optimizer.zero_grad()
            value = F.binary_cross_entropy_with_logits(self(table, bags), targets, reduction="sum")
            value = value + _PENALTY * sum(w.square().sum() for w in self.parameters()) / 2
            value.backward()
            return value.detach()

        optimizer.step(loss)

    def _bags(self, table: _Table) -> tuple[Tensor, Tensor]:
        rows = [[self.index[f] for f in row if f in self.index] for row in table.features]
        ids = torch.tensor([i for row in rows for i in row], dtype=torch.long)
        return ids, torch.tensor([0, *map(len, rows)]).cumsum(0)[:-1]

    def forward(self, table: _Table, bags: tuple[Tensor, Tensor]) -> Tensor:
        logits = table.chances.logit(1e-4)
        scores = F.embedding_bag(bags[0], self.weights, bags[1], mode="sum")[:, 0]
        scores = (scores + logits[:, 0] + logits @ self.slopes).clamp(max=30)
        own, other = table.rivals
        return scores - torch.ones_like(scores).index_add(0, own, scores[other].exp()).log()

    @torch.no_grad()
    def rescored(self, sentence: Sentence) -> list[Frame]:
        table = _table([sentence], self.clues)
        chances = iter(self(table, self._bags(table)).sigmoid().tolist())
        return [
            replace(f, arguments=tuple(replace(a, score=next(chances)) for a in f.arguments))
            for f in sentence.frames
        ]


def _labels(frame: Frame) -> set[tuple[str, tuple[int, int] | None]]:
    return {(argument.role, argument.span) for argument in with_particles(frame)}


class SyntaxTeacher:
    """Reads a sentence's phrases if it has them, and otherwise its dependencies."""

    def __init__(
        self, golds: Sequence[Sentence], candidates: Sequence[Sentence], inventory: Inventory
    ) -> None:
        """``golds`` have both kinds of tree, and the models never trained on them."""
        if not all(gold.tree and gold.tags and gold.heads and gold.deps for gold in golds):
            raise SRLError("the teacher needs a dev set with tags, phrases and dependencies")
        found = {sentence.words: sentence.frames for sentence in candidates}
        self.pairs = [(g, replace(g, frames=found[g.words])) for g in golds if g.words in found]
        self.inventory = inventory
        self.rescorers = {name: Rescorer(self.pairs, clues) for name, clues in _READINGS.items()}

    def label(self, candidates: Sequence[Sentence]) -> Iterator[Sentence]:
        for sentence in candidates:
            if not (sentence.tags if sentence.tree else sentence.heads and sentence.deps):
                raise SRLError(f"a sentence has no tree: {' '.join(sentence.words):.60}")
            yield self._label(
                sentence, self.rescorers["phrases" if sentence.tree else "dependencies"]
            )

    def _label(self, sentence: Sentence, rescorer: Rescorer) -> Sentence:
        frames = rescorer.rescored(sentence)
        if not sentence.heads:
            return decided(sentence, frames, self.inventory)
        bare = (tuple(replace(a, head=None) for a in frame.arguments) for frame in frames)
        frames = [replace(frame, arguments=next(bare)) for frame in frames]
        return with_argument_heads(decided(sentence, frames, self.inventory), sentence.heads)

    def check(self) -> dict[str, dict[str, Any]]:
        """Scores on the gold sentences, each from a rescorer that was fitted on other documents."""
        documents = list(dict.fromkeys(gold.document or gold.words for gold, _ in self.pairs))
        folds = {document: i % _FOLDS for i, document in enumerate(documents)}
        places = [folds[gold.document or gold.words] for gold, _ in self.pairs]
        plain = ((gold, decided(s, s.frames, self.inventory)) for gold, s in self.pairs)
        scores = {"no syntax": evaluate(plain)}
        for name, clues in _READINGS.items():
            labelled = []
            for fold in set(places):
                split = [
                    (place == fold, pair) for place, pair in zip(places, self.pairs, strict=True)
                ]
                rescorer = Rescorer([pair for held, pair in split if not held], clues)
                labelled += [(g, self._label(s, rescorer)) for held, (g, s) in split if held]
            scores[f"gold {name}"] = evaluate(labelled)
        return scores

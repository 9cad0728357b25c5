"""Wang et al.'s sequence labeller: He et al.'s stacked highway LSTM, with a CRF."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from ..arrays.batches import (
    KeptSpans,
    Predicates,
    Proposal,
    TagScores,
    TrainingBatch,
    Words,
    present,
)
from ..arrays.inventory import Inventory
from ..arrays.settings import Settings
from .base import Network, PredicateScorer, SenseScorer, WordFeatures, kinds_loss
from .crf import CRF
from .layers import MASKED, HighwayBiLSTM, cross_entropy, positions, take
from .syntax import SYNTAX_WIDTH, SyntaxTargets, srl_c_embedding

_INDICATOR_WIDTH = 100


class TaggerNetwork(Network):
    """The stack runs once for each predicate. The paper is given those, and predicts no heads;
    here one more BiLSTM finds predicates and rolesets, and a span's head is its attention's peak.
    """

    def __init__(self, width: int, settings: Settings, inventory: Inventory) -> None:
        super().__init__()
        self.features = WordFeatures(width, settings, inventory)
        width, hidden, roles = (
            self.features.output_width,
            settings.hidden_width,
            len(inventory.roles),
        )
        self.finder = HighwayBiLSTM(width, hidden, 1, settings.dropout)
        self.kinds = PredicateScorer(2 * hidden, hidden, inventory)
        self.senses = SenseScorer(2 * hidden, inventory)
        self.projection, widths = None, (_INDICATOR_WIDTH, SYNTAX_WIDTH)
        if settings.input_width:
            self.projection = nn.Linear(width, settings.input_width)
            width, widths = settings.input_width, (settings.input_width, settings.input_width)
        self.indicator = nn.Embedding(2, widths[0])
        self.srl_c = srl_c_embedding(settings, widths[1])
        if self.projection is None:
            width += _INDICATOR_WIDTH + (0 if self.srl_c is None else SYNTAX_WIDTH)
        self.lstm = HighwayBiLSTM(
            width, settings.lstm_width, settings.lstm_depth, settings.dropout, interleaved=True
        )
        width = self.lstm.output_width
        self.emissions = nn.Linear(width, 1 + 2 * roles)
        nn.init.constant_(self.emissions.bias[1:], -4.0)
        self.attention = nn.Linear(width, 1)
        self.crf = CRF(roles)
        self.syntax = SyntaxTargets(width, width, settings, inventory)

    def _read(self, x: Tensor, lengths: Tensor, predicates: Predicates[Tensor]) -> Tensor:
        """(P, N, width), from the word features ``x``."""
        rows, places = predicates.predicates.unbind(-1)
        x = x if self.projection is None else self.projection(x)
        parts = [
            x.index_select(0, rows),
            self.indicator((positions(x, 1) == places[:, None]).long()),
        ]
        if self.srl_c is not None:
            parts.append(self.srl_c(predicates.srl_c))
        # A sum is the projection of the whole concatenation, with the words' part done only once.
        x = torch.cat(parts, dim=-1) if self.projection is None else torch.stack(parts).sum(0)
        return self.lstm(x, lengths[rows])

    def propose(self, vectors: Tensor, words: Words[Tensor]) -> Proposal[Tensor]:
        features = self.features(vectors, words)
        states = self.finder(features, words.lengths)
        return Proposal(states, self.kinds(states).softmax(-1), words=features)

    def label(
        self,
        words: Words[Tensor],
        proposal: Proposal[Tensor],
        spans: KeptSpans[Tensor] | None,
        predicates: Predicates[Tensor],
    ) -> TagScores[Tensor]:
        y = self._read(present(proposal.words), words.lengths, predicates)
        states = take(proposal.states, *predicates.predicates.unbind(-1))
        return TagScores(
            emissions=self.emissions(y),
            transitions=self.crf.transitions(),
            head_scores=self.attention(y)[..., 0],
            sense_scores=self.senses(states, predicates),
        )

    def loss(self, vectors: Tensor, batch: TrainingBatch[Tensor]) -> Tensor:
        proposal, gold = self.propose(vectors, batch.words), batch.gold
        loss = kinds_loss(self.kinds(proposal.states), gold.kinds)
        rows, places = batch.predicates.predicates.unbind(-1)
        if not len(rows):
            return loss
        y = self._read(present(proposal.words), batch.words.lengths, batch.predicates)
        lengths = batch.words.lengths[rows]
        loss = loss + self.crf.loss(self.emissions(y), present(gold.bio), lengths)
        p, first, last, head, _ = gold.arguments.unbind(-1)
        # Where a span is unknown, the head competes with the whole sentence.
        first = torch.where(gold.spans_known[p], first, 0)
        last = torch.where(gold.spans_known[p], last, lengths[p] - 1)
        outside = (positions(y, 1) < first[:, None]) | (positions(y, 1) > last[:, None])
        loss = loss + cross_entropy(self.attention(y)[p, :, 0].masked_fill(outside, MASKED), head)
        senses = self.senses(take(proposal.states, rows, places), batch.predicates)
        loss = loss + cross_entropy(senses, gold.senses)
        return loss + self.syntax.of_words(y, gold, rows) + self.syntax.of_predicates(y, gold)

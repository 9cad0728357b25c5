"""Wang et al.'s sequence labeller: He et al.'s stacked highway LSTM, with a CRF."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from ..arrays.inventory import Inventory
from ..arrays.settings import Settings
from .base import Network, PredicateScorer, SenseScorer, Tensors, WordFeatures, kinds_loss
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

    def _read(self, batch: Tensors) -> Tensor:
        """(P, N, width)"""
        rows, words = batch["predicates"].unbind(-1)
        x = batch["words"] if self.projection is None else self.projection(batch["words"])
        parts = [
            x.index_select(0, rows),
            self.indicator((positions(x, 1) == words[:, None]).long()),
        ]
        if self.srl_c is not None:
            parts.append(self.srl_c(batch["srl_c"]))
        # A sum is the projection of the whole concatenation, with the words' part done only once.
        x = torch.cat(parts, dim=-1) if self.projection is None else torch.stack(parts).sum(0)
        return self.lstm(x, batch["lengths"][rows])

    def propose(self, batch: Tensors) -> Tensors:
        words = self.features(batch)
        states = self.finder(words, batch["lengths"])
        return {"words": words, "states": states, "kinds": self.kinds(states).softmax(-1)}

    def label(self, batch: Tensors) -> Tensors:
        y, predicates = self._read(batch), take(batch["states"], *batch["predicates"].unbind(-1))
        return {
            "emissions": self.emissions(y),
            "transitions": self.crf.transitions(),
            "head_scores": self.attention(y)[..., 0],
            "sense_scores": self.senses(predicates, batch),
        }

    def loss(self, batch: Tensors) -> Tensor:
        batch = batch | self.propose(batch)
        loss = kinds_loss(self.kinds(batch["states"]), batch["gold_kinds"])
        if not len(batch["predicates"]):
            return loss
        y, (rows, words) = self._read(batch), batch["predicates"].unbind(-1)
        loss = loss + self.crf.loss(self.emissions(y), batch["gold_bio"], batch["lengths"][rows])
        p, first, last, head, _ = batch["gold_arguments"].unbind(-1)
        # Where a span is unknown, the head competes with the whole sentence.
        first = torch.where(batch["spans_known"][p], first, 0)
        last = torch.where(batch["spans_known"][p], last, batch["lengths"][rows[p]] - 1)
        outside = (positions(y, 1) < first[:, None]) | (positions(y, 1) > last[:, None])
        loss = loss + cross_entropy(self.attention(y)[p, :, 0].masked_fill(outside, MASKED), head)
        senses = self.senses(take(batch["states"], rows, words), batch)
        loss = loss + cross_entropy(senses, batch["gold_senses"])
        return loss + self.syntax.of_words(y, batch, rows) + self.syntax.of_predicates(y, batch)

"""Li et al.'s joint model of argument spans and heads (sections 3.1 to 3.7)."""

from __future__ import annotations

from dataclasses import replace

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ..arrays.batches import (
    KeptSpans,
    Predicates,
    Proposal,
    SpanScores,
    TrainingBatch,
    Words,
    present,
)
from ..arrays.inventory import Inventory
from ..arrays.padding import UNKNOWN
from ..arrays.settings import Settings
from .base import Network, PredicateScorer, SenseScorer, WordFeatures, kinds_loss
from .layers import MASKED, BiLSTM, HighwayBiLSTM, cross_entropy, positions, take
from .logits import RoleLogits, WordLogits
from .scaffold import Scaffold
from .spans import SpanAttention, SpanProjection
from .syntax import SyntaxTargets, srl_c_embedding
from .traits import Traits

_REACH = 24  # the reader tells distances from the predicate apart up to this many words

# Weights of the losses beside the paper's joint loss, whose own weights sum to one.
UNARY_WEIGHT = 0.3
PREDICATE_WEIGHT = 0.6
SENSE_WEIGHT = 0.4
_SYNTAX_WEIGHT = 0.2


class Biaffine(nn.Module):
    """Section 3.6: a score for each role of each pair of a predicate and a span."""

    def __init__(self, width: int, roles: int) -> None:
        super().__init__()
        self.bilinear = nn.Linear(width, roles * width)  # its bias is the span's linear term
        self.linear = nn.Linear(width, roles)
        nn.init.zeros_(self.bilinear.weight)
        nn.init.constant_(self.linear.bias, -4.0)  # nearly every pair has no role

    def forward(self, predicates: Tensor, spans: Tensor) -> Tensor:
        """(P, width) and (P, K, width) to (P, K, roles)."""
        weights = self.bilinear(predicates).reshape(-1, self.linear.out_features, spans.shape[-1])
        return spans @ weights.transpose(1, 2) * 0.25 + self.linear(predicates)[:, None]

    def trained_roles(self) -> Tensor:
        """(roles,): false for a role that was just added, whose matrix is still zero."""
        return self.bilinear.weight.reshape(self.linear.out_features, -1).any(1)


class Reader(nn.Module):
    """Beyond the paper: a narrow BiLSTM that reads the sentence again for each predicate."""

    def __init__(self, width: int, settings: Settings, roles: int) -> None:
        super().__init__()
        hidden = settings.hidden_width
        self.word = nn.Linear(width, hidden)
        self.predicate = nn.Linear(width, 2 * hidden)
        self.distances = nn.Embedding(2 * _REACH + 1, hidden)
        nn.init.normal_(self.distances.weight, std=0.5)
        self.srl_c = srl_c_embedding(settings, hidden)
        self.lstm = BiLSTM(hidden, settings.reader_width)
        self.dropout = nn.Dropout(settings.dropout)
        self.attention = nn.Linear(2 * settings.reader_width, 1)
        self.spans = SpanProjection(2 * settings.reader_width, settings.reader_width)
        self.roles = nn.Linear(settings.reader_width, roles, bias=False)

    def forward(
        self, x: Tensor, states: Tensor, lengths: Tensor, predicates: Predicates[Tensor]
    ) -> Tensor:
        """(P, N, 2 * reader width), from the words ``x`` and the predicates' (P, width) states."""
        rows, places = predicates.predicates.unbind(-1)
        distances = (positions(x, 1) - places[:, None]).clamp(-_REACH, _REACH) + _REACH
        scale, shift = self.predicate(states)[:, None].chunk(2, dim=-1)
        y = self.word(x).index_select(0, rows) * (1 + scale.tanh()) + shift
        if self.srl_c is not None:
            y = y + self.srl_c(predicates.srl_c)
        return self.dropout(self.lstm(y + self.distances(distances), lengths[rows]))


class JointNetwork(Network):
    def __init__(self, width: int, settings: Settings, inventory: Inventory) -> None:
        super().__init__()
        self.settings = settings
        hidden, roles = settings.hidden_width, len(inventory.roles)
        self.features = WordFeatures(width, settings, inventory)
        self.lstm = HighwayBiLSTM(
            self.features.output_width, settings.lstm_width, settings.lstm_depth, settings.dropout
        )
        width = self.lstm.output_width
        self.kinds = PredicateScorer(width, hidden, inventory)
        self.senses = SenseScorer(width, inventory)
        self.attention = SpanAttention(width, settings)
        self.unary_hidden = SpanProjection(width, hidden, settings.csa)
        self.unary = nn.Linear(hidden, 1)
        nn.init.constant_(self.unary.bias, -3.0)
        self.predicate = nn.Linear(width, hidden)
        self.argument = SpanProjection(width, hidden, settings.csa)
        self.dropout = nn.Dropout(settings.dropout)
        self.biaffine = Biaffine(hidden, roles)
        self.reader = Reader(width, settings, roles) if settings.reader_width else None
        self.scaffold = Scaffold(width, hidden, inventory) if settings.scaffold else None
        self.syntax = SyntaxTargets(width, 2 * settings.reader_width, settings, inventory)
        span_width = settings.reader_width or hidden
        self.traits = Traits(width, span_width, inventory) if inventory.traits else None

    def _score_spans(self, vectors: Tensor, words: Words[Tensor]) -> tuple[Tensor, Tensor, Tensor]:
        """Contextual words (B, N, width), and every span's hidden layer and unary score."""
        x = self.lstm(self.features(vectors, words), words.lengths)
        spans = present(words.spans)[None]
        hidden = self.unary_hidden(x, spans, self.attention(x, spans, words).softmax(-1), words)
        padding = spans[..., 1] >= words.lengths[:, None]
        return x, hidden, self.unary(hidden)[..., 0].masked_fill(padding, MASKED)

    def _score_roles(
        self,
        x: Tensor,
        words: Words[Tensor],
        spans: KeptSpans[Tensor],
        predicates: Predicates[Tensor],
    ) -> RoleLogits:
        rows, places = predicates.predicates.unbind(-1)
        states = take(x, rows, places)
        senses = self.senses(states, predicates)
        if self.traits is not None:
            keys = self.traits.keys(present(predicates.traits), senses)
            states = states + self.traits.shift(keys)
        heads = self.attention(x, spans.kept, words)
        arguments = self.dropout(self.argument(x, spans.kept, heads.softmax(-1), words))
        arguments = arguments.index_select(0, rows)
        roles = self.biaffine(self.dropout(self.predicate(states).relu()), arguments)
        heads, reading = heads.index_select(0, rows), None
        if self.reader is not None:
            reading = self.reader(x, states, words.lengths, predicates)
            heads = heads + self.reader.attention(reading).transpose(1, 2)
            arguments = self.reader.spans(reading, spans.kept[rows], heads.softmax(-1), words)
            roles = roles + self.reader.roles(arguments)
        if self.traits is not None:
            roles = roles + self.traits(keys, arguments)
        roles = roles + spans.unary.index_select(0, rows)[..., None]
        return RoleLogits(senses, roles, heads, reading)

    def propose(self, vectors: Tensor, words: Words[Tensor]) -> Proposal[Tensor]:
        x, _, scores = self._score_spans(vectors, words)
        return Proposal(x, self.kinds(x).softmax(-1), span_scores=scores)

    def label(
        self,
        words: Words[Tensor],
        proposal: Proposal[Tensor],
        spans: KeptSpans[Tensor] | None,
        predicates: Predicates[Tensor],
    ) -> SpanScores[Tensor]:
        logits = self._score_roles(proposal.states, words, present(spans), predicates)
        roles = with_no_role(logits.roles).softmax(-1)[..., 1:]
        return SpanScores(roles, logits.heads.argmax(-1), logits.senses)

    def loss(self, vectors: Tensor, batch: TrainingBatch[Tensor]) -> Tensor:
        logits = self.word_logits(vectors, batch)
        roles = self.role_logits(logits, self.kept_spans(logits, batch), batch)
        return self.gold_loss(logits, roles, batch)

    def word_logits(self, vectors: Tensor, batch: TrainingBatch[Tensor]) -> WordLogits:
        """Training's first stage: all that needs no predicate."""
        x, hidden, scores = self._score_spans(vectors, batch.words)
        kinds = self.kinds(x)
        scaffold = None if self.scaffold is None else self.scaffold(x, hidden, batch)
        return WordLogits(x, scores, kinds, scaffold)

    def kept_spans(self, logits: WordLogits, batch: TrainingBatch[Tensor]) -> Tensor:
        """Section 3.3, with the gold spans always kept so that every one of them is learnt."""
        scores = logits.span_scores.detach()
        _, p, span = gold_spans(batch)
        forced = torch.zeros_like(scores)
        forced[batch.predicates.predicates[p, 0], span] = 1
        keep = min(int(torch.maximum(batch.keep, forced.sum(1)).max()), scores.shape[1])
        return (scores - MASKED * forced).topk(keep).indices

    def role_logits(
        self, logits: WordLogits, order: Tensor, batch: TrainingBatch[Tensor]
    ) -> RoleLogits | None:
        """Training's second stage, on the spans with these (B, K) indices, if it has predicates."""
        if not len(batch.predicates.predicates):
            return None
        spans = KeptSpans(present(batch.words.spans)[order], logits.span_scores.gather(1, order))
        roles = self._score_roles(logits.states, batch.words, spans, batch.predicates)
        return replace(roles, order=order)

    def gold_loss(
        self, logits: WordLogits, roles: RoleLogits | None, batch: TrainingBatch[Tensor]
    ) -> Tensor:
        scores, gold = logits.span_scores, batch.gold
        fits, p, span = gold_spans(batch)
        sentence, known = batch.predicates.predicates[p, 0], gold.spans_known[p]
        argument = torch.zeros_like(scores)
        argument[sentence[known], span[known]] = 1
        weight = torch.maximum(argument, gold.exhaustive[:, None] * (scores > MASKED))
        unary = F.binary_cross_entropy_with_logits(scores, argument, weight, reduction="sum")
        loss = UNARY_WEIGHT * unary + PREDICATE_WEIGHT * kinds_loss(logits.kinds, gold.kinds)
        if self.scaffold is not None:
            scaffold = self.scaffold.loss(present(logits.scaffold), batch)
            loss = loss + self.settings.scaffold * scaffold
        loss = loss + _SYNTAX_WEIGHT * self.syntax.of_words(logits.states, gold, slice(None))
        if roles is None:
            return loss

        loss = loss + _SYNTAX_WEIGHT * self.syntax.of_predicates(roles.reading, gold)
        slot = (present(roles.order)[sentence] == span[:, None]).int().argmax(1)
        span_loss, head_loss = self._role_losses(roles, p, slot, fits, batch)
        balance = self.settings.span_weight
        loss = loss + balance * span_loss + (1 - balance) * head_loss
        return loss + SENSE_WEIGHT * cross_entropy(roles.senses, gold.senses)

    def _role_losses(
        self,
        logits: RoleLogits,
        p: Tensor,
        slot: Tensor,
        fits: Tensor,
        batch: TrainingBatch[Tensor],
    ) -> tuple[Tensor, Tensor]:
        """The two terms of section 3.7: -log P(spans) and -log P(dependencies)."""
        roles, heads, gold = logits.roles, logits.heads, batch.gold
        head, role = gold.arguments[fits, 3:].unbind(-1)
        span_roles = roles.new_zeros(roles.shape[:2], dtype=torch.long)
        span_roles[p, slot] = role
        span_roles[~gold.spans_known] = UNKNOWN

        # A word's odds for a role are those of the spans, each weighted by the attention that it
        # gives the word. With the span summed out, a corpus of heads alone can train the model.
        peak = roles.detach().amax(1, keepdim=True)
        odds = heads.softmax(-1).transpose(1, 2) @ (roles - peak).exp()
        head_roles = roles.new_zeros(odds.shape[:2], dtype=torch.long)
        head_roles[p[head != UNKNOWN], head[head != UNKNOWN]] = role[head != UNKNOWN]
        head_roles[~gold.heads_known] = UNKNOWN
        of_spans = of_words = None
        if gold.open_roles is not None:
            of_spans = open_span_roles(present(logits.order), batch)
            of_words = gold.open_roles[:, None] & (head_roles == 0)[..., None]
        head_loss = _role_loss((odds + 1e-20).log() + peak, head_roles, of_words)
        head_loss = head_loss + cross_entropy(heads[p, slot], head)
        return _role_loss(roles, span_roles, of_spans), head_loss


def open_span_roles(order: Tensor, batch: TrainingBatch[Tensor]) -> Tensor:
    """(P, K, R): the unlisted roles that each kept span may have, if it overlaps no listed one."""
    spans = present(batch.words.spans)[order[batch.predicates.predicates[:, 0]]]
    p, first, last, _, _ = batch.gold.arguments.unbind(-1)
    overlaps = (spans[p, :, 0] <= last[:, None]) & (spans[p, :, 1] >= first[:, None])
    taken = torch.zeros_like(spans[..., 0]).index_add(0, p, overlaps.long())
    return present(batch.gold.open_roles)[:, None] & (taken == 0)[..., None]


def _role_loss(roles: Tensor, gold: Tensor, unknown: Tensor | None) -> Tensor:
    """Where a role is ``unknown``, its probability counts towards that of "no role"."""
    if unknown is None:
        return cross_entropy(with_no_role(roles), gold)
    unlisted = with_no_role(roles.masked_fill(~unknown, MASKED)).logsumexp(-1, keepdim=True)
    return cross_entropy(torch.cat([unlisted, roles.masked_fill(unknown, MASKED)], -1), gold)


def gold_spans(batch: TrainingBatch[Tensor]) -> tuple[Tensor, Tensor, Tensor]:
    """Which gold arguments are not too wide, and for those their predicates and span indices."""
    spans, length = present(batch.words.spans), batch.gold.kinds.shape[1]
    index = torch.full((length, length), UNKNOWN, device=spans.device)
    index[spans[:, 0], spans[:, 1]] = positions(spans, 0)
    p, first, last, _, _ = batch.gold.arguments.unbind(-1)
    fits = index[first, last] != UNKNOWN
    return fits, p[fits], index[first, last][fits]


def with_no_role(logits: Tensor) -> Tensor:
    """Put "no role" first, with its score fixed at 0."""
    return torch.cat([torch.zeros_like(logits[..., :1]), logits], dim=-1)

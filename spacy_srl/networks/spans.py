"""Span representations (Li et al., 3.2), with the syntax indicators of 3.4 and 3.5."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from ..arrays.batches import Words, present
from ..arrays.settings import Settings
from .layers import MASKED, positions, take

_WIDEST = 40  # wider spans share one width embedding


class SpanAttention(nn.Module):
    """Equations 3 and 7: the logits of the attention, whose peak is the head (equation 5)."""

    def __init__(self, width: int, settings: Settings) -> None:
        super().__init__()
        self.score = nn.Linear(width, 1)
        self.indicator = nn.Embedding(2, 20) if settings.dsa else None
        if settings.dsa:
            self.indicator_score = nn.Linear(20, 1, bias=False)

    def forward(self, x: Tensor, spans: Tensor, words: Words[Tensor]) -> Tensor:
        """``spans`` is (B or 1, spans, 2). Returns (B, spans, N), masked outside each span."""
        places, first, last = positions(x, 1), spans[..., :1], spans[..., 1:]
        outside = ((places < first) | (places > last)) * MASKED
        logits = self.score(x).transpose(1, 2) + outside
        if self.indicator is not None:
            governors = present(words.governors)[:, None]
            in_head_set = (governors < first) | (governors > last)
            scores = self.indicator_score(self.indicator.weight)
            logits = logits + torch.where(in_head_set, scores[1], scores[0])
        return logits


class SpanProjection(nn.Module):
    """An affine map of [start; end; attended words; width; constituent] (equations 2 and 9).

    The map distributes over that concatenation, so words are projected before they are gathered
    into spans, and no span ever holds a vector of the encoder's width.
    """

    def __init__(self, width: int, output_width: int, csa: bool = False) -> None:
        super().__init__()
        self.start = nn.Linear(width, output_width)
        self.end = nn.Linear(width, output_width, bias=False)
        self.attended = nn.Linear(width, output_width, bias=False)
        self.widths = nn.Embedding(_WIDEST, output_width)
        nn.init.normal_(self.widths.weight, std=0.1)
        self.constituent = nn.Embedding(2, output_width) if csa else None

    def forward(self, x: Tensor, spans: Tensor, attention: Tensor, words: Words[Tensor]) -> Tensor:
        rows, first, last = positions(x, 0)[:, None], spans[..., 0], spans[..., 1]
        y = take(self.start(x), rows, first) + take(self.end(x), rows, last)
        y = y + attention @ self.attended(x) + self.widths((last - first).clamp(max=_WIDEST - 1))
        if self.constituent is not None:
            y = y + self.constituent(present(words.constituents)[rows, first, last])
        return y.relu()

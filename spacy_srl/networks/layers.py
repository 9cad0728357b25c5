"""Layers that both networks use."""

from __future__ import annotations

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ..arrays.padding import UNKNOWN

# Stands for minus infinity, which would turn sums and gradients into NaN.
MASKED = -1e4


def cross_entropy(logits: Tensor, target: Tensor) -> Tensor:
    """Summed over every leading dimension, leaving out unknown targets."""
    return F.cross_entropy(
        logits.flatten(0, -2), target.flatten(), ignore_index=UNKNOWN, reduction="sum"
    )


def divergence(student: Tensor, teacher: Tensor, weights: Tensor | float = 1.0) -> Tensor:
    """Kullback-Leibler over the last dimension, weighted and summed over the others."""
    wanted = teacher.log_softmax(-1)
    return (torch.sum(wanted.exp() * (wanted - student.log_softmax(-1)), -1) * weights).sum()


def take(values: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    """``values[rows, columns]`` of a (rows, columns, width) tensor.

    A flat lookup is much faster than advanced indexing, backwards and in ONNX Runtime alike.
    """
    return F.embedding(rows * values.shape[1] + columns, values.flatten(0, 1))


def positions(values: Tensor, dim: int) -> Tensor:
    return torch.arange(values.shape[dim], device=values.device)


def _lstm(input_width: int, width: int) -> nn.LSTM:
    lstm = nn.LSTM(input_width, width, batch_first=True)
    with torch.no_grad():
        lstm.get_parameter("bias_ih_l0")[width : 2 * width] += 1  # start by remembering
    return lstm


class BiLSTM(nn.Module):
    """One layer that reads forwards, backwards or both, and ignores padding without packing."""

    def __init__(
        self, input_width: int, width: int, dropout: float = 0.0, directions: str = "<>"
    ) -> None:
        super().__init__()
        self.forwards = _lstm(input_width, width) if ">" in directions else None
        self.backwards = _lstm(input_width, width) if "<" in directions else None
        self.recurrent_dropout = dropout

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        outputs = [] if self.forwards is None else [self._run(self.forwards, x)]
        if self.backwards is not None:
            words, rows = positions(x, 1)[None], positions(x, 0)[:, None]
            mirrored = torch.where(words < lengths[:, None], lengths[:, None] - 1 - words, words)
            outputs.append(take(self._run(self.backwards, take(x, rows, mirrored)), rows, mirrored))
        return torch.cat(outputs, dim=-1)

    def _run(self, lstm: nn.LSTM, x: Tensor) -> Tensor:
        if not (self.training and self.recurrent_dropout):
            return lstm(x)[0]
        # Dropping columns of the recurrent matrix drops the same units at every time step.
        weight = lstm.get_parameter("weight_hh_l0")
        keep = F.dropout(weight.new_ones(lstm.hidden_size), self.recurrent_dropout)
        return torch.func.functional_call(lstm, {"weight_hh_l0": weight * keep}, (x,))[0]


class HighwayBiLSTM(nn.Module):
    """Stacked LSTMs with a gate between each layer's input and output. Depth 0 does nothing.

    Each layer reads both ways, as Li et al.'s do, or if ``interleaved`` the opposite way to the
    layer below, as He et al.'s do.
    """

    def __init__(
        self, input_width: int, width: int, depth: int, dropout: float, interleaved: bool = False
    ) -> None:
        super().__init__()
        output = width if interleaved else 2 * width
        self.output_width = output if depth else input_width
        widths = [input_width if i == 0 else output for i in range(depth)]
        self.layers = nn.ModuleList(
            BiLSTM(w, width, dropout, "><"[i % 2] if interleaved else "<>")
            for i, w in enumerate(widths)
        )
        self.gates = nn.ModuleList(nn.Linear(output, output) for _ in widths)
        self.carries = nn.ModuleList(
            nn.Identity() if w == output else nn.Linear(w, output, bias=False) for w in widths
        )
        self.dropout = nn.Dropout(dropout)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        for layer, gate, carry in zip(self.layers, self.gates, self.carries, strict=True):
            y = self.dropout(layer(x, lengths))
            opening = gate(y).sigmoid()
            x = opening * y + (1 - opening) * carry(x)
        return x

"""The settings of a network, which batching and decoding need as much as torch does."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """The arguments of the registered architectures, which document them."""

    network: str = "joint"
    word_width: int = 0
    char_width: int = 0
    lstm_depth: int = 0
    lstm_width: int = 400
    dropout: float = 0.1
    hidden_width: int = 128
    reader_width: int = 0
    max_span_width: int = 0
    span_ratio: float = 1.5
    span_weight: float = 0.5
    dsa: bool = False
    csa: bool = False
    scaffold: float = 0.0
    syntax_inputs: tuple[str, ...] = ()
    syntax_targets: tuple[str, ...] = ()

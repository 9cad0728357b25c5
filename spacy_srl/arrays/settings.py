"""The settings of a network, which batching and decoding need as much as torch does."""

from __future__ import annotations

from dataclasses import dataclass

from ..errors import SRLError

ENCODINGS = "full-c", "srl-c", "dep"


@dataclass(frozen=True)
class Settings:
    """The arguments of the registered architectures, which document them."""

    network: str = "joint"
    word_width: int = 0
    char_width: int = 0
    input_width: int = 0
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

    def __post_init__(self) -> None:
        encodings = {*self.syntax_inputs, *self.syntax_targets}
        if unknown := encodings.difference(ENCODINGS):
            raise SRLError(f"an encoding is one of {', '.join(ENCODINGS)}, not {unknown.pop()!r}")
        if self.network == "joint" and "srl-c" in encodings and not self.reader_width:
            raise SRLError("srl-c differs for each predicate, so it needs a reader_width above 0")
        if not 0 <= self.span_weight <= 1:
            raise SRLError(
                f"span_weight is the paper's lambda, from 0 to 1, not {self.span_weight}"
            )

    @property
    def reads_dependencies(self) -> bool:
        return self.dsa or "dep" in self.syntax_inputs

    @property
    def reads_phrases(self) -> bool:
        return self.csa or not {"full-c", "srl-c"}.isdisjoint(self.syntax_inputs)

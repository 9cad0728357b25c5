"""What a model can output, and the vocabularies of its features, learnt from its corpus."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from ..records import KINDS, Sentence
from .lexicon import Lexicon

# The model learns every extra word of a predicate as this role. Decoding joins an adjacent one.
PARTICLE = "C-V"


@dataclass
class Inventory:
    roles: list[str] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)
    spans: bool = False  # False if the corpus had heads alone: every argument is then one word
    self_arguments: bool = False  # NomBank lets a noun be its own argument
    values: dict[str, list[str]] = field(default_factory=dict)  # feature -> its values
    scheme: str | None = None  # the dependency scheme of a parse that the model reads
    # "argument" or "predicate" -> slope and offset, applied to the logit of a score
    calibration: dict[str, list[float]] = field(default_factory=dict)
    lexicon: Lexicon = field(default_factory=Lexicon)
    # roleset -> for each numbered role, its traits as numbered in values["trait"]
    traits: dict[str, list[list[int]]] = field(default_factory=dict)
    syntax_version: int = 2  # of the encodings SRL-C and Dep; a model saved without one has 1

    def learn(self, sentences: Iterable[Sentence]) -> None:
        """Add what the sentences annotate. Known labels keep their indices."""
        roles, kinds = set(), set()
        for sentence in sentences:
            for frame in sentence.frames:
                kinds.add(frame.kind)
                if frame.span is not None:
                    roles.add(PARTICLE)
                for argument in frame.arguments:
                    roles.add(argument.role)
                    self.spans |= argument.span is not None
                    self.self_arguments |= argument.extent == frame.extent
        self.roles += sorted(roles.difference(self.roles))
        self.kinds = [k for k in KINDS if k in kinds or k in self.kinds] or [KINDS[0]]

    def learn_values(self, feature: str, values: Iterable[str]) -> None:
        known = self.values.setdefault(feature, [])
        known += sorted(set(values).difference(known))

    def ids(self, feature: str, values: Sequence[str]) -> list[int]:
        """Number the values from 1; 0 stands for a value that training never saw."""
        index = {value: i for i, value in enumerate(self.values[feature], 1)}
        return [index.get(value, 0) for value in values]

    def to_dict(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self)} | {
            "lexicon": self.lexicon.to_dict()
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Inventory:
        data = {"syntax_version": 1, **data, "lexicon": Lexicon(**data["lexicon"])}
        return cls(**data)

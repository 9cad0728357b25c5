"""The cells of the two papers' ablations, with the F1 that the papers report for them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from spacy_srl.arrays.settings import ENCODINGS, Settings


@dataclass(frozen=True)
class Cell:
    name: str
    model: dict[str, Any]
    paper: tuple[float, float]
    gold: bool = False  # an oracle: it trains and is tested on gold syntax

    @property
    def settings(self) -> Settings:
        # Either network reads the same parses, and the tagger takes every cell's settings.
        return Settings(network="tagger", **self.model)


@dataclass(frozen=True)
class Ablation:
    title: str
    given: bool
    metrics: tuple[str, ...]
    paper_columns: tuple[str, str]
    cells: tuple[Cell, ...]  # the baseline first
    contrasts: tuple[tuple[str, str], ...]  # the other pairs that the paper's findings rest on


JOINT = Ablation(
    "Li et al., Tables 2 and 3: end to end",
    False,
    ("span", "head"),
    ("CoNLL-2005 WSJ", "CoNLL-2009 WSJ"),
    (
        Cell("none", {}, (87.2, 87.1)),
        Cell("dsa", {"dsa": True}, (87.3, 87.4)),
        Cell("csa", {"csa": True}, (87.7, 87.3)),
        Cell("both", {"dsa": True, "csa": True}, (87.8, 87.9)),
        Cell("gold-both", {"dsa": True, "csa": True}, (89.0, 89.5), gold=True),
    ),
    (("csa", "dsa"), ("both", "csa"), ("gold-both", "both")),
)

_WAYS = {
    "input": ("syntax_inputs",),
    "output": ("syntax_targets",),
    "auto-encoder": ("syntax_inputs", "syntax_targets"),
    "gold": ("syntax_inputs",),
}
_WANG = {
    "input": {"full-c": (88.1, 78.9), "srl-c": (88.2, 79.3), "dep": (87.9, 78.4)},
    "output": {"full-c": (87.7, 78.4), "srl-c": (87.9, 78.5), "dep": (87.6, 78.9)},
    "auto-encoder": {"full-c": (88.2, 77.7), "srl-c": (88.2, 79.0), "dep": (87.6, 78.1)},
    "gold": {"full-c": (92.2, 83.5), "srl-c": (91.7, 83.4), "dep": (91.9, 83.3)},
}

TAGGER = Ablation(
    "Wang et al., Tables 1 and 3: given predicates",
    True,
    ("span",),
    ("CoNLL-2005 WSJ", "CoNLL-2005 Brown"),
    (
        Cell("baseline", {}, (87.7, 78.1)),
        *(
            Cell(f"{way}-{encoding}", dict.fromkeys(_WAYS[way], [encoding]), paper, way == "gold")
            for way, figures in _WANG.items()
            for encoding, paper in figures.items()
        ),
    ),
    (
        ("input-srl-c", "input-full-c"),
        ("input-srl-c", "input-dep"),
        ("input-full-c", "input-dep"),
        *((f"input-{encoding}", f"output-{encoding}") for encoding in ENCODINGS),
        *((f"auto-encoder-{encoding}", f"input-{encoding}") for encoding in ENCODINGS),
    ),
)

ABLATIONS = {"joint": JOINT, "tagger": TAGGER}

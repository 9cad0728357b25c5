"""Decomp's judgements of whether EWT's predicates happened, on the words of UD r2.16."""

from __future__ import annotations

import json
import zipfile
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from spacy_srl import formats
from spacy_srl.records import Sentence


class Judged(NamedTuple):
    sentence: Sentence
    values: dict[int, float]  # by word. Above 0 means that it happened


def read_split(assets: Path, split: str) -> list[Judged]:
    """Judgements that no longer land on a verb are left out: under one in a hundred."""
    ud = assets / "UD_English-EWT" / "not-to-release"
    names = (ud / "file-lists" / f"files.{split}").read_text(encoding="utf-8").split()
    sentences = [s for name in names for s in formats.read(ud / "sources" / name, "conllu")]
    judgements = _judgements(next((assets / "decomp").rglob("factuality.zip")), split)
    shifts = _shifts(sentences, judgements)
    placed = ((sentences[n + shifts[n]], values) for n, values in sorted(judgements.items()))
    found = (Judged(s, {i: v for i, v in values.items() if _is_verb(s, i)}) for s, values in placed)
    return [judged for judged in found if judged.values]


def _judgements(archive: Path, split: str) -> dict[int, dict[int, float]]:
    with zipfile.ZipFile(archive) as files:
        data = json.loads(files.read("factuality.json"))["data"]
    return {
        _number(name): {_number(k): v["factuality"]["factual"]["value"] for k, v in nodes.items()}
        for name, nodes in data.items()
        if name.startswith(f"ewt-{split}-")
    }


def _number(key: str) -> int:
    return int(key.rpartition("-")[2]) - 1


def _is_verb(sentence: Sentence, word: int) -> bool:
    return word < len(sentence.words) and (sentence.tags or ())[word].startswith(("VB", "MD"))


def _shifts(
    sentences: Sequence[Sentence], judgements: dict[int, dict[int, float]]
) -> dict[int, int]:
    """Since release 1.2, which Decomp numbers, a split has gained or lost at most one sentence.

    This finds the place and the direction that put the most judgements on verbs.
    """
    numbers = sorted(judgements)

    def hits(shift: int) -> list[int]:
        inside = range(-shift, len(sentences) - shift)
        return [
            sum(_is_verb(sentences[n + shift], i) for i in judgements[n]) if n in inside else -99
            for n in numbers
        ]

    options = []
    for shift in (-1, 1):
        gains = [b - a for a, b in zip(hits(0), hits(shift), strict=True)]
        totals = [*reversed([*accumulate(reversed(gains))]), 0]
        options += [(total, place, shift) for place, total in enumerate(totals)]
    _, first, shift = max(options)
    return {n: shift if place >= first else 0 for place, n in enumerate(numbers)}

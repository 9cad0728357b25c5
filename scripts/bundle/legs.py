"""Training in legs, each of which goes on from the one before, and averaging the last of them."""

from __future__ import annotations

import math
import zlib
from collections.abc import Sequence
from pathlib import Path

import torch

from spacy_srl.corpus import read
from spacy_srl.errors import SRLError
from spacy_srl.records import Sentence

from .labeller import Labeller
from .loop import summary


def name(number: int) -> str:
    return f"leg-{number:02}"


def finished(folder: Path) -> list[Path]:
    return sorted(folder.glob("leg-*.pt"))


def seed_of(model: Labeller) -> int:
    """A checksum of the weights, so that no leg draws the sentences that led to its start."""
    return zlib.crc32(model.network.biaffine.linear.weight.detach().cpu().numpy().tobytes())


def shares(mix: Sequence[str]) -> list[tuple[list[Sentence], float]]:
    """The corpora and their shares, from ``CORPUS=SHARE``."""
    found = []
    for item in mix:
        path, _, number = item.rpartition("=")
        try:
            share = float(number)
        except ValueError:
            share = 0.0
        if not path or not 0 < share < math.inf:
            raise SRLError(f"--mix takes a corpus and its share, as in more.jsonl=0.2, not {item}")
        found.append((list(read(path)), share))
    return found


def best_average(
    folder: Path, most: int, dev: Sequence[Sentence], device: torch.device
) -> Labeller:
    """Of the last leg, the mean of the last two, and so on, the one with the best spans on dev."""
    paths = finished(folder)[::-1][:most]
    if not paths:
        raise SRLError(f"{folder} has no legs to average")
    model, means, scores = Labeller.load(paths[0]).place(device, dev), [], []
    legs = [torch.load(path, "cpu")["weights"] for path in paths]
    for count in range(1, len(legs) + 1):
        means.append({n: torch.stack([leg[n] for leg in legs[:count]]).mean(0) for n in legs[0]})
        model.restore(means[-1])
        found = model.score(dev)
        scores.append(found["span"]["f1"])
        print(f"the last {count}: dev {summary(found)}", flush=True)
    model.restore(means[scores.index(max(scores))])
    return model

"""Fit the head that says whether an event happened, and write it into a packed model.

Run as ``python -m scripts.heads.facts ASSETS_DIR MODEL_DIR``, where the second holds meta.json.
"""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from spacy_srl.models.heads import FACTS, Parser
from spacy_srl.models.saved import Saved

from ..steps import exit_with
from .decomp import Judged, read_split
from .frozen import add_head, encode

_HIDDEN, _EPOCHS, _BATCH = 64, 16, 128


class Facts(nn.Module):
    """What ``Heads._chances`` computes."""

    def __init__(self, width: int, parser: Parser) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.25)
        self.words = nn.Linear(3 * width, _HIDDEN, bias=False)
        self.tags = nn.Parameter(torch.zeros(len(parser.tags), _HIDDEN))
        self.deps = nn.Parameter(torch.zeros(len(parser.deps), _HIDDEN))
        self.output = nn.Linear(_HIDDEN, 1)

    def forward(self, vectors: Tensor, tags: Tensor, deps: Tensor) -> Tensor:
        hidden = self.words(self.dropout(vectors)) + self.tags[tags] + self.deps[deps]
        return self.output(self.dropout(hidden.relu()))[:, 0]

    def arrays(self) -> dict[str, np.ndarray]:
        tensors = {
            "words": torch.cat(self.words.weight.chunk(3, dim=1)),
            "tags": self.tags,
            "deps": self.deps,
            "output": self.output.weight[0],
            "bias": self.output.bias,
        }
        return {name: tensor.detach().numpy() for name, tensor in tensors.items()}


def examples(saved: Saved, parser: Parser, judged: Sequence[Judged]) -> list[Tensor]:
    """The three inputs of ``Facts`` for each judged word, and whether it happened."""
    parts = []
    encoded = encode(saved, [sentence.words for sentence, _ in judged])
    for vectors, (_, values) in zip(encoded, judged, strict=True):
        syntax, words = parser.parse(vectors[None], [len(vectors)]), list(values)
        around = vectors, vectors[syntax.governors[0]], parser.surroundings(syntax)[0] @ vectors
        happened = np.array([value > 0 for value in values.values()], np.float32)
        inputs = np.concatenate(around, axis=1), syntax.tags[0], syntax.deps[0]
        parts.append([*(array[words] for array in inputs), happened])
    return [torch.as_tensor(np.concatenate(column)) for column in zip(*parts, strict=True)]


def fit(train: Sequence[Tensor], parser: Parser) -> Facts:
    torch.manual_seed(0)
    *inputs, happened = train
    head, steps = Facts(inputs[0].shape[1] // 3, parser), -(-len(happened) // _BATCH) * _EPOCHS
    optimizer = torch.optim.AdamW(head.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 2e-3, total_steps=steps)
    for _ in range(_EPOCHS):
        for batch in torch.randperm(len(happened)).split(_BATCH):
            logits = head(*(tensor[batch] for tensor in inputs))
            optimizer.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(logits, happened[batch]).backward()
            optimizer.step()
            schedule.step()
    return head.eval()


def main(argv: Sequence[str]) -> None:
    arguments = argparse.ArgumentParser(description="Fit the factuality head of a packed model.")
    arguments.add_argument("assets", type=Path, help="holds UD_English-EWT and decomp")
    arguments.add_argument("model", type=Path, help="a packed joint_srl folder")
    args = arguments.parse_args(argv)
    torch.set_num_threads(1)
    saved = Saved.read(args.model)
    parser = Parser(saved, saved.inventory())
    train, dev = (examples(saved, parser, read_split(args.assets, s)) for s in ("train", "dev"))
    head = fit(train, parser)
    right = (head(*dev[:-1]) > 0) == dev[-1].bool()
    print(f"{len(train[-1]):,} predicates; accuracy on dev {right.float().mean():.1%}")
    add_head(args.model, FACTS, head.arrays())


if __name__ == "__main__":
    exit_with(main)

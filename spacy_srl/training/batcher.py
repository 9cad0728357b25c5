"""Batches of examples for ``spacy train``."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator

from spacy.training import Example

from ..arrays.pieces import Wordpieces, batch_by_length, normalize
from ..extras import needs


def shuffled_batches(
    examples: Iterable[Example], size: int, tokenizer: str | None
) -> Iterator[list[Example]]:
    """Batches of like length, padded to ``size`` of the tokenizer's pieces, or else words."""
    examples = list(examples)
    lengths = [len(example.predicted) for example in examples]
    if tokenizer is not None:
        with needs("train", "Training"):
            from transformers import AutoTokenizer

        definition = AutoTokenizer.from_pretrained(tokenizer).backend_tokenizer.to_str()
        pieces = Wordpieces(definition, 512, 0)
        lengths = [pieces.count([normalize(t.text) for t in e.predicted]) for e in examples]
    groups = batch_by_length(lengths, size)
    random.shuffle(groups)
    return ([examples[i] for i in group] for group in groups)

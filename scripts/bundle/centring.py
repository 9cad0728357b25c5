"""Moving an encoder's constant offsets into its biases, so that 8 bits are spent on what varies.

A few dimensions of BERT and RoBERTa are huge, and nearly the same for every word. In RoBERTa-large
one is 50 times the others' spread, so rounding a word's vector would leave those a few levels each.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn

from spacy_srl.networks.encoder import WordEncoder


def _joints(transformer: Any) -> Iterator[tuple[nn.LayerNorm, list[nn.Linear], nn.Linear]]:
    """Each normalisation, the layers that read it, and the layer whose output it is added to."""
    norm = transformer.embeddings.LayerNorm
    for layer in transformer.encoder.layer:
        attention, output = layer.attention.self, layer.attention.output
        yield norm, [attention.query, attention.key, attention.value], output.dense
        yield output.LayerNorm, [layer.intermediate.dense], layer.output.dense
        norm = layer.output.LayerNorm


@torch.no_grad()
def centre(encoder: WordEncoder, sentences: list[tuple[str, ...]]) -> None:
    """Give the normalisations' outputs a mean of 0 on the sentences. The function is unchanged."""
    batch = encoder.pieces.batch(sentences)
    ids, mask, source = map(torch.as_tensor, (batch.ids, batch.mask, batch.source))
    means: dict[nn.Module, Tensor] = {}

    def record(norm: nn.Module, inputs: Any, output: Tensor) -> None:
        means[norm] = output.flatten(0, 1)[source].mean(0)

    joints = list(_joints(encoder.transformer))
    hooks = [norm.register_forward_hook(record) for norm, _, _ in joints]
    encoder.eval().encode_pieces(ids, mask, source)
    for hook, (norm, readers, skipped_to) in zip(hooks, joints, strict=True):
        hook.remove()
        norm.bias.sub_(means[norm])
        skipped_to.bias.add_(means[norm])
        for reader in readers:
            reader.bias.add_(reader.weight @ means[norm])

"""The encoder before and during fine-tuning. The two share their frozen lower layers."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ...networks.encoder import WordEncoder
from ...networks.layers import MASKED

_STACKED = "bert", "roberta", "xlm-roberta"  # whose layers can be called one by one
_CACHE_BYTES = 1 << 29


class _Layers(nn.Module):
    def __init__(self, layers: nn.ModuleList) -> None:
        super().__init__()
        self.layers = layers

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        padding = (1.0 - mask[:, None, None]) * MASKED
        for layer in self.layers:
            states = layer(states, padding)
        return states


class _Whole(nn.Module):
    def __init__(self, transformer: Any) -> None:
        super().__init__()
        self.transformer = transformer

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        return self.transformer(input_ids=ids, attention_mask=mask).last_hidden_state


class Encoders:
    """``tuned`` is the top of the encoder itself, and ``start`` a copy that never changes.

    The layers below them read each sentence once, however often it is learnt.
    """

    def __init__(self, encoder: WordEncoder, layers: int) -> None:
        transformer = encoder.transformer
        self.frozen_layers = max(0, transformer.config.num_hidden_layers - layers)
        encoder.freeze(train_embeddings=False, layers=self.frozen_layers)
        self.pieces, self.device = encoder.pieces, transformer.device
        self.tuned: nn.Module = _Whole(transformer)
        self._lower: tuple[nn.Module, nn.Module] | None = None
        if transformer.config.model_type in _STACKED:
            stack = transformer.encoder.layer
            transformer.embeddings.requires_grad_(False)
            self._lower = transformer.embeddings, _Layers(stack[: self.frozen_layers])
            self.tuned = _Layers(stack[self.frozen_layers :])
        self.start = copy.deepcopy(self.tuned).eval().requires_grad_(False)
        self._cache: dict[bytes, Tensor] = {}
        self._cached_bytes = 0

    def vectors(self, sentences: Sequence[Sequence[str]], *tops: nn.Module) -> list[Tensor]:
        """(B, N, width) from each of these: ``tuned`` or ``start``."""
        arrays = self.pieces.batch(sentences)
        batch = arrays.map(lambda array: torch.as_tensor(array, device=self.device))
        keys = [ids[mask > 0].tobytes() for ids, mask in zip(arrays.ids, arrays.mask, strict=True)]
        below = self._below(keys, batch.ids, batch.mask)
        words, found = torch.repeat_interleave(batch.counts), []
        for top in tops:
            pieces = top(below, batch.mask).flatten(0, 1)[batch.source]
            sums = pieces.new_zeros(len(batch.counts), pieces.shape[1]).index_add(0, words, pieces)
            means = (sums / batch.counts[:, None]).split([len(words) for words in sentences])
            found.append(pad_sequence(means, batch_first=True))
        return found

    @torch.no_grad()
    def _below(self, keys: list[bytes], ids: Tensor, mask: Tensor) -> Tensor:
        if self._lower is None:
            return ids
        rows = {key: self._cache[key] for key in keys if key in self._cache}
        if new := [i for i, key in enumerate(keys) if key not in rows]:
            embeddings, layers = (module.eval() for module in self._lower)
            for i, states in zip(new, layers(embeddings(ids[new]), mask[new]), strict=True):
                rows[keys[i]] = states[mask[i] > 0]
                if self._cached_bytes < _CACHE_BYTES:
                    self._cache[keys[i]] = rows[keys[i]]
                    self._cached_bytes += rows[keys[i]].nbytes
        return pad_sequence([rows[key] for key in keys], batch_first=True)

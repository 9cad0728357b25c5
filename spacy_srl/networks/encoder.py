"""A Hugging Face encoder that gives one vector a word, and carries its own tokenizer."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer

from ..arrays.pieces import Wordpieces
from ..errors import SRLError

# Of a config's settings, those that say which files to fetch, and so hold for the tokenizer too.
HUB_SETTINGS = (
    "revision",
    "subfolder",
    "cache_dir",
    "local_files_only",
    "token",
    "trust_remote_code",
)


class WordEncoder(nn.Module):
    def __init__(self, transformer: Any, pieces: Wordpieces) -> None:
        super().__init__()
        if getattr(transformer, "pooler", None) is not None:
            transformer.pooler = None
        self.transformer, self.pieces = transformer, pieces
        self.width: int = transformer.config.hidden_size

    @classmethod
    def download(cls, name: str, config: dict[str, Any]) -> WordEncoder:
        hub = {key: config[key] for key in HUB_SETTINGS if key in config}
        return cls.adopt(
            AutoModel.from_pretrained(name, dtype=torch.float32, **config),
            AutoTokenizer.from_pretrained(name, **hub),
        )

    @classmethod
    def adopt(cls, transformer: Any, tokenizer: Any) -> WordEncoder:
        # RoBERTa spends two of its positions on padding.
        room = getattr(transformer.config, "max_position_embeddings", 514) - 2
        definition = tokenizer.backend_tokenizer.to_str()
        return cls(transformer, Wordpieces(definition, min(room, 510), tokenizer.pad_token_id or 0))

    def describe(self) -> dict[str, Any]:
        """All but the weights and the tokenizer, as JSON."""
        config = json.loads(self.transformer.config.to_json_string(use_diff=False))
        config.pop("_name_or_path", None)
        return {"config": config, "max_length": self.pieces.max_length, "pad": self.pieces.pad_id}

    @classmethod
    def rebuild(cls, description: dict[str, Any], tokenizer: str) -> WordEncoder:
        """The described encoder, with random weights. Nothing is downloaded."""
        encoder = cls(
            AutoModel.from_config(AutoConfig.for_model(**description["config"])),
            Wordpieces(tokenizer, description["max_length"], description["pad"]),
        )
        if units := description["config"].get("layer_units"):
            encoder.resize(units)
        return encoder

    def resize(self, units: Sequence[int]) -> None:
        """Give each layer of a BERT a feed-forward part of its own width, with random weights."""
        for layer, count in zip(self.transformer.encoder.layer, units, strict=True):
            layer.intermediate.dense = nn.Linear(self.width, count)
            layer.output.dense = nn.Linear(count, self.width)
        self.transformer.config.layer_units = list(units)

    def freeze(self, train_embeddings: bool, layers: int) -> None:
        """With ``layers``, the backward pass stops above that many, which saves their time."""
        self.transformer.get_input_embeddings().requires_grad_(train_embeddings)
        if not layers:
            return
        depth = self.transformer.config.num_hidden_layers
        stacks = (m for m in self.modules() if isinstance(m, nn.ModuleList) and len(m) == depth)
        stack = next(stacks, nn.ModuleList())
        if not 0 < layers < len(stack):
            raise SRLError(
                f"frozen_layers is {layers}, and must leave one of the encoder's {len(stack)} "
                "separate layers to train: spacy_srl.Frozen.v1 freezes a whole encoder"
            )
        for module in getattr(self.transformer, "embeddings", stack[0]), stack[:layers]:
            module.requires_grad_(False)

    def encode_pieces(self, ids: Tensor, mask: Tensor, source: Tensor) -> Tensor:
        hidden = self.transformer(input_ids=ids, attention_mask=mask).last_hidden_state
        return hidden.flatten(0, 1).index_select(0, source).float()

    def forward(self, ids: Tensor, mask: Tensor, source: Tensor, counts: Tensor) -> Tensor:
        """(words, width): the mean of each word's pieces. See ``PieceBatch``."""
        pieces = self.encode_pieces(ids, mask, source)
        sums = pieces.new_zeros(len(counts), self.width)
        words = torch.repeat_interleave(counts, output_size=len(source))
        return sums.index_add(0, words, pieces) / counts[:, None]

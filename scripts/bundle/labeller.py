"""An encoder under a joint network, with the checkpoints that pass between the steps."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Generic

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from spacy_srl.arrays.batches import A, Record
from spacy_srl.arrays.inputs import predicate_inputs, word_inputs
from spacy_srl.arrays.inventory import Inventory
from spacy_srl.arrays.labelling import Request, choose, read_frames
from spacy_srl.arrays.padding import pad_vectors
from spacy_srl.arrays.pieces import Wordpieces, batch_by_length, normalize
from spacy_srl.arrays.settings import Settings
from spacy_srl.files import replacing
from spacy_srl.models.runtime import Runtime
from spacy_srl.networks.base import to_device
from spacy_srl.networks.encoder import WordEncoder
from spacy_srl.networks.joint import JointNetwork
from spacy_srl.networks.stages import NetworkStages
from spacy_srl.records import Frame, Sentence
from spacy_srl.scoring import evaluate

from .adapters import Adapted, add_adapters
from .rounded import can_round, round_frozen

THRESHOLD = 0.4
_LABELLING_PIECES = 1000
_SAMPLED, _TYPICAL_PIECES = 1000, 24


@dataclass(frozen=True)
class Design:
    """The shape of a model. With a ``rank``, its encoder is frozen and has adapters.

    ``units`` are the widths of the feed-forward layers, where those are not the encoder's own.
    """

    encoder: str
    layers: int
    hidden_width: int
    reader_width: int
    dropout: float
    rank: int = 0
    frozen_layers: int = 0
    units: tuple[int, ...] = ()


def settings_of(design: Design) -> Settings:
    return Settings(
        hidden_width=design.hidden_width,
        reader_width=design.reader_width,
        dropout=design.dropout,
        scaffold=0.15,
    )


@dataclass(frozen=True)
class Pieces(Record, Generic[A]):
    """A ``PieceBatch``, and ``words``: (B, N) each word's place among all those of the batch."""

    ids: A
    mask: A
    source: A
    counts: A
    words: A


def to_pieces(pieces: Wordpieces, sentences: Sequence[Sequence[str]]) -> Pieces[np.ndarray]:
    lengths = np.array([len(words) for words in sentences])
    # Padding repeats a sentence's last word, and the network masks it.
    places = np.minimum(np.arange(lengths.max()), lengths[:, None] - 1)
    batch = pieces.batch(sentences)
    words = places + (lengths.cumsum() - lengths)[:, None]
    return Pieces(batch.ids, batch.mask, batch.source, batch.counts, words)


def readable(sentence: Sentence) -> Sentence:
    """With its words as the component gives them to a model."""
    return replace(sentence, words=tuple(map(normalize, sentence.words)))


class Labeller(nn.Module):
    def __init__(
        self, design: Design, inventory: Inventory, encoder: WordEncoder | None = None
    ) -> None:
        super().__init__()
        self.design, self.inventory = design, inventory
        self.settings = settings_of(design)
        config = {
            "num_hidden_layers": design.layers,
            "hidden_dropout_prob": 0.0 if design.rank else design.dropout,
            "attention_probs_dropout_prob": 0.0,
        }
        self.encoder = encoder or WordEncoder.download(design.encoder, config)
        if design.units and not encoder:
            self.encoder.resize(design.units)
        if design.rank:
            add_adapters(self.encoder, design.rank, design.frozen_layers)
        self.network = JointNetwork(self.encoder.width, self.settings, inventory)
        self.device, self.halved = torch.device("cpu"), False
        self.runtime: Runtime | None = None  # of the same weights, for one that no longer learns
        added = json.loads(self.encoder.pieces.definition)["added_tokens"]
        self._mask = next((t["id"] for t in added if "mask" in t["content"].lower()), None)

    def place(self, device: torch.device, sample: Sequence[Sentence] = ()) -> Labeller:
        """Move to the device, where the encoder multiplies in bfloat16 if that is faster.

        On a CPU without AMX, a frozen encoder multiplies in 8 bits, given a ``sample`` to fit.
        """
        self.device, rounds = device, False
        if device.type == "cuda":
            self.halved = torch.cuda.is_bf16_supported(including_emulation=False)
            torch.set_float32_matmul_precision("high")
            # cuDNN's attention plans anew for each shape, and hardly two batches have the same.
            torch.backends.cuda.enable_cudnn_sdp(False)
        else:
            has_amx = torch.cpu._is_amx_tile_supported()
            is_frozen = bool(sample and self.design.rank) and not self.runtime
            rounds = is_frozen and can_round() and not has_amx
            self.halved = not rounds and torch.cpu._is_avx512_bf16_supported()
            # The switch rules the CPU too, where that kernel takes three times as long in bfloat16.
            torch.backends.cuda.enable_flash_sdp(not self.halved)
        for module in self.modules() if self.halved else ():
            if isinstance(module, Adapted):  # or autocast would convert these at every step
                module.weight.data = module.weight.data.bfloat16()
                module.bias.data = module.bias.data.bfloat16()
        if rounds:
            round_frozen(self.encoder, lambda: self.eval().read(self._typical(sample)))
        return self.to(device)

    def _typical(self, sentences: Sequence[Sentence]) -> list[Sequence[str]]:
        """Some of like length, so that little of their batch is padding."""
        words = [readable(sentence).words for sentence in sentences[:_SAMPLED]]
        words.sort(key=lambda sentence: abs(self.encoder.pieces.count(sentence) - _TYPICAL_PIECES))
        return list(words[: _SAMPLED // 20])

    def vectors(self, pieces: Pieces[Tensor], noise: float = 0.0) -> Tensor:
        """(B, N, width). ``noise`` is the share of the pieces that the encoder may not see."""
        ids = pieces.ids
        if noise and self._mask is not None:
            hidden = (torch.rand(ids.shape, device=ids.device) < noise) & (pieces.mask > 0)
            ids = ids.masked_fill(hidden, self._mask)
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.halved):
            vectors = self.encoder(ids, pieces.mask, pieces.source, pieces.counts)
        return F.embedding(pieces.words, vectors)

    def read(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        """The same from words. A packed encoder takes half the time on a CPU."""
        if self.runtime:
            return torch.as_tensor(pad_vectors(self.runtime.encode_batch(sentences)))
        return self.vectors(to_device(to_pieces(self.encoder.pieces, sentences), self.device))

    def learnt(self) -> dict[str, Tensor]:
        """All the weights but those that lie under adapters, which are the pretrained encoder's."""
        kept = (n for n in self.named_parameters() if n[1].requires_grad or not self.design.rank)
        return {name: weight.detach().cpu() for name, weight in kept}

    def restore(self, weights: dict[str, Tensor]) -> None:
        """Take the weights of the same model, or of a deeper one."""
        self.load_state_dict({name: weights[name] for name in self.learnt()}, strict=False)

    def save(self, path: Path) -> None:
        labels = json.dumps(self.inventory.to_dict())
        with replacing(path) as scratch:
            state = {"design": asdict(self.design), "labels": labels, "weights": self.learnt()}
            torch.save(state, scratch)

    @classmethod
    def load(cls, path: Path, **changes: Any) -> Labeller:
        """``changes`` are to the design, such as fewer layers."""
        state = torch.load(path, "cpu")
        inventory = Inventory.from_dict(json.loads(state["labels"]))
        labeller = cls(Design(**state["design"] | changes), inventory)
        labeller.restore(state["weights"])
        return labeller

    @torch.no_grad()
    def score(self, golds: Sequence[Sentence], given: bool = True) -> dict[str, Any]:
        """As ``scoring.evaluate`` gives them, with given predicates or end to end."""
        stages, settings, inventory = (
            NetworkStages(self.eval().network),
            self.settings,
            self.inventory,
        )
        frames: list[list[Frame]] = [[] for _ in golds]
        counts = [self.encoder.pieces.count(readable(gold).words) for gold in golds]
        for batch in batch_by_length(counts, _LABELLING_PIECES):
            sentences = [readable(Sentence(golds[i].words)) for i in batch]
            marks = ({f.predicate for f in golds[i].frames} if given else None for i in batch)
            requests = [Request(s, range(len(s.words)), next(marks)) for s in sentences]
            vectors = self.read([sentence.words for sentence in sentences]).cpu().numpy()
            words = word_inputs(sentences, settings, inventory)
            proposal = stages.propose(vectors, words)
            choice = choose(requests, words, proposal, settings, inventory, THRESHOLD)
            for places in choice.chunks():
                predicates = predicate_inputs(sentences, places, settings, inventory)
                scores = stages.label(words, proposal, choice.spans, predicates)
                for s, frame in read_frames(choice, predicates, scores, inventory, THRESHOLD):
                    frames[batch[s]].append(frame)
        pairs = zip(golds, frames, strict=True)
        return evaluate((gold, replace(gold, frames=tuple(found))) for gold, found in pairs)

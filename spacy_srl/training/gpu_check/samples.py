"""Made-up sentences with their frames, and an encoder that is just large enough to learn them."""

from __future__ import annotations

import random
from pathlib import Path

import transformers

from ...records import Argument, Frame, Sentence

_AGENTS = "the board", "a young engineer", "she", "the owner of the old mill", "our neighbours"
_VERBS = {"sold": "sell", "painted": "paint", "inspected": "inspect", "bought": "buy"}
_THINGS = "the house", "a small wooden boat", "it", "three rooms", "the rest of the furniture"
_TIMES = "yesterday", "last week", "in the spring", "after the long winter"


def sentences(count: int) -> list[Sentence]:
    """Each has one to three clauses. Fewer sentences are the start of more."""
    chance = random.Random(0)
    return [_sentence(chance) for _ in range(count)]


def _sentence(chance: random.Random) -> Sentence:
    words: list[str] = []

    def add(role: str, phrases: tuple[str, ...]) -> Argument:
        start = len(words)
        words.extend(chance.choice(phrases).split())
        return Argument(role, (start, len(words)), len(words) - 1)

    frames = []
    for end in [*["and"] * chance.randrange(3), "."]:
        agent, place = add("ARG0", _AGENTS), len(words)
        words.append(chance.choice(list(_VERBS)))
        arguments = agent, add("ARG1", _THINGS), add("ARGM-TMP", _TIMES)
        lemma = _VERBS[words[place]]
        frames.append(Frame(place, arguments, f"{lemma}.01", "verb", lemma))
        words.append(end)
    return Sentence(tuple(words), tuple(frames))


def save_encoder(folder: Path) -> None:
    """A BERT of two layers with random weights."""
    words = sorted(set(" ".join([*_AGENTS, *_VERBS, *_THINGS, *_TIMES, "and ."]).split()))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    vocab = {piece: i for i, piece in enumerate(pieces)}
    transformers.BertTokenizer(vocab=vocab, model_max_length=128).save_pretrained(folder)
    config = transformers.AutoConfig.for_model(
        "bert",
        vocab_size=len(pieces),
        hidden_size=64,
        intermediate_size=128,
        num_hidden_layers=2,
        num_attention_heads=2,
    )
    transformers.AutoModel.from_config(config).save_pretrained(folder)

"""Training benepar's own chart parser on a corpus's trees. Its package ships no training loop."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import nltk
import torch
from benepar.decode_chart import ChartDecoder
from benepar.nkutil import HParams
from benepar.parse_chart import ChartParser
from thinc.api import fix_random_seed, get_torch_default_device
from tqdm import tqdm

from spacy_srl.arrays.pieces import batch_by_length, normalize
from spacy_srl.errors import SRLError
from spacy_srl.models.torch.benepar import Input, chunks, current_transformers
from spacy_srl.records import Sentence, Tree
from spacy_srl.syntax.phrases import ROOT_LABELS

_PUNCTUATION = frozenset({",", ":", "``", "''", "."})
_BATCH_PIECES = 350


@dataclass(frozen=True)
class Recipe:
    encoder: str
    epochs: int
    rate: float = 2e-4  # of the encoder; the layers above it get ten times this


def parser_input(sentence: Sentence) -> tuple[list[str], list[bool]]:
    words = [normalize(word) or "_" for word in sentence.words]
    return words, list(sentence.spaces or [True] * len(words))


def _nltk_tree(sentence: Sentence, words: Sequence[str]) -> nltk.Tree:
    phrases = [phrase for phrase in sentence.tree or () if phrase.label not in ROOT_LABELS]
    stack = [(nltk.Tree("TOP", []), len(words))]
    for i, word in enumerate(words):
        while phrases and phrases[0].start == i:
            phrase, node = phrases[0], nltk.Tree(phrases.pop(0).label, [])
            stack[-1][0].append(node)
            stack.append((node, phrase.end))
        stack[-1][0].append(nltk.Tree("UNK", [word]))
        while len(stack) > 1 and stack[-1][1] == i + 1:
            stack.pop()
    return stack[0][0]


def train_parser(sentences: Sequence[Sentence], recipe: Recipe) -> ChartParser:
    fix_random_seed(0)
    trees = [(s, _nltk_tree(s, parser_input(s)[0])) for s in sentences if s.tree]
    if not trees:
        raise SRLError("the corpus has no constituency trees to train a parser on")
    hparams = HParams(
        use_chars_lstm=False,
        use_pretrained=True,
        pretrained_model=recipe.encoder,
        use_encoder=False,
        d_model=256,
        d_label_hidden=128,
        predict_tags=False,
        force_root_constituent=False,
    )
    labels = ChartDecoder.build_vocab([tree for _, tree in trees])
    with current_transformers():
        parser = ChartParser({}, labels, None, hparams).to(get_torch_default_device())
    parser.pretrained_model.get_input_embeddings().requires_grad_(False)
    encoded = []
    for sentence, tree in trees:
        first, *rest = chunks(parser, *parser_input(sentence))
        if not rest:  # a tree cannot be learnt in stretches
            encoded.append(parser.encode(Input(first.words, first.space_after, tree)))
    batches = batch_by_length([len(example["input_ids"]) for example in encoded], _BATCH_PIECES)
    _fit(parser, [[encoded[i] for i in batch] for batch in batches], recipe)
    return parser.eval()


def _fit(parser: ChartParser, batches: list[list[dict]], recipe: Recipe) -> None:
    head = [p for name, p in parser.named_parameters() if not name.startswith("pretrained_model")]
    groups = [
        {"params": list(parser.pretrained_model.parameters()), "lr": recipe.rate},
        {"params": head, "lr": 10 * recipe.rate},
    ]
    optimizer, steps = torch.optim.AdamW(groups, fused=True), recipe.epochs * len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.05 * steps + 1), 1 - step / steps)
    )
    order = [b for _ in range(recipe.epochs) for b in random.sample(batches, len(batches))]
    parser.train()
    for examples in tqdm(order, desc="benepar", unit=" steps", disable=None):
        batch = parser.pad_encoded(examples)
        batch["batch_size"] = len(examples)
        parser.compute_loss(batch).backward()
        torch.nn.utils.clip_grad_norm_(parser.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()


def bracket_f1(golds: Sequence[Sentence], trees: Sequence[Tree]) -> float | None:
    """Labelled brackets by evalb's usual rules: no root, no punctuation, ``PRT`` as ``ADVP``."""
    correct = total = 0
    for gold, tree in zip(golds, trees, strict=True):
        if gold.tree is not None:
            expected, found = _brackets(gold, gold.tree), _brackets(gold, tree)
            correct += (expected & found).total()
            total += expected.total() + found.total()
    return 2 * correct / total if total else None


def _brackets(gold: Sentence, tree: Tree) -> Counter[tuple[str, int, int]]:
    before = [0]  # how many words that count come before each position
    for tag in gold.tags or [""] * len(gold.words):
        before.append(before[-1] + (tag not in _PUNCTUATION))
    return Counter(
        ("ADVP" if label == "PRT" else label, before[start], before[end])
        for label, start, end in tree
        if label not in ROOT_LABELS and before[start] < before[end]
    )

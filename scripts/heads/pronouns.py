"""Fit the head that finds pronouns' antecedents, and write it into a packed model.

Run as ``python -m scripts.heads.pronouns ASSETS_DIR MODEL_DIR``, after ``scripts.heads.facts``.
With ``--folds N`` it writes nothing, and scores the recipe by cross-validation on GUM instead.
"""

from __future__ import annotations

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import spacy
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from spacy_srl.arrays.weights import Weights
from spacy_srl.errors import ModelError
from spacy_srl.events.pronouns.features import VALUES
from spacy_srl.events.pronouns.mentions import KINDS, Mentions
from spacy_srl.events.pronouns.resolver import Inputs, Resolver, one_hot
from spacy_srl.events.reading import join, join_vectors
from spacy_srl.models.heads import PRONOUNS, Heads
from spacy_srl.models.labelling import read_docs
from spacy_srl.models.runtime import Runtime
from spacy_srl.models.saved import Saved

from ..steps import exit_with
from .coreference import (
    gum_split,
    read_gap,
    read_gum,
    read_litbank,
    read_written,
    with_more_pronouns,
)
from .frozen import add_head
from .links import Answer, Text, answers, gold_entities, scores

WRITTEN = Path(__file__).with_name("pronouns.txt")
_TYPES = ["person", "organization", "place", "object", "abstract", "event", "time", "animal"]
_IMPOSSIBLE = -1e4
_SLOW = 0.3  # scales the parts that would otherwise overfit before the features are learnt


class Recipe(NamedTuple):
    networks: int = 2
    narrow: int = 48
    hidden: int = 64
    epochs: int = 14
    batch: int = 96  # pronouns
    rate: float = 5e-3
    decay: float = 3.0  # of the layer that reads the vectors, which has most of the weights
    dropout: float = 0.4
    side_weight: float = 1.0
    # The share of each corpus that an epoch sees. Only GUM marks every pronoun of real text.
    gum: float = 1.0
    altered: float = 0.7
    litbank: float = 0.15
    gap: float = 0.3
    written: float = 1.0
    precision: float = 0.9  # on GUM's dev documents, which sets the threshold


class Example(NamedTuple):
    """A few neighbouring pronouns. The last two are side tasks, with -1 for unknown."""

    inputs: Inputs
    is_right: np.ndarray  # for each pair
    is_none: np.ndarray  # for each pronoun: whether having no antecedent is right
    kinds: np.ndarray  # for each mention: which pronoun its entity takes
    types: np.ndarray  # and what it is


def examples(corpus: str, text: Text) -> Iterator[Example]:
    resolver, mentions = text.resolver, text.resolver.mentions
    names, kinds = gold_entities(text.annotated, mentions), resolver.features.kinds
    if corpus == "gap":
        names = _spread(names, mentions)
    numbers: dict[str | None, int] = {None: -1}
    entities = np.array([numbers.setdefault(name, len(numbers)) for name in names])
    taken = {name: kind for name, kind in zip(names, kinds, strict=True) if name and kind}
    takes = np.array([taken.get(name or "", 0) for name in names]) * (kinds == 0) - 1
    found = ((text.annotated.types or {}).get(name or "") for name in names)
    types = np.array([_TYPES.index(name) if name in _TYPES else -1 for name in found])

    is_known = (entities >= 0) | (corpus != "gap")
    if corpus in ("gum", "altered"):
        # An unmarked "it" or "himself" is meant so, and any other is an oversight.
        forms = [mentions.lower[mention.head] for mention in mentions.found]
        is_known = (entities >= 0) | [form == "it" or "sel" in form for form in forms]
    everyone = np.flatnonzero((kinds > 0) & is_known)
    for first in range(0, len(everyone), 12):
        pronouns = everyone[first : first + 12]
        candidates = resolver.features.candidates(pronouns)
        if corpus == "gap":  # which does not say who the other pronouns are
            candidates[kinds[candidates] > 0] = -1
        own = entities[pronouns, None]
        # LitBank leaves things unmarked, so an unmarked pronoun may be anything unmarked.
        is_open = (own < 0) & (corpus == "litbank")
        right = (entities[candidates] == own) & (candidates >= 0) & ((own >= 0) | is_open)
        if corpus != "gap" or right.any():
            used = np.unique(np.append(pronouns, candidates[candidates >= 0]))
            inputs, is_none = resolver.inputs(pronouns, candidates), ~right.any(1) | is_open[:, 0]
            yield Example(inputs, right[candidates >= 0], is_none, takes[used], types[used])


def _spread(names: list[str | None], mentions: Mentions) -> list[str | None]:
    """GAP marks one mention of a name. The others are those that share a word with it alone."""
    words = [{mentions.lower[i] for i in mentions.name(m.head)} for m in mentions.found]
    marked = [(name, words[m]) for m, name in enumerate(names) if name]
    for m, mention in enumerate(mentions.found):
        matches = {name for name, others in marked if others & words[m]}
        if len(matches) == 1 and mentions.is_name(mention.head) and not mention.is_group:
            names[m] = names[m] or matches.pop()
    known = {entity: name for entity, name in zip(mentions.entities, names, strict=True) if name}
    return [
        name or known.get(entity) for entity, name in zip(mentions.entities, names, strict=True)
    ]


def _joined(batch: Sequence[Example]) -> Example:
    parts, words, mentions, pronouns = [], 0, 0, 0
    for x, *_ in batch:
        shifts = 0, words, 0, mentions, pronouns, 0, mentions, 0
        parts.append([a + shift if shift else a for a, shift in zip(x, shifts, strict=True)])
        words, mentions = words + len(x.vectors), mentions + len(x.own)
        pronouns += len(x.pronouns)
    targets = zip(*(example[1:] for example in batch), strict=True)
    inputs = Inputs(*map(np.concatenate, zip(*parts, strict=True)))
    return Example(inputs, *map(np.concatenate, targets))


class Network(nn.Module):
    """One of those whose mean ``resolver.chances`` computes."""

    def __init__(self, x: Inputs, recipe: Recipe) -> None:
        super().__init__()
        self.dropout, hidden = recipe.dropout, recipe.hidden
        sizes = {
            "words": (x.vectors.shape[1], recipe.narrow),
            "mentions": (x.words.shape[1] * recipe.narrow, hidden),
            "own": (x.own.shape[1] * VALUES, hidden),
            "forms": (VALUES, 3 * hidden),
            "pronouns": (hidden, 3 * hidden),
            "candidates": (hidden, 2 * hidden),
            "pairs": (x.pairs.shape[1] * VALUES, hidden),
            "output": (hidden, 1),
            "none": (hidden, 1),
            "side": (hidden, len(KINDS) + len(_TYPES)),
        }
        self.layers = nn.ModuleDict({n: nn.Linear(*size, bias=False) for n, size in sizes.items()})

    def _dropped(self, x: Tensor, rate: float) -> Tensor:
        """Rows share a few masks, since drawing one for each would take most of the time."""
        if not self.training:
            return x
        return x * ((torch.rand(61, x.shape[1]) > rate) / (1 - rate))[torch.randint(61, (len(x),))]

    def forward(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        """(pronouns, candidates and none) logits, and each mention's for the side tasks."""
        layers = self.layers
        vectors, places, _, pronouns, rows, columns, candidates, _ = map(torch.as_tensor, inputs)
        own, pairs = torch.as_tensor(one_hot(inputs.own)), torch.as_tensor(one_hot(inputs.pairs))
        words = layers["words"](self._dropped(vectors, self.dropout)) * _SLOW
        words = words.index_select(0, places.flatten()).view(len(places), -1)
        mentions = self._dropped((layers["mentions"](words) + layers["own"](own)).relu(), 0.2)
        asked = layers["pronouns"](mentions[pronouns]) + layers["forms"](own[pronouns, :VALUES])
        added, multiplied, _ = asked.index_select(0, rows).chunk(3, 1)
        offered, matched = layers["candidates"](mentions).index_select(0, candidates).chunk(2, 1)
        found = layers["output"]((layers["pairs"](pairs) + added + offered).relu())[:, 0]
        found = found + (multiplied * matched).sum(1) * _SLOW
        logits = torch.full((len(pronouns), int(columns.max()) + 1), _IMPOSSIBLE)
        none = layers["none"](asked.chunk(3, 1)[2].relu())
        return torch.cat([logits.index_put((rows, columns), found), none], 1), layers["side"](
            mentions
        )

    def arrays(self) -> dict[str, np.ndarray]:
        weights = self.layers.state_dict().items()
        arrays = {name.removesuffix(".weight"): weight.numpy().copy() for name, weight in weights}
        del arrays["side"]
        arrays["words"] *= _SLOW
        arrays["candidates"][len(arrays["candidates"]) // 2 :] *= _SLOW
        return arrays | {name: arrays[name][0] for name in ("output", "none")}


def _loss(network: Network, batch: Example, recipe: Recipe) -> Tensor:
    logits, side = network(batch.inputs)
    right = np.zeros(logits.shape, bool)
    right[batch.inputs.rows, batch.inputs.columns], right[:, -1] = batch.is_right, batch.is_none
    wanted = logits.masked_fill(torch.as_tensor(~right), _IMPOSSIBLE)
    loss = (logits.logsumexp(1) - wanted.logsumexp(1)).mean()
    for part, gold in zip(side.split([len(KINDS), len(_TYPES)], 1), batch[-2:], strict=True):
        total = cross_entropy(part, torch.as_tensor(gold), ignore_index=-1, reduction="sum")
        loss = loss + recipe.side_weight * total / (1 + (gold >= 0).sum())
    return loss


def fit_network(corpora: dict[str, list[Example]], recipe: Recipe, seed: int) -> Network:
    torch.manual_seed(seed)
    chance, batches = random.Random(seed), []
    for _ in range(recipe.epochs):
        shares = ((found, getattr(recipe, corpus)) for corpus, found in corpora.items())
        seen = [x for found, share in shares for x in chance.sample(found, int(len(found) * share))]
        chance.shuffle(seen)
        count = max(1, sum(len(x.is_none) for x in seen) // recipe.batch)
        batches += [seen[i::count] for i in range(count)]
    network = Network(batches[0][0].inputs, recipe)
    words, *others = network.parameters()
    optimizer = torch.optim.AdamW([words], weight_decay=recipe.decay, fused=True)
    optimizer.add_param_group({"params": others, "weight_decay": 0.05})
    rates, steps = [recipe.rate / 2, recipe.rate], len(batches)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rates, steps, pct_start=0.1, anneal_strategy="linear", cycle_momentum=False
    )
    for batch in batches:
        optimizer.zero_grad()
        _loss(network, _joined(batch), recipe).backward()
        optimizer.step()
        schedule.step()
    return network.eval()


def fit(texts: dict[str, list[Text]], recipe: Recipe, left_out: set[str]) -> Weights:
    """``left_out`` names documents, whose altered copies go with them."""
    corpora = {
        c: [x for text in found if text.annotated.name not in left_out for x in examples(c, text)]
        for c, found in texts.items()
    }
    networks = [fit_network(corpora, recipe, seed).arrays() for seed in range(recipe.networks)]
    return {name: np.stack([network[name] for network in networks]) for name in networks[0]}


def threshold_for(found: Sequence[Answer], precision: float) -> float:
    """The lowest that gives this precision. An answer must be likelier than not."""
    return next((t for t in np.arange(0.5, 0.95, 0.01) if scores(found, t)[0] >= precision), 0.95)


def read_texts(assets: Path, saved: Saved) -> dict[str, list[Text]]:
    heads, nlp = Heads.of(saved, saved.inventory()), spacy.blank("en")
    if heads is None:
        raise ModelError("the model has no heads yet: run scripts.heads.facts first")
    runtime, texts = Runtime(saved.meta, saved.files, threads=0), {}
    readers = {"gum": read_gum, "litbank": read_litbank, "gap": read_gap}
    corpora = {corpus: list(read(assets, nlp)) for corpus, read in readers.items()}
    corpora["altered"] = [with_more_pronouns(annotated, nlp) for annotated in corpora["gum"]]
    corpora["written"] = list(read_written(WRITTEN, nlp))
    for corpus, found in corpora.items():
        readings = read_docs([annotated.doc for annotated in found], runtime, heads, runtime.lanes)
        texts[corpus] = [
            Text(annotated, Resolver(Mentions(join(annotated.doc, read)), join_vectors(read)))
            for annotated, read in zip(found, readings, strict=True)
        ]
    return texts


def _report(title: str, found: Sequence[Answer], threshold: float) -> None:
    precision, recall, by_edges = scores(found, threshold)
    print(
        f"{title}, {len(found):,} pronouns, threshold {threshold:.2f}: precision {precision:.1%} "
        f"({by_edges:.1%} by edges), recall {recall:.1%}"
    )


def run(texts: dict[str, list[Text]], dev: set[str], recipe: Recipe, folds: int) -> Weights:
    """GUM's dev documents only ever set the threshold."""
    train = [text for text in texts["gum"] if text.annotated.name not in dev]
    held = [text for text in texts["gum"] if text.annotated.name in dev]
    weights = fit(texts, recipe, dev)
    found = [answer for text in held for answer in answers(text, weights)]
    threshold = threshold_for(found, recipe.precision)
    _report("GUM's dev documents", found, threshold)
    found = []
    for fold in range(folds):
        fitted = fit(texts, recipe, dev | {text.annotated.name for text in train[fold::folds]})
        found += [answer for text in train[fold::folds] for answer in answers(text, fitted)]
    if folds:
        _report("Cross-validation on its training documents", found, threshold)
    return {**weights, "threshold": np.array([threshold])}


def main(argv: Sequence[str]) -> None:
    arguments = argparse.ArgumentParser(description="Fit the pronoun head of a packed model.")
    arguments.add_argument("assets", type=Path, help="holds gum, litbank and gap-coreference")
    arguments.add_argument("model", type=Path, help="a packed joint_srl folder")
    arguments.add_argument("--folds", type=int, default=0, help="cross-validate, and write nothing")
    args = arguments.parse_args(argv)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    texts = read_texts(args.assets, Saved.read(args.model))
    weights = run(texts, gum_split(args.assets, "dev"), Recipe(), args.folds)
    if not args.folds:
        add_head(args.model, PRONOUNS, weights)


if __name__ == "__main__":
    exit_with(main)

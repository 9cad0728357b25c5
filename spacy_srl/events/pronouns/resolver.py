"""The pronoun head: a few small networks score each pronoun's candidates, and chains are summed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...arrays.weights import Weights
from ...doc.antecedents import Links
from ...doc.parse import Parse
from ...models.heads import STEPS
from ...models.runtime import linear
from .features import VALUES, Features
from .mentions import IT, PRONOUNS, Mentions

_BLOCK = 64  # pronouns scored at a time, which bounds the memory
_NEGLIGIBLE = 0.002
_CLASH = 0.15  # what is left of a candidate's chance once its entity was "he" and is now "she"
# Factors for the odds of an answer. Long chains of "he" lose more than they should on the way,
# and "it" often stands for a clause, which is no candidate.
_TRUST, _USUAL_TRUST = {"he": 2.0, "him": 2.0, "his": 2.0, "it": 0.6}, 1.0


def resolve(parse: Parse, vectors: np.ndarray, weights: Weights) -> Links:
    words = zip(parse.starts, parse.words, strict=True)
    links: Links = {start: None for start, word in words if word.lower() in PRONOUNS}
    if links and (mentions := Mentions(parse)).found:
        for word, characters, chance in Resolver(mentions, vectors).guesses(weights):
            if chance >= weights["threshold"][0]:
                links[parse.starts[word]] = characters
    return links


class Inputs(NamedTuple):
    """Some pronouns, with just the mentions and the words that they need."""

    vectors: np.ndarray  # (words, width)
    words: np.ndarray  # (mentions, 3)
    own: np.ndarray  # (mentions, features)
    pronouns: np.ndarray  # a mention each
    rows: np.ndarray  # for each pair: the place of its pronoun,
    columns: np.ndarray  # the rank of its candidate,
    candidates: np.ndarray  # and that mention
    pairs: np.ndarray  # (pairs, features)


class Resolver:
    """The pronouns of one Doc. ``vectors`` has a row of 8-bit numbers for each word."""

    def __init__(self, mentions: Mentions, vectors: np.ndarray) -> None:
        self.mentions, self.features = mentions, Features(mentions)
        self._vectors = vectors

    def inputs(self, pronouns: np.ndarray, candidates: np.ndarray) -> Inputs:
        features, (rows, columns) = self.features, np.nonzero(candidates >= 0)
        used, at = np.unique(np.append(pronouns, candidates[rows, columns]), return_inverse=True)
        words, places = np.unique(features.words[used], return_inverse=True)
        return Inputs(
            self._vectors[words].astype(np.float32) / STEPS,
            places.reshape(len(used), -1),
            features.own[used],
            at[: len(pronouns)],
            rows,
            columns,
            at[len(pronouns) :],
            features.pairs(pronouns, candidates)[rows, columns],
        )

    def guesses(self, weights: Weights) -> Iterator[tuple[int, tuple[int, int], float]]:
        """Each pronoun's word, its likeliest antecedent's characters, and that entity's chance."""
        mentions, parse = self.mentions, self.mentions.parse
        chains, pronouns = _Chains(mentions), np.flatnonzero(self.features.kinds)
        for first in range(0, len(pronouns), _BLOCK):
            block = pronouns[first : first + _BLOCK]
            candidates = self.features.candidates(block)
            if candidates.max() < 0:
                continue
            found = chances(weights, self.inputs(block, candidates)).tolist()
            for pronoun, *row in zip(block.tolist(), candidates.tolist(), found, strict=True):
                if best := chains.add(pronoun, zip(*row, strict=False)):
                    word, (mention, chance) = mentions.found[pronoun].head, best
                    words = mentions.phrase(mentions.found[mention])
                    odds = chance * _TRUST.get(mentions.lower[word], _USUAL_TRUST)
                    if words.stop <= word:
                        characters = parse.starts[words[0]], parse.ends[words[-1]]
                        yield word, characters, odds / (odds + 1 - chance)


def chances(weights: Weights, x: Inputs) -> np.ndarray:
    """(pronouns, candidates): the mean over the networks. What is left is the chance of none."""

    def layer(name: str, inputs: np.ndarray) -> np.ndarray:
        """From (networks, items, width) to the same, each network with its own weights."""
        return np.stack([linear(*both) for both in zip(inputs, weights[name], strict=True)])

    def shared(name: str, inputs: np.ndarray) -> np.ndarray:
        """The same from inputs that the networks share, in one product."""
        found = linear(inputs, weights[name].reshape(-1, inputs.shape[1]))
        return found.reshape(len(inputs), len(weights[name]), -1).swapaxes(0, 1)

    words = shared("words", x.vectors)[:, x.words]
    mentions = layer("mentions", words.reshape(*words.shape[:2], -1))
    mentions = np.maximum(mentions + shared("own", one_hot(x.own)), 0)
    forms = one_hot(x.own[x.pronouns, :1])
    asked = layer("pronouns", mentions[:, x.pronouns]) + shared("forms", forms)
    added, multiplied, alone = np.split(asked, 3, axis=-1)
    offered, matched = np.split(layer("candidates", mentions), 2, axis=-1)
    hidden = shared("pairs", one_hot(x.pairs)) + added[:, x.rows] + offered[:, x.candidates]
    scores = np.einsum("nph,nh->np", np.maximum(hidden, 0), weights["output"])
    scores += np.einsum("nph,nph->np", multiplied[:, x.rows], matched[:, x.candidates])
    logits = np.full((len(scores), len(x.pronouns), x.columns.max() + 2), -np.inf, np.float32)
    logits[:, x.rows, x.columns] = scores
    logits[..., -1] = np.einsum("nph,nh->np", np.maximum(alone, 0), weights["none"])
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return (odds / odds.sum(-1, keepdims=True)).mean(0)[:, :-1]


def one_hot(features: np.ndarray) -> np.ndarray:
    count, width = features.shape
    found = np.zeros((count, width * VALUES), np.float32)
    found[np.arange(count)[:, None], features + np.arange(width) * VALUES] = 1
    return found


class _Chains:
    """The entities so far: the noun phrases that each pronoun may stand for, with their chances."""

    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self._phrases: dict[int, dict[int, float]] = {}
        self._kinds: dict[int, dict[int, float]] = defaultdict(dict)  # of each entity's pronouns

    def add(self, pronoun: int, scored: Iterator[tuple[int, float]]) -> tuple[int, float] | None:
        found, entities = self._mentions.found, self._mentions.entities
        kind, total = found[pronoun].kind, 1.0
        phrases: dict[int, float] = defaultdict(float)
        for mention, chance in scored:
            if chance < _NEGLIGIBLE:
                continue
            if found[mention].kind:
                for phrase, share in self._phrases.get(mention, {}).items():
                    phrases[phrase] += chance * share
                continue
            # A firm can be "it" and then "they", but a person keeps one pronoun.
            kinds = self._kinds.get(entities[mention], {}).items()
            clashes = sum(n for other, n in kinds if other != kind and min(other, kind) < IT)
            kept = chance * _CLASH ** min(clashes, 1.5)
            phrases[mention] += kept
            total -= chance - kept
        phrases = {m: share / total for m, share in phrases.items() if share > _NEGLIGIBLE}
        self._phrases[pronoun], sums = phrases, defaultdict[int, float](float)
        for mention, share in phrases.items():
            sums[entities[mention]] += share
            taken = self._kinds[entities[mention]]
            taken[kind] = taken.get(kind, 0) + share
        if not sums:
            return None
        entity = max(sums, key=sums.__getitem__)
        best = max((m for m in phrases if entities[m] == entity), key=phrases.__getitem__)
        return self._mentions.best(best, pronoun), sums[entity]

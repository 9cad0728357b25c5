"""The records that pass between stages: what a network reads, what it says, what it should say.

Each holds NumPy arrays, or torch tensors after ``networks.base.to_device``. A field is ``None``
where the model's settings have no use for it.

Shapes: B sentences, N words, S possible spans, K kept spans, P predicates, C candidate rolesets,
R roles, T tags.

Saved ONNX graphs know their inputs and outputs by these fields' names, so the names are part of
the saved format.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import Any, Generic, TypeVar

A = TypeVar("A")
R = TypeVar("R", bound="Record")


@dataclass(frozen=True)
class Record:
    def named(self) -> dict[str, Any]:
        """The fields that are set."""
        return {name: value for name, value in vars(self).items() if value is not None}

    @classmethod
    def from_named(cls: type[R], values: Mapping[str, Any]) -> R:
        """The record of those values that are its fields."""
        return cls(**{f.name: values[f.name] for f in fields(cls) if f.name in values})

    def map(self, convert: Callable[[Any], Any]) -> Any:
        """The same record with each array converted, those of inner records too."""
        return self.from_named(
            {
                name: value.map(convert) if isinstance(value, Record) else convert(value)
                for name, value in self.named().items()
            }
        )


def present(value: A | None) -> A:
    """An optional field, in code that runs only under the settings that fill it."""
    if value is None:
        raise ValueError("the batch was made with other settings than the network's")
    return value


@dataclass(frozen=True)
class Words(Record, Generic[A]):
    """What a network reads of each sentence, besides the encoder's vectors.

    lengths: (B,) words in each sentence
    spans: (S, 2) first and last word of every span that may be an argument
    word_ids: (B, N) hashes of the words
    characters: (B, N, bytes) each word's two ends
    governors: (B, N) each word's head in a dependency parse
    constituents: (B, N, N) 1 where a first and a last word make a phrase
    syntax: (B, N, features) Wang et al.'s encodings
    """

    lengths: A
    spans: A | None = None
    word_ids: A | None = None
    characters: A | None = None
    governors: A | None = None
    constituents: A | None = None
    syntax: A | None = None


@dataclass(frozen=True)
class Proposal(Record, Generic[A]):
    """What the first stage says, which needs no predicate.

    states: (B, N, width) the words in context
    kinds: (B, N, 1 + kinds) the probability of "no predicate", then of each kind
    span_scores: (B, S) the joint model's unary logits
    words: (B, N, width) the tagger's word features, which it reads again for each predicate
    """

    states: A
    kinds: A
    span_scores: A | None = None
    words: A | None = None


@dataclass(frozen=True)
class KeptSpans(Record, Generic[A]):
    """The spans that survived the joint model's pruning.

    kept: (B, K, 2) first and last word
    unary: (B, K) their unary logits, far below zero at padding
    """

    kept: A
    unary: A


@dataclass(frozen=True)
class Predicates(Record, Generic[A]):
    """The predicates that the second stage is asked about.

    predicates: (P, 2) sentence and word
    senses: (P, C) the lexicon's candidate rolesets, -1 at padding
    sense_features: (P, C, features)
    traits: (P, C, numbered roles, traits) what the frame files say of each candidate
    srl_c: (P, N) Wang et al.'s encoding of the phrases around the predicate
    """

    predicates: A
    senses: A
    sense_features: A
    traits: A | None = None
    srl_c: A | None = None


@dataclass(frozen=True)
class SpanScores(Record, Generic[A]):
    """What the joint model's second stage says.

    roles: (P, K, R) probabilities; the rest is "no role"
    heads: (P, K) each span's head word
    sense_scores: (P, C) logits
    """

    roles: A
    heads: A
    sense_scores: A


@dataclass(frozen=True)
class TagScores(Record, Generic[A]):
    """What the tagger's second stage says, all as logits.

    emissions: (P, N, T)
    transitions: (T, T) from one tag to the next
    head_scores: (P, N)
    sense_scores: (P, C)
    """

    emissions: A
    transitions: A
    head_scores: A
    sense_scores: A


@dataclass(frozen=True)
class ScaffoldTargets(Record, Generic[A]):
    """Gold syntax, numbered as in the inventory's values.

    tags, deps, governors: (B, N); the root is its own governor
    phrases: (B, N, N) the label of each first and last word, 0 for no phrase
    """

    tags: A
    deps: A
    governors: A
    phrases: A


@dataclass(frozen=True)
class Targets(Record, Generic[A]):
    """Gold annotation. What is not annotated is ``UNKNOWN``, and has no loss.

    kinds: (B, N, 1 + kinds) the classes that the annotation allows; class 0 is "no predicate"
    arguments: (arguments, 5) predicate, first word, last word, head, and role from 1
    senses: (P,) the roleset's place among the candidates
    spans_known, heads_known: (P,) whether all of the predicate's arguments have one
    exhaustive: (B,) whether a span that is not listed is surely no argument
    bio: (P, N, T) the tags that the annotation allows, for the tagger
    syntax: (B, N, features) and srl_c: (P, N), Wang et al.'s encodings as targets
    open_roles: (P, R) the roles of which a partial frame says nothing, if the batch has one
    """

    kinds: A
    arguments: A
    senses: A
    spans_known: A
    heads_known: A
    exhaustive: A
    bio: A | None = None
    scaffold: ScaffoldTargets[A] | None = None
    syntax: A | None = None
    srl_c: A | None = None
    open_roles: A | None = None


@dataclass(frozen=True)
class TrainingBatch(Record, Generic[A]):
    """All that a loss needs but the encoder's vectors. Its predicates are the gold ones.

    keep: (B,) how many spans survive pruning
    """

    words: Words[A]
    predicates: Predicates[A]
    keep: A
    gold: Targets[A]

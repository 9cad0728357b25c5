"""The pronoun head against a corpus: which candidates are right, and how good the answers are."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spacy_srl.arrays.weights import Weights
from spacy_srl.events.pronouns.clusters import ALL_PRONOUNS
from spacy_srl.events.pronouns.mentions import Mentions
from spacy_srl.events.pronouns.resolver import Resolver

from .coreference import Annotated, Marked


@dataclass
class Text:
    annotated: Annotated
    resolver: Resolver


class Answer(NamedTuple):
    chance: float  # 0 if there is no answer
    by_head: bool  # its head is that of an earlier mention of the pronoun's entity
    by_edges: bool  # or it has that mention's edges, with or without its clauses
    is_due: bool  # the entity has an earlier mention that is no pronoun
    kind: int


def gold_entities(annotated: Annotated, mentions: Mentions) -> list[str | None]:
    """For each of our mentions, the entity of the marked one that has the same head."""
    parse = mentions.parse
    headed: dict[int, list[tuple[str, set[int]]]] = defaultdict(list)
    for marked in annotated.mentions:
        words = parse.within(marked.start, marked.end)
        for i in words:
            if parse.heads[i] not in words or parse.starts[i] == marked.head:
                headed[i].append((marked.entity, set(words)))
    entities: list[str | None] = []
    for mention in mentions.found:
        options = headed.get(mention.head, [])
        if mention.kind:
            options = [option for option in options if len(option[1]) == 1]
        elif conjuncts := mentions.under(mention.head, "conj"):
            options = [o for o in options if (conjuncts[0] in o[1]) == mention.is_group]
        if len(options) > 1:
            own = set(mentions.phrase(mention))
            options = sorted(options, key=lambda o: -len(own & o[1]) / len(own | o[1]))
        entities.append(options[0][0] if options else None)
    return entities


class Judge:
    """Of answers in one GUM document, which are given in characters."""

    def __init__(self, annotated: Annotated) -> None:
        self._governors, text = annotated.governors or {}, annotated.doc.text
        self._pronouns: dict[int, str] = {}
        self._phrases: dict[str | None, list[Marked]] = defaultdict(list)
        self._shapes = {(marked.head, marked.is_group) for marked in annotated.mentions}
        for marked in annotated.mentions:
            if text[marked.start : marked.end].lower() in ALL_PRONOUNS:
                self._pronouns[marked.start] = marked.entity
            else:
                self._phrases[marked.entity].append(marked)

    def verdict(self, pronoun: int, answer: tuple[int, int] | None) -> tuple[bool, bool, bool]:
        """The three flags of an ``Answer``."""
        earlier = [m for m in self._phrases[self._pronouns.get(pronoun)] if m.start < pronoun]
        inside, governors = range(*answer or (0, 0)), self._governors
        by_edges = any(m.start == inside.start and inside.stop in (m.end, m.core) for m in earlier)
        heads = [i for i in inside if i in governors and governors[i] not in inside]

        def has_its_head(marked: Marked) -> bool:
            """ "Acme" is not "Acme and Bolt", though their head is the same."""
            if marked.head not in heads[:1] + heads[-1:]:
                return False
            is_ambiguous = (marked.head, not marked.is_group) in self._shapes
            return not is_ambiguous or marked.is_group == any(
                word in inside for word in self._conjuncts(marked.head)
            )

        return by_edges or any(map(has_its_head, earlier)), by_edges, bool(earlier)

    def _conjuncts(self, head: int) -> list[int]:
        """The last characters of the groups that this word heads."""
        marked = (m for phrases in self._phrases.values() for m in phrases)
        return [m.core - 1 for m in marked if m.head == head and m.is_group]


def answers(text: Text, weights: Weights) -> list[Answer]:
    """One for each third-person pronoun of a GUM document, whatever its chance."""
    mentions, judge = text.resolver.mentions, Judge(text.annotated)
    guesses = {word: (span, chance) for word, span, chance in text.resolver.guesses(weights)}
    found = []
    for word, kind, _ in mentions.found:
        if kind:
            answer, chance = guesses.get(word, (None, 0.0))
            found.append(Answer(chance, *judge.verdict(mentions.parse.starts[word], answer), kind))
    return found


def scores(found: Sequence[Answer], threshold: float) -> tuple[float, float, float]:
    """Precision and recall by head, and precision by edges."""
    chances, by_head, by_edges, is_due, _ = np.array(found, float).T
    given = chances >= threshold
    right, count = by_head[given].sum(), max(1, given.sum())
    return right / count, right / max(1, is_due.sum()), by_edges[given].sum() / count

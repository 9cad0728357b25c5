"""What the network sees of each mention, and of a pronoun with each of its candidates."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

import numpy as np

from .mentions import IT, PRONOUNS, THEY, Mentions

VALUES = 20  # every feature is a number below this
_CANDIDATES, _NEAR, _REACH = 32, 20, 160  # in mentions. Past the near ones, only salient ones count
_STEPS = np.array([1, 2, 3, 4, 5, 6, 8, 11, 15, 20, 28, 40, 60, 90, 140])


def _numbered(groups: Iterable[str]) -> dict[str, int]:
    return {value: n for n, group in enumerate(groups, 1) for value in group.split("|")}


_FORMS = _numbered(PRONOUNS)
_TAGS = _numbered(["NN", "NNS", "NNP", "NNPS", "CD", "DT", "PRP", "PRP$"])
_NAMES = """nsubj|nsubj:outer nsubj:pass nmod:poss obj iobj obl obl:agent nmod appos conj root expl
    ccomp advcl acl:relcl acl xcomp parataxis obl:unmarked|nmod:unmarked"""
_DEPS = _numbered(_NAMES.split())
_DETERMINERS = _numbered(["the", "a|an", "this|that|these|those", "no|any|each|every", "some|all"])


def _bucket(counts: np.ndarray) -> np.ndarray:
    return _STEPS.searchsorted(counts, side="right")


class Features:
    """``own`` is (mentions, features), and ``words`` has the three words that stand for each."""

    def __init__(self, mentions: Mentions) -> None:
        parse, lower = mentions.parse, mentions.lower
        self.heads, self.kinds, groups = heads, kinds, groups = np.array(mentions.found).T
        governors = np.array([i if head < 0 else head for i, head in enumerate(parse.heads)])
        deps = np.array([_DEPS.get(dep, 0) for dep in parse.deps])
        tags = np.array([_TAGS.get(parse.tags[i], 0) for i in heads.tolist()])
        self.sentences = np.asarray(np.searchsorted(parse.sentences, heads, "right")) - 1

        found = np.array([_DETERMINERS.get(word, 0) for word in lower])
        determiners = np.zeros_like(found)
        determiners[governors[found > 0]] = found[found > 0]
        determiners[governors[deps == _DEPS["nmod:poss"]]] = len(_DETERMINERS)
        marks = np.array([(word in '"“”', (word == "(") - (word == ")")) for word in lower])
        totals = marks.cumsum(0)
        earlier = (totals - marks)[np.array(parse.sentences)[self.sentences]]
        self.quoted = (totals[heads, 0] - earlier[:, 0]) % 2

        above = [heads]
        for _ in range(6):
            above.append(governors[above[-1]])
        self.above = np.array(above).T
        self.depths = (self.above[:, 1:] != self.above[:, :-1]).sum(1)
        counts: Counter[int] = Counter()
        known: dict[int, int] = {}
        seen, self.genders = np.zeros((2, len(heads)), int)
        for m, (entity, head) in enumerate(zip(mentions.entities, heads.tolist(), strict=True)):
            seen[m] = counts[entity] = counts[entity] + 1
            self.genders[m] = known[entity] = known.get(entity) or mentions.gender(head)

        self.tags, self.deps, self.seen = tags, deps[heads], seen
        self.entities = np.array(mentions.entities)
        self.is_subject = (self.deps == _DEPS["nsubj"]) | (self.deps == _DEPS["nsubj:pass"])
        self.is_plural = (tags == _TAGS["NNS"]) | (groups == 1)
        self.opens_group = np.append(groups[1:], 0) == 1  # "Acme" in "Acme and Bolt"
        self.is_salient = (kinds > 0) | self.is_subject | (self.deps == _DEPS["nmod:poss"])
        self.is_salient |= seen > 2
        # A surname does not tell "he" from "she", so each mention also has its entity's first word.
        firsts = (mentions.names.get(e, [m])[0] for m, e in enumerate(mentions.entities))
        names = [mentions.name(mentions.found[min(m, n)].head)[0] for m, n in enumerate(firsts)]
        self.words = np.array([heads, governors[heads], names]).T
        columns = (
            [_FORMS.get(lower[i], 0) for i in heads.tolist()],
            tags,
            self.deps,
            deps[governors[heads]],
            determiners[heads],
            2 * groups + self.opens_group,
            self.quoted + 2 * (totals[heads, 1] > earlier[:, 1]),
            self.depths,
            _bucket(seen),
            self.genders,
            _bucket(np.arange(len(heads)) - np.searchsorted(self.sentences, self.sentences)),
        )
        self.own = np.array(columns).T

    def candidates(self, pronouns: np.ndarray) -> np.ndarray:
        """(pronouns, candidates): earlier mentions that could agree, nearest first, then -1."""
        kind = self.kinds[pronouns, None]
        earlier = pronouns[:, None] - np.arange(1, min(_REACH, pronouns[-1] + 1) + 1)
        at = np.maximum(earlier, 0)
        kinds, is_plural = self.kinds[at], self.is_plural[at]
        fits = (earlier >= 0) & np.where(kinds > 0, kinds == kind, (kind == THEY) | ~is_plural)
        fits &= (kind != THEY) | is_plural | ~self.opens_group[at]
        fits &= (kind >= IT) | (self.genders[at] == kind) | (self.genders[at] == 0)
        ranks = fits.cumsum(1)
        fits &= (ranks <= _NEAR) | self.is_salient[at] | (is_plural & (ranks <= 2 * _NEAR))
        order = np.argsort(~fits, 1, kind="stable")[:, :_CANDIDATES]
        return np.where(fits, earlier, -1)[np.arange(len(order))[:, None], order]

    def pairs(self, pronouns: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """(pronouns, candidates, features)."""
        own, at = pronouns[:, None], np.maximum(candidates, 0)
        kind, is_pronoun = self.kinds[own], self.kinds[at] > 0
        plural = self.is_plural[at] | (self.tags[at] == _TAGS["NNPS"])
        agrees = np.where(kind == THEY, plural, (kind == IT) | (self.tags[at] == _TAGS["NNP"]))
        gender = self.genders[at]
        agrees = (np.where(gender > 0, gender == kind, agrees) | is_pronoun) & (candidates >= 0)
        subjects, apart = agrees & self.is_subject[at], self.sentences[own] - self.sentences[at]

        def height(steps: int) -> np.ndarray:
            """How far above the pronoun the word lies that is so many steps above the candidate."""
            same = self.above[own] == self.above[at, steps][..., None]
            return same.argmax(-1) + same.any(-1)

        seen, entities = self.seen[at], self.entities[at]
        is_topic = (seen > 1) & (seen == (seen * agrees).max(1, keepdims=True))
        has_nearer = np.tril(entities[..., None] == entities[:, None], -1).any(-1)
        by_gender = (gender > 0) * (1 + (gender == kind) + 2 * (kind >= IT))
        columns = (
            _bucket(self.heads[own] - self.heads[at]),
            _bucket(apart),
            _bucket(np.arange(candidates.shape[1])),
            _bucket(agrees.cumsum(1)) * agrees,
            _bucket(subjects.cumsum(1)) * subjects,
            _bucket(is_pronoun.cumsum(1)),
            by_gender + 4 * (plural != (kind == THEY)),
            is_topic + 2 * has_nearer,
            # A subject's hold on the pronoun fades with each clause and sentence in between.
            apart.clip(max=3) * 4 + self.is_subject[at] * self.depths[at].clip(1, 3),
            height(0),
            height(1) + 8 * self.is_subject[at],
            height(2),
            (self.deps[at] == self.deps[own]) + 2 * self.quoted[at] + 4 * self.quoted[own],
            _bucket((agrees & (apart <= 1)).sum(1, keepdims=True)),
        )
        found = np.empty((*at.shape, len(columns)), int)
        for place, column in enumerate(columns):
            found[..., place] = column
        return found

"""Which rolesets a word can have, learnt from a corpus and the frame files.

Looking a word up needs no lemmatiser and knows no language: the lexicon keeps the lemmas of the
forms that it saw, and applies their endings to the rest. While it learns English, it also keeps
every form for which those endings would give too few lemmas, or too many.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import islice
from os.path import commonprefix
from typing import Any, NamedTuple

import numpy as np

from ..records import KINDS, Frame, Roleset, Sentence
from . import english

SENSE_FEATURES = 10
_FOLLOWS, _NEXT, _MISSING = range(len(KINDS), len(KINDS) + 3)  # the features of a particle
_LONGEST_RULE = 5
_LONGEST_GUESS = 7
_PARTICLE_REACH = 6
_NO_LEMMA = "_"


class _Form(NamedTuple):
    text: str
    lemma: str
    kind: str


class _Use(NamedTuple):
    """A predicate as a corpus has it."""

    form: str
    lemma: str
    kind: str | None
    roleset: str | None


class Senses(NamedTuple):
    """The rolesets that a word can have."""

    ids: list[int]
    alone: np.ndarray  # (rolesets, SENSE_FEATURES), where no particle follows
    wanted_by: dict[str, list[int]]  # particle -> the rows of the rolesets that take it

    def features(self, words: Sequence[str], position: int) -> np.ndarray:
        features = self.alone.copy()
        for distance, word in enumerate(words[position + 1 : position + 1 + _PARTICLE_REACH]):
            if rows := self.wanted_by.get(word.lower()):
                features[rows, _FOLLOWS], features[rows, _MISSING] = 1, 0
                if distance == 0:
                    features[rows, _NEXT] = 1
        return features


@dataclass
class Lexicon:
    rolesets: list[str] = field(default_factory=list)
    # lemma -> roleset -> [kinds as a bit mask, corpus count, examples, "particle|particle"].
    # An empty particle means that the lemma alone can have the roleset.
    entries: dict[str, dict[str, list[Any]]] = field(default_factory=dict)
    lemmas: dict[str, list[str]] = field(default_factory=dict)  # form -> lemmas
    rules: dict[str, list[str]] = field(default_factory=dict)  # ending -> replacements
    guesses: dict[str, list[Any]] = field(default_factory=dict)  # "kind ending" -> [cut, add]

    def __post_init__(self) -> None:
        self._index = {roleset: i for i, roleset in enumerate(self.rolesets)}

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def candidates(self, words: Sequence[str], position: int) -> dict[int, list[float]]:
        """The word's possible rolesets, by index, each with ``SENSE_FEATURES`` features."""
        senses = self.senses(words[position].lower())
        return dict(zip(senses.ids, senses.features(words, position).tolist(), strict=True))

    def senses(self, form: str) -> Senses:
        """What ``candidates`` knows from a lower-case word alone."""
        found: dict[int, list[float]] = {}
        wanted_by = defaultdict(list)
        for lemma in self._lemmas_of(form):
            for roleset, (kinds, count, examples, particles) in self.entries[lemma].items():
                if self._index[roleset] in found:
                    continue
                particles = particles.split("|")
                for particle in particles:
                    wanted_by[particle].append(len(found))
                found[self._index[roleset]] = [
                    *(float(kinds >> i & 1) for i in range(len(KINDS))),
                    0.0,
                    0.0,
                    float("" not in particles),
                    # A count of one reads as none: in training, that one is the target.
                    math.log(max(count, 1)) / 3,
                    math.log1p(examples) / 2,
                    float(roleset.endswith(".01")),
                    float(lemma == form),
                ]
        alone = np.array(list(found.values()), np.float32).reshape(-1, SENSE_FEATURES)
        return Senses(list(found), alone, dict(wanted_by))

    def index(self, roleset: str) -> int | None:
        return self._index.get(roleset)

    def lemma(self, word: str, kind: str, roleset: str | None = None) -> str:
        """The lemma under which the word has the roleset, or else the likeliest by its ending."""
        form = word.lower()
        lemma = self._listed_lemma(form, kind, roleset)
        # An example that marks a compound's first word gives "brown" the lemma "browntan". An
        # English lemma adds at most a letter to its word, where a Turkish one adds an ending.
        if len(lemma) > len(form) + 1 and lemma.startswith(form) and self._english:
            return form
        return lemma

    @cached_property
    def _english(self) -> bool:
        return self._is_english()

    def _listed_lemma(self, form: str, kind: str, roleset: str | None) -> str:
        lemmas = self._lemmas_of(form)
        if roleset is None and lemmas:
            return lemmas[0]
        if entries := {a: self.entries[a][roleset] for a in lemmas if roleset in self.entries[a]}:
            # "Killing" has kill.01 twice: as a noun of its own, and as a form of the verb.
            return max(entries, key=lambda lemma: entries[lemma][0] & _bit(kind))
        if form in self.lemmas:
            return self.lemmas[form][0]
        cut, add = self._guess(kind, form[1:])
        return form[: len(form) - cut] + add

    def _guess(self, kind: str, ending: str) -> list[Any]:
        for size in range(min(_LONGEST_GUESS, len(ending)), 0, -1):
            if guess := self.guesses.get(f"{kind} {ending[-size:]}"):
                return guess
        return [0, ""]

    def _lemmas_of(self, form: str) -> list[str]:
        lemmas = [*self.lemmas.get(form, ()), form]
        if form not in self.lemmas:
            for size in range(min(_LONGEST_RULE, len(form) - 2), 0, -1):
                lemmas += [form[:-size] + add for add in self.rules.get(form[-size:], ())]
        return [lemma for lemma in dict.fromkeys(lemmas) if lemma in self.entries]

    def learn(
        self,
        sentences: Iterable[Sentence],
        rolesets: Mapping[str, Roleset] | None = None,
        examples: Sequence[Sentence] = (),
    ) -> None:
        """Add to the lexicon. Rolesets that it already has keep their indices."""
        rolesets = rolesets or {}
        self._learn_aliases(rolesets, Counter(s.frames[0].roleset for s in examples))
        self._forget(_NO_LEMMA)
        uses: Counter[_Use] = Counter()
        for sentence in sentences:
            for frame in sentence.frames:
                form = sentence.words[frame.predicate].lower()
                lemma = self._lemma_in(sentence, frame)
                uses[_Use(form, lemma, frame.kind, frame.roleset)] += 1
                self._add_lemma(form, lemma)
                if frame.roleset is not None:
                    self._add_entry(lemma, frame.roleset, frame.kind, None)
        seen = dict.fromkeys(_Form(use.form, use.lemma, use.kind or KINDS[0]) for use in uses)
        self._learn_rules(seen)
        if self.entries and self._is_english():
            # Examples give no lemmas, so earlier guesses at their forms are made anew.
            for example in examples:
                self.lemmas.pop(example.words[example.frames[0].predicate].lower(), None)
            for use in uses:
                self._add_lemma(use.form, use.lemma)
            inflected = dict.fromkeys(self._inflect({lemma: lemma for lemma in self.entries}))
            self._learn_forms([*inflected, *self._respell()])
            self.guesses = {}
            seen |= inflected
        self._learn_guesses(seen)
        self._count(uses, rolesets)
        for example in examples:
            self._learn_irregular(example, rolesets)

    def _learn_aliases(self, rolesets: Mapping[str, Roleset], examples: Counter[Any]) -> None:
        for roleset in rolesets.values():
            for alias, kind in roleset.aliases:
                lemma, *rest = alias.split("_")
                entry = self._add_entry(lemma, roleset.id, kind, rest[-1] if rest else "")
                entry[2] = examples[roleset.id]

    def _lemma_in(self, sentence: Sentence, frame: Frame) -> str:
        for lemma in (sentence.lemmas[frame.predicate] if sentence.lemmas else None, frame.lemma):
            if lemma and lemma != _NO_LEMMA:
                return lemma.lower()
        form = sentence.words[frame.predicate].lower()
        return self._listed_lemma(form, frame.kind or KINDS[0], frame.roleset)

    def _add_lemma(self, form: str, lemma: str) -> None:
        if lemma not in self.lemmas.setdefault(form, []):
            self.lemmas[form].append(lemma)

    def _add_entry(
        self, lemma: str, roleset: str, kind: str | None, particle: str | None
    ) -> list[Any]:
        if roleset not in self._index:
            self._index[roleset] = len(self.rolesets)
            self.rolesets.append(roleset)
        entry = self.entries.setdefault(lemma, {}).setdefault(roleset, [0, 0, 0, particle or ""])
        if kind is not None:
            entry[0] |= _bit(kind)
        if particle is not None and particle not in entry[3].split("|"):
            entry[3] += "|" + particle
        return entry

    def _forget(self, lemma: str) -> None:
        self.entries.pop(lemma, None)
        for form in [form for form, lemmas in self.lemmas.items() if lemma in lemmas]:
            self.lemmas[form].remove(lemma)
            if not self.lemmas[form]:
                del self.lemmas[form]

    def _count(self, uses: Counter[_Use], rolesets: Mapping[str, Roleset]) -> None:
        """Count each use under the lemma that the frame files give its roleset.

        A corpus may call "lay" a form of "lie" and still give it lay.01. Left so, every form of
        "lie" would have that roleset.
        """
        named = {(a.split("_")[0], r.id) for r in rolesets.values() for a, _ in r.aliases}
        aliases = {alias for alias, _ in named}
        counts: Counter[tuple[str, str]] = Counter()
        moved = set()
        for (form, lemma, _, roleset), count in uses.items():
            if roleset is None:
                continue
            if lemma != form and lemma in aliases and (lemma, roleset) not in named:
                moved.add((lemma, roleset))
                lemma = next((a for a in self._lemmas_of(form) if (a, roleset) in named), lemma)
            counts[lemma, roleset] += count
        for lemma, roleset in moved - counts.keys():
            del self.entries[lemma][roleset]
        # Not the sum: a corpus that is learnt again must not turn its counts of one into two.
        for (lemma, roleset), count in counts.items():
            entry = self.entries[lemma][roleset]
            entry[1] = max(entry[1], count)

    def _is_english(self) -> bool:
        """Whether English inflection explains at least half of the inflected forms known."""
        explained = [
            any(form in english.inflections(a, kind, ()) for a in lemmas for kind in KINDS)
            for form, lemmas in islice(self.lemmas.items(), 1000)
            if form not in lemmas
        ]
        return 2 * sum(explained) >= len(explained)

    def _inflect(self, spellings: Mapping[str, str]) -> Iterator[_Form]:
        """Every form of each spelling, with the lemma that it spells."""
        for spelling, lemma in spellings.items():
            for kind in KINDS:
                if any(entry[0] & _bit(kind) for entry in self.entries[lemma].values()):
                    for form in (spelling, *english.inflections(spelling, kind, self.entries)):
                        yield _Form(form, lemma, kind)

    def _respell(self) -> Iterator[_Form]:
        return self._inflect(
            {other: a for a in self.entries for other in english.spellings(a, self.entries)}
        )

    def _learn_forms(self, forms: Iterable[_Form]) -> None:
        """Keep the forms whose lemmas the rules get wrong: "sang" has one, "hoped" only one."""
        lemmas: dict[str, list[str]] = defaultdict(list, {a: [a] for a in self.entries})
        for form, lemma, _ in forms:
            lemmas[form].append(lemma)
        for text, right in lemmas.items():
            found = set(self._lemmas_of(text))
            if not found >= set(right) or (text not in self.lemmas and found != set(right)):
                for lemma in right:
                    self._add_lemma(text, lemma)

    def _learn_rules(self, forms: Iterable[_Form]) -> None:
        rules: Counter[tuple[str, str]] = Counter()
        for form, lemma, _ in forms:
            if (stem := len(commonprefix([form, lemma]))) >= 2:
                rules[form[stem:], lemma[stem:]] += 1
        # An ending that fewer than three words share is an irregular form or a typing error.
        for (ending, replacement), count in rules.most_common():
            if ending and count >= 3 and replacement not in self.rules.setdefault(ending, []):
                self.rules[ending].append(replacement)

    def _learn_guesses(self, forms: Iterable[_Form]) -> None:
        """Keep an ending where its words outvote what the shorter endings say."""
        votes: dict[tuple[str, str], Counter[tuple[int, str]]] = defaultdict(Counter)
        for form, lemma, kind in forms:
            if (stem := len(commonprefix([form, lemma]))) >= 2:
                for size in range(max(1, len(form) - stem), min(_LONGEST_GUESS, len(form)) + 1):
                    votes[kind, form[-size:]][len(form) - stem, lemma[stem:]] += 1
        for kind, ending in sorted(votes, key=lambda key: len(key[1])):
            counts, (cut, add) = votes[kind, ending], self._guess(kind, ending)
            guess, count = counts.most_common(1)[0]
            # One word vouches for its own compounds, but not for all that end in its last letters.
            if count - counts[cut, add] >= (1 if len(ending) >= 5 else 2):
                self.guesses.setdefault(f"{kind} {ending}", list(guess))

    def _learn_irregular(self, example: Sentence, rolesets: Mapping[str, Roleset]) -> None:
        """Keep a form such as "swam", which no ending leads to its roleset's alias."""
        frame = example.frames[0]
        form = example.words[frame.predicate].lower()
        known = self._lemmas_of(form)
        if any(frame.roleset in self.entries[lemma] for lemma in known):
            return
        aliases = [alias.split("_")[0] for alias, _ in rolesets[frame.roleset or ""].aliases]
        closest = max(aliases, key=lambda a: (len(commonprefix([a, form])), -len(a)), default="")
        # A word that has lemmas needs more likeness, as some examples mark the wrong word.
        if len(commonprefix([closest, form])) >= (min(4, len(form)) if known else 1):
            for lemma in (*known, closest):
                self._add_lemma(form, lemma)


def _bit(kind: str) -> int:
    return 1 << KINDS.index(kind)

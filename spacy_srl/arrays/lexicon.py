"""Which rolesets a word can have, learnt from a corpus and the frame files.

The lexicon needs no lemmatiser and knows no language: it keeps the lemmas of the forms
that it saw, and applies their endings to the rest.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from os.path import commonprefix
from typing import Any

from ..records import KINDS, Frame, Roleset, Sentence

SENSE_FEATURES = 10
_LONGEST_ENDING = 5
_PARTICLE_REACH = 6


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
        form = words[position].lower()
        following = [word.lower() for word in words[position + 1 : position + 1 + _PARTICLE_REACH]]
        found: dict[int, list[float]] = {}
        for lemma in self._lemmas_of(form):
            for roleset, (kinds, count, examples, particles) in self.entries[lemma].items():
                particles = particles.split("|")
                present = any(particle in following for particle in particles)
                found.setdefault(
                    self._index[roleset],
                    [
                        *(float(kinds >> i & 1) for i in range(len(KINDS))),
                        float(present),
                        float(bool(following) and following[0] in particles),
                        float(not present and "" not in particles),
                        # A count of one reads as none: in training, that one is the target.
                        math.log(max(count, 1)) / 3,
                        math.log1p(examples) / 2,
                        float(roleset.endswith(".01")),
                        float(lemma == form),
                    ],
                )
        return found

    def index(self, roleset: str) -> int | None:
        return self._index.get(roleset)

    def lemma(self, word: str, kind: str, roleset: str | None = None) -> str:
        """The lemma under which the word has the roleset, or else the likeliest by its ending."""
        form = word.lower()
        for lemma in self._lemmas_of(form):
            if roleset is None or roleset in self.entries[lemma]:
                return lemma
        if form in self.lemmas:
            return self.lemmas[form][0]
        for size in range(min(_LONGEST_ENDING, len(form) - 1), 0, -1):
            if guess := self.guesses.get(f"{kind} {form[-size:]}"):
                return form[: len(form) - guess[0]] + guess[1]
        return form

    def _lemmas_of(self, form: str) -> list[str]:
        lemmas = [*self.lemmas.get(form, ()), form]
        if form not in self.lemmas:
            for size in range(min(_LONGEST_ENDING, len(form) - 2), 0, -1):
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
        pairs: dict[tuple[str, str, str], None] = {}
        for sentence in sentences:
            for frame in sentence.frames:
                form, lemma = (
                    sentence.words[frame.predicate].lower(),
                    self._lemma_in(sentence, frame),
                )
                pairs[form, lemma, frame.kind or KINDS[0]] = None
                self._add_lemma(form, lemma)
                if frame.roleset is not None:
                    self._add_entry(lemma, frame.roleset, frame.kind, None)[1] += 1
        self._learn_endings(pairs)
        for example in examples:
            self._learn_irregular(example, rolesets)

    def _learn_aliases(self, rolesets: Mapping[str, Roleset], examples: Counter[Any]) -> None:
        for roleset in rolesets.values():
            for alias, kind in roleset.aliases:
                lemma, *rest = alias.split("_")
                entry = self._add_entry(lemma, roleset.id, kind, rest[-1] if rest else "")
                entry[2] = examples[roleset.id]

    def _lemma_in(self, sentence: Sentence, frame: Frame) -> str:
        if sentence.lemmas and sentence.lemmas[frame.predicate]:
            return sentence.lemmas[frame.predicate].lower()
        if frame.lemma:
            return frame.lemma.lower()
        return self.lemma(sentence.words[frame.predicate], frame.kind or KINDS[0], frame.roleset)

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
            entry[0] |= 1 << KINDS.index(kind)
        if particle is not None and particle not in entry[3].split("|"):
            entry[3] += "|" + particle
        return entry

    def _learn_endings(self, pairs: Iterable[tuple[str, str, str]]) -> None:
        rules: Counter[tuple[str, str]] = Counter()
        guesses: dict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
        for form, lemma, kind in pairs:
            stem = len(commonprefix([form, lemma]))
            if stem >= 2:
                rules[form[stem:], lemma[stem:]] += 1
                for size in range(max(1, len(form) - stem), min(_LONGEST_ENDING, len(form)) + 1):
                    guesses[f"{kind} {form[-size:]}"][len(form) - stem, lemma[stem:]] += 1
        # An ending that fewer than three words share is an irregular form or a typing error.
        for (ending, replacement), count in rules.most_common():
            if ending and count >= 3 and replacement not in self.rules.setdefault(ending, []):
                self.rules[ending].append(replacement)
        for key, counts in guesses.items():
            guess, count = counts.most_common(1)[0]
            if count >= 3:
                self.guesses.setdefault(key, list(guess))

    def _learn_irregular(self, example: Sentence, rolesets: Mapping[str, Roleset]) -> None:
        """Keep a form such as "swam", which no ending leads to its roleset's alias."""
        frame = example.frames[0]
        form = example.words[frame.predicate].lower()
        known = self._lemmas_of(form)
        if any(frame.roleset in self.entries[lemma] for lemma in known):
            return
        aliases = [alias.split("_")[0] for alias, _ in rolesets[frame.roleset or ""].aliases]
        closest = max(aliases, key=lambda a: (len(commonprefix([a, form])), -len(a)), default="")
        if closest[:1] == form[:1]:
            for lemma in (*known, closest):
                self._add_lemma(form, lemma)

"""What transformations borrow from the corpus: verb forms, clauses, objects and adjuncts."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from spacy_srl.records import Frame, Sentence

from .clauses import Clause
from .draft import Declined, Draft, Phrase
from .inflection import Verbs, is_nominal
from .names import is_person

PERSON = "a person"
LONGEST_CLAUSE = 35
_TIME = re.compile(
    r"(on|in|at|last|during|after|before)\b.*(day|night|week|month|year|morning|evening|summer"
    r"|winter|\d{4}|uary|March|April|May|June|July|August|ember|October)$|yesterday$|.* ago$"
)


class Stock:
    """``clauses`` has each clause of the corpus that can stand alone, as a sentence.

    ``about`` lists the short ones by what their subject is, ``fillers`` has noun phrases by
    roleset and role, and ``times`` has adjuncts that suit any past event.
    """

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.verbs = Verbs(sentences)
        self.clauses: list[Sentence] = []
        self.about: defaultdict[str, list[Sentence]] = defaultdict(list)
        self.fillers: defaultdict[tuple[str | None, str], list[Sentence]] = defaultdict(list)
        self.times: list[Sentence] = []
        transitive = _transitive(sentences)
        for sentence in sentences:
            for clause in _clauses(sentence, self.verbs, transitive):
                self.clauses.append(clause)
                with suppress(Declined):
                    self._index(clause)

    def _index(self, sentence: Sentence) -> None:
        clause = Clause.of(sentence, self.verbs)
        if len(sentence.words) <= 12 and not clause.front and (key := topic(clause.subject)):
            self.about[key].append(sentence)
        for phrase in (*clause.front, clause.subject, *clause.after):
            if len(phrase.words) > 6 or any(item.dep == "punct" for item in phrase.words):
                continue
            if phrase.role == "ARGM-TMP":
                text = " ".join(item.text for item in phrase.words)
                if _TIME.match(text) and not any(w.tag.startswith("V") for w in phrase.words):
                    self.times.append(_alone(clause.draft, phrase))
            elif is_nominal(phrase) and phrase.head.tag in ("NN", "NNS"):
                key_role = clause.proposition.roleset, phrase.role
                self.fillers[key_role].append(_alone(clause.draft, phrase))


def topic(phrase: Phrase) -> str | None:
    """What two phrases must share for the one to take the other's verb."""
    if is_person(phrase):
        return PERSON
    return phrase.head.lemma if phrase.head.tag.startswith("NN") else None


def borrow(draft: Draft, fragment: Sentence) -> Phrase:
    words = draft.adopt(fragment)
    return Phrase(words, next(item for item in words if item.governor is None))


def _alone(draft: Draft, phrase: Phrase) -> Sentence:
    phrase.head.attach(None, "root")
    return draft.finish(phrase.words, capital=False)


def _core(frame: Frame) -> int:
    return sum(argument.role[3:].isdigit() for argument in frame.arguments)


def _transitive(sentences: Sequence[Sentence]) -> set[str | None]:
    """The rolesets that nearly always have something besides their agent."""
    balance: Counter[str | None] = Counter()
    for sentence in sentences:
        for frame in sentence.frames:
            if _is_lone_agent(frame):
                balance[frame.roleset] -= 4
            elif _core(frame):
                balance[frame.roleset] += 1
    return set(+balance)


def _is_lone_agent(frame: Frame) -> bool:
    return _core(frame) == 1 and any(argument.role == "ARG0" for argument in frame.arguments)


def _clauses(sentence: Sentence, verbs: Verbs, transitive: set[str | None]) -> Iterator[Sentence]:
    if {"goeswith", "reparandum"} & set(sentence.deps or ()):
        return
    for frame in sentence.frames:
        if _is_lone_agent(frame) and frame.roleset in transitive:
            continue  # "as you know" leaves no sentence
        if frame.kind == "verb" and frame.arguments and frame.lemma != "be":
            with suppress(Declined):
                draft = Draft(sentence)
                clause = Clause(draft, verbs, draft.words[frame.predicate]).finish()
                if len(clause.words) <= LONGEST_CLAUSE and is_balanced(clause):
                    yield clause


def is_balanced(sentence: Sentence) -> bool:
    count = (sentence.tags or ()).count
    return count("``") == count("''") and count("-LRB-") == count("-RRB-")

"""The noun phrases and pronouns of a parse, and which noun phrases name one entity."""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ...doc.parse import Parse

HE, SHE, IT, THEY = KINDS = 1, 2, 3, 4  # and 0 for a noun phrase
_FORMS = "he him his himself", "she her hers herself", "it its itself", "they them their theirs"
PRONOUNS = {form: kind for kind, forms in zip(KINDS, _FORMS, strict=True) for form in forms.split()}
PRONOUNS |= {"themselves": THEY, "themself": THEY}

_NOUNS = {"NN", "NNS", "NNP", "NNPS"}
_STAND_INS = {"CD", "DT", "JJ", "JJR", "JJS", "FW", "ADD"}  # "two of the ships", "the poor"
_ARGUMENTS = {"nsubj", "nsubj:pass", "obj", "iobj", "obl", "obl:agent", "nmod", "nmod:poss"}
_OF_A_NAME = {"flat", "compound", "nmod:desc", "goeswith"}
_BEFORE = _OF_A_NAME | {"det", "det:predet", "amod", "nummod", "nmod:poss"}
_AFTER = _OF_A_NAME | {"nmod", "nummod", "fixed", "amod"}
_ASIDES = {"acl", "acl:relcl", "advcl:relcl", "appos", "parataxis"}
_EDGES = {",", ":", ".", "POS", "``", "''", "-LRB-", "-RRB-", "HYPH", "CC"}
_DEMONSTRATIVES = {"this", "that", "these", "those"}
_MOST_NAMES = 4
_PAIRS = {"''": "``", "-RRB-": "-LRB-"}


@cache
def _genders() -> dict[str, int]:
    """Given names, titles and nouns that mostly take "he", and those that mostly take "she"."""
    lists = files("spacy_srl").joinpath("data/genders.txt").read_text("utf-8").split("\n\n")
    return {word: kind for kind, words in enumerate(lists, HE) for word in words.split()}


class Mention(NamedTuple):
    head: int
    kind: int = 0
    is_group: bool = False  # the head with its conjuncts: "Acme and Bolt"


class Mentions:
    """``entities`` has, for each mention, the first one that rules take for the same entity."""

    def __init__(self, parse: Parse) -> None:
        self.parse, self.lower = parse, [word.lower() for word in parse.words]
        self.below: dict[int | None, list[int]] = defaultdict(list)
        for word, head in enumerate(parse.heads):
            self.below[head].append(word)
        self.found: list[Mention] = []
        for word, (tag, dep) in enumerate(zip(parse.tags, parse.deps, strict=True)):
            if self.lower[word] in PRONOUNS and (tag[0] == "P" or not parse.words[word].isupper()):
                self.found.append(Mention(word, PRONOUNS[self.lower[word]]))
            elif (tag in _NOUNS or (tag in _STAND_INS and dep in _ARGUMENTS)) and self._heads(word):
                self.found.append(Mention(word))
                if self.under(word, "conj"):
                    self.found.append(Mention(word, is_group=True))
        self.entities = list(range(len(self.found)))
        self.names: dict[int, list[int]] = defaultdict(list)  # the first few of each entity
        self._link()

    def under(self, word: int | None, *deps: str) -> list[int]:
        return [i for i in self.below.get(word, ()) if self.parse.deps[i] in deps]

    def _heads(self, word: int) -> bool:
        """Whether it heads a phrase that could name something: not so in "he is a lawyer"."""
        parse = self.parse
        if parse.deps[word] in _OF_A_NAME or self.lower[word] in _DEMONSTRATIVES:
            return False
        is_conjunct = parse.deps[word] == "conj" and not self.under(word, "nsubj")
        subject = self._subject(parse.heads[word] if is_conjunct else word)
        return subject is None or self.lower[subject] not in PRONOUNS or self.is_name(word)

    def _subject(self, word: int) -> int | None:
        """What is said to be the word."""
        if not self.under(word, "cop") or self.under(word, "case"):
            return None
        return next(iter(self.under(word, "nsubj")), None)

    def is_name(self, word: int | None) -> bool:
        return word is not None and self.parse.tags[word].startswith("NNP")

    def name(self, word: int) -> list[int]:
        """Without a title."""
        return sorted([word, *self.under(word, "flat", "compound")])

    def gender(self, word: int) -> int:
        """By its title or given name, which come first, or else by its noun. 0 if unknown."""
        words = sorted([word, *self.under(word, *_OF_A_NAME)]) if self.is_name(word) else [word]
        genders = (_genders().get(self.lower[i], 0) for i in words[:-1] or words)
        return next(filter(None, genders), 0)

    def _link(self) -> None:
        """By apposition, by "is", by the same words, and by a surname that only one name has."""
        parse, lower = self.parse, self.lower
        at: dict[int | None, int] = {}
        known: dict[tuple[str, ...], int | None] = {}
        for m, (word, kind, is_group) in enumerate(self.found):
            if kind or is_group:
                continue
            name, is_name = self.name(word), self.is_name(word)
            marks = self.under(word, "amod", "nmod", "nmod:poss", "nummod", "nmod:desc")
            key = tuple(lower[i] for i in (*marks, *name))
            other = parse.heads[word] if parse.deps[word] == "appos" else self._subject(word)
            doubts = self.under(word, "advmod", "aux", "mark") or self.under(other, "conj")
            if other in at and not doubts and not (is_name and self.is_name(other)):
                self.entities[m] = at[other]
            elif is_name or any(lower[i] == "the" for i in self.under(word, "det")):
                self.entities[m] = m if (earlier := known.get(key)) is None else earlier
            at[word] = known[key] = entity = self.entities[m]
            short = (lower[name[-1]],)
            if not is_name:
                known[short] = entity
                continue
            if len(name) > 1 and known.setdefault(short, entity) != entity:
                known[short] = None
            if len(self.names[entity]) < _MOST_NAMES:
                self.names[entity].append(m)

    def best(self, mention: int, pronoun: int) -> int:
        """What to call the mention's entity: a person's full name, any other name, or a phrase."""
        entity, word = self.entities[mention], self.found[mention].head
        names = [m for m in self.names.get(entity, ()) if m < pronoun]
        if names and (self.found[pronoun].kind < IT or not self.is_name(word)):
            return max(names, key=lambda m: self._fullness(self.found[m].head))
        is_aside = self.parse.deps[word] == "appos" or self._subject(word) is not None
        return entity if is_aside and not self.is_name(word) else mention

    def _fullness(self, word: int) -> tuple[bool, bool]:
        name = self.name(word)
        return len(self.phrase(Mention(word))) <= len(name) + 2, len(name) > 1

    def phrase(self, mention: Mention) -> range:
        """Its words, without a preposition, an apposition, a clause or a final "'s"."""
        head, parse = mention.head, self.parse
        after = _AFTER | {"conj"} if mention.is_group else _AFTER
        kept = [i for i in self.below[head] if parse.deps[i] in (_BEFORE if i < head else after)]
        last = max(self.under(head, "conj")) if mention.is_group else head
        ends = (i for i in self.under(head, *_ASIDES, "conj", "cop") if i > last)
        words, stop = [head], min(ends, default=len(parse.words))
        while kept:
            word = kept.pop()
            if word > last and (parse.deps[word] in _ASIDES or self._is_set_off(word)):
                stop = min(stop, word, *self.below.get(word, ()))
            else:
                words.append(word)
                kept += self.below.get(word, ())
        inner = [i for i in words if i == head or (i < stop and parse.tags[i] not in _EDGES)]
        start, end = min(inner), max(inner) + 1
        for closing, opening in _PAIRS.items():
            unclosed = parse.tags[start:end].count(opening) - parse.tags[start:end].count(closing)
            end += unclosed > 0 and parse.tags[end : end + 1] == [closing]
            start -= unclosed < 0 and parse.tags[start - 1 : start] == [opening]
        return range(start, end)

    def _is_set_off(self, word: int) -> bool:
        """As in "Ann Lee, of Leeds," and "Acme (in Ohio)"."""
        first = min(self.below.get(word) or [word])
        return self.parse.deps[word].startswith("nmod") and self.lower[first] in (",", "(")

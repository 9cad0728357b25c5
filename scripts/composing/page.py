"""A sentence being composed: phrases with their parse, and verbs with their roles."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from spacy_srl.records import Sentence

from ..transforms import names
from ..transforms.draft import Draft, Phrase, Proposition, Word, listed, punctuation, require, word
from ..transforms.inflection import SINGULAR, number_of
from .vocabulary import Deed, Slot, Vocabulary

_PREPOSITIONS = listed("""about after at because before behind beside by due during except for from
    in into near notwithstanding of on onto out outside to under with""")
_CLOSED = {
    **dict.fromkeys(listed("the a an all any each no some this these such half"), ("DT", "det")),
    **dict.fromkeys(listed("his her its my their"), ("PRP$", "nmod:poss")),
    **dict.fromkeys(listed("one two three five six ten million billion"), ("CD", "nummod")),
    "nearly": ("RB", "advmod"),
}
_PRONOUNS = listed("he him she her it we you them")
_PLURALS = listed("police people children cattle sheep")
_SYLLABLES = listed("""al an ar bel bri cor da del dor el en fa fen gar hal ib il ja jor ka kel lan
    li lo ma mer mi na nor ol os pa quin ra ren ri sa sel ta tho ul va ven wen yo zan""")
_ENDINGS = listed("a an ek el en ia ik in is it o or us ett a o e")
_TRADES = listed(
    "Holdings Partners Ventures Systems Energy Motors Foods Robotics Media Steel Health"
)


class Page:
    def __init__(self, vocabulary: Vocabulary, random: Random) -> None:
        self.vocabulary, self.random = vocabulary, random
        self.draft = Draft()

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def phrase(self, *choices: str) -> Phrase:
        """One of these, filled in. Each preposition opens a phrase on the noun before it."""
        tokens = self.vocabulary.expand(self.random.choice(choices), self.random).split()
        parts: list[list[str]] = [[]]
        for token in tokens:
            if token in _PREPOSITIONS and not set(parts[-1]) <= set(_PREPOSITIONS):
                parts.append([])
            parts[-1].append(token)
        phrases = list(map(self._marked, parts))
        for above, below in zip(phrases, phrases[1:], strict=False):
            below.head.attach(above.head, "nmod")
        return Phrase([item for phrase in phrases for item in phrase.words], phrases[0].head)

    def filler(self, slot: Slot, preposition: str = "") -> Phrase:
        return self.phrase(*(f"{preposition} {text}" for text in slot.fillers))

    def adverb(self, name: str) -> Phrase:
        item = word(self.random.choice(self.vocabulary.lists[name]), "RB")
        return Phrase([item], item)

    def _marked(self, tokens: Sequence[str]) -> Phrase:
        noun = self._noun([token for token in tokens if token not in _PREPOSITIONS])
        marks = [word(token, "IN", noun.head, "case") for token in tokens if token in _PREPOSITIONS]
        return Phrase([*marks, *noun.words], noun.head)

    def _noun(self, tokens: Sequence[str]) -> Phrase:
        if tokens[-1] in ("@who", "@people", "@firm", "@city"):
            return self._named(tokens[-1])
        figures = [str(self.random.randint(2, 90)) if t == "@number" else t for t in tokens]
        *compounds, last = figures[-1].split("_")
        head = word(last, _tag(last, alone=len(tokens) == 1))
        before = [self._modifier(text, head) for text in figures[:-1]]
        words = [*before, *(word(text, "NN", head, "compound") for text in compounds), head]
        if words[0].text == "a":
            require(head.tag != "NNS")
            words[0].text = "an" if words[1].text[0] in "aeio" else "a"
        if last.isdigit() and before:  # "Section 4"
            head.attach(before[0], "flat")
            head, before[0].tag = before[0], "NN"
        return Phrase(words, head)

    def _modifier(self, text: str, head: Word) -> Word:
        tag, dep = ("CD", "nummod") if text.isdigit() else _CLOSED.get(text, ("JJ", "amod"))
        item = word(text, tag, head, dep)
        if roleset := self.vocabulary.participles.get(text):
            item.tag, item.lemma = "VBN", lemma_of(roleset)
            self.draft.add_verb(item, roleset, Phrase([head], head, "ARG1"))
        return item

    def _named(self, kind: str) -> Phrase:
        """Many names are coined, so that a model learns to read names that it has never seen."""
        random, coined = self.random, self.chance(0.4)
        if kind == "@city":
            return names.place(random)
        if kind == "@firm" and coined:
            return names.name(f"{self._coin()} {random.choice(_TRADES)}", flat=False)
        if kind == "@firm":
            return names.organisation(random)
        if kind == "@who" and coined:
            return names.name(self._coin())
        return names.somebody(random, plural=kind == "@people" or self.chance(0.1))

    def _coin(self) -> str:
        syllables = self.random.choices(_SYLLABLES, k=self.random.choice([1, 1, 2]))
        return "".join([*syllables, self.random.choice(_ENDINGS)]).capitalize()

    def deeds(self, count: int = 1, instrument: bool = False) -> tuple[str, list[Deed]]:
        """A kind of thing, and some of what can be done to it."""
        every = self.vocabulary.deeds
        (thing,) = self.random.choices(list(every), list(map(len, every.values())))
        deeds = [deed for deed in every[thing] if deed.instrument or not instrument]
        return thing, self.random.sample(deeds, count)

    def thing(self, name: str, described: float = 0.12) -> Phrase:
        article = self.random.choice(["the", "the", "the", "the", "a", "this"])
        phrase = self.phrase(f"{article} @{name}" + f" with @{name}-with" * self.chance(described))
        require(article != "this" or phrase.head.tag == "NN")
        return phrase

    def verb(self, roleset: str, tag: str = "VBD", subject: Phrase | None = None) -> Verb:
        """The present agrees with ``subject``."""
        number = number_of(subject) if subject else SINGULAR
        tag, lemma = "VBP" if tag == "VBZ" and number != SINGULAR else tag, lemma_of(roleset)
        text = self.vocabulary.verbs.form(lemma, tag, number)
        if roleset == "lie.07" and tag == "VBD":
            text = "lay"
        item = Word(text, tag, lemma)
        self.draft.add_verb(item, roleset)
        return Verb(item, self.draft.propositions[-1])

    def finish(self, *parts: Phrase | Verb | Word | Sequence[Word]) -> Sentence:
        words = joined(*parts)
        root = next(item for item in words if item.governor is None)
        return self.draft.finish([*words, punctuation(".", root)])


class Verb:
    """A verb with the words that follow it."""

    def __init__(self, head: Word, proposition: Proposition) -> None:
        self.head, self.proposition, self.words = head, proposition, [head]

    def share(self, role: str, phrase: Phrase) -> Verb:
        """An argument that the parse attaches elsewhere."""
        self.proposition.arguments.append(phrase.labelled(role))
        return self

    def take(self, role: str, phrase: Phrase, dep: str = "nsubj") -> Verb:
        """An argument that stands before the verb."""
        phrase.head.attach(self.head, dep)
        return self.share(role, phrase)

    def then(self, role: str, phrase: Phrase, dep: str = "") -> Verb:
        """An argument that comes next."""
        bare = "obl:unmarked" if role.startswith("ARGM") else "obj"
        self.words += phrase.words
        return self.take(role, phrase, dep or ("obl" if phrase.words[0].tag == "IN" else bare))

    def marked(self, text: str) -> Phrase:
        """As a clause that opens with "to" or a preposition."""
        mark = word(text, "TO" if text == "to" else "IN", self.head, "mark")
        return Phrase([mark, *self.words], self.head)


def lemma_of(roleset: str) -> str:
    return roleset.partition(".")[0]


def joined(*parts: Phrase | Verb | Word | Sequence[Word]) -> list[Word]:
    words: list[Word] = []
    for part in parts:
        if isinstance(part, Phrase | Verb):
            words += part.words
        else:
            words += [part] if isinstance(part, Word) else part
    return words


def coordinated(parts: Sequence[Verb | Phrase], conjunction: str = "and") -> Phrase:
    first, words = parts[0].head, list(parts[0].words)
    for part in parts[1:]:
        part.head.attach(first, "conj")
        last = part is parts[-1]
        link = word(conjunction, "CC", part.head, "cc") if last else punctuation(",", part.head)
        words += [link, *part.words]
    return Phrase(words, first)


def _tag(text: str, alone: bool) -> str:
    if text in _PRONOUNS:
        return "PRP"
    if text.isdigit():
        return "CD"
    plural = text in _PLURALS or (text.endswith("s") and not text.endswith(("ss", "us")))
    return ("NNP" if alone and text.istitle() else "NN") + "S" * plural

"""A sentence under edit. Labels point at words, not positions, so they follow a word that moves."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from spacy_srl.records import KINDS, ROOT, Argument, Frame, Sentence, split_role

_CLINGS_LEFT = {",", ".", "?", "!", ";", ":", ")", "]", "n't", "'s", "’s", "'", "%"}
_PUNCTUATION_TAGS = {"(": "-LRB-", "[": "-LRB-", ")": "-RRB-", "]": "-RRB-", ".": ".", "?": "."}


class Declined(Exception):
    """The transformation does not fit this sentence, or might make a label wrong."""


def require(condition: object) -> None:
    if not condition:
        raise Declined


def listed(text: str) -> tuple[str, ...]:
    """A word list. An underscore joins the words of one entry."""
    return tuple(item.replace("_", " ") for item in text.split())


@dataclass(eq=False, slots=True)
class Word:
    text: str
    tag: str
    lemma: str
    dep: str = "root"
    governor: Word | None = field(default=None, repr=False)
    # The original spacing holds for as long as the same word comes next.
    follower: Word | None = field(default=None, repr=False)
    space: bool = True

    def attach(self, governor: Word | None, dep: str) -> None:
        self.governor, self.dep = governor, dep

    def capitalise(self) -> None:
        if self.text.islower():
            self.text = self.text[0].upper() + self.text[1:]


@dataclass(eq=False, slots=True)
class Phrase:
    """Some words with their head and, as an argument, their role."""

    words: list[Word]
    head: Word
    role: str = ""

    def labelled(self, role: str) -> Phrase:
        return Phrase(list(self.words), self.head, role)


@dataclass(eq=False, slots=True)
class Proposition:
    """A frame under edit. ``words`` is the predicate with its adjacent particles."""

    predicate: Word
    words: list[Word]
    arguments: list[Phrase]
    roleset: str | None
    kind: str | None
    lemma: str | None


def word(text: str, tag: str, governor: Word | None = None, dep: str = "root") -> Word:
    """A new word that is its own lemma."""
    return Word(text, tag, text, dep, governor)


def punctuation(text: str, governor: Word, tag: str | None = None) -> Word:
    return word(text, tag or _PUNCTUATION_TAGS.get(text, ","), governor, "punct")


def between_commas(words: Sequence[Word], head: Word) -> list[Word]:
    return [punctuation(",", head), *words, punctuation(",", head)]


def glue(words: Sequence[Word]) -> None:
    for left, right in zip(words, words[1:], strict=False):
        left.follower, left.space = right, False


class Draft:
    """Change the words and propositions, then ``finish`` with the words in their new order."""

    def __init__(self, sentence: Sentence) -> None:
        self.source = sentence
        self.propositions: list[Proposition] = []
        self.words = self.adopt(sentence)

    def adopt(self, sentence: Sentence) -> list[Word]:
        """Take in a sentence's frames, and return its words without the opening capital."""
        if not (sentence.tags and sentence.lemmas and sentence.heads and sentence.deps):
            raise Declined
        require(set(sentence.complete) == set(KINDS))
        words = list(map(Word, sentence.words, sentence.tags, sentence.lemmas, sentence.deps))
        for item, head in zip(words, sentence.heads, strict=True):
            item.governor = None if head == ROOT else words[head]
        for item, follower, space in zip(words, words[1:], sentence.spaces or (), strict=False):
            item.follower, item.space = follower, space
        first = _first(words)
        if first.lemma.islower() and first.text.istitle() and not first.tag.startswith("NNP"):
            first.text = first.text.lower()
        for frame in sentence.frames:
            arguments = []
            for argument in frame.arguments:
                if argument.span is None or argument.head is None:
                    raise Declined
                members = words[slice(*argument.span)]
                arguments.append(Phrase(members, words[argument.head], argument.role))
            predicate, extent = words[frame.predicate], words[slice(*frame.extent)]
            self.propositions.append(
                Proposition(predicate, extent, arguments, frame.roleset, frame.kind, frame.lemma)
            )
        return words

    @property
    def root(self) -> Word:
        return next(item for item in self.words if item.governor is None)

    def children(self, governor: Word, *deps: str) -> list[Word]:
        return [w for w in self.words if w.governor is governor and (not deps or w.dep in deps)]

    def subtree(self, head: Word) -> Phrase:
        """A word with all that depends on it."""
        members, pending = {head}, [head]
        while pending:
            children = self.children(pending.pop())
            members.update(children)
            pending += children
        return Phrase([item for item in self.words if item in members], head)

    def proposition(self, predicate: Word) -> Proposition | None:
        return next((p for p in self.propositions if p.predicate is predicate), None)

    def arguments(self) -> list[Phrase]:
        return [argument for p in self.propositions for argument in p.arguments]

    def add_verb(self, verb: Word, roleset: str, *arguments: Phrase) -> None:
        self.propositions.append(
            Proposition(verb, [verb], list(arguments), roleset, "verb", verb.lemma)
        )

    def grow(self, phrase: Phrase, words: Iterable[Word]) -> None:
        """Add words to every argument that holds the whole phrase."""
        members, extra = set(phrase.words), list(words)
        for argument in self.arguments():
            if members <= set(argument.words):
                argument.words = [*argument.words, *extra]

    def substitute(self, old: Phrase, new: Phrase) -> None:
        """Put one phrase in another's place: in the words, the arguments and the dependencies."""
        gone = set(old.words)
        new.head.attach(old.head.governor, old.head.dep)
        for item in self.words:
            if item.governor is old.head and item not in gone:
                item.governor = new.head
        self.words = _spliced(self.words, gone, new.words)
        for argument in self.arguments():
            if gone <= set(argument.words):
                argument.words = _spliced(argument.words, gone, new.words)
                if argument.head in gone:
                    argument.head = new.head

    def finish(self, words: Sequence[Word] | None = None, capital: bool = True) -> Sentence:
        """The sentence of these words. Labels of words that were left out go with them."""
        words = _tidy(self.words if words is None else words)
        index = {item: position for position, item in enumerate(words)}
        roots = [item for item in words if item.governor is None]
        require(len(index) == len(words) and len(roots) == 1)
        heads = []
        for item in words:
            if item.governor is None or item.governor in index:
                heads.append(ROOT if item.governor is None else index[item.governor])
            else:
                require(item.dep == "punct")
                heads.append(index[roots[0]])
        if capital:
            _first(words).capitalise()
        frames = [_frame(p, words, index) for p in self.propositions if p.predicate in index]
        return Sentence(
            words=tuple(item.text for item in words),
            frames=tuple(sorted(frames, key=lambda frame: frame.predicate)),
            spaces=(*map(_space, words, words[1:]), False),
            lemmas=tuple(item.lemma for item in words),
            tags=tuple(item.tag for item in words),
            heads=tuple(heads),
            deps=tuple(item.dep for item in words),
            id=self.source.id,
            document=self.source.document,
        )


def _first(words: Sequence[Word]) -> Word:
    return next((item for item in words if item.dep != "punct"), words[0])


def _spliced(words: list[Word], gone: set[Word], new: list[Word]) -> list[Word]:
    start = next(position for position, item in enumerate(words) if item in gone)
    return [*words[:start], *new, *(item for item in words[start:] if item not in gone)]


def _tidy(words: Sequence[Word]) -> list[Word]:
    """Drop the commas that an edit left first, last or before another stop."""
    kept: list[Word] = []
    for item, following in zip(words, [*(w.text for w in words[1:]), "."], strict=True):
        if item.text != "," or (kept and following not in {",", ".", "?", "!", ";", ":"}):
            kept.append(item)
    return kept


def _space(left: Word, right: Word) -> bool:
    if left.follower is right and not (right.tag == "MD" and right.text.isalpha()):  # was "'ll"
        return left.space
    return not (right.text in _CLINGS_LEFT or right.tag == "''" or left.tag in ("``", "-LRB-"))


def _frame(proposition: Proposition, words: list[Word], index: dict[Word, int]) -> Frame:
    require(all(item in index for item in proposition.words))
    start, end = _span(proposition.words, words, index)
    arguments = []
    for phrase in proposition.arguments:
        if any(item in index and item.dep != "punct" for item in phrase.words):
            require(phrase.head in index)
            span = _span(phrase.words, words, index)
            require(span[0] <= index[phrase.head] < span[1])
            if phrase.role == "C-V" and span[0] == end:
                end = span[1]
            else:
                arguments.append(Argument(phrase.role, span, index[phrase.head]))
    arguments.sort(key=lambda argument: argument.extent)
    extents = sorted([(start, end), *(argument.extent for argument in arguments)])
    require(all(left[1] <= right[0] for left, right in zip(extents, extents[1:], strict=False)))
    seen = {"V"}
    for argument in arguments:
        prefix, role = split_role(argument.role)
        require(prefix != "C-" or role in seen)
        seen.add(role)
    return Frame(
        index[proposition.predicate],
        tuple(arguments),
        proposition.roleset,
        proposition.kind,
        proposition.lemma,
        (start, end) if end - start > 1 else None,
    )


def _span(members: list[Word], words: list[Word], index: dict[Word, int]) -> tuple[int, int]:
    """Only punctuation may come between the words of one argument."""
    places = {index[item] for item in members if item in index}
    start, end = min(places), max(places) + 1
    require(all(place in places or words[place].dep == "punct" for place in range(start, end)))
    return start, end

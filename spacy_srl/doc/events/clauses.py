"""A sentence's frames as clauses: one for each thing that happens, nested as the text nests them.

PropBank gives "did not make a decision" three frames, and "is able" two. A clause joins them.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

from spacy.tokens import Span, Token

from ...records import Roleset, split_role
from ..descriptions import bundled_roleset, find_roleset
from ..frames import Frame
from . import phrases, words
from .words import lower

_SEMI_MODALS = frozenset({"have.02", "have.07", "go.04", "get.06", "use.03"})


@dataclass(frozen=True, eq=False)
class Part:
    """One piece of an argument, under its plain role."""

    role: str
    span: Span
    head: int
    score: float
    continues: bool = False  # a later piece, as ``C-ARG1`` is
    relative: bool = False  # a relative pronoun stands for it

    @property
    def is_core(self) -> bool:
        return not self.role.startswith("ARGM")

    def covers(self, i: int) -> bool:
        return self.span.start <= i < self.span.end


@dataclass(eq=False)
class Clause:
    frame: Frame  # the one that says what happens
    support: Frame | None  # its light verb or copula
    parts: list[Part]
    sentence: Span
    verbs: frozenset[int]  # every verb of the sentence
    parent: Clause | None = field(default=None, repr=False)
    slot: Part | None = None  # the parent's argument in which it lies

    @property
    def verb(self) -> Token:
        """The word that takes the tense, or the noun or adjective itself if there is none."""
        return (self.support or self.frame).token

    @property
    def is_verbal(self) -> bool:
        return self.verb.i in self.verbs

    @cached_property
    def roleset(self) -> Roleset | None:
        return _roleset(self.frame)

    @cached_property
    def action(self) -> str:
        frame = self.frame
        lemma = _lemma(frame)
        stem = (frame.roleset or lemma).rpartition(".")[0].replace("_", " ") or lemma
        if frame.kind == "noun" and self.roleset is not None:
            verbs = [
                word.replace("_", " ") for word, kind in self.roleset.aliases if kind == "verb"
            ]
            return stem if stem in verbs or not verbs else verbs[0]
        if frame.kind == "adjective":
            return lemma
        if " " in stem:
            return stem
        # A roleset is named for one of its words, which need not be this one: "liken" for "like".
        known = self.roleset is not None and (lemma, "verb") in self.roleset.aliases
        particles = [lower(token) for token in self.particles]
        return " ".join([lemma if known else stem, *particles])

    @cached_property
    def particles(self) -> list[Token]:
        frame = self.support or self.frame
        distant = [token for a in frame.arguments if a.role == "C-V" for token in a.span]
        return [token for token in (*frame.predicate, *distant) if token.i != frame.token.i]

    @cached_property
    def group(self) -> Span:
        """The verb with the auxiliaries and adverbs before it: "has not yet been signed"."""
        doc, start = self.verb.doc, self.verb.i
        taken = [part for part in self.parts if part.is_core]
        i = start - 1
        while self.is_verbal and i >= self.sentence.start and not any(p.covers(i) for p in taken):
            word = lower(doc[i])
            after_to = lower(doc[start]) == "to"
            if (
                after_to
                and word in words.SEMI_MODALS
                and self._is_semi_modal(doc[i])
                or word in words.NEGATIONS
                or (word == "to" and not after_to)
            ):
                start = i
            elif word in words.AUXILIARIES and not after_to:
                if word == "'s" and doc[i].i not in self.verbs:
                    break
                start = i
            elif not (word in words.MID_ADVERBS or word.endswith("ly") or doc[i].is_space):
                break
            i -= 1
        return doc[start : self.verb.i + 1]

    def _is_semi_modal(self, token: Token) -> bool:
        # In "the aim is to win" and "what it has to offer" the first verb is a clause of its own.
        return self.parent is None or self.parent.verb.i != token.i

    @cached_property
    def auxiliaries(self) -> list[Token]:
        """Those of the group, and one that a question or a condition puts before the subject."""
        found = [token for token in self.group[:-1] if lower(token) in words.AUXILIARIES]
        subject = self.subject
        if subject is not None and subject.span.end <= self.verb.i and not self.is_infinitive:
            i = subject.span.start - 1
            if i > self.sentence.start and lower(self.verb.doc[i]) in words.NEGATIONS:
                i -= 1
            if i >= self.sentence.start and lower(token := self.verb.doc[i]) in words.AUXILIARIES:
                opens = i == self.sentence.start or self.parent is None
                found[:0] = [token] if opens and self.group.start - subject.span.end < 2 else []
        return found

    @property
    def is_infinitive(self) -> bool:
        first = [lower(token) for token in self.group[:-1] if lower(token) not in words.NEGATIONS]
        return first[:1] == ["to"]

    @property
    def is_gerund(self) -> bool:
        first = (self.auxiliaries or [self.verb])[0]
        word = lower(first)
        return self.is_verbal and word.endswith("ing") and word != _lemma(self.frame)

    @property
    def is_bare(self) -> bool:
        """Whether the verb has the form of a dictionary's entry."""
        return self.is_verbal and lower(self.verb) == _lemma(self.support or self.frame)

    @property
    def is_passive(self) -> bool:
        if self.is_bare and self.is_infinitive and not self.group[:-1].text.endswith("be"):
            return False
        if lower(self.verb).endswith("ing") or not self.is_verbal:
            return False
        before = [lower(token) for token in self.group[:-1] if lower(token) in words.AUXILIARIES]
        if before and (before[-1] in words.BE - {"'s"} or before[-1].startswith(("get", "got"))):
            return lower(self.group[-2]) != "to"
        return any(p.role == "ARG0" and lower(p.span[0]) == "by" for p in self.parts)

    @cached_property
    def subject(self) -> Part | None:
        """The argument that is, or is understood as, the grammatical subject."""
        bare = [
            part
            for part in self.parts
            if part.is_core and not part.continues and not phrases.preposition(part.span)
        ]
        before = [part for part in bare if part.span.end <= self.verb.i]
        doer = next((part for part in bare if part.role == "ARG0"), None)
        if doer is not None and (doer in before or not self.is_passive):
            return doer
        return before[-1] if before else None

    def is_clausal(self, part: Part) -> bool:
        """Whether an argument is a clause, rather than a phrase that may have one inside it."""
        span = part.span
        if not any(i in self.verbs for i in range(span.start, span.end)):
            return False
        if part.head in self.verbs or lower(span[0]) in ("that", "whether", "if", "to"):
            return lower(span[0]) != "to" or part.head in self.verbs or span[1].i in self.verbs
        # A copula's clause is headed by what follows it: "it was a mistake".
        before = [lower(token) for token in span.doc[span.start : part.head]]
        return not words.BE.difference({"'s"}).isdisjoint(before) or any(
            i in self.verbs for i in range(span.start + 1, part.head) if lower(span.doc[i]) == "'s"
        )


def _lemma(frame: Frame) -> str:
    return (frame._record.lemma or frame.token.lemma_ or frame.token.text).lower()


def _roleset(frame: Frame) -> Roleset | None:
    return find_roleset(frame.roleset) or bundled_roleset(frame.roleset)


def _head(span: Span) -> int:
    """For annotation without heads: the last word before a preposition or a conjunction."""
    span = span[phrases.preposition(span) :]
    stops = words.PREPOSITIONS | words.CLAUSE_OPENERS | {"and", "or", "nor", ","}
    return next((token.i for token in span[1:] if lower(token) in stops), span.end) - 1


def _parts(frame: Frame, frames: list[Frame]) -> list[Part]:
    arguments = frame.arguments
    roles = {argument.role for argument in arguments}
    parts = []
    for argument in arguments:
        prefix, role = split_role(argument.role)
        if role in ("V", "ARGM-LVB") or (prefix == "R-" and role in roles):
            continue
        span = phrases.trim(argument.span)
        head = argument.head.i if argument.head is not None else _head(span)
        head = head if span.start <= head < span.end else _head(span)
        continues = prefix == "C-" and role in roles
        part = Part(role, span, head, argument.score, continues, f"R-{role}" in roles)
        if prefix == "R-" or (len(span) == 1 and lower(span[0]) in words.RELATIVES):
            part = _antecedent(part, frames)
            if prefix == "R-" and not part.relative:
                continue
        parts.append(part)
    return parts


def _antecedent(pronoun: Part, frames: list[Frame]) -> Part:
    """What a "who" stands for, when its own frame does not say: the phrase just before it."""
    doc, i = pronoun.span.doc, pronoun.span.start
    end = i - 1 if i and doc[i - 1].text == "," else i
    if lower(doc[i]) == "that" and end < i:
        return pronoun
    before = [
        argument.span
        for frame in frames
        for argument in frame.arguments
        if argument.span.start < end <= argument.span.end
        and not any(argument.span.start <= f.token.i < end for f in frames if _is_verb(f))
    ]
    if not before or not pronoun.is_core:
        return pronoun
    span = doc[max(span.start for span in before) : end]
    span = span[phrases.preposition(span) :]
    if len(span) == 1 and lower(span[0]) in words.PREPOSITIONS | words.MID_ADVERBS:
        return pronoun
    return replace(pronoun, span=span, head=_head(span), relative=True)


def _is_verb(frame: Frame) -> bool:
    return frame.kind in ("verb", None)


def _supported(verb: Frame, by_token: dict[int, Frame]) -> Frame | None:
    """The noun or adjective for which this verb only carries the tense."""
    for argument in verb.arguments:
        span = argument.span
        head = argument.head.i if argument.head is not None else _head(span)
        other = by_token.get(head)
        if other is None or _is_verb(other) or head < verb.token.i and argument.role != "ARGM-PRR":
            continue
        if argument.role == "ARGM-PRR":
            return other
        if (verb.roleset, argument.role, other.kind) == ("be.01", "ARG2", "adjective"):
            return other
        roleset, phrase = _roleset(other), f"{_lemma(verb)}_{_lemma(other)}"
        if argument.role == "ARG1" and roleset and (phrase, None) in roleset.aliases:
            return other
    return None


def _joined(frame: Frame, support: Frame, frames: list[Frame]) -> list[Part]:
    """The predicate's own arguments, and those of its verb that say something more."""
    own = [part for part in _parts(frame, frames) if not part.covers(support.token.i)]
    roles = {part.role for part in own}
    for part in _parts(support, frames):
        span = part.span
        if part.covers(frame.token.i) or part.role == "ARGM-PRR":
            continue
        if any(span.start < other.span.end and other.span.start < span.end for other in own):
            continue
        if not part.is_core or part.role not in roles:
            own.append(part)
    return sorted(own, key=lambda part: part.span.start)


def _is_helper(frame: Frame, by_token: dict[int, Frame]) -> bool:
    if frame.is_auxiliary or frame.roleset in _SEMI_MODALS:
        return True
    # "They are to share the prize": the second verb has the same subject.
    i = frame.token.i
    subject, main = frame.get("ARG1"), by_token.get(i + 2)
    if frame.roleset != "be.01" or subject is None or main is None:
        return False
    return lower(frame.token.nbor()) == "to" and any(a.span == subject.span for a in main.arguments)


def _is_eventful(clause: Clause) -> bool:
    if clause.is_verbal:
        return bool(clause.parts) or lower(clause.verb) not in words.AUXILIARIES
    return any(part.is_core for part in clause.parts)


def _nest(clauses: list[Clause]) -> None:
    """Give each clause the narrowest argument that it lies in, unless that would close a circle."""
    by_token = {clause.verb.i: clause for clause in clauses}
    candidates = [
        (len(part.span), not outer.is_verbal, part, outer, by_token[i])
        for outer in clauses
        for part in outer.parts
        for i in range(part.span.start, part.span.end)
        if i in by_token and not (part.relative or _is_borrowed(part, outer, by_token[i]))
    ]
    for _, _, part, outer, inner in sorted(candidates, key=lambda found: found[:2]):
        if inner.parent is None:
            above: Clause | None = outer
            while above is not None and above is not inner:
                above = above.parent
            if above is None:
                inner.parent, inner.slot = outer, part


def _is_borrowed(part: Part, outer: Clause, inner: Clause) -> bool:
    """Whether ``outer`` only describes a noun: "signed" in "the sale of Bolt signed in May"."""
    return not inner.is_verbal and any(
        other.covers(outer.verb.i) for other in inner.parts if part.span.end <= outer.verb.i
    )


def find_clauses(sentence: Span, frames: list[Frame]) -> list[Clause]:
    """The clauses of one sentence, in text order."""
    by_token = {frame.token.i: frame for frame in frames}
    verbs = frozenset(i for i, frame in by_token.items() if _is_verb(frame))
    supports: dict[int, Frame] = {}
    for i, frame in by_token.items():
        if i in verbs and (other := _supported(frame, by_token)) is not None:
            supports.setdefault(other.token.i, frame)
        elif i not in verbs and (light := frame.get("ARGM-LVB")) and light.span.start in verbs:
            supports.setdefault(i, by_token[light.span.start])
    supporting = {frame.token.i for frame in supports.values()}
    clauses = []
    for i, frame in by_token.items():
        if i not in supporting and not _is_helper(frame, by_token):
            support = supports.get(i)
            parts = _joined(frame, support, frames) if support else _parts(frame, frames)
            clauses.append(Clause(frame, support, parts, sentence, verbs))
    clauses = [clause for clause in clauses if _is_eventful(clause)]
    _nest(clauses)
    return clauses

"""``Clause``: one thing that happens, with the little grammar that the rules need of it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from spacy.tokens import Span, Token

from ...records import Roleset
from ..descriptions import bundled_roleset, find_roleset
from ..frames import Frame
from . import actions, phrases, words
from .parts import Part
from .words import lower


def roleset_of(frame: Frame) -> Roleset | None:
    """The user's frame files may hold only their own rolesets."""
    return find_roleset(frame.roleset) or bundled_roleset(frame.roleset)


@dataclass(eq=False)
class Clause:
    frame: Frame  # the one that says what happens
    support: Frame | None  # its light verb or copula
    parts: list[Part]
    sentence: Span
    verbs: frozenset[int]  # every verb of the sentence
    parent: Clause | None = field(default=None, repr=False)
    slot: Part | None = None  # the parent's argument in which it lies
    leader: Clause | None = field(default=None, repr=False)  # the first verb of its series
    alternative: bool = False  # "or" joins it to another verb

    def add(self, part: Part) -> None:
        self.parts = sorted([*self.parts, part], key=lambda part: part.span.start)
        self.forget()

    def continue_from(self, leader: Clause) -> None:
        self.leader = leader
        self.forget()

    def forget(self) -> None:
        """Drop what was worked out from the parts, the parent and the leader, as they change."""
        for name in "group", "subject", "auxiliaries", "is_infinitive", "is_passive":
            vars(self).pop(name, None)

    @property
    def helped_by(self) -> Clause | None:
        """The leader, if this verb takes its auxiliaries too: "was washed and dried"."""
        leader = self.leader
        if leader is None or self.is_bare or self.is_gerund:
            return leader
        if not leader.is_passive:
            return leader if lower(self.verb).endswith(("ed", "en")) else None
        # Not in "was shot and died", nor in "was elected and served two terms".
        undergoes = self.roleset is None or "ARG0" in self.roleset.roles
        acts = any(p.role == "ARG0" and p.span.end <= self.verb.i for p in self.parts)
        return leader if undergoes and not acts and not lower(self.verb).endswith("s") else None

    @property
    def subject_role(self) -> str:
        """The role that a subject would have."""
        roles = sorted(self.roleset.roles) if self.roleset else []
        return "ARG1" if self.is_passive else next(iter(roles), "ARG0")

    @cached_property
    def verb(self) -> Token:
        """The word that takes the tense, or the noun or adjective itself if there is none."""
        return (self.support or self.frame).token

    @property
    def is_verbal(self) -> bool:
        return self.verb.i in self.verbs

    @cached_property
    def roleset(self) -> Roleset | None:
        return roleset_of(self.frame)

    @cached_property
    def action(self) -> str:
        return actions.name(self.frame, self.support, self.roleset, self.particles)

    @cached_property
    def particles(self) -> list[Token]:
        frame = self.support or self.frame
        distant = [token for a in frame.arguments if a.role == "C-V" for token in a.span]
        return [token for token in (*frame.predicate, *distant) if token.i != frame.token.i]

    @cached_property
    def group(self) -> Span:
        """The verb with the auxiliaries and adverbs before it: "has not yet been signed"."""
        doc, start = self.verb.doc, self.verb.i
        if start > 1 and doc[start - 2 : start].text.lower() in ("re-", "co-", "pre-"):
            start -= 2
        ends = [p.span.end for p in self.parts if p.is_core and p.span.end <= start]
        limit = max([self.sentence.start, *ends]) if self.is_verbal else start
        for i in reversed(range(limit, start)):
            word = lower(doc[i])
            if word in words.NEGATIONS or self._helps(doc[i], lower(doc[start]) == "to"):
                start = i
            elif not (word in words.MID_ADVERBS or word.endswith("ly") or doc[i].is_space):
                break
        return doc[start : self.verb.i + 1]

    def _helps(self, token: Token, before_to: bool) -> bool:
        word = lower(token)
        # In "the aim is to win" and "what it has to offer" the first verb is a clause of its own.
        if self.parent is not None and self.parent.verb.i == token.i:
            return False
        if before_to:
            return word in words.SEMI_MODALS
        return token.i in self.verbs if word == "'s" else word in words.AUXILIARIES or word == "to"

    @cached_property
    def auxiliaries(self) -> list[Token]:
        """Those of the group, after one that a question or a condition puts before the subject."""
        found = [token for token in self.group[:-1] if lower(token) in words.AUXILIARIES]
        subject, doc = self.subject, self.verb.doc
        if subject is None or self.is_infinitive or not self.is_verbal:
            return found
        i = subject.span.start - 1
        i -= i > self.sentence.start and lower(doc[i]) in words.NEGATIONS
        inverted = (
            i >= self.sentence.start
            and lower(doc[i]) in words.AUXILIARIES
            and 0 <= self.group.start - subject.span.end < 2
            and not subject.relative
            and (self.parent is None or self.parent.verb.i != i)
        )
        return [doc[i], *found] if inverted else found

    @cached_property
    def is_infinitive(self) -> bool:
        first = [lower(token) for token in self.group[:-1] if lower(token) not in words.NEGATIONS]
        return first[:1] == ["to"] or (self.leader is not None and self.leader.is_infinitive)

    @property
    def is_gerund(self) -> bool:
        first = (self.auxiliaries or [self.verb])[0]
        plain = first.i == self.verb.i and self.is_bare  # "sing"
        return self.is_verbal and lower(first).endswith("ing") and not plain

    @property
    def is_bare(self) -> bool:
        """Whether the verb has the form of a dictionary's entry."""
        return self.is_verbal and lower(self.verb) == (self.support or self.frame).lemma.lower()

    @cached_property
    def is_passive(self) -> bool:
        if not self.is_verbal or lower(self.verb).endswith("ing") or lower(self.verb) in words.BE:
            return False
        helpers = [w for w in map(lower, self.group[:-1]) if w in words.AUXILIARIES or w == "to"]
        if helpers and helpers[-1] != "'s":
            return helpers[-1] in words.BE or helpers[-1].startswith(("get", "got"))
        if (leader := self.helped_by) is not None and leader.is_passive and not self.is_bare:
            return True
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

    @property
    def is_relative(self) -> bool:
        start = self.group.start
        after_pronoun = start > 0 and lower(self.verb.doc[start - 1]) in words.RELATIVES
        if after_pronoun and all(not part.covers(start - 1) for part in self.parts):
            return True
        return any(part.relative for part in self.parts)

    def is_clausal(self, part: Part) -> bool:
        """Whether an argument is a clause, rather than a phrase that may have one inside it."""
        span = part.span
        inside = [i for i in range(span.start, span.end) if i in self.verbs]
        if not inside:
            return False
        if part.head in self.verbs or lower(span[0]) in ("whether", "if"):
            return True
        if lower(span[0]) == "that":
            return part.head > inside[0] or part.head != span.start + 1
        if lower(span[0]) == "to" and inside[0] == span.start + 1:
            return True
        # A copula's clause is headed by what follows it: "it was a mistake".
        return any(lower(span.doc[i]) in words.BE for i in inside if i < part.head)

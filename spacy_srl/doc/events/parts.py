"""A frame's arguments as the rules read them: under plain roles, with "who" resolved."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass, replace

from spacy.tokens import Span

from ...records import split_role
from ..frames import Argument, Frame
from . import phrases, words
from .words import lower

# How many frames each way may hold an antecedent, which keeps an endless sentence's time linear.
_NEIGHBOURS = 12


@dataclass(frozen=True, eq=False)
class Part:
    """One piece of an argument."""

    role: str
    span: Span
    head: int
    score: float
    continues: bool = False  # a later piece, as ``C-ARG1`` is
    relative: bool = False  # a relative pronoun stands for it

    @property
    def is_core(self) -> bool:
        return not self.role.startswith("ARGM")

    @property
    def wording(self) -> str:
        return " ".join(map(lower, self.span))

    def covers(self, i: int) -> bool:
        return self.span.start <= i < self.span.end


def is_verb(frame: Frame) -> bool:
    return frame.kind in ("verb", None)


def head_of(argument: Argument) -> int:
    span, head = phrases.trim(argument.span), argument.head
    return head.i if head is not None and span.start <= head.i < span.end else _guess_head(span)


def _guess_head(span: Span) -> int:
    """For annotation without heads: the last word before a preposition or a conjunction."""
    span = span[phrases.preposition(span) :]
    stops = words.PREPOSITIONS | words.CLAUSE_OPENERS | {"and", "or", "nor", ","}
    return next((token.i for token in span[1:] if lower(token) in stops), span.end) - 1


def _narrows(argument: Argument) -> bool:
    """Whether it is a phrase such as "whose shares" or "two of whom"."""
    span = argument.span[phrases.preposition(argument.span) :]
    ending = " ".join(map(lower, span[-2:]))
    return len(span) > 1 and (lower(span[0]) == "whose" or ending in ("of whom", "of which"))


def read_parts(frame: Frame, frames: list[Frame]) -> list[Part]:
    """The arguments of a frame, which is one of a sentence's ``frames``."""
    arguments = frame.arguments
    roles = {argument.role.removesuffix("-DSP") for argument in arguments}
    # In "the firm whose shares fell" it was not the firm that fell.
    narrower = {a.role[2:]: a for a in arguments if a.role.startswith("R-") and _narrows(a)}
    parts = []
    for argument in arguments:
        prefix, role = split_role(argument.role.removesuffix("-DSP"))  # direct speech
        if role in ("V", "ARGM-LVB") or (prefix == "R-" and role in roles):
            continue
        argument = argument if prefix else narrower.get(role, argument)
        span, continues = phrases.trim(argument.span), prefix == "C-" and role in roles
        part = Part(role, span, head_of(argument), argument.score, continues, f"R-{role}" in roles)
        if (prefix == "R-" or lower(span[0]) == "whose") and _narrows(argument):
            part = replace(part, relative=True)
        elif part.is_core and (prefix == "R-" or part.wording in words.RELATIVES):
            part = antecedent(part, frames)
        stranded = part.is_core and part.wording in words.PREPOSITIONS - words.PARTICLES
        if not (stranded or span[-1].is_space) and (prefix != "R-" or part.relative):
            parts.append(part)
    return parts


def antecedent(pronoun: Part, frames: list[Frame]) -> Part:
    """What a "who" stands for, when its own frame does not say: the phrase just before it."""
    doc, i = pronoun.span.doc, pronoun.span.start
    end = i - 1 if i and doc[i - 1].text == "," else i
    if pronoun.wording == "that" and end < i:
        return pronoun
    place = bisect_left(frames, i, key=lambda frame: frame.token.i)
    frames = frames[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]
    last_verb = max((f.token.i for f in frames if is_verb(f) and f.token.i < end), default=-1)
    holders = [
        span
        for span in (argument.span for frame in frames for argument in frame.arguments)
        # Without a comma, "asked Ann who left" has no argument that holds both the noun and "who".
        if last_verb < span.start < end and span.end > (i if end == i else end - 1)
    ]
    if not holders:
        return pronoun
    span = doc[min(span.start for span in holders) : end]
    span = span[phrases.preposition(span) :]
    if lower(span[-1]) in words.PREPOSITIONS:
        return pronoun  # "in which", "of whom"
    return replace(pronoun, span=span, head=_guess_head(span), relative=True)

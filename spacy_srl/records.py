"""Plain records that every layer shares: Li et al.'s uniform form, with its sentence.

Indices count the words of one sentence from 0, and every end is exclusive.
``None`` always means "not annotated", which is different from "empty": training masks
the losses of unknown parts, and scoring does not count them.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

KINDS = ("verb", "noun", "adjective")
ROOT = -1


class Constituent(NamedTuple):
    """A phrase over ``words[start:end]``. Part-of-speech nodes are not constituents."""

    label: str
    start: int
    end: int


# Constituents in pre-order, so that a unary chain lists its outermost phrase first.
# A flat tree needs no recursion to walk, compare or store.
Tree = tuple[Constituent, ...]


@dataclass(frozen=True, slots=True)
class Argument:
    """One contiguous piece of an argument. It has a span, a head or both."""

    role: str
    span: tuple[int, int] | None = None
    head: int | None = None
    score: float | None = None

    @property
    def extent(self) -> tuple[int, int]:
        """The span, or the head alone where the span is unknown."""
        if self.span is not None:
            return self.span
        if self.head is None:
            raise ValueError(f"the argument {self.role} has neither a span nor a head")
        return self.head, self.head + 1


@dataclass(frozen=True, slots=True)
class Frame:
    """A predicate with its arguments in text order.

    ``span`` is set only when the predicate covers adjacent words too ("give up").
    A distant particle is a ``C-V`` argument; ``V`` itself is never an argument.
    In a ``partial`` frame the listed arguments are right, and a role that is not listed
    is unknown rather than absent.
    """

    predicate: int
    arguments: tuple[Argument, ...] = ()
    roleset: str | None = None
    kind: str | None = None
    lemma: str | None = None
    span: tuple[int, int] | None = None
    score: float | None = None
    partial: bool = False

    @property
    def extent(self) -> tuple[int, int]:
        """The words of the predicate."""
        return self.span or (self.predicate, self.predicate + 1)


@dataclass(frozen=True, slots=True)
class Sentence:
    """Words as an encoder should read them (no Penn escapes), with what is known of them.

    ``complete`` names the kinds of predicate that are annotated exhaustively: all three
    in EWT, verbs in CoNLL-2005, none in a frame file's example.
    """

    words: tuple[str, ...]
    frames: tuple[Frame, ...] = ()
    complete: tuple[str, ...] = KINDS
    spaces: tuple[bool, ...] | None = None
    lemmas: tuple[str, ...] | None = None
    tags: tuple[str, ...] | None = None
    heads: tuple[int, ...] | None = None
    deps: tuple[str, ...] | None = None
    tree: Tree | None = None
    id: str | None = None
    document: str | None = None


@dataclass(frozen=True, slots=True)
class Roleset:
    """One sense in the frame files, with its roles' descriptions and its words by kind."""

    id: str
    description: str
    roles: dict[str, str]
    aliases: tuple[tuple[str, str | None], ...] = ()
    links: tuple[tuple[str, str], ...] = ()  # a role, and its function tag or a VerbNet role
    classes: tuple[str, ...] = ()  # VerbNet's


def split_role(role: str) -> tuple[str, str]:
    """Split ``C-ARG1`` into ``("C-", "ARG1")`` and ``ARG1`` into ``("", "ARG1")``."""
    return (role[:2], role[2:]) if role[:2] in ("C-", "R-") else ("", role)

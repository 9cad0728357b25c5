"""What ``doc._.srl`` holds: frames and arguments over spaCy's tokens and spans."""

from __future__ import annotations

import re
from os.path import commonprefix
from typing import Any

from spacy.tokens import Doc, Span, Token

from .. import records
from ..records import split_role
from . import storage
from .descriptions import find_roleset, verbnet_role

# PropBank's rolesets for the auxiliary uses of these verbs.
AUXILIARIES = frozenset({"be.03", "have.01", "do.01", "get.24", "become.03"})

COLUMNS = (
    *("predicate", "predicate_token", "predicate_start_char", "roleset", "kind", "predicate_score"),
    *("role", "text", "start", "end", "start_char", "end_char", "head", "head_token", "score"),
    *("sentence", "sentence_start_char", "sentence_end_char", "frame", "lemma"),
)

_CORE = re.compile(r"([CR]-)*ARG[0-9A](-.*)?")


def _place(span: Span) -> dict[str, Any]:
    return {
        "text": span.text,
        "start": span.start,
        "end": span.end,
        "start_char": span.start_char,
        "end_char": span.end_char,
    }


def _word(token: Token) -> dict[str, Any]:
    end = token.idx + len(token)
    return {"text": token.text, "i": token.i, "start_char": token.idx, "end_char": end}


class Argument:
    """One contiguous piece of an argument. Gold annotation may lack its head or score."""

    __slots__ = ("_frame", "_record")

    def __init__(self, frame: Frame, record: records.Argument) -> None:
        self._frame, self._record = frame, record

    @property
    def role(self) -> str:
        return self._record.role

    @property
    def span(self) -> Span:
        start, end = self._record.extent
        return self._frame._doc[start:end]

    @property
    def text(self) -> str:
        return self.span.text

    @property
    def head(self) -> Token | None:
        """The main word. It is None only in gold annotation that has spans and no heads."""
        return None if self._record.head is None else self._frame._doc[self._record.head]

    @property
    def is_core(self) -> bool:
        """Whether the role is numbered, as ``ARG0`` and ``R-ARG1`` are, and so is no modifier."""
        return _CORE.fullmatch(self.role) is not None

    @property
    def score(self) -> float:
        return 1.0 if self._record.score is None else self._record.score

    @property
    def pieces(self) -> list[Argument]:
        """Every piece of the argument that this is a piece of: ``ARG1``, then each ``C-ARG1``."""
        groups: list[list[Argument]] = []
        for argument in self._frame.arguments:
            prefix, base = split_role(argument.role)
            earlier = [g for g in groups if prefix == "C-" and g[0].role in (base, argument.role)]
            if earlier:
                earlier[-1].append(argument)
            else:
                groups.append([argument])
        return next(group for group in groups if self in group)

    @property
    def referent(self) -> Argument | None:
        """For an ``R-`` argument such as "who", the nearest argument that it stands for."""
        prefix, base = split_role(self.role)
        found = [a for a in self._frame.arguments if prefix == "R-" and a.role == base]
        start = self._record.extent[0]
        return min(found, key=lambda a: abs(a._record.extent[1] - start), default=None)

    @property
    def description(self) -> str | None:
        """What the role means in this roleset, such as "Seller"."""
        roleset = find_roleset(self._frame.roleset)
        return roleset and roleset.roles.get(split_role(self.role)[1]) or None

    @property
    def verbnet(self) -> str | None:
        """VerbNet's name for the role, such as "Agent", which means the same in every roleset."""
        return verbnet_role(self._frame.roleset, self.role)

    def to_dict(self) -> dict[str, Any]:
        head = None if self.head is None else _word(self.head)
        return {"role": self.role, **_place(self.span), "head": head, "score": self.score}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Argument) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.role, self._record.extent))

    def __repr__(self) -> str:
        return f"{self.role}={self.text!r}"


class Frame:
    """A predicate with its roleset and arguments. Frames with the same content are equal."""

    __slots__ = ("_doc", "_record")

    def __init__(self, doc: Doc, record: records.Frame) -> None:
        self._doc, self._record = doc, record

    @property
    def token(self) -> Token:
        return self._doc[self._record.predicate]

    @property
    def predicate(self) -> Span:
        start, end = self._record.extent
        return self._doc[start:end]

    @property
    def roleset(self) -> str | None:
        return self._record.roleset

    @property
    def lemma(self) -> str:
        """The predicate word's base form. Gold annotation without one gets the nearest guess."""
        if lemma := self._record.lemma or self.token.lemma_:
            return lemma
        # A noun or an adjective often has the roleset of a verb: "sale" is sell.01.
        word = self.token.lower_
        if not self.roleset or self.kind not in ("verb", None):
            return word
        # A roleset may be named for another of its words: "browned" is browntan.01.
        roleset, name = find_roleset(self.roleset), re.split("[._]", self.roleset)[0]
        verbs = [
            a.split("_")[0] for a, kind in (roleset.aliases if roleset else ()) if kind == "verb"
        ]
        return max(
            verbs or [name], key=lambda verb: (len(commonprefix([verb, word])), verb == name)
        )

    @property
    def kind(self) -> str | None:
        return self._record.kind

    @property
    def score(self) -> float:
        return 1.0 if self._record.score is None else self._record.score

    @property
    def arguments(self) -> list[Argument]:
        return [Argument(self, record) for record in self._record.arguments]

    @property
    def partial(self) -> bool:
        """Whether this is gold annotation that leaves the roles it does not list unknown."""
        return self._record.partial

    @property
    def is_auxiliary(self) -> bool:
        return self.roleset in AUXILIARIES

    @property
    def description(self) -> str | None:
        """What the roleset means."""
        roleset = find_roleset(self.roleset)
        return roleset and roleset.description or None

    def get(self, role: str) -> Argument | None:
        return next((argument for argument in self.arguments if argument.role == role), None)

    def to_dict(self) -> dict[str, Any]:
        return {
            "token": _word(self.token),
            "predicate": _place(self.predicate),
            "roleset": self.roleset,
            "kind": self.kind,
            "score": self.score,
            "arguments": [argument.to_dict() for argument in self.arguments],
        }

    def to_records(self) -> list[dict[str, Any]]:
        """A flat row for each argument, or one row with no role for a frame that has none."""
        token = self.token
        shared = self.predicate.text, token.i, token.idx, self.roleset, self.kind, self.score
        number, sentence = storage.sentence_of(token)
        frame = storage.frames_before(token)
        origin = number, sentence.start_char, sentence.end_char, frame, self.lemma
        rows = []
        for argument in self.arguments:
            head = (None, None) if argument.head is None else (argument.head.text, argument.head.i)
            rows.append((argument.role, *_place(argument.span).values(), *head, argument.score))
        empty = (None,) * (len(COLUMNS) - len(shared) - len(origin))
        return [dict(zip(COLUMNS, shared + row + origin, strict=True)) for row in rows or [empty]]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Frame):
            return False
        return self.partial == other.partial and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.roleset, self._record.predicate))

    def __repr__(self) -> str:
        arguments = "".join(f", {argument!r}" for argument in self.arguments)
        return f"Frame({self.predicate.text!r}, {self.roleset}{arguments})"

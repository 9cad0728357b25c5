"""``doc._.srl`` and the other extension attributes: getters over what ``storage`` holds."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Span, Token

from .doc import matching, plain, storage
from .doc.frames import Frame
from .records import KINDS

if TYPE_CHECKING:
    from .events.event import Event
    from .events.triples import Triple


def _names(value: str | Iterable[str]) -> set[str]:
    return {value} if isinstance(value, str) else set(value)


class Frames(list[Frame]):
    """A list of frames in text order."""

    def filter(
        self,
        kind: str | Iterable[str] = KINDS,
        *,
        auxiliaries: bool = True,
        roleset: str | Iterable[str] | None = None,
        lemma: str | Iterable[str] | None = None,
        min_score: float = 0.0,
    ) -> Frames:
        """The frames that pass every test. A kind, a roleset or a lemma may be one or several."""
        kinds = _names(kind)
        if unknown := kinds.difference(KINDS):
            raise ValueError(f"a kind is one of {', '.join(KINDS)}, not {unknown.pop()!r}")
        if not 0 <= min_score <= 1:
            raise ValueError(f"min_score is a probability, from 0 to 1, not {min_score}")
        rolesets = None if roleset is None else _names(roleset)
        lemmas = None if lemma is None else {name.lower() for name in _names(lemma)}
        return Frames(
            frame
            for frame in self
            if (frame.kind in kinds or len(kinds) == len(KINDS))
            and (auxiliaries or not frame.is_auxiliary)
            and (rolesets is None or frame.roleset in rolesets)
            and (lemmas is None or frame.lemma.lower() in lemmas)
            and frame.score >= min_score
        )

    def events(self, *, resolve: bool = False) -> list[Event]:
        """Who did what to whom, in text order. ``resolve`` puts antecedents for pronouns."""
        from .events.event import find_events  # on first use: the entry point imports this module

        return find_events(self, resolve)

    def triples(self, *, resolve: bool = False) -> list[Triple]:
        """The events as a subject, a relation and an object, in the text's words."""
        from .events.triples import find_triples

        return find_triples(self, resolve)

    def to_records(self) -> list[dict[str, Any]]:
        """Flat rows, as ``pandas.DataFrame`` takes them."""
        return [row for frame in self for row in frame.to_records()]

    def to_spans(self) -> list[Span]:
        """Each predicate and argument as a labelled Span, as ``doc.spans`` takes them.

        ``label_`` is the role or ``V``, ``kb_id_`` the roleset, and ``id_`` the frame's number.
        """
        spans = []
        for frame in self:
            number, roleset = str(storage.frames_before(frame.token)), frame.roleset or ""
            parts = [("V", frame.predicate), *((a.role, a.span) for a in frame.arguments)]
            for role, span in parts:
                span.label_, span.kb_id_, span.id_ = role, roleset, number
                spans.append(span)
        return spans


def _frames(doc: Doc, characters: range | None) -> Frames | None:
    if not storage.is_labelled(doc):
        return None
    return Frames(Frame(doc, record) for record in storage.load_frames(doc, characters))


def doc_frames(doc: Doc) -> Frames | None:
    return _frames(doc, None)


def span_frames(span: Span) -> Frames | None:
    return _frames(span.doc, range(span.start_char, span.end_char))


def require_frames(text: Doc | Span) -> Frames:
    storage.require_labels(text.doc)
    return Frames((doc_frames(text) if isinstance(text, Doc) else span_frames(text)) or ())


def antecedent(token: Token) -> Span | None:
    from .events import pronouns

    return pronouns.antecedent(token)


def register() -> None:
    Doc.set_extension("srl", getter=doc_frames, force=True)
    Span.set_extension("srl", getter=span_frames, force=True)
    Token.set_extension("srl", getter=matching.token_frame, force=True)
    # A program may have made attributes of these names for itself, and then keeps its own.
    if not Doc.has_extension("srl_json"):
        Doc.set_extension("srl_json", getter=plain.to_json, setter=plain.from_json)
    for name, getter in (matching.GETTERS | {"srl_antecedent": antecedent}).items():
        if not Token.has_extension(name):
            Token.set_extension(name, getter=getter)

"""Whose word a clause rests on: "officials said", "according to", and quotation marks."""

from __future__ import annotations

from spacy.tokens import Doc, Span, Token

from .. import storage
from ..frames import Frame
from . import phrases, words
from .clauses import Clause
from .parts import head_of, is_verb
from .words import lower

# A speaker is looked for this close to a quotation's marks.
_NEAR = 20


def attribution(clause: Clause) -> Span | None:
    """The police, in "according to the police"."""
    spans = [part.span for part in clause.parts]
    if clause.parent is None and clause.is_verbal:
        spans += _loose_attributions(clause)
    for span in spans:
        if phrases.opening(span, ("according to",)) and len(span) > 2 and _cites(span, clause):
            return phrases.without_asides(phrases.trim(span[2:]), span.start + 2, ())
    return None


def _loose_attributions(clause: Clause) -> list[Span]:
    """Those at an end of the sentence, which a frame often gives to only one of its verbs."""
    sentence = clause.sentence
    if len(sentence) > phrases.REACH:
        return []
    commas = [token.i for token in sentence if token.text == ","]
    opening = [sentence.doc[sentence.start : i] for i in commas[:1] if i > sentence.start]
    closing = [sentence.doc[i + 1 : sentence.end] for i in commas[-1:] if i >= clause.verb.i]
    return [span for span in (*opening, *closing) if not span.start <= clause.verb.i < span.end]


def _cites(span: Span, clause: Clause) -> bool:
    """Not in "were sorted according to size", which says how."""
    if span.start < clause.verb.i or span[0].nbor(-1).is_punct:
        return True
    named = any(token.is_title for token in span[2:]) and not clause.is_passive
    return named or any(lower(t).removesuffix("s") in words.INFORMANTS for t in span[2:])


def is_reported(clause: Clause) -> bool:
    """Whether it lies in what its parent says or believes."""
    parent, slot = clause.parent, clause.slot
    if parent is None or slot is None:
        return False
    opener = lower(slot.span[0])
    if parent.action in words.REPORTING_THAT:
        return slot.is_core and opener == "that" and parent.is_clausal(slot)
    # "Explained why it failed" takes the failure for granted.
    if parent.action not in words.REPORTING or (parent.action, opener) == ("explain", "why"):
        return False
    if not slot.is_core or slot.role == "ARG0":
        return False
    if parent.action == "continue":
        return slot.span.end <= parent.verb.i and slot is not parent.subject
    if not parent.is_clausal(slot):
        # "announced its purchase of Bolt", but not "replied to their questions"
        return slot.head == clause.frame.token.i and lower(slot.span[0]) != "to"
    return not (clause.is_infinitive and parent.action in ("tell", "agree", "warn"))


def _opens(mark: Token) -> bool:
    if mark.text != '"':
        return mark.text in ("“", "``")
    spaced = mark.i == 0 or bool(mark.nbor(-1).whitespace_) or mark.nbor(-1).is_space
    return spaced and not mark.whitespace_


def _nearest_mark(doc: Doc, places: range) -> Token | None:
    for i in places:
        if doc[i].text in words.QUOTATION_MARKS:
            return doc[i]
        if doc[i].text.count("\n") > 1:
            break
    return None


def quotation(clause: Clause) -> Span | None:
    """The quotation that holds the clause, which may run over several sentences."""
    doc, subject = clause.verb.doc, clause.subject
    start = min(subject.span.start, clause.verb.i) if subject else clause.verb.i
    first = _nearest_mark(doc, range(clause.verb.i, max(-1, start - phrases.REACH), -1))
    if first is None or first.i > start or not _opens(first):
        return None
    last = _nearest_mark(doc, range(clause.verb.i, min(len(doc), start + phrases.REACH)))
    return None if last is None or _opens(last) else doc[first.i : last.i + 1]


def speaker(quoted: Span) -> Span | None:
    """Who says something just before or after a quotation, outside any other."""
    doc = quoted.doc
    start, end = max(0, quoted.start - _NEAR), min(len(doc), quoted.end + _NEAR)
    before = _nearest_mark(doc, range(quoted.start - 1, start - 1, -1))
    after = _nearest_mark(doc, range(quoted.end, end))
    sides = [doc[start if before is None else before.i + 1 : quoted.start]]
    # After a full stop, a speaker belongs to the next sentence.
    if quoted[-2].text != ".":
        sides.insert(0, doc[quoted.end : end if after is None else after.i])
    for side in filter(len, sides):
        records = storage.load_frames(doc, range(side.start_char, side.end_char))
        frames = [Frame(doc, record) for record in records]
        for frame in frames if side.start >= quoted.end else reversed(frames):
            doer = frame.get("ARG0")
            if doer is None or phrases.preposition(doer.span):
                continue  # "as quoted by" names a newspaper
            if is_verb(frame) and frame.lemma.lower() in words.REPORTING:
                verbs = {other.token.i for other in frames if is_verb(other)}
                span = phrases.without_asides(phrases.trim(doer.span), head_of(doer), verbs)
                return phrases.without_description(span, head_of(doer))
    return None

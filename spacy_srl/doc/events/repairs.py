"""Arguments that a frame left out, and that the sentence's grammar supplies."""

from __future__ import annotations

from dataclasses import replace

from spacy.tokens import Span

from . import phrases, words
from .clauses import Clause
from .parts import Part
from .words import lower

# The score of a phrase that a rule found, where the model found none.
GUESSED = 0.5


def supply_content(clause: Clause) -> None:
    """Give "..., officials said" and "officials said: ..." what was said."""
    core = [part for part in clause.parts if part.is_core]
    if clause.action not in words.REPORTING or [part.role for part in core] != ["ARG0"]:
        return
    if not clause.is_verbal or core[0].relative:
        return
    doc, i, whole = clause.verb.doc, clause.verb.i, clause.sentence
    sentence = doc[max(whole.start, i - phrases.REACH) : min(whole.end, i + phrases.REACH)]
    start = min(core[0].span.start, clause.verb.i)
    end = max(clause.verb.i + 1, *(part.span.end for part in clause.parts))
    before = [token.text for token in doc[max(sentence.start, start - 2) : start]]
    after_comma = [word for word in before if word not in words.QUOTATION_MARKS][-1:] == [","]
    opens = all(part.span.start >= start for part in clause.parts)
    following = doc[end].text if end < sentence.end else "."
    if following == ":":
        pieces = [doc[end + 1 : sentence.end]]
    elif after_comma and opens and following in (",", ".") and lower(clause.verb)[-3:] != "ing":
        pieces = [doc[sentence.start : start], doc[end + 1 : sentence.end]]
    else:
        return
    heads = [next((t.i for t in piece if t.i in clause.verbs), None) for piece in pieces]
    found = [(piece, head) for piece, head in zip(pieces, heads, strict=True) if head is not None]
    for n, (piece, head) in enumerate(found):
        clause.add(Part("ARG1", phrases.trim(piece), head, GUESSED, continues=n > 0))


def _controller(clause: Clause) -> Part | None:
    """The parent's argument that an infinitive or an "-ing" form is understood to be about."""
    parent, slot = clause.parent, clause.slot
    if parent is None or slot is None or not parent.is_verbal or parent.frame.kind == "adjective":
        return None
    if clause.group.start > slot.span.start + 1:
        return None
    marker, found = lower(slot.span[0]), None
    between = [p for p in parent.parts if parent.verb.i < p.span.start < slot.span.start]
    between = [part for part in between if part.is_core]
    if clause.is_gerund and marker == "from":
        found = between[-1] if between else parent.subject  # "kept them from leaving"
    elif clause.is_infinitive and marker == "to" and parent.action != "be":
        obeys = between and slot.is_core and parent.action != "promise"
        found = between[-1] if obeys else parent.subject
    elif clause.is_gerund and marker in ("by", "after", "before", "without", "while"):
        found = None if parent.is_passive else parent.subject
    return None if found is None or found.wording == "it" or parent.is_clausal(found) else found


def supply_subject(clause: Clause) -> None:
    """Give "to pay" the subject of "refused". A parent must have had its own turn."""
    if clause.subject is not None or not clause.is_verbal:
        return
    controller = _controller(clause)
    roles = sorted(clause.roleset.roles) if clause.roleset else []
    role = "ARG1" if clause.is_passive else next(iter(roles), "ARG0")
    if controller is not None and all(part.role != role for part in clause.parts):
        span = controller.span[phrases.preposition(controller.span) :]
        clause.add(replace(controller, role=role, span=span, relative=False))


def unclaimed_after(clause: Clause, start: int) -> Span | None:
    """The words from here up to a pause, another argument of the clause, or another clause."""
    doc, end = clause.verb.doc, start
    limit = min([clause.sentence.end, *(p.span.start for p in clause.parts if p.span.end > start)])
    if clause.slot is not None:
        limit = min(limit, clause.slot.span.end)
    while end < limit and not _is_boundary(clause, end):
        if end in clause.verbs and end > start and lower(doc[end - 1]) != "to":
            return None  # What came before it was probably its subject.
        end += 1
    while end > start and lower(doc[end - 1]) in words.PREPOSITIONS | {"and", "or"}:
        end -= 1
    span = doc[start:end]
    return phrases.trim(span) if any(not (t.is_punct or t.is_space) for t in span) else None


def _is_boundary(clause: Clause, i: int) -> bool:
    doc, word = clause.verb.doc, lower(clause.verb.doc[i])
    if word in ("and", "or"):
        ahead = range(i + 1, min(i + 4, len(doc)))
        return i == clause.verb.i + 1 or any(j in clause.verbs for j in ahead)
    return word in words.PAUSES or word in words.CLAUSE_OPENERS or word == "but"

"""Arguments that a frame left out, and that the sentence's grammar supplies."""

from __future__ import annotations

from dataclasses import replace

from spacy.tokens import Span

from ..frames import Frame
from . import phrases, words
from .clauses import Clause
from .parts import Part, antecedent
from .words import lower

# The score of a phrase that a rule found, where the model found none.
GUESSED = 0.5


def supply_antecedent(clause: Clause, frames: list[Frame]) -> None:
    """Give "the man who left" its subject, when the frame has neither the noun nor "who"."""
    i, role = clause.group.start - 1, clause.subject_role
    if clause.subject is not None or not clause.is_verbal or i < clause.sentence.start:
        return
    pronoun = Part(role, clause.verb.doc[i : i + 1], i, GUESSED)
    if pronoun.wording not in words.RELATIVES or any(part.role == role for part in clause.parts):
        return
    if (found := antecedent(pronoun, frames)).relative:
        clause.add(found)


def narrow_subject(clause: Clause) -> None:
    """In "the firm whose shares fell" it was the shares, even if the frame names only the firm."""
    subject, doc = clause.subject, clause.verb.doc
    if subject is None or not clause.is_verbal:
        return
    gap = doc[subject.span.end : max(subject.span.end, clause.group.start)]
    gap = phrases.trim(gap)
    if 1 < len(gap) < 6 and lower(gap[0]) == "whose":
        clause.parts.remove(subject)
        clause.add(replace(subject, span=gap, head=gap.end - 1, relative=True))


def supply_content(clause: Clause) -> None:
    """Give "..., officials said" and "officials said: ..." what was said."""
    core = [part for part in clause.parts if part.is_core]
    speaks = clause.action in words.REPORTING or clause.action == "ask"
    if not speaks or [part.role for part in core] != ["ARG0"]:
        return
    if not clause.is_verbal or core[0].relative:
        return
    doc, i, whole = clause.verb.doc, clause.verb.i, clause.sentence
    sentence = doc[max(whole.start, i - phrases.REACH) : min(whole.end, i + phrases.REACH)]
    start = min(core[0].span.start, clause.verb.i)
    end = max(clause.verb.i + 1, *(part.span.end for part in clause.parts))
    before = [token.text for token in doc[max(sentence.start, start - 2) : start]]
    after_comma = [word for word in before if word not in words.QUOTATION_MARKS][-1:] == [","]
    after_comma |= len(before) == 2 and before[0] in ("?", "!") and before[1] in ('"', "”")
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
    first = clause.leader or clause
    if parent is None or slot is None or first.group.start > slot.span.start + 1:
        return None
    marker = lower(slot.span[0])
    if not parent.is_verbal:  # "Acme's plan to buy Bolt"
        owner = next((part for part in parent.parts if part.role == "ARG0"), None)
        return owner if clause.is_infinitive and slot.role == "ARG1" else None
    between = [p for p in parent.parts if parent.verb.i < p.span.start < slot.span.start]
    between = [part for part in between if part.is_core and part.role != "ARG0"]
    doer = None if parent.is_passive else parent.subject
    if clause.is_infinitive:
        if marker != "to" or parent.action == "be" or parent.frame.kind == "adjective":
            return None
        obeys = between and parent.action != "promise"
        return doer if not slot.is_core else between[-1] if obeys else parent.subject
    if not clause.is_gerund:
        return None
    if marker == "from" or (parent.action in words.JUDGING and marker in ("of", "for", "with")):
        return between[-1] if between else parent.subject  # "kept them from leaving"
    alone = not slot.is_core and slot.span.start == first.group.start  # "Using a lens, we ..."
    joined = marker in ("by", "after", "before", "without", "while", "when", "upon", "despite")
    owns = parent.action in words.OWNING or parent.action in words.SELF_DIRECTED
    owned = owns and slot.head == first.verb.i > parent.verb.i
    return doer if alone or joined or owned else None


def _performer(noun: Clause) -> Part | None:
    """The agency, in "the agency conducted an investigation of the crash"."""
    parent, slot = noun.parent, noun.slot
    if parent is None or slot is None or parent.action not in words.OWNING:
        return None
    named = noun.frame.kind == "noun" and slot.role == "ARG1" and slot.head == noun.verb.i
    doer = next((part for part in parent.parts if part.role == "ARG0"), None)
    return doer if named and noun.subject_role == "ARG0" else None


def supply_subject(clause: Clause) -> None:
    """Give "to pay" the subject of "refused". A parent must have had its own turn."""
    role, parent = clause.subject_role, clause.parent
    if parent is None or any(part.role == role for part in clause.parts):
        return
    if clause.is_verbal:
        found = _controller(clause) if clause.subject is None else None
    else:
        found = _performer(clause)
    if found is not None and not parent.is_clausal(found) and not _is_dummy(found, parent):
        span = found.span[phrases.preposition(found.span) :]
        span = span[:-1] if len(span) > 1 and phrases.is_possessive(span) else span
        clause.add(replace(found, role=role, span=span, relative=False))


def _is_dummy(part: Part, clause: Clause) -> bool:
    """The "it" of "it was decided to sell", unlike that of "it decided to sell"."""
    return part.wording == "it" and (clause.is_passive or part.role != "ARG0")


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

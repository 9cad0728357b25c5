"""Whether the text says that a clause happened: negation, modals, conditions and questions."""

from __future__ import annotations

from spacy.tokens import Span

from . import phrases, words
from .clauses import Clause
from .parts import Part
from .words import lower

_AFFIRMING = frozenset(
    {
        "not only",
        "not just",
        "not merely",
        "no less",
        "no fewer",
        "no more than",
        "no doubt",
        "no .",
    }
)


def _negates(span: Span, negatives: frozenset[str]) -> bool:
    """Whether the span begins with a negative word, other than in "not only" or "No. 1"."""
    onwards = span.doc[span.start : span.start + 3]
    return bool(phrases.opening(span, negatives)) and not phrases.opening(onwards, _AFFIRMING)


def _is_negative(clause: Clause, part: Part) -> bool:
    span = part.span
    if part.role == "ARGM-NEG":
        known = phrases.opening(span, words.NEGATIVE_ADVERBS)
        return not known or _negates(span, words.NEGATIVE_ADVERBS)
    if not part.is_core:
        return part.wording in words.NEGATIVE_ADVERBS - {"no"}
    # "Nobody who saw it left" denies the leaving alone.
    if part.relative or clause.is_clausal(part):
        return False
    return _negates(span[phrases.preposition(span) :], words.NEGATIVE_PRONOUNS | {"not"})


def is_negated(clause: Clause) -> bool:
    doc, group = clause.verb.doc, clause.group
    if any(_negates(doc[token.i : group.end], words.NEGATIVE_ADVERBS) for token in group[:-1]):
        return True
    if any(_is_negative(clause, part) for part in clause.parts):
        return True
    # "made no decision", "without paying"
    noun = clause.frame.token.i
    between = doc[clause.verb.i + 1 : noun] if clause.support else doc[max(0, noun - 1) : noun]
    if clause.frame.kind == "noun" and any(lower(token) == "no" for token in between):
        return True
    return group.start > 0 and lower(doc[group.start - 1]) == "without"


def modal(clause: Clause) -> Span | None:
    """A modal verb, or the words that do its work: "has to", "going to"."""
    for part in clause.parts:
        if part.role == "ARGM-MOD" and lower(part.span[0]) not in words.SEMI_MODALS:
            return part.span
    doc = clause.verb.doc
    for token in clause.auxiliaries:
        if lower(token) in words.MODALS - {"ought"}:
            return doc[token.i : token.i + 1]
    for token in clause.group[1:-1]:
        if lower(token) == "to" and lower(token.nbor(-1)) in words.SEMI_MODALS - {"used"}:
            return doc[token.i - 1 : token.i + 1]
    return next((part.span for part in clause.parts if part.role == "ARGM-MOD"), None)


def _modifies_a_noun(clause: Clause, parent: Clause, slot: Part) -> bool:
    """Whether it is a relative clause or the like, and not what the parent's argument is about."""
    if clause.is_relative:
        return True
    if slot.head == clause.frame.token.i:
        return False
    if not clause.is_verbal:
        return True
    # "Let them go" and "wants them to go" are clauses, whichever word is taken for their head.
    opens = clause.subject is not None and clause.subject.span.start == slot.span.start
    return not (parent.is_clausal(slot) or (opens and (clause.is_bare or bool(clause.auxiliaries))))


def _is_conditional(clause: Clause) -> bool:
    return any(
        not part.is_core and phrases.opening(part.span, words.CONDITIONS - {"as if", "as though"})
        for part in clause.parts
    )


def _is_hedged(clause: Clause) -> bool:
    adverbs = [p.span[0] for p in clause.parts if not p.is_core and len(p.span) == 1]
    before = clause.verb.doc[max(clause.sentence.start, clause.group.start - 1) : clause.verb.i]
    return any(lower(token) in words.HEDGES for token in (*adverbs, *before))


def _is_question(sentence: Span) -> bool:
    for token in reversed(sentence):
        if "?" in token.text and token.is_punct:
            return True
        if not (token.is_punct or token.is_space):
            break
    return False


def _stands_alone(clause: Clause) -> bool:
    """Whether a clause that no other holds is a statement, and no question, order or condition."""
    if clause.is_relative or not clause.is_verbal:
        return True
    doc, subject = clause.verb.doc, clause.subject
    start = min(subject.span.start, clause.group.start) if subject else clause.group.start
    before = range(max(clause.sentence.start, start - 3), start)
    if any(phrases.opening(doc[i:start], words.CONDITIONS) == start - i for i in before):
        return False
    if clause.is_bare and subject is None and not clause.auxiliaries:
        return False
    return not _is_question(clause.sentence)


def _follows(clause: Clause, parent: Clause, slot: Part, holds: bool, future: bool) -> bool:
    """Whether a clause is a fact, given its place in its parent and whether the parent holds."""
    if not slot.is_core and phrases.opening(slot.span, words.CONDITIONS | words.NOT_DONE):
        return False
    if _modifies_a_noun(clause, parent, slot):
        return not clause.is_infinitive
    finite = clause.is_verbal and not (clause.is_infinitive or clause.is_gerund)
    if not slot.is_core:
        # "Had she known" is a condition.
        inverted = any(token.i == slot.span.start for token in clause.auxiliaries) and finite
        purpose = slot.role in ("ARGM-PRP", "ARGM-PNC") and not finite
        if clause.is_infinitive or inverted or purpose:
            return False
        if slot.role == "ARGM-TMP" and future:
            # "will pay when it arrives", but "will pay after prices dropped"
            return not clause.is_bare and lower(clause.verb).endswith("ed")
        return holds or finite or not clause.is_verbal
    if parent.action in words.FACTIVE and not clause.is_infinitive:
        return not phrases.opening(slot.span, words.CONDITIONS)
    if parent.action in words.UNREALISED and slot.role != "ARG0":
        return False
    if parent.action in ("stop", "keep") and lower(slot.span[0]) == "from":
        return False
    if parent.action == "able":
        return holds and lower(parent.verb) in ("was", "were", "been")
    if parent.action in words.IMPLICATIVE:
        return holds and not (parent.action in ("be", "mean") and clause.is_infinitive)
    if not clause.is_verbal:
        # "Her resignation did not help" takes the resignation for granted.
        return holds or any(phrases.is_possessive(part.span) for part in clause.parts)
    return holds and not finite and not clause.is_infinitive


def is_asserted(clause: Clause, parent_holds: bool, parent_is_modal: bool) -> bool:
    """For a clause that is not negated, modal or reported itself."""
    if _is_conditional(clause) or _is_hedged(clause):
        return False
    if clause.parent is None or clause.slot is None:
        return not clause.is_infinitive and _stands_alone(clause)
    return _follows(clause, clause.parent, clause.slot, parent_holds, parent_is_modal)

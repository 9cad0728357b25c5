"""Whether the text says that a clause happened: negation, modals, conditions and questions."""

from __future__ import annotations

from itertools import pairwise

from spacy.tokens import Span

from . import phrases, series, words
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


def _is_never(span: Span) -> bool:
    """As "under no circumstances" is. "In no time" is only "quickly"."""
    marker, *rest = map(lower, span[:3])
    denies = len(rest) == 2 and rest[0] == "no" and rest[1] in words.OCCASIONS
    return denies and marker in words.PREPOSITIONS and (marker, rest[1]) != ("in", "time")


def _is_fronted(clause: Clause) -> bool:
    """Whether a negative stands before an inverted auxiliary: "nor did she sign"."""
    first = clause.auxiliaries[0].i if clause.auxiliaries else clause.group.start
    before = clause.verb.doc[max(clause.sentence.start, first - 3) : first]
    if first >= clause.group.start or not before:
        return False
    return lower(before[-1]) in ("nor", "neither", "never") or _is_never(before)


def _is_negative(clause: Clause, part: Part) -> bool:
    span = part.span
    if part.role == "ARGM-NEG":
        known = phrases.opening(span, words.NEGATIVE_ADVERBS)
        return not known or _negates(span, words.NEGATIVE_ADVERBS)
    if not part.is_core:
        return _is_never(span) or part.wording in words.NEGATIVE_ADVERBS - {"no"}
    # "Nobody who saw it left" denies the leaving alone.
    if part.relative or clause.is_clausal(part):
        return False
    if part.wording == "no":  # whoever answers no does answer
        return False
    return _negates(span[phrases.preposition(span) :], words.NEGATIVE_PRONOUNS | {"not"})


def _has_negative_adverb(clause: Clause) -> bool:
    doc, group = clause.verb.doc, clause.group
    return any(_negates(doc[token.i : group.end], words.NEGATIVE_ADVERBS) for token in group[:-1])


def is_negated(clause: Clause) -> bool:
    doc, group = clause.verb.doc, clause.group
    if _has_negative_adverb(clause) or any(_is_negative(clause, part) for part in clause.parts):
        return True
    if _is_fronted(clause) or " ".join(map(lower, group[-3:-1])) == "yet to":
        return True
    if (leader := clause.helped_by) is not None and _is_denied_with(leader, clause):
        return True
    # "made no decision", "without paying"
    noun = clause.frame.token.i
    between = doc[clause.verb.i + 1 if clause.verb.i < noun else max(0, noun - 1) : noun]
    if clause.frame.kind == "noun" and any(lower(token) == "no" for token in between):
        return True
    return group.start > 0 and lower(doc[group.start - 1]) == "without"


def _is_denied_with(leader: Clause, clause: Clause) -> bool:
    """A negation reaches over "or" and along a list. After "and" the text may start afresh."""
    if series.joiner(clause) == "and" and not clause.is_bare:
        return False
    before = [part for part in leader.parts if part.span.end <= leader.verb.i]
    if series.joiner(clause) == "and" and is_order(leader):
        return False  # "Do not panic and call us"
    return _has_negative_adverb(leader) or any(_is_negative(leader, part) for part in before)


def modal(clause: Clause) -> Span | None:
    """A modal verb, or the words that do its work: "has to", "going to"."""
    span = _modal(clause)
    # spaCy cuts "won't" into "wo" and "n't", and the first half is no word.
    if span is not None and span.text.lower() in ("ca", "wo", "sha"):
        return span.doc[span.start : span.end + 1]
    return span


def _modal(clause: Clause) -> Span | None:
    marked = [p for p in clause.parts if p.role == "ARGM-MOD" and p.wording not in words.DO]
    for part in marked:
        if lower(part.span[0]) not in words.SEMI_MODALS:
            return part.span
    doc = clause.verb.doc
    for token in clause.auxiliaries:
        if lower(token) in words.MODALS - {"ought"}:
            return doc[token.i : token.i + 1]
    for token in clause.group[1:-1]:
        if lower(token) == "to" and lower(token.nbor(-1)) in words.SEMI_MODALS - {"used"}:
            return doc[token.i - 1 : token.i + 1]
    for token in clause.group[:-2]:
        if lower(token) in ("had", "'d") and lower(token.nbor()) == "better" and clause.is_bare:
            return doc[token.i : token.i + 2]
    own = marked[0].span if marked else None
    return _modal(clause.helped_by) if own is None and clause.helped_by else own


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


def is_condition(part: Part) -> bool:
    """Whether an argument opens with "if", "whether" or the like."""
    span = part.span
    if len(span) > 2 and lower(span[0]) in words.CLAUSAL_CONDITIONS:
        return not phrases.preposition(span[1:]) and not part.is_core and part.head != span.start
    return bool(phrases.opening(span, words.CONDITIONS))


def _is_conditional(clause: Clause) -> bool:
    return any(
        not part.is_core
        and is_condition(part)
        and not phrases.opening(part.span, ("as if", "as though"))
        for part in (*clause.parts, *(clause.leader.parts if clause.leader else ()))
    )


def _start(clause: Clause) -> int:
    """Where the clause begins, with its subject."""
    clause = clause.leader or clause
    subject = clause.subject
    return min(subject.span.start, clause.group.start) if subject else clause.group.start


def _is_only_thought(clause: Clause) -> bool:
    """As in "the possibility that it failed" and "anyone who fails"."""
    for part in clause.parts:
        if part.relative:
            return bool(phrases.opening(part.span, words.NOBODY_IN_PARTICULAR))
    if clause.subject is not None and clause.subject.wording in ("whoever", "whatever"):
        return True
    before = [lower(t) for t in clause.verb.doc[clause.sentence.start : _start(clause)][-5:]]
    if before[-1:] != ["that"]:
        return False
    # A short phrase may come between: "no evidence in the record that".
    return any(
        noun.removesuffix("s") in words.THOUGHTS and after in ("that", "in", "from", "among")
        for noun, after in pairwise(before)
    )


def is_order(clause: Clause) -> bool:
    clause = clause.leader or clause
    helpers = {lower(token) for token in clause.auxiliaries}
    return clause.is_bare and clause.subject is None and helpers <= {"do"}


def _is_past(clause: Clause) -> bool:
    first = lower((clause.auxiliaries or [clause.verb])[0])
    if first in words.AUXILIARIES:
        return first in ("was", "were", "had", "did", "got")
    # A participle alone has its main verb's time: "stir until melted".
    return not (clause.is_bare or first.endswith(("s", "ing")) or clause.subject is None)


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
    doc, start = clause.verb.doc, _start(clause)
    before = range(max(clause.sentence.start, start - 3), start)
    unreal = words.CONDITIONS | words.NOT_DONE | {"suppose", "let"}
    if any(phrases.opening(doc[i:start], unreal) == start - i for i in before):
        return False
    # "If it rains, the match is off and fans get a refund"
    joined = start > 0 and lower(doc[start - 1]) == "and"
    if joined and phrases.opening(clause.sentence, ("if", "unless")):
        return False
    return not (is_order(clause) or _is_question(clause.sentence))


def _is_aside(clause: Clause) -> bool:
    """A relative clause in the past is a fact even in a condition: "if the man who left calls"."""
    return clause.is_relative and _is_past(clause)


def _follows(clause: Clause, parent: Clause, slot: Part, holds: bool, future: bool) -> bool:
    """Whether a clause is a fact, given its place in its parent and whether the parent holds."""
    unreal = is_condition(slot) or phrases.opening(slot.span, words.NOT_DONE)
    if unreal and not slot.is_core and not _is_aside(clause):
        return False
    if _modifies_a_noun(clause, parent, slot):
        # "Tools for cutting wood" cut none.
        start = _start(clause)
        use = clause.is_gerund and start > 0 and lower(clause.verb.doc[start - 1]) in ("for", "of")
        return not (clause.is_infinitive or use)
    finite = clause.is_verbal and not (clause.is_infinitive or clause.is_gerund)
    if not slot.is_core:
        # "Had she known" is a condition.
        inverted = any(token.i == slot.span.start for token in clause.auxiliaries) and finite
        purpose = slot.role in ("ARGM-PRP", "ARGM-PNC") and not finite
        if clause.is_infinitive or inverted or purpose:
            return False
        if slot.role == "ARGM-TMP" and future:
            # "will pay when it arrives", but "will pay after prices dropped"
            return clause.is_verbal and _is_past(clause)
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


def is_asserted(clause: Clause, parent_holds: bool, parent_lies_ahead: bool) -> bool:
    """For a clause that is not negated, modal or reported itself."""
    if _is_conditional(clause) or _is_hedged(clause) or _is_only_thought(clause):
        return False
    if clause.alternative:
        return False  # "bought or leased it" states neither.
    if clause.parent is None or clause.slot is None:
        return not clause.is_infinitive and _stands_alone(clause)
    return _follows(clause, clause.parent, clause.slot, parent_holds, parent_lies_ahead)

"""Joining a sentence's frames into clauses, nested as the text nests them.

PropBank gives "did not make a decision" three frames, and "is able" two. Each is one clause.
"""

from __future__ import annotations

from spacy.tokens import Span

from ..frames import Frame
from . import actions, participants, phrases, repairs, series, words
from .clauses import Clause, roleset_of
from .parts import Part, head_of, is_verb, read_parts
from .words import lower

_SEMI_MODALS = frozenset({"have.02", "have.07", "go.04", "get.06", "use.03"})


def _complement(be: Frame, by_token: dict[int, Frame]) -> Frame | None:
    """The predicate just after "be", past any adverbs: "liable" in "is not strictly liable"."""
    for token in be.token.doc[be.token.i + 1 : be.token.i + 4]:
        word = lower(token)
        if token.i in by_token:
            return by_token[token.i]
        if not (word in words.NEGATIONS or word in words.MID_ADVERBS or word.endswith("ly")):
            break
    return None


def _share_an_argument(one: Frame, other: Frame) -> bool:
    heads = {head_of(argument) for argument in one.arguments if argument.is_core}
    return any(head_of(argument) in heads for argument in other.arguments)


def _supported(verb: Frame, by_token: dict[int, Frame]) -> Frame | None:
    """The noun or adjective for which this verb only carries the tense."""
    for argument in verb.arguments:
        other = by_token.get(head_of(argument))
        if other is None or is_verb(other):
            continue
        if argument.role == "ARGM-PRR":
            return other
        if other.token.i < verb.token.i:
            continue
        if (verb.roleset, argument.role, other.kind) == ("be.01", "ARG2", "adjective"):
            return other
        # The frame files list light verbs among a roleset's words, as in "make_decision".
        roleset, phrase = roleset_of(other), f"{verb.lemma}_{other.lemma}".lower()
        if argument.role == "ARG1" and roleset and (phrase, None) in roleset.aliases:
            return other
    if actions.idiom(verb) and (other := by_token.get(verb.token.i + 1)) and not is_verb(other):
        return other
    other = _complement(verb, by_token) if verb.roleset == "be.01" else None
    if other is not None and other.kind == "adjective" and _share_an_argument(verb, other):
        return other
    return None


def _supports(by_token: dict[int, Frame], verbs: frozenset[int]) -> dict[int, Frame]:
    """The light verb or copula of each noun or adjective that has one, by token."""
    supports: dict[int, Frame] = {}
    for i, frame in by_token.items():
        if i in verbs:
            if (other := _supported(frame, by_token)) is not None:
                supports.setdefault(other.token.i, frame)
        elif (light := frame.get("ARGM-LVB")) is not None and light.span.start in verbs:
            supports.setdefault(i, by_token[light.span.start])
    return supports


def _joined(frame: Frame, support: Frame, frames: list[Frame]) -> list[Part]:
    """The predicate's own arguments, and those of its verb that say something more."""
    own = [part for part in read_parts(frame, frames) if not part.covers(support.token.i)]
    roles = {part.role for part in own if part.is_core}
    for part in read_parts(support, frames):
        span = part.span
        overlaps = any(span.start < p.span.end and p.span.start < span.end for p in own)
        if not (overlaps or part.covers(frame.token.i) or part.role in {*roles, "ARGM-PRR"}):
            own.append(part)
    return sorted(own, key=lambda part: part.span.start)


def _is_helper(frame: Frame, by_token: dict[int, Frame]) -> bool:
    if frame.is_auxiliary or frame.roleset in _SEMI_MODALS or lower(frame.token) == "ought":
        return True
    if phrases.opening(frame.token.doc[frame.token.i : frame.token.i + 2], ("about to",)):
        return True
    if frame.roleset != "be.01":
        return False
    # The model may take "be" for a copula in "was hurt", "are to share" and "is about to close".
    doc, i = frame.token.doc, frame.token.i + 1
    rest = frame.get("ARG2")
    start = i if rest is None else rest.span.start
    marker = phrases.opening(doc[start : start + 2], ("to", "about to"))
    main = by_token.get(start + marker) if marker else _complement(frame, by_token)
    return main is not None and is_verb(main) and _share_an_argument(frame, main)


def _is_attributive(clause: Clause) -> bool:
    """Whether a participle only describes the noun after it: "the planned capacity"."""
    verb, core = clause.verb, [part for part in clause.parts if part.is_core]
    if len(core) > 1 or clause.is_bare or verb.i == clause.sentence.start:
        return False
    before = lower(verb.nbor(-1))
    if not (clause.parts or clause.auxiliaries or series.joiner(clause)):
        return lower(verb).endswith(("ing", "ed"))  # "Acme's infringing sales"
    if before == "-":
        return not core
    return before in words.ARTICLES and all(part.span.start > verb.i for part in core)


def _is_eventful(clause: Clause) -> bool:
    core = [part for part in clause.parts if part.is_core]
    if clause.is_verbal:
        if lower(clause.verb) in words.AUXILIARIES and clause.support is None:
            # With nothing around it, this is an auxiliary that was given a full verb's sense.
            return bool(core)
        return not _is_attributive(clause)
    if clause.frame.kind != "noun":
        return bool(core)
    # A word before a noun mostly says what kind it is ("oil prices") or whose ("our survey").
    return clause.frame.lemma.lower() not in words.ABSTRACT_NOUNS and any(
        part.span.start > clause.verb.i or (len(part.span) > 1 and phrases.is_possessive(part.span))
        for parts in participants.sort_parts(clause)
        for part in parts
    )


def _nest(clauses: list[Clause]) -> None:
    """Give each clause the narrowest argument that it lies in, unless that would close a circle."""
    by_token = {clause.verb.i: clause for clause in clauses}
    candidates = [
        (len(part.span), not outer.is_verbal, part, outer, by_token[i])
        for outer in clauses
        for part in outer.parts
        for i in range(part.span.start, part.span.end)
        if i in by_token and not (part.relative or _is_borrowed(part, outer, by_token[i]))
    ]
    for _, _, part, outer, inner in sorted(candidates, key=lambda found: found[:2]):
        if inner.parent is None:
            above: Clause | None = outer
            while above is not None and above is not inner:
                above = above.parent
            if above is None:
                inner.parent, inner.slot = outer, part
                inner.forget()


def _is_borrowed(part: Part, outer: Clause, inner: Clause) -> bool:
    """Whether ``outer`` only describes a noun: "signed" in "the sale of Bolt signed in May"."""
    if inner.is_verbal or part.span.end > outer.verb.i:
        return False
    return any(other.covers(outer.verb.i) for other in inner.parts)


def find_clauses(sentence: Span, frames: list[Frame]) -> list[Clause]:
    """The clauses of one sentence, in text order."""
    by_token = {frame.token.i: frame for frame in frames}
    verbs = frozenset(i for i, frame in by_token.items() if is_verb(frame))
    supports = _supports(by_token, verbs)
    supporting = {frame.token.i for frame in supports.values()}
    clauses = []
    for i, frame in by_token.items():
        if i not in supporting and not _is_helper(frame, by_token):
            support = supports.get(i)
            parts = _joined(frame, support, frames) if support else read_parts(frame, frames)
            clauses.append(Clause(frame, support, parts, sentence, verbs))
    clauses = [clause for clause in clauses if _is_eventful(clause)]
    for clause in clauses:
        repairs.supply_antecedent(clause, frames)
        repairs.narrow_subject(clause)
        repairs.supply_content(clause)
    _nest(clauses)
    series.link(clauses)
    return clauses

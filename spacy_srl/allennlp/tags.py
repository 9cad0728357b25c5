"""A frame as AllenNLP writes it: a tag for each word, and a line with brackets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from spacy.tokens import Span

from ..doc.frames import Argument, Frame
from ..records import split_role

Part = tuple[str, Span]

_DETERMINERS = frozenset(
    {"a", "an", "the", "this", "that", "these", "those", "some", "any"}
    | {"my", "your", "his", "her", "its", "our", "their"}
)


def make_srl_string(words: Sequence[str], tags: Sequence[str]) -> str:
    """The words, with each tagged stretch in brackets: ``[ARG0: Dogs] [V: bark] .``"""
    stretches: list[tuple[str, list[str]]] = []
    for word, tag in zip(words, tags, strict=True):
        if not (tag.startswith("I-") and stretches and stretches[-1][0]):
            stretches.append((tag[2:], []))
        stretches[-1][1].append(str(word))
    texts = ((role, " ".join(inside)) for role, inside in stretches)
    return " ".join(f"[{role}: {text}]" if role else text for role, text in texts)


def to_tags(parts: Sequence[Part], tokens: Iterable[int]) -> list[str]:
    """A tag for each of these tokens. Where parts overlap, the earlier one has the token."""
    owners: dict[int, int] = {}
    for number, (_, span) in enumerate(parts):
        for i in range(span.start, span.end):
            owners.setdefault(i, number)
    tags, last = [], None
    for owner in map(owners.get, tokens):
        tags.append("O" if owner is None else f"{'I' if owner == last else 'B'}-{parts[owner][0]}")
        last = owner
    return tags


def light_nouns(frames: Sequence[Frame]) -> dict[int, Frame]:
    """The frame of "decision", by the token of "make". A model may find either link alone."""
    at = {frame.token.i: frame for frame in frames}
    nouns = {link.span.start: noun for noun in frames if (link := noun.get("ARGM-LVB"))}
    for verb in frames:
        link = verb.get("ARGM-PRR")
        if link and (inside := [at[token.i] for token in link.span if token.i in at]):
            nouns[verb.token.i] = inside[-1]
    return nouns


def frame_parts(frame: Frame, noun: Frame | None) -> list[Part]:
    """The predicate and its arguments. A light verb gains those of its noun that it lacks."""
    own = [("V", frame.predicate), *((a.role, a.span) for a in frame.arguments)]
    if noun is None:
        return own
    own = [part for part in own if part[0] != "ARGM-PRR"]
    if not any(span.start <= noun.token.i < span.end for _, span in own):
        own.insert(1, ("ARG1", _noun_phrase(noun, frame)))
    filled = {a.role for a in frame.arguments if a.is_core} | {"ARGM-LVB"}
    covered = {token.i for _, span in own for token in span}
    taken = ((_verbal_role(a, noun, frame), a.span) for a in noun.arguments)
    return own + [(r, span) for r, span in taken if r not in filled and span.start not in covered]


def _noun_phrase(noun: Frame, verb: Frame) -> Span:
    """The noun with its article, its adjectives and its object: "a close look at the deal"."""
    doc, start, end = noun.token.doc, noun.predicate.start, noun.predicate.end
    roles = {token.i: a.role for a in noun.arguments for token in a.span}

    def modifies(i: int) -> bool:
        role = roles.get(i)
        if role in ("ARGM-ADJ", "ARGM-MNR", "ARGM-EXT"):
            return True
        if role not in (None, "ARGM-TMP", "ARGM-LOC") or doc[i].lower_ in _DETERMINERS:
            return False
        return i >= verb.predicate.end or (i > 0 and doc[i - 1].lower_ in _DETERMINERS)

    while start > 0 and modifies(start - 1):
        start -= 1
    if start > 0 and doc[start - 1].lower_ in _DETERMINERS:
        start -= 1
    following = (a.span for a in noun.arguments if a.role == "ARG1" and a.span.start == end)
    return doc[start : next((span.end for span in following), end)]


def _verbal_role(argument: Argument, noun: Frame, verb: Frame) -> str:
    """The noun is the verb's ARG1, so the noun's own is its subject or its second object."""
    prefix, base = split_role(argument.role)
    if base != "ARG1":
        return argument.role
    is_subject = argument.span.start < verb.token.i < noun.token.i and noun.get("ARG0") is None
    return prefix + ("ARG0" if is_subject else "ARG2")

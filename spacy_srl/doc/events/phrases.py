"""Cutting an argument's span down to the phrases that it names, without a parse."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterator
from itertools import takewhile

from spacy.tokens import Span, Token

from . import words
from .words import lower

# How far reported words are followed each way, in tokens, which keeps a long Doc's time linear.
REACH = 150

_PAIRS = {"(": ")", "[": "]", "“": "”", "``": "''", '"': '"'}
_LOOSE = frozenset({",", ";", ":", ".", "-", "--", "–", "—", "!", "?"})
_QUOTES = words.QUOTATION_MARKS
_OPEN_PREPOSITIONS = words.PREPOSITIONS | {two.split()[0] for two in words.TWO_WORD_PREPOSITIONS}


def trim(span: Span) -> Span:
    """Without spaces, loose punctuation, and quotation marks that hold all of it or nothing."""
    while len(span) > 1:
        first, last = span[0], span[-1]
        if last.is_space or last.text in _LOOSE:
            span = span[:-1]
        elif first.is_space or first.text in _LOOSE - {"-"}:
            span = span[1:]
        elif first.text not in _QUOTES and last.text not in _QUOTES:
            break
        elif (marks := sum(token.text in _QUOTES for token in span)) == 1:
            span = span[1:] if first.text in _QUOTES else span[:-1]
        elif marks == 2 and len(span) > 2 and {first.text, last.text} <= _QUOTES:
            span = span[1:-1]
        else:
            break
    return span


def opening(span: Span, phrases: Collection[str]) -> int:
    """How many words of one of these phrases the span begins with, or 0."""
    first = [lower(span.doc[i]) for i in range(span.start, min(span.start + 3, span.end))]
    return next((n for n in range(len(first), 0, -1) if " ".join(first[:n]) in phrases), 0)


def preposition(span: Span) -> int:
    """How many words the span's opening preposition has, or 0."""
    if lower(span[0]) not in _OPEN_PREPOSITIONS:
        return 0
    length = opening(span, words.TWO_WORD_PREPOSITIONS) or opening(span, words.PREPOSITIONS)
    if length == len(span) or span[length].text == "-":
        return 0
    amount = span[length].like_num or span[length].is_currency
    return 0 if amount and opening(span, words.APPROXIMATORS) == length else length


def is_possessive(span: Span) -> bool:
    return lower(span[-1]) in words.POSSESSIVES


def _outer(span: Span) -> Iterator[Token]:
    """The tokens outside brackets and double quotation marks."""
    closer = None
    for token in span:
        if closer is not None:
            closer = None if token.text == closer else closer
        elif token.text in _PAIRS:
            closer = _PAIRS[token.text]
        else:
            yield token


def without_asides(span: Span, head: int, verbs: Container[int]) -> Span:
    """Drop what a comma adds after the head: "Acme, which makes anvils" is "Acme"."""
    for token in _outer(span[:-1]):
        if token.text == "," and token.i > head:
            following = token.nbor()
            if lower(following) in words.CLAUSE_OPENERS or following.i in verbs:
                return span.doc[span.start : token.i]
    return span


def without_description(span: Span, head: int) -> Span:
    """Drop an apposition that describes a name: "Ann Lee, a lawyer" is "Ann Lee"."""
    comma = next((t for t in _outer(span[:-1]) if t.text == "," and t.i > head), None)
    if comma is None or not span.doc[head].text[0].isupper():
        return span
    return span.doc[span.start : comma.i] if _describes(comma.nbor()) else span


def _describes(token: Token) -> bool:
    return token.is_lower or (token.is_digit and len(token) <= 2)


def conjuncts(span: Span, head: int, verbs: Container[int], joiners: Container[str]) -> list[Span]:
    """The members of "A, B and C", or else the span alone.

    The head of a coordination is its first member's. A head after the "and" shows that only
    modifiers are joined, as in "rare and costly stones".
    """
    doc, cuts = span.doc, []
    for token in _outer(span[:-1]):
        word = lower(token)
        if word in words.CLAUSE_OPENERS - {"that"} or word in ("between", "including", "such"):
            break
        if token.i > head and (token.i in verbs or word == "that"):
            break
        if word == "," and token.i > head:
            cuts.append((token.i, token.i + 1))
        elif word in joiners or (word == "as" and opening(doc[token.i : span.end], ["as well as"])):
            if token.i <= head or _is_in_a_name(token) or token.nbor().text == "-":
                continue
            cuts.append((token.i, token.i + (1 if word in joiners else 3)))
            starts = [span.start, *(end for _, end in cuts)]
            ends = [*(start for start, _ in cuts), span.end]
            members = [doc[a:b] for a, b in zip(starts, ends, strict=True) if a < b]
            if len(members) > 1 and _are_peers(members, head):
                return _without_appositions(members, head)
            cuts.pop()
    return [span]


def _is_in_a_name(joiner: Token) -> bool:
    around = joiner.doc[joiner.i - 1 : joiner.i + 2].text.lower()
    return joiner.ent_iob_ == "I" or around in words.NAMES_WITH_AND


def _are_peers(members: list[Span], head: int) -> bool:
    """Whether the "and" joins these phrases, and not two inside the last but one."""
    first, second, before, last = members[0], members[1], members[-2], members[-1]
    if any(preposition(member) for member in members) or before.text == last.text:
        return False
    serial_comma = before.doc[before.end].text == ","
    if len(members) > 2 and not serial_comma:
        # "Lee, chairman and owner", "the ship, a large and rusty freighter"
        described = lower(second[0]) in words.DETERMINERS and _is_one_with(second, last)
        if described or _is_apposition(first, second, head):
            return False
    if len(members) == 2 and lower(first[0]) in ("a", "an") and _is_one_with(first, last):
        return False  # "a poet and historian"
    inner = [t for t in first[:-1] if lower(t) in words.PREPOSITIONS and t.i > head]
    own = takewhile(lambda word: word != "and", map(lower, second))
    if not inner or lower(inner[0]) in own:
        return True  # "the mayor of Lyon and the bishop of Turin"
    # "The sale of cars and trucks": a member goes with the phrase that begins as it does.
    nearest = _opening(first.doc[inner[-1].i + 1 : first.end])
    return _opening(second) == _opening(first) not in (nearest, "noun")


def _is_one_with(phrase: Span, last: Span) -> bool:
    """Whether ``last`` has no determiner, and so shares this phrase's."""
    plural = lower(last[-1]).endswith("s") and lower(phrase[0]) in ("a", "an")
    return _opening(last) != "determiner" and not plural and last[-1].is_lower


def _opening(phrase: Span) -> str:
    if lower(phrase[0]) in words.DETERMINERS or phrase[0].like_num:
        return "determiner"
    return "name" if phrase[0].text[0].isupper() else "noun"


def _is_apposition(first: Span, second: Span, head: int) -> bool:
    named = first.doc[head].text[0].isupper() and (len(first) > 1 or not first[0].is_sent_start)
    return named and _describes(second[0]) and not second[-1].text[0].isupper()


def _without_appositions(members: list[Span], head: int) -> list[Span]:
    if len(members) > 2 and _is_apposition(members[0], members[1], head):
        del members[1]
    if len(members[0]) > 1 and lower(members[0][0]) in ("both", "neither", "either"):
        members[0] = members[0][1:]
    last = members.pop()
    comma = next((token.i for token in _outer(last) if token.text == ","), last.start)
    if comma > last.start:
        last = without_description(last, comma - 1)
    # "Ann and Bob and Eve"
    cuts = [t.i for t in last[1:-1] if lower(t) == "and" and not _is_in_a_name(t)]
    if len(members) > 1 or any(t.is_lower and t.i not in cuts for t in last):
        cuts = []
    starts, ends = [last.start, *(i + 1 for i in cuts)], [*cuts, last.end]
    members += [last.doc[a:b] for a, b in zip(starts, ends, strict=True) if a < b]
    return [trim(member) for member in members]

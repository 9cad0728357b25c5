"""Finding the sentences of a Doc.

The rules read the text, so they hold for any tokenizer, and look only a few words to either side
of a stop or a line break, so their time is linear.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from .abbreviations import ABBREVIATIONS, ends_sentence, is_clipped, opens_clause, opens_sentence
from .lines import Lines
from .mending import Words

_CONTEXT = 60  # characters
_STOPS = re.escape("".join(Sentencizer.default_punct_chars) + "…")
_NEWLINES = "\n\r\v\f\x85\u2028\u2029"
# Python tests a class slowly if it has characters past U+FFFF, so a quick one goes first.
_PLACE = re.compile(
    rf"[.!?{_NEWLINES}\u0589-\U0010ffff](?<=[{_STOPS}{_NEWLINES}•])"
    r"(?P<simple>(?<=[a-z]{2}[.!?]) (?=[A-Z])|(?<=[a-z]{3}\.) (?=[a-z]))?"
)
_ENDING = re.compile(
    rf"(?P<stops>[{_STOPS}](?:[ \n]?[{_STOPS}](?!\w))*|)"
    r"""(?P<closers>(?:["'»”’)\]}」』）]|[*_]+(?!\S)| [)\]”](?!\S))*)"""
    r"(?P<note>(?:\[[\w ,–-]{1,20}\])+|(?<=[a-z)]{2}\.)\d{1,3}(?:[,–-]\d{1,3})*(?=\s+[A-Z])"
    r"|[¹²³⁰⁴-⁹]+| ?[:;=]-?[()DP](?!\S))?"
    r"(?P<gap>\s*)"
)
_BLANK_LINE = re.compile(
    r"[\r\n\v\x85\u2028\u2029](?:(?<=\u2029)|(?:(?<=\r)\n|(?<!\r)|(?!\n))"
    r"(?:[^\S\r\n]|[\u200b\ufeff]){0,500}[\r\n\v\x85\u2028])\s*"
)
_OUTSIDE_WORD = re.compile(r"[^\w.'’]")
_MARKER = re.compile(
    r"[\W_]*(?i:(?:step|section|sec\.|article|art\.|chapter|part|rule|item|figure|fig\.|table) )?"
    r"(?:\d{1,3}(?:\.\d{1,2})*|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})"
)
_ITEM = re.compile(r"(\d{1,2})\.\s")
_NAMES = frozenset({"Yahoo", "Jeopardy", "Wham", "Panic", "Yum", "Oklahoma", "E"})
# The last words of a title that has a stop of its own, such as "Mamma Mia!".
_TITLE = {"!": re.compile(r" [A-Z][a-z]+$"), "?": re.compile(r"\b[A-Z][a-z]+ [A-Z][a-z]+$")}
# Lower case after a lone word, as in "Which? tested ten", goes on unless it is one of these.
_RESTART = re.compile(
    r"(?:i|you|he|she|it|we|they|th(?:e|is|at|ere|anks?)|wh\w+|how|my|an?|so|but|no|please)\b"
)
_NOT_PLAIN = frozenset(word.lower() for word in ABBREVIATIONS | _NAMES)
_PLAIN = re.compile(r"(?![ivx]+$)(?=.*[aeiou])[a-z]+")
_SAID = (
    "said|says|asked|asks|replied|replies|answered|shouted|shouts|cried|yelled|screamed|whispered"
    "|exclaimed|demanded|wondered|called|muttered|inquired|enquired|added|wrote|writes|tweeted|told"
    "|snapped|thought|warned|repeated|insisted|joked|roared|begged|gasped|barked|chanted|ordered"
    "|hissed|whined|growled|murmured|mumbled|pleaded|protested|retorted|shrieked|stammered|urged"
    "|bellowed|blurted|hollered|grumbled|complained|continued|declared|interrupted|queried|quipped"
    "|responded|suggested|teased|squealed|wailed|moaned|snarled|mused|prompted|commanded|announced"
)
_ATTRIBUTION = re.compile(
    rf"(?:I|(?!(?:The|An?|He|She|It|They|We|Then|No\w*|Every\w+)\b)(?:[A-Z][\w.'’-]*\s+){{0,3}}"
    rf"[A-Z][\w'’-]+)\s+(?:{_SAID})\b(?!\s+(?:nothing|that|no|it|he|she|they)\b)"
)


def sentence_starts(doc: Doc, read: Words) -> list[int]:
    """The first word of each sentence: the Doc's own, or else those that its text shows.

    A blank line starts one too, since a parser reads a headline and the next sentence as one.
    """
    if doc.has_annotation("SENT_START"):
        flags = doc.to_array("SENT_START").tolist()
        found = [word for word, token in enumerate(read.tokens) if flags[token] == 1]
    else:
        found = [bisect_left(read.offsets, offset) for offset in _breaks(read.text, read.offsets)]
    starts = {word for word in found if word < len(read.words) and read.opens_token(word)}
    for blank in _BLANK_LINE.finditer(read.text):
        # A sentence of the Doc's may start on the whitespace.
        first, word = (bisect_left(read.offsets, edge) for edge in blank.span())
        if first and word < len(read.words) and starts.isdisjoint(range(first, word)):
            starts.add(word)
    return sorted({0, *starts})


def _breaks(text: str, tokens: Sequence[int]) -> Iterator[int]:
    """The first character of each sentence but the first. ``tokens`` are where one can start."""
    lines: Lines | None = None
    sentence = position = len(text) - len(text.lstrip())
    while place := _PLACE.search(text, position):
        if place["simple"] and _is_plain(text, place.start()):
            yield (sentence := (position := place.end()))
            continue
        if place[0] == "•":
            position = place.end()
            if place.start() > sentence and text[place.start() - 1].isspace():
                yield (sentence := place.start())
            continue
        ending = _ENDING.match(text, place.start())
        assert ending is not None  # every part of it is optional
        position, gap = ending.end(), ending["gap"]
        if position == len(text):
            return
        if not gap and tokens[min(bisect_left(tokens, position), len(tokens) - 1)] != position:
            continue
        if item := _inline_item(text, sentence, ending):
            yield (sentence := item)
            continue
        ends = "\f" in gap or bool(_BLANK_LINE.search(gap))
        ends = ends or bool(ending["stops"] and _ends(text, sentence, ending))
        if not ends and gap.strip(" \t\xa0") and any(c in gap for c in _NEWLINES):
            lines = lines or Lines(text)
            ends = lines.separate(position, sentence, punctuated=bool(ending["stops"]))
        if ends:
            yield (sentence := position)


def _is_plain(text: str, stop: int) -> bool:
    """Whether the stop follows an ordinary word, as most do, and so needs none of the rules."""
    word = text[max(0, stop - _CONTEXT) : stop].rpartition(" ")[2].lower()
    if text[stop + 2].islower() and is_clipped(word):
        return False
    return word not in _NOT_PLAIN and _PLAIN.fullmatch(word) is not None


def _inline_item(text: str, sentence: int, ending: re.Match[str]) -> int | None:
    """Where "2." starts in "1. Open the lid 2. Pour"."""
    if ending["stops"] == "." and (item := _ITEM.match(text, sentence)):
        number = str(int(item[1]) + 1)
        if text.endswith(" " + number, item.end(), ending.start()) and ending["gap"] == " ":
            start = ending.start() - len(number)
            return None if text[ending.end()].isdigit() else start
    return None


def _ends(text: str, sentence: int, ending: re.Match[str]) -> bool:
    """Whether these stops end the sentence."""
    stops, closers, gap = ending["stops"], ending["closers"], ending["gap"]
    following = text[ending.end() : ending.end() + _CONTEXT]
    so_far = text[max(sentence, ending.start() - _CONTEXT) : ending.start()]
    if (
        following[0] in ",;:、，"
        or (closers and not gap and following[0] in ".!?")
        or (not gap and following[0] in "-–—/")
    ):
        return False
    lower = following.lstrip("\"'“‘([")[:1].islower() and not following.startswith(("http", "www."))
    if closers and lower:
        return False
    if stops[-1] in ".…" and stops != "." and not stops.strip(". …"):
        return bool(gap) and opens_sentence(following)  # an ellipsis often goes on
    size = len(_OUTSIDE_WORD.split(so_far[::-1], maxsplit=1)[0])
    before, word = so_far[: len(so_far) - size], so_far[len(so_far) - size :].lstrip(".'’")
    if stops == ".":
        if not (gap or closers or following[0].isupper() or not following[0].isascii()):
            return False
        if not closers and _is_marker(so_far, word, before):
            return False
        verdict = ends_sentence(before, word, following)
        if verdict is None and lower and text[sentence].isupper() and is_clipped(word):
            return False  # this writer starts a sentence with a capital
        if verdict is False and closers and before.rstrip() and following[0].isupper():
            return closers[-1] in "\"”’'" or opens_sentence(following)
        return verdict is None or verdict
    if stops == "!" and word in _NAMES and not closers:
        return opens_clause(following)
    if following[0].islower() and stops in ("!", "?"):
        lone = so_far == word and word[:1].isupper() and not _RESTART.match(following)
        if lone or _TITLE[stops].search(so_far):
            return False
    return not (closers and _ATTRIBUTION.match(following))


def _is_marker(so_far: str, word: str, before: str) -> bool:
    """Whether the stop follows the number of a list's item, a section or a figure."""
    return bool(_MARKER.fullmatch(so_far)) or (word == "1" and before.endswith(": "))

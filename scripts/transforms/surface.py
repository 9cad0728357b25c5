"""How a sentence is typed and tokenised: letter case, typos, final stops and hyphens."""

from __future__ import annotations

import re
from dataclasses import replace
from random import Random

from spacy_srl.records import Sentence

from .draft import Draft, Phrase, Word, glue, punctuation, require, word
from .stock import Stock

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def recase(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """Write it all in lower case, in upper case, or with a capital on each word."""
    change = random.choice([str.lower, str.lower, str.upper, _title])
    words = tuple(map(change, sentence.words))
    require(words != sentence.words)
    return replace(sentence, words=words)


def _title(text: str) -> str:
    return text.capitalize() if text.isalpha() and text.islower() else text


def misspell(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """Swap, drop, double or mistype a letter of one word. Its lemma and roleset stay."""
    places = [i for i, text in enumerate(sentence.words) if len(text) > 3 and text.isalpha()]
    require(places)
    place = random.choice(places)
    text = sentence.words[place]
    at = random.randrange(1, len(text) - 1)
    before, letter, after = text[:at], text[at], text[at + 1 :]
    row = next((row for row in _KEYBOARD if letter in row), letter * 2)
    neighbour = row[row.index(letter) - 1 if row[0] != letter else 1]
    swapped = after[0] + letter + after[1:]
    typo = before + random.choice([swapped, swapped, after, letter * 2 + after, neighbour + after])
    require(typo != text)
    return replace(sentence, words=(*sentence.words[:place], typo, *sentence.words[place + 1 :]))


def _as_typed(sentence: Sentence) -> Draft:
    """A draft that keeps its opening capital."""
    draft = Draft(sentence)
    for item, text in zip(draft.words, sentence.words, strict=True):
        item.text = text
    return draft


def drop_stop(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    draft = _as_typed(sentence)
    require(len(draft.words) > 2 and draft.words[-1].text in (".", "?", "!"))
    return draft.finish(draft.words[:-1], capital=False)


def split_hyphens(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """Split "e-mail", "non-profit" and "10-15" as spaCy does. The treebank keeps them whole.

    The last piece stands for the word, as a head and as a predicate.
    """
    pattern = re.compile(r"[A-Za-z]+(-[A-Za-z]+)+|\d+(-\d+)+")
    require(any(map(pattern.fullmatch, sentence.words)))
    draft = _as_typed(sentence)
    words: list[Word] = []
    for item in draft.words:
        pieces = []
        if pattern.fullmatch(item.text):
            *prefixes, item.text = item.text.split("-")
            for text in prefixes:
                tag = "CD" if text.isdigit() else "AFX"
                pieces += [word(text, tag, item, "compound"), punctuation("-", item, "HYPH")]
            glue([*pieces, item])
            draft.grow(Phrase([item], item), pieces)
            if words:
                words[-1].follower = pieces[0]
        words += [*pieces, item]
    return draft.finish(words, capital=False)

"""Which sentences are plainly not English.

Names say nothing of a sentence's language, so only words in lower case count, and the first word.
"""

from __future__ import annotations

import runpy
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain, compress
from pathlib import Path

import spacy
from spacy.lang.en.stop_words import STOP_WORDS

from .abbreviations import common_words

# Languages in Latin letters whose stop words spaCy lists. Other scripts need no list.
_LANGUAGES = "af ca cs da de es et fi fr hr hu id it la lt lv nb nl pl pt ro sk sl sq sv tl tr"
_IN_NAMES = frozenset(
    {"al", "bin", "da", "das", "de", "del", "della", "den", "der", "di", "do", "dos", "du", "e"}
    | {"el", "la", "las", "le", "los", "ten", "ter", "van", "von", "y", "zu"}
)


@cache
def _english() -> frozenset[str]:
    return common_words() | STOP_WORDS | {"dont", "im", "ive", "ur", "wat", "ya"}


@cache
def _stop_words() -> dict[str, list[str]]:
    """Each word's languages. Importing a language would build its tokenizer's rules as well."""
    languages = defaultdict(list)
    for language in _LANGUAGES.split():
        path = Path(spacy.__file__).parent / "lang" / language / "stop_words.py"
        for word in runpy.run_path(str(path))["STOP_WORDS"]:
            languages[word].append(language)
    return dict(languages)


def foreign_sentences(sentences: Sequence[Sequence[str]]) -> list[bool]:
    """In a text that is mostly foreign, a sentence must show that it is English."""
    doubtful = list(map(_is_doubtful, sentences))
    pairs = zip(doubtful, sentences, strict=True)
    foreign = [doubt and _weigh(_telling_words(sentence))[0] for doubt, sentence in pairs]
    if len(sentences) > 1 and 4 * sum(doubtful) >= len(sentences):
        words = list(map(_telling_words, sentences))
        english = [_weigh(found)[1] for found in words]
        sizes = [sum(map(len, compress(words, chosen))) for chosen in (foreign, english)]
        if sizes[0] > sizes[1] or _weigh(list(chain(*words)))[0]:
            return [sure or not plain for sure, plain in zip(foreign, english, strict=True)]
    return foreign


def _is_doubtful(words: Sequence[str]) -> bool:
    """The quick test, which nearly all English passes."""
    english = _english()
    others = [word for word in words if word not in english]
    odd = sum(word.islower() or (word[0].isalpha() and not word.isascii()) for word in others)
    known = len(words) - len(others)
    return known <= 3 * odd if odd else not known and len(words) > 4


def _telling_words(words: Sequence[str]) -> list[str]:
    words = [w for w in words if (w.isalpha() and w[1:]) or w == "I" or _is_other_script(w)]
    if len(words) > 3 and all(map(str.isupper, words)):
        return [w for w in map(str.lower, words) if _is_listed(w) or _is_other_script(w)]
    found = [word.lower() for word in words[:1] if word.istitle() and _is_listed(word.lower())]
    for i, word in enumerate(words):
        if word == word.lower() and not (word in _IN_NAMES and _is_in_name(words, i)):
            found.append(word)
    return found


def _is_listed(word: str) -> bool:
    return word in _english() or word in _stop_words()


def _is_in_name(words: Sequence[str], i: int) -> bool:
    """As "de" and "la" are in "José de la Cruz"."""
    sides = words[max(0, i - 2) : i][::-1], words[i + 1 : i + 3]
    nearest = (next((word for word in side if word not in _IN_NAMES), "A") for side in sides)
    return all(word[0].isupper() for word in nearest)


def _is_other_script(word: str) -> bool:
    """A Greek letter or a formula is no word."""
    if word.isascii() or not word[0].isalpha() or (len(word) == 1 and word.upper() != word.lower()):
        return False
    return not any(unicodedata.name(letter, "").startswith("LATIN") for letter in word[:20])


def _weigh(words: Sequence[str]) -> tuple[bool, bool]:
    """Whether the words are plainly foreign, and whether they are plainly English.

    Rare English words are unknown too, so there must be signs as well: stop words, letters.
    """
    english, listed = _english(), _stop_words()
    unknown = [word for word in words if word not in english]
    votes = Counter(a for word in [*words, *unknown, *unknown] for a in listed.get(word, ()))
    language = max(votes, key=votes.__getitem__, default="")
    signs = shared = against = 0.0
    for word in words:
        if _is_other_script(word):
            signs += max(1, len(word) / 3)  # a script without spaces has several words in a token
        elif language in listed.get(word, ()):
            if word in STOP_WORDS:
                shared += 0.5
            else:
                signs += 0.5 if word in english else 1
        elif word in STOP_WORDS or (word.isascii() and word.endswith("ed")):
            against += 3
        elif word in english:
            against += 3 if word.endswith("ing") else 1.5
        elif not word.isascii():
            signs += 0.5
    weight, needed = signs + shared + len(unknown) / 2, 2.5 + against if against else 1.5
    foreign = bool(unknown) and signs >= (1 if len(words) > 2 else 2) and weight >= needed
    return foreign, against > 2 * signs

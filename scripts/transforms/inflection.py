"""Forms of verbs and pronouns, and what a subject agrees with."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from spacy_srl.arrays.english import inflections
from spacy_srl.records import Sentence

from .draft import Declined, Phrase, Word, require

SINGULAR, PLURAL, SPEAKER = "singular", "plural", "speaker"
# These have no progressive, and no passive with "get".
STATES = {"have", "know", "want", "need", "like", "love", "believe", "own", "mean", "seem"}
STATES |= {"include", "contain", "hate", "prefer", "understand", "require", "appreciate"}

_OBJECTIVE = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
_SUBJECTIVE = {"me": "I", "i": "I", "him": "he", "her": "she", "us": "we", "them": "they"}
_NUMBERS = {
    **dict.fromkeys(["i", "me"], SPEAKER),
    **dict.fromkeys(["he", "him", "she", "her", "it", "this", "that"], SINGULAR),
    **dict.fromkeys(["we", "us", "they", "them", "you", "these", "those"], PLURAL),
}
# "A lot of people" agrees with "people".
_QUANTITIES = {"lot", "number", "couple", "bunch", "majority", "rest", "half", "plenty", "none"}
_UNCHANGING = "^([pc]ut|[hf]it|[lsb]et|upset|shut|quit|hurt|cost|read|spread|split|bid|shed)$|cast$"
_ENDINGS = {"VBZ": "s", "VBG": "ing"}
_AUXILIARIES = {
    "be": {"VB": "be", "VBZ": "is", "VBP": "are", "VBD": "was", "VBN": "been", "VBG": "being"},
    "have": {"VB": "have", "VBZ": "has", "VBD": "had", "VBN": "had", "VBG": "having"},
    "do": {"VB": "do", "VBZ": "does", "VBD": "did", "VBN": "done", "VBG": "doing"},
    "get": {"VB": "get", "VBZ": "gets", "VBD": "got", "VBN": "gotten", "VBG": "getting"},
}


class Verbs:
    """Which of a verb's inflections has which tag. Only a corpus can tell the past forms apart."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        seen: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for s in sentences:
            for text, lemma, tag in zip(s.words, s.lemmas or (), s.tags or (), strict=False):
                if tag.startswith("VB") and _is_form(text.lower(), lemma, tag):
                    seen[lemma, tag][text.lower()] += 1
        self._forms = {key: counts.most_common(1)[0][0] for key, counts in seen.items()}
        for lemma, forms in _AUXILIARIES.items():
            self._forms.update({(lemma, tag): form for tag, form in forms.items()})

    def form(self, lemma: str, tag: str, number: str = SINGULAR) -> str:
        if lemma == "be" and (tag, number) in (("VBP", SPEAKER), ("VBD", PLURAL)):
            return "am" if tag == "VBP" else "were"
        if (lemma, tag) in self._forms:
            return self._forms[lemma, tag]
        if tag in ("VB", "VBP"):
            return lemma
        if tag in _ENDINGS:
            forms = [form for form in inflections(lemma, "verb", ()) if _is_form(form, lemma, tag)]
            require(len(forms) == 1)
            return forms[0]
        other = self._forms.get((lemma, "VBN" if tag == "VBD" else "VBD"), "")
        require(other.endswith("ed"))
        return other


def _is_form(text: str, lemma: str, tag: str) -> bool:
    """Web text has slips, such as "she ask" tagged as a past, which must not be learnt."""
    if tag in _ENDINGS:
        return text.endswith(_ENDINGS[tag]) and text in inflections(lemma, "verb", ())
    if tag not in ("VBD", "VBN") or text.endswith(tuple(_ENDINGS.values())):
        return False
    if text == lemma:
        return bool(re.search(_UNCHANGING, text)) or (
            tag == "VBN" and text.endswith(("come", "run"))
        )
    return text in inflections(lemma, "verb", ())


def number_of(phrase: Phrase) -> str:
    head = phrase.head
    if any(item.governor is head and item.dep == "conj" for item in phrase.words):
        require(any(item.lemma == "and" for item in phrase.words))
        return PLURAL
    if head.tag == "WP":
        return SINGULAR
    if head.tag in ("PRP", "DT") and head.text.lower() in _NUMBERS:
        return _NUMBERS[head.text.lower()]
    if not head.tag.startswith("NN") or head.lemma in _QUANTITIES:
        raise Declined
    return PLURAL if head.tag.endswith("S") else SINGULAR


def set_case(phrase: Phrase, subject: bool) -> None:
    """Turn "he" into "him" or back, in each conjunct."""
    for item in phrase.words:
        if item.tag == "PRP" and phrase.head in (item, item.governor):
            item.text = (_SUBJECTIVE if subject else _OBJECTIVE).get(item.text.lower(), item.text)


def is_nominal(phrase: Phrase) -> bool:
    """A noun phrase with no preposition, that can stand as a subject or an object."""
    head = phrase.head
    return (head.tag.startswith("NN") or head.tag in ("PRP", "DT", "CD")) and not any(
        item.governor is head and item.dep in ("case", "mark", "cop") for item in phrase.words
    )


def is_reflexive(item: Word) -> bool:
    return item.tag == "PRP" and item.text.lower().endswith(("self", "selves"))

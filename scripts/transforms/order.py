"""The same words in another order: moved adjuncts, fronted objects and inversion."""

from __future__ import annotations

from random import Random

from spacy_srl.records import Sentence

from .clauses import Clause
from .draft import Phrase, between_commas, punctuation, require
from .stock import Stock, borrow

_MOVABLE = {"ARGM-TMP", "ARGM-LOC", "ARGM-CAU", "ARGM-PRP", "ARGM-MNR", "ARGM-ADV", "ARGM-COM"}
# These open adjuncts that cannot stand before their verb.
_ANCHORED = {
    "so",
    "ago",
    "yet",
    "ever",
    "anymore",
    "as",
    "like",
    "than",
    "of",
    "long",
    "only",
    "all",
}
_INVERTING = {"stand", "sit", "lie", "come", "live", "hang", "appear", "remain", "emerge", "go"}


def _movable(phrase: Phrase) -> bool:
    if phrase.role not in _MOVABLE or phrase.words[0].lemma in _ANCHORED:
        return False
    if phrase.head.dep == "advmod":
        return phrase.head.text.endswith("ly") or phrase.head.lemma in ("now", "later", "then")
    if phrase.head.dep == "obl:unmarked":  # "last week" can open a sentence, "three years" cannot
        return phrase.role == "ARGM-TMP" and phrase.head.tag in ("NN", "NNP")
    return phrase.head.dep in ("obl", "advcl") and phrase.head.tag != "IN"


def move_adjunct(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """Move an adjunct to the front, to the end, or between the subject and its verb."""
    clause = Clause.of(sentence, stock.verbs)
    choices = [phrase for phrase in (*clause.front, *clause.after) if _movable(phrase)]
    require(choices)
    phrase = random.choice(choices)
    fronted = phrase in clause.front
    (clause.front if fronted else clause.after).remove(phrase)
    return _place(
        clause,
        phrase,
        "middle" if random.random() < 0.35 else "end" if fronted else "front",
        random,
    )


def add_time(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """Say when a past event happened, before the subject, after it or at the end."""
    clause = Clause.of(sentence, stock.verbs)
    require(stock.times and clause.past and not (clause.modal or clause.perfect))
    require(all(a.role not in ("ARGM-TMP", "ARGM-PRR") for a in clause.proposition.arguments))
    phrase = borrow(clause.draft, random.choice(stock.times)).labelled("ARGM-TMP")
    dep = "obl" if phrase.words[0].tag == "IN" else "obl:unmarked"
    phrase.head.attach(clause.verb, "advmod" if phrase.head.tag == "RB" else dep)
    clause.proposition.arguments.append(phrase)
    return _place(clause, phrase, random.choice(["front", "middle", "end", "end"]), random)


def _place(clause: Clause, phrase: Phrase, where: str, random: Random) -> Sentence:
    short = len(phrase.words) <= 3 and random.random() < 0.5
    if where == "end":
        # After another verb, the adjunct would be read as that verb's.
        require(not any(w.tag.startswith("VB") for p in clause.after for w in p.words))
        clause.after.append(phrase)
        return clause.finish()
    subject = clause.subject_words()
    if where == "front":
        start = [*phrase.words, *([] if short else [punctuation(",", phrase.head)])]
        return clause.finish([*start, *clause.opening(), *subject, *clause.predicate()])
    require(clause.subject.head.tag != "PRP")
    bare = short and (phrase.role == "ARGM-TMP" or phrase.head.dep == "advmod")
    middle = phrase.words if bare else between_commas(phrase.words, phrase.head)
    return clause.finish([*clause.opening(), *subject, *middle, *clause.predicate()])


def topicalise(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """ "Ann sold the car" becomes "The car, Ann sold". A complement's preposition moves too."""
    clause = Clause.of(sentence, stock.verbs)
    require(not clause.front and clause.verb.lemma not in ("have", "get"))
    choices = [
        phrase
        for phrase in clause.after
        if phrase.head.dep in ("obj", "obl") and phrase.role[3:].isdigit()
        if phrase.head.tag.startswith("NN") and 2 <= len(phrase.words) <= 8
    ]
    require(choices)
    phrase = random.choice(choices)
    require(clause.is_single(phrase))
    clause.after.remove(phrase)
    start = [*phrase.words, punctuation(",", phrase.head)]
    return clause.finish([*start, *clause.subject_words(), *clause.predicate()])


def invert(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """ "A lamp stood on the desk" becomes "On the desk stood a lamp"."""
    clause = Clause.of(sentence, stock.verbs)
    require(clause.passive == "be" or clause.verb.lemma in _INVERTING)
    require(len(clause.after) == 1 and not (clause.front or clause.negation))
    (place,) = clause.after
    require(place.head.dep == "obl" and place.role not in ("ARGM-TMP", "ARGM-MNR", "ARGM-ADV"))
    require(place.words[0].lemma in ("in", "on", "at", "into", "from", "under", "near", "behind"))
    require(clause.subject.head.tag.startswith("NN"))
    clause.after.clear()
    return clause.finish([*place.words, *clause.predicate(), *clause.subject.words])

"""Make a clause short and explicit: fewer modifiers, and noun phrases for pronouns."""

from __future__ import annotations

from random import Random

from spacy_srl.records import Sentence

from . import names
from .clauses import Clause
from .draft import Draft, Phrase, require
from .inflection import PLURAL, STATES, is_reflexive, number_of
from .stock import Stock, borrow

_PERSONAL = {"i", "me", "you", "he", "him", "she", "her", "we", "us", "they", "them"}
_IMPERSONAL = {"it", "this", "that", "these", "those", "they", "them"}


def shorten(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """Drop most adjuncts, and the clauses and appositives that hang on a noun."""
    clause = Clause.of(sentence, stock.verbs)
    for phrases in clause.front, clause.adverbs, clause.after:
        phrases[:] = [p for p in phrases if not _dispensable(p, random)]
    for phrase in (clause.subject, *clause.after):
        if phrase.head.tag.startswith("NN") and not clause.draft.children(phrase.head, "cop"):
            for child in clause.draft.children(phrase.head, "acl:relcl", "appos", "parataxis"):
                gone = clause.draft.subtree(child).words
                phrase.words = [item for item in phrase.words if item not in gone]
    return clause.finish()


def _dispensable(phrase: Phrase, random: Random) -> bool:
    if not phrase.role.startswith("ARGM") or phrase.role[5:] in ("NEG", "PRR", "DIR", "PRD"):
        return False
    return len(phrase.words) > 6 or random.random() < 0.5


def name_pronouns(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """Say who "she" is, and for "it" borrow what filled the same role of the verb elsewhere."""
    clause = Clause.of(sentence, stock.verbs)
    require(not any(map(is_reflexive, clause.draft.words)))
    for phrase in (clause.subject, *clause.after):
        head, text = phrase.head, phrase.head.text.lower()
        if head.tag not in ("PRP", "DT") or any(
            item is not head and item.dep != "case" for item in phrase.words
        ):
            continue
        pronoun = Phrase([head], head)
        fillers = stock.fillers.get((clause.proposition.roleset, phrase.role))
        agent = phrase.role == "ARG0" or head.dep == "iobj"
        if text in _PERSONAL and (agent or text not in _IMPERSONAL):
            plural = text != "you" and number_of(pronoun) == PLURAL and random.random() < 0.6
            clause.draft.substitute(pronoun, names.somebody(random, plural))
        elif text in _IMPERSONAL and fillers:
            clause.draft.substitute(pronoun, borrow(clause.draft, random.choice(fillers)))
    return clause.finish()


def swap_names(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """Give other names to the people, the cities and the named agents of any sentence."""
    draft = Draft(sentence)
    agents = {a.head for a in draft.arguments() if a.role == "ARG0"}
    swapped = False
    for head in [w for w in draft.words if w.tag == "NNP" or w.lemma in ("he", "she")]:
        if head.dep not in ("nsubj", "nsubj:pass", "obj", "iobj", "obl", "obl:agent", "nmod"):
            continue
        parts = draft.children(head, "flat", "compound", "nmod:desc")
        old = Phrase([w for w in draft.words if w is head or w in parts], head)
        if draft.children(head, "det", "amod", "nummod") or head not in draft.words:
            continue
        if is_reflexive(head) or any(draft.proposition(w) for w in old.words):
            continue
        if " ".join(item.text for item in old.words) in names.PLACES:
            new = names.place(random)
        elif names.is_person(old) or (head in agents and draft.children(head, "flat")):
            new = names.person(random)
        elif head in agents and (parts or head.text.isupper()):
            new = names.organisation(random)
        else:
            continue
        draft.substitute(old, new)
        swapped = True
    require(swapped)
    return draft.finish()


def change_tense(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """Put a plain clause in the past, the present, the perfect or the progressive."""
    clause = Clause.of(sentence, stock.verbs)
    require(not (clause.modal or clause.perfect or clause.progressive))
    require(not any(a.role == "ARGM-TMP" for a in clause.proposition.arguments))
    draw = random.random()
    clause.past = random.random() < 0.5 if draw < 0.4 else not clause.past
    clause.perfect = draw < 0.25
    clause.progressive = 0.25 <= draw < 0.4 and clause.verb.lemma not in STATES
    return clause.finish()

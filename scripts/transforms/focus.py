"""Clefts and questions, which single out one argument of a clause."""

from __future__ import annotations

from random import Random

from spacy_srl.records import Sentence

from .clauses import Clause
from .draft import Phrase, Word, require, word
from .names import is_person
from .stock import Stock

_ASKING = {"ARGM-TMP": "when", "ARGM-LOC": "where", "ARGM-CAU": "why", "ARGM-MNR": "how"}


def _focus(clause: Clause, random: Random) -> Phrase:
    """The subject, or the object, which then leaves its place."""
    require(not clause.front)
    if random.random() < 0.5 or not clause.find("obj"):
        return clause.subject
    phrase = clause.object()
    clause.after.remove(phrase)
    return phrase


def relative_pronoun(clause: Clause, antecedent: Phrase, text: str) -> Word:
    """The antecedent keeps its role, and the pronoun takes the same with "R-"."""
    pronoun = word(
        text, "WP" if text.startswith("who") else "WDT", clause.verb, antecedent.head.dep
    )
    for proposition in clause.draft.propositions:
        if proposition.predicate not in antecedent.words:
            roles = [a.role for a in proposition.arguments if a.head is antecedent.head]
            proposition.arguments += [Phrase([pronoun], pronoun, "R-" + r) for r in roles[:1]]
    return pronoun


def without(clause: Clause, gap: Phrase) -> list[Word]:
    """The clause's words, less the subject or an object that has left."""
    return [*([] if gap is clause.subject else clause.subject_words()), *clause.predicate()]


def _copula(past: bool, governor: Word) -> Word:
    return Word("was" if past else "is", "VBD" if past else "VBZ", "be", "cop", governor)


def it_cleft(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """ "It was Ann who sold the car", or "It was the car that Ann sold"."""
    clause = Clause.of(sentence, stock.verbs)
    focus = _focus(clause, random)
    require(focus.head.tag.startswith("NN") and len(focus.words) <= 7)
    require(not any(w.lemma in ("no", "any") or w.tag.startswith("VB") for w in focus.words))
    text = "who" if is_person(focus) and random.random() < 0.8 else "that"
    rest = [relative_pronoun(clause, focus, text), *without(clause, focus)]
    copula = _copula(clause.past and not clause.modal, focus.head)
    clause.draft.add_verb(
        copula, "be.01", focus.labelled("ARG2"), Phrase(rest, clause.verb, "ARG1")
    )
    focus.head.attach(None, "root")
    clause.verb.attach(focus.head, "advcl:relcl")
    return clause.finish([word("it", "PRP", focus.head, "expl"), copula, *focus.words, *rest])


def wh_cleft(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """ "What Ann sold was the car". "What" is the verb's argument, and the car is not."""
    clause = Clause.of(sentence, stock.verbs)
    focus = _focus(clause, random)
    require(focus.head.tag in ("NN", "NNS") and not is_person(focus) and not clause.shared(focus))
    require(focus.role != "ARG0")  # It may be a person.
    require(not any(item.lemma in ("no", "any") for item in focus.words))
    named = focus.labelled("ARG2")
    what = _ask(clause, focus, "what")
    rest = [what, *without(clause, focus)]
    copula = _copula(clause.past and not clause.modal, named.head)
    clause.draft.add_verb(copula, "be.01", Phrase(rest, what, "ARG1"), named)
    named.head.attach(None, "root")
    what.attach(named.head, "nsubj")
    clause.verb.attach(what, "acl:relcl")
    return clause.finish([*rest, copula, *named.words])


def _ask(clause: Clause, phrase: Phrase, text: str) -> Word:
    """Put a question word in the phrase's roles."""
    asking = word(text, "WP", clause.verb, phrase.head.dep)
    head, members = phrase.head, set(phrase.words)
    for proposition in clause.draft.propositions:
        if proposition.predicate not in members:
            for argument in proposition.arguments:
                if argument.head is head:
                    argument.words, argument.head = [asking], asking
    return asking


def question(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """Ask whether, or ask for the subject, the object or an adjunct."""
    clause = Clause.of(sentence, stock.verbs)
    require(not clause.front and len(sentence.words) <= 18)
    adjuncts = [p for p in clause.after if p.role in _ASKING and _askable(p)]
    start, draw = [], random.random()
    if adjuncts and draw < 0.5:
        phrase = random.choice(adjuncts)
        clause.after.remove(phrase)
        start = [_ask(clause, phrase, _ASKING[phrase.role])]
        start[0].tag, start[0].dep = "WRB", "advmod"
    elif draw < 0.8:
        phrase = _focus(clause, random)
        agent = phrase.role == "ARG0" and phrase.head.lemma not in ("it", "this", "that")
        start = [_ask(clause, phrase, "who" if is_person(phrase) or agent else "what")]
        if phrase is clause.subject:
            return clause.finish([*start, *clause.predicate()], "?")
    first, rest = clause.verb_group(inverted=True)
    return clause.finish(
        [*start, *first, *clause.subject_words(), *rest, *clause.complements()], "?"
    )


def _askable(phrase: Phrase) -> bool:
    """ "When" does not ask for a duration, nor "how" for a degree."""
    return phrase.head.dep != "advmod" and phrase.words[0].lemma not in ("for", "since", "until")

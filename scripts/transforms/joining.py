"""Two clauses in one sentence, and subjects that stand far from their verb."""

from __future__ import annotations

from random import Random

from spacy_srl.records import Sentence

from . import names
from .attribution import statement
from .clauses import Clause
from .draft import Declined, Draft, Phrase, Word, between_commas, punctuation, require, word
from .focus import relative_pronoun, without
from .inflection import PLURAL, is_reflexive, number_of
from .stock import Stock, borrow, topic

# Verbs that take anything as ARG1, for a noun that the corpus never has as a subject.
_NOTICING = {"mention": "mentioned", "describe": "described", "discuss": "discussed"}
_NOTICING |= {"remember": "remembered", "examine": "examined", "ignore": "ignored"}
_CONNECTIVES = ("however", "however", "also", "moreover", "furthermore", "nevertheless")


def _about(draft: Draft, phrase: Phrase, random: Random, stock: Stock) -> Clause:
    """Another clause of the corpus about the same kind of thing, with the phrase as its subject."""
    choices = stock.about.get(topic(phrase) or "", [])
    require(choices)
    chosen = random.choice(choices)
    require(chosen.id != draft.source.id)
    other = borrow(draft, chosen)
    require(not any(map(is_reflexive, other.words)))
    draft.words += other.words
    clause = Clause(draft, stock.verbs, other.head)
    # Each frame gets its own copy, so that the phrase can grow in one and not in another.
    old = clause.subject.labelled("")
    for proposition in draft.propositions:
        if proposition.predicate in other.words and proposition.predicate not in old.words:
            for argument in proposition.arguments:
                if argument.head is old.head:
                    argument.words, argument.head = list(phrase.words), phrase.head
    return clause


def _is_bare(phrase: Phrase) -> bool:
    """A noun phrase that a relative clause can follow without doubt about what it modifies."""
    head = phrase.head
    return (
        head.tag.startswith("NN")
        and all(item.dep == "flat" for item in phrase.words[phrase.words.index(head) + 1 :])
        and not head.lemma.endswith(("thing", "one", "body"))
    )


def relative(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """Make the clause a relative on its subject or object, and say something else of that noun.

    A passive or a progressive may be reduced: "the car sold by Ann".
    """
    clause = Clause.of(sentence, stock.verbs)
    draft, noun = clause.draft, clause.subject
    require(not clause.front and len(sentence.words) <= 16)
    if clause.find("obj") and random.random() < 0.55:
        noun = clause.object()
        clause.after.remove(noun)
    require(_is_bare(noun) and not draft.proposition(noun.head))
    require(names.is_person(noun) or not noun.head.tag.startswith("NNP"))  # "who" or "which"?
    set_off = noun.head.tag.startswith("NNP") or random.random() < 0.2
    modifier = _relative_words(clause, noun, set_off, random)
    whole = Phrase([*noun.words, *modifier], noun.head)
    if set_off:
        whole.words.insert(len(noun.words), punctuation(",", clause.verb))
    if len(stock.about.get(topic(noun) or "", [])) > 1 and random.random() < 0.9:
        host = _about(draft, whole, random, stock)
        host.set_subject(host.subject)
        pause = [punctuation(",", clause.verb)] * set_off
        return host.finish([*whole.words, *pause, *host.predicate()])
    lemma = random.choice(list(_NOTICING))
    verb, agent = Word(_NOTICING[lemma], "VBD", lemma), names.somebody(random)
    agent.head.attach(verb, "nsubj")
    noun.head.attach(verb, "obj")
    draft.add_verb(verb, lemma + ".01", agent.labelled("ARG0"), whole.labelled("ARG1"))
    return draft.finish([*agent.words, verb, *whole.words, punctuation(".", verb)])


def _relative_words(clause: Clause, noun: Phrase, set_off: bool, random: Random) -> list[Word]:
    plain = not (clause.modal or clause.perfect or clause.negation)
    reducible = plain and clause.after and (clause.passive == "be") != clause.progressive
    dep = "acl:relcl"
    if noun is clause.subject and reducible and clause.passive != "get" and random.random() < 0.7:
        words, dep = clause.predicate()[1:], "acl"
    elif noun is not clause.subject and not set_off and random.random() < 0.35:
        words = without(clause, noun)
    else:
        text = "who" if names.is_person(noun) else "which"
        if not set_off and random.random() < (0.25 if text == "who" else 0.75):
            text = "that"
        words = [relative_pronoun(clause, noun, text), *without(clause, noun)]
    clause.verb.attach(noun.head, dep)
    return words


def appositive(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """ "Ann, a nurse from Lima, sold the car". The appositive is part of the argument."""
    draft = Draft(sentence)
    subjects = [draft.subtree(w) for w in draft.words if w.dep in ("nsubj", "nsubj:pass")]
    people = [p for p in subjects if _is_bare(p) and names.is_person(p) and number_of(p) != PLURAL]
    require(people)
    subject = random.choice(people)
    named = subject.head.tag == "NNP"
    extra = names.described(random, definite=False) if named else names.person(random)
    extra.head.attach(subject.head, "appos")
    added = between_commas(extra.words, extra.head)
    draft.grow(subject, added[:-1])
    end = draft.words.index(subject.words[-1]) + 1
    return draft.finish([*draft.words[:end], *added, *draft.words[end:]])


def coordinate(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """ "Ann sold the car and moved to Lima": a second verb phrase shares the subject."""
    clause = Clause.of(sentence, stock.verbs)
    require(not clause.front and len(sentence.words) <= 18)
    # After an inner clause, the second verb could belong to either.
    require(not any(w.tag in ("VBD", "VBZ", "VBP", "MD") for p in clause.after for w in p.words))
    words = [*clause.subject_words(), *clause.predicate()]
    count = random.choice([1, 1, 1, 2])
    for position in range(count):
        other = _about(clause.draft, clause.subject, random, stock)
        require(all(item.lemma != other.verb.lemma for item in words))
        if not (other.modal or other.perfect):
            other.past = clause.past and not clause.modal
        other.verb.attach(clause.verb, "conj")
        if count > 1:
            words.append(punctuation(",", other.verb))
        if position == count - 1:
            words.append(word("but" if other.negation else "and", "CC", other.verb, "cc"))
        words += other.predicate()
    return clause.finish(words)


def connect(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """Open with "But" or "However,", which is an ARGM-DIS of the main verb."""
    draft = Draft(sentence)
    root = statement(draft).head
    main = draft.proposition(root)
    if main is None or main.kind != "verb" or draft.children(root, "conj"):
        raise Declined
    require(all(a.role not in ("ARGM-DIS", "ARGM-PRR") for a in main.arguments))
    if random.random() < 0.6:
        words = [word(random.choice(["but", "but", "and"]), "CC", root, "cc")]
    else:
        adverb = word(random.choice(_CONNECTIVES), "RB", root, "advmod")
        words = [adverb, punctuation(",", adverb)]
    main.arguments.append(Phrase(words[:1], words[0], "ARGM-DIS"))
    return draft.finish([*words, *draft.words])

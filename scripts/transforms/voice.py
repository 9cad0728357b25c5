"""Passives, actives and the dative alternation. A preposition lies inside its argument."""

from __future__ import annotations

from random import Random

from spacy_srl.records import Sentence

from .clauses import Clause
from .draft import Declined, Phrase, listed, require, word
from .inflection import STATES, is_nominal, is_reflexive, set_case
from .names import is_person, somebody
from .stock import Stock

_NO_PASSIVE = listed("""have get want lack cost mean resemble become fit suit weigh equal last let
    go come total wish feel look seem stay live mind thank bet guess hope think say do try""")
_TO = listed("""give send offer show tell sell lend pay hand bring teach write mail email fax
    forward grant promise owe pass award assign feed serve throw loan read deliver""")
_DATIVES = dict.fromkeys(_TO, "to") | dict.fromkeys(listed("buy build cook find make get"), "for")


def passive(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """ "Ann sold the car" becomes "The car was sold by Ann", or "The car got sold"."""
    clause = Clause.of(sentence, stock.verbs)
    agent, recipient = clause.subject, clause.find("iobj")
    require(not clause.passive and agent.role == "ARG0" and clause.verb.lemma not in _NO_PASSIVE)
    require(not (clause.perfect and clause.progressive) and not clause.shared(agent))
    require(not any(map(is_reflexive, clause.draft.words)))
    if recipient and (random.random() < 0.5 or not clause.find("obj")):
        require(_DATIVES.get(clause.verb.lemma) != "for")
        promoted = recipient
    else:
        promoted = clause.object()
        if recipient:
            _to_preposition(clause, recipient)
    require(is_nominal(promoted) and promoted.role[3:].isdigit() and len(promoted.words) <= 14)
    require(clause.is_single(promoted))
    clause.after.remove(promoted)
    plain = not (clause.perfect or clause.progressive or clause.verb.lemma in STATES)
    clause.passive = "get" if plain and random.random() < 0.08 else "be"
    clause.set_subject(promoted)
    if random.random() < 0.8:
        _add_agent(clause, agent, random)
    return clause.finish()


def add_agent(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """Give a short passive an agent, if the corpus shows that its verb can have one."""
    clause = Clause.of(sentence, stock.verbs)
    require(clause.passive and (clause.proposition.roleset, "ARG0") in stock.fillers)
    require(all(a.role != "ARG0" for a in clause.proposition.arguments))
    require(not clause.find("xcomp") and all(w.lemma != "by" for w in clause.draft.words))
    agent = somebody(random, plural=random.random() < 0.25).labelled("ARG0")
    require(
        clause.subject.role != "ARGM-PRR" and clause.verb.lemma not in ("bear", "base", "locate")
    )
    clause.proposition.arguments.append(agent)
    _add_agent(clause, agent, random)
    return clause.finish()


def _add_agent(clause: Clause, agent: Phrase, random: Random) -> None:
    """The agent follows short complements, and comes before a clause."""
    agent.head.attach(clause.verb, "obl:agent")
    set_case(agent, subject=False)
    agent.words.insert(0, word("by", "IN", agent.head, "case"))
    position = 0
    for phrase in clause.after:
        bound = phrase.head.dep in ("obj", "compound:prt")
        heavy = len(phrase.words) > 5 or any(w.tag.startswith("VB") for w in phrase.words)
        heavy = heavy or phrase.role == "ARGM-ADV"
        if not bound and (heavy or (phrase.role.startswith("ARGM") and random.random() < 0.5)):
            break
        position += 1
    clause.after.insert(position, agent)


def active(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """ "The car was sold by Ann" becomes "Ann sold the car"."""
    clause = Clause.of(sentence, stock.verbs)
    agent, patient = clause.find("obl:agent"), clause.subject
    if agent is None or not clause.passive or agent.words[0].lemma != "by":
        raise Declined
    require(agent.role[3:].isdigit() and not clause.shared(agent))
    require(not any(p.head.tag in ("IN", "RP") for p in clause.after))  # "was laughed at"
    require(len(clause.proposition.words) == 1 or patient.head.tag != "PRP")
    del agent.words[0]
    require(is_nominal(agent))
    clause.after.remove(agent)
    patient.head.attach(clause.verb, "iobj" if clause.find("obj") else "obj")
    set_case(patient, subject=False)
    clause.after.insert(0, patient)
    clause.passive = ""
    clause.set_subject(agent)
    return clause.finish()


def dative(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """ "Gave Bo a pen" becomes "gave a pen to Bo", and the other way round."""
    clause = Clause.of(sentence, stock.verbs)
    require(not clause.passive and len(clause.proposition.words) == 1)
    theme = clause.object()
    if recipient := clause.find("iobj"):
        require(len(theme.words) <= 8 and not any(w.tag.startswith("VB") for w in theme.words))
        _to_preposition(clause, recipient)
        return clause.finish()
    require(theme.head.tag.startswith("NN"))
    for phrase in clause.after:
        marked = phrase.head.dep == "obl" and phrase.words[0].lemma == _DATIVES.get(
            clause.verb.lemma
        )
        if marked and is_person(phrase) and phrase.role in ("ARG2", "ARG3", "ARG4", "ARGM-GOL"):
            require(clause.verb.lemma != "deliver" and not clause.shared(phrase))
            del phrase.words[0]
            phrase.head.dep = "iobj"
            clause.after.remove(phrase)
            clause.after.insert(0, phrase)
            return clause.finish()
    raise Declined


def _to_preposition(clause: Clause, recipient: Phrase) -> None:
    require(clause.verb.lemma in _DATIVES and not clause.shared(recipient))
    recipient.head.dep = "obl"
    recipient.words.insert(0, word(_DATIVES[clause.verb.lemma], "IN", recipient.head, "case"))
    clause.after.remove(recipient)
    clause.after.insert(clause.after.index(clause.object()) + 1, recipient)

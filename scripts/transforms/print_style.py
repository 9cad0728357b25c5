"""What print adds to a sentence or takes from it: datelines, numbers, citations and headlines."""

from __future__ import annotations

from random import Random

from spacy_srl.records import Sentence

from . import names
from .attribution import statement
from .clauses import Clause, flat
from .draft import Draft, Word, punctuation, require, word
from .inflection import SINGULAR, number_of
from .stock import Stock

_AGENCIES = ("AP", "Reuters", "AFP", "UPI", "CNN", "Xinhua", "Bloomberg")
_MONTHS = ("Jan.", "Feb.", "March", "April", "May", "June", "July", "Aug.", "Oct.", "Nov.", "Dec.")


def _bracketed(words: list[Word], head: Word, marks: str = "()") -> list[Word]:
    return [punctuation(marks[0], head), *words, punctuation(marks[1], head)]


def dateline(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """ "LIMA (AP) — Ann sold the car". A dateline is no argument."""
    draft = Draft(sentence)
    statement(draft).words[0].capitalise()
    city = names.place(random)
    city.head.attach(draft.root, "parataxis")
    words = city.words
    if random.random() < 0.8:
        for item in words:
            item.text = item.text.upper()
    if random.random() < 0.3:
        month = word(random.choice(_MONTHS), "NNP", city.head, "list")
        day = word(str(random.randint(1, 28)), "CD", month, "nummod")
        words += [punctuation(",", month), month, day]
    if random.random() < 0.6:
        agency = word(random.choice(_AGENCIES), "NNP", city.head, "parataxis")
        words += _bracketed([agency], agency)
    dash = punctuation(random.choice(["—", "—", "–", "-", "--", ":"]), city.head, ":")
    return draft.finish([*words, dash, *draft.words])


def number(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """Open with "3.", "(b)", "Section 4.2." or a bullet, none of which is an argument."""
    draft = Draft(sentence)
    root, first = draft.root, draft.words[0]
    require(first.text.isalpha() and first.tag != "LS" and root.tag.startswith("VB"))
    first.capitalise()
    figure = word(str(random.randint(1, 12)), "LS", root, "discourse")
    style = random.choice(["stop", "bracket", "section", "bullet"])
    if style == "stop":
        words = [figure, punctuation(random.choice("..)"), figure)]
    elif style == "bracket":
        figure.text = figure.lemma = random.choice([figure.text, *"abcd", "ii", "iii", "iv"])
        words = _bracketed([figure], figure)
    elif style == "section":
        title = word(
            random.choice(["Section", "Article", "Step", "Rule", "§"]), "NN", root, "parataxis"
        )
        if random.random() < 0.4:
            figure.text = figure.lemma = f"{figure.text}.{random.randint(1, 9)}"
        figure.tag = "CD"
        figure.attach(title, "flat")
        words = [title, figure, punctuation(random.choice(".:"), title)]
    else:
        words = [punctuation(random.choice("•-*"), root, "NFP")]
    return draft.finish([*words, *draft.words], capital=False)


def cite(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """Close with "(Kim et al., 2019)", "(Fig. 2)" or "[12]", outside every argument."""
    draft = Draft(sentence)
    said, draw = statement(draft), random.random()
    head = word(str(random.randint(1, 60)), "CD", said.head, "parataxis")
    words = [head]
    if draw < 0.7:
        label = draw < 0.15
        text = random.choice(["Fig.", "Figure", "Table"] if label else names.SURNAMES).split()[-1]
        head.text, head.lemma, head.tag = text, text, "NNP"
        if not label and random.random() < 0.6:
            others = word("al.", "FW", head, "conj")
            words += [word("et", "FW", others, "cc"), others]
        if not label and random.random() < 0.7:
            words.append(punctuation(",", head))
        figure = random.randint(1, 9) if label else random.randint(1975, 2024)
        words.append(word(str(figure), "CD", head, "flat" if label else "nmod:unmarked"))
    words = _bracketed(words, head, "()" if draw < 0.7 else "[]")
    return draft.finish([*said.words, *words, draft.words[-1]])


def headline(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """No articles, auxiliaries or stop: "Nurse sells car", "Car sold by nurse", "Ann to sell"."""
    clause = Clause.of(sentence, stock.verbs)
    verb, future = clause.verb, clause.modal is not None and clause.modal.lemma == "will"
    require(len(sentence.words) <= 16 and not (clause.front or clause.negation) and clause.after)
    require(clause.subject.head.tag.startswith("NN") and verb.lemma != "have")
    if clause.modal:
        group = [w for part in clause.verb_group() for w in part]
        if future and not (clause.perfect or clause.progressive):
            group[0] = word("to", "TO", verb, "mark")
    else:
        if not (clause.passive or clause.progressive):
            verb.tag = "VBZ" if number_of(clause.subject) == SINGULAR else "VBP"
            verb.text = stock.verbs.form(verb.lemma, verb.tag)
        group = [*flat(clause.adverbs), *clause.proposition.words]
    words = [*clause.subject_words(), *group, *clause.complements()]
    words = [w for w in words if not (w.dep == "det" and w.lemma in ("a", "the"))]
    if random.random() < 0.4:
        for item in words:
            if len(item.text) > 3 or item.tag not in ("IN", "TO", "CC", "POS", "RB"):
                item.capitalise()
    return clause.draft.finish(words)

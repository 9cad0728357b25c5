"""Say who said a statement, before it, after it or in its middle."""

from __future__ import annotations

from random import Random

from spacy_srl.records import Sentence

from . import names
from .draft import Declined, Draft, Phrase, Word, between_commas, punctuation, require, word
from .inflection import PLURAL, number_of
from .stock import Stock, is_balanced

# Each has the speaker as ARG0 and the statement as ARG1.
_SAYING = [("say.01", "said", "says")] * 12 + [
    ("add.01", "added", "adds"),
    ("argue.01", "argued", "argues"),
    ("claim.01", "claimed", "claims"),
    ("explain.01", "explained", "explains"),
    ("insist.01", "insisted", "insists"),
    ("note.01", "noted", "notes"),
    ("report.01", "reported", "reports"),
    ("warn.01", "warned", "warns"),
    ("write.01", "wrote", "writes"),
]
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def statement(draft: Draft) -> Phrase:
    """The words of a plain declarative sentence, less its full stop."""
    words, root = draft.words, draft.root
    subjects = draft.children(root, "nsubj", "nsubj:pass", "expl")
    require(subjects and words[-1].text == "." and is_balanced(draft.source))
    require(words[0].tag not in ("CC", "UH", "LS") and "punct" not in (words[0].dep, words[-2].dep))
    require(not draft.children(root, "parataxis", "discourse", "vocative", "list"))
    verbs = [root, *draft.children(root, "aux", "aux:pass", "cop")]
    require(any(verb.tag in ("VBD", "VBZ", "VBP", "MD") for verb in verbs))
    require(words.index(subjects[0]) < min(map(words.index, verbs)))
    return Phrase(words[:-1], root)


def _speaker(random: Random) -> Phrase:
    if random.random() < 0.15:
        pronoun = word(random.choice(["he", "she", "they"]), "PRP")
        return Phrase([pronoun], pronoun)
    if random.random() < 0.1:
        return names.organisation(random)
    return names.somebody(random, plural=random.random() < 0.25)


def _saying(draft: Draft, random: Random, said: list[Phrase], invert: bool) -> Phrase:
    """Such as "Ann said on Monday" or "said Ann, a nurse"."""
    roleset, past, present = random.choice(_SAYING)
    speaker = _speaker(random)
    verb = Word(past, "VBD", roleset[:-3])
    if random.random() < 0.2:
        plural = number_of(speaker) == PLURAL
        verb.text, verb.tag = (verb.lemma, "VBP") if plural else (present, "VBZ")
    speaker.head.attach(verb, "nsubj")
    words, extra = [*speaker.words, verb], []
    if invert and speaker.head.tag != "PRP":
        named = names.is_person(speaker) and speaker.head.tag == "NNP"
        if named and number_of(speaker) != PLURAL and random.random() < 0.5:
            job = names.described(random, definite=False)
            job.head.attach(speaker.head, "appos")
            speaker.words += [punctuation(",", job.head), *job.words]
        words = [verb, *speaker.words]
    elif verb.tag == "VBD" and random.random() < 0.2:
        day = word(random.choice(_DAYS), "NNP", verb, "obl:unmarked")
        extra = [Phrase([day], day, "ARGM-TMP")]
        if random.random() < 0.5:
            day.dep = "obl"
            extra[0].words.insert(0, word("on", "IN", day, "case"))
        words += extra[0].words
    draft.add_verb(verb, roleset, speaker.labelled("ARG0"), *said, *extra)
    return Phrase(words, verb)


def _quotes(said: Phrase, random: Random) -> tuple[list[Word], list[Word]]:
    if random.random() < 0.55 or any(item.tag == "``" for item in said.words):
        return [], []
    said.words[0].capitalise()
    opening, closing = random.choice([('"', '"'), ("“", "”")])
    return [punctuation(opening, said.head, "``")], [punctuation(closing, said.head, "''")]


def _unattributed(sentence: Sentence) -> tuple[Draft, Phrase]:
    draft = Draft(sentence)
    require(draft.root.lemma not in ("say", "tell", "thank"))
    return draft, statement(draft)


def trailing(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """ "Ann sold the car, Bo said", or "said Bo". Quotation marks lie outside the argument."""
    draft, said = _unattributed(sentence)
    opening, closing = _quotes(said, random)
    saying = _saying(draft, random, [said.labelled("ARG1")], invert=random.random() < 0.35)
    said.head.attach(saying.head, "ccomp")
    start = [*opening, *said.words, punctuation(",", said.head), *closing]
    return draft.finish([*start, *saying.words, punctuation(".", saying.head)])


def leading(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """ "Bo said that Ann sold the car", with or without "that", or as a quotation."""
    draft, said = _unattributed(sentence)
    opening, closing = _quotes(said, random)
    if opening:
        opening.insert(0, punctuation(random.choice(",,:"), said.head))
    elif random.random() < 0.4 or said.words[0].tag in ("IN", "RB"):
        said.words.insert(0, word("that", "IN", said.head, "mark"))
    saying = _saying(draft, random, [said.labelled("ARG1")], invert=False)
    said.head.attach(saying.head, "ccomp")
    stop = punctuation(".", saying.head)
    return draft.finish([*saying.words, *opening, *said.words, stop, *closing])


def medial(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """ "The car, Bo said, was sold". The statement is in two pieces, ARG1 and C-ARG1."""
    draft, said = _unattributed(sentence)
    subject, cut = _subject(draft)
    pieces = [
        Phrase(said.words[:cut], subject, "ARG1"),
        Phrase(said.words[cut:], said.head, "C-ARG1"),
    ]
    saying = _saying(draft, random, pieces, invert=random.random() < 0.2)
    saying.head.attach(said.head, "parataxis")
    middle = between_commas(saying.words, saying.head)
    return draft.finish([*draft.words[:cut], *middle, *draft.words[cut:]])


def _subject(draft: Draft) -> tuple[Word, int]:
    """The head of a full subject, and where the subject ends."""
    subjects = draft.children(draft.root, "nsubj", "nsubj:pass")
    require(subjects and subjects[0].tag.startswith("NN"))
    end = draft.words.index(draft.subtree(subjects[0]).words[-1]) + 1
    require(end < len(draft.words) and draft.words[end].text.isalpha())
    return subjects[0], end


def according_to(sentence: Sentence, random: Random, stock: Stock) -> Sentence:
    """ "According to Bo" is an ARGM-ADV of the main verb, and no predicate."""
    draft, said = _unattributed(sentence)
    main = draft.proposition(said.head)
    if main is None or main.kind != "verb" or draft.children(said.head, "conj", "ccomp"):
        raise Declined
    require(all(a.role != "ARGM-PRR" for a in main.arguments))
    source = names.somebody(random, plural=random.random() < 0.3)
    if random.random() < 0.3:
        source = names.organisation(random)
    source.head.attach(said.head, "obl")
    according = Word("according", "VBG", "accord", "case", source.head)
    words = [according, word("to", "IN", according, "fixed"), *source.words]
    main.arguments.append(Phrase(words, source.head, "ARGM-ADV"))
    draw = random.random()
    cut = 0 if draw < 0.35 else len(said.words) if draw < 0.85 else _subject(draft)[1]
    return draft.finish(
        [*draft.words[:cut], *between_commas(words, source.head), *draft.words[cut:]]
    )

"""Names and descriptions to fill a role with. The treebank gives such nouns no frames."""

from __future__ import annotations

from random import Random

from .draft import Phrase, Word, listed, word

GIVEN = listed("""Aaliyah Abdul Adaeze Ahmed Aiko Alejandro Alice Amara Amir Ana Andrew Anjali Anna
    Arjun Aylin Barbara Ben Bill Bongani Camila Carlos Carol Catherine Chen Chloe Chinedu Daniel
    Darnell David Deepak Diana Diego Dmitri Edward Elena Emily Emma Eric Farah Fatima Fiona Frank
    Gabriel George Giulia Grace Hamid Hana Hassan Helen Henry Hiroshi Ibrahim Imani Ingrid Isabel
    Ivan Jack Jamal James Jane Javier Jennifer Jin John Jorge Julia Kamala Karen Keisha Kenji Kevin
    Kofi Kwame Lars Laura Leila Linda Lucia Luis Malik Maria Mark Mary Mateo Mei Michael Miriam
    Mohammed Nadia Naomi Ngozi Nikolai Noor Olga Omar Oscar Pat Paul Pedro Peter Pierre Priya Rachel
    Rafael Rahul Ravi Rebecca Robert Rosa Rose Ruth Samuel Sanjay Sara Sean Simon Siobhan Sofia
    Steve Sue Susan Sven Tariq Thandi Thomas Tom Tomasz Tuan Victor Wei Xavier Yara Yuki Yusuf Zoe
    """)
SURNAMES = listed("""Abdullah Adams Adeyemi Ali Alvarez Andersson Baker Banerjee Bell Bianchi Brown
    Campbell Castillo Chang Choi Clark Cohen Cook Costa Cruz Davis Demir Diallo Dlamini Dubois Evans
    Fernandez Fischer Garcia Gonzalez Green Gupta Haddad Hall Hansen Hernandez Hill Hosseini Huang
    Hussein Ivanov Jackson Johnson Jones Kamau Kaplan Kaur Khan Kim King Kowalski Kumar Lee Levy Li
    Lopez MacDonald Martin Mensah Miller Moore Morales Murphy Müller Nakamura Nguyen Novak O'Brien
    Okafor Ortiz Park Patel Petrov Popescu Price Rahman Reyes Rivera Rossi Santos Sato Schmidt Shah
    Silva Singh Smith Suzuki Tanaka Taylor Tran Walker Wang Williams Wilson Wright Yilmaz Young
    Zhang Van_Dijk De_Souza Da_Silva""")
PLACES = listed("""Accra Amsterdam Ankara Athens Atlanta Bangkok Beijing Beirut Berlin Bogota Boston
    Brussels Buenos_Aires Cairo Cape_Town Chicago Dakar Denver Dhaka Dubai Dublin Geneva Hanoi
    Hong_Kong Istanbul Jakarta Karachi Kuala_Lumpur Kyiv Lagos Lima Lisbon London Los_Angeles Madrid
    Manila Mexico_City Moscow Mumbai Nairobi New_Delhi New_York Oslo Ottawa Paris Prague Rome
    San_Francisco Santiago Seattle Seoul Singapore Stockholm Sydney Tehran Tokyo Toronto Vienna
    Warsaw Washington""")
OCCUPATIONS = listed("""actor analyst architect artist attorney author banker biologist boy captain
    chef chemist child clerk coach colonel dentist diplomat doctor economist engineer farmer girl
    historian journalist judge landlord lawyer librarian man mayor mechanic minister musician
    neighbor nurse officer official pilot poet priest professor scientist secretary senator soldier
    student surgeon teacher tenant woman""")
_PLURALS = {"child": "children", "man": "men", "woman": "women", "coach": "coaches"}
_PLURALS |= {"secretary": "secretaries"}
_ADJECTIVES = listed("former senior French Canadian Brazilian Kenyan Korean Indian")
_TITLES = listed("Dr. Mr. Ms. Mrs. Prof. Sen. Gov. Judge President Lt. Gen.")
_BODIES = listed("Group Bank Industries Institute Foundation Airlines Corp. Inc. University Labs")


def name(text: str, flat: bool = True) -> Phrase:
    """A person's name is headed by its first word, and any other by its last."""
    words = [word(part, "NNP") for part in text.split()]
    head = words[0 if flat else -1]
    for item in words:
        if item is not head:
            item.attach(head, "flat" if flat else "compound")
    return Phrase(words, head)


def person(random: Random) -> Phrase:
    given, surname, draw = random.choice(GIVEN), random.choice(SURNAMES), random.random()
    if draw < 0.4:
        return name(given)
    if draw < 0.5:
        return name(surname)
    if draw < 0.6:
        phrase = name(surname)
        phrase.words.insert(0, word(random.choice(_TITLES), "NNP", phrase.head, "nmod:desc"))
        return phrase
    return name(
        f"{given} {random.choice(GIVEN)} {surname}" if draw < 0.66 else f"{given} {surname}"
    )


def place(random: Random) -> Phrase:
    return name(random.choice(PLACES), flat=False)


def organisation(random: Random) -> Phrase:
    return name(f"{random.choice(SURNAMES + PLACES)} {random.choice(_BODIES)}", flat=False)


def described(random: Random, plural: bool = False, definite: bool = True) -> Phrase:
    """Such as "the nurse", "a former pilot" or "the lawyers from Lagos"."""
    lemma = random.choice(OCCUPATIONS)
    text = _PLURALS.get(lemma, lemma + "s") if plural else lemma
    head = Word(text, "NNS" if plural else "NN", lemma)
    words = [head]
    if random.random() < 0.25:
        words.insert(0, word(random.choice(_ADJECTIVES), "JJ", head, "amod"))
    if definite or not plural:
        article = "the" if definite else "an" if words[0].text[0].lower() in "aeiou" else "a"
        words.insert(0, Word(article, "DT", "the" if definite else "a", "det", head))
    if random.random() < (0.1 if definite else 0.5):
        text, origin = (
            ("from", place(random)) if random.random() < 0.6 else ("at", organisation(random))
        )
        origin.head.attach(head, "nmod")
        words += [word(text, "IN", origin.head, "case"), *origin.words]
    return Phrase(words, head)


def somebody(random: Random, plural: bool = False) -> Phrase:
    """A name or a description of one person, or of several."""
    if not plural:
        return person(random) if random.random() < 0.65 else described(random)
    if random.random() < 0.75:
        return described(random, plural=True, definite=random.random() < 0.8)
    first, second = person(random), person(random)
    second.head.attach(first.head, "conj")
    return Phrase([*first.words, word("and", "CC", second.head, "cc"), *second.words], first.head)


def is_person(phrase: Phrase) -> bool:
    head = phrase.head
    if head.tag == "PRP":
        return head.lemma in ("I", "you", "he", "she", "we")
    if head.tag == "NNP":
        return head.text in GIVEN or head.text in SURNAMES
    return head.lemma in OCCUPATIONS or head.lemma in ("people", "person", "friend", "guy")

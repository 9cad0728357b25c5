"""A verb's clause, taken apart into subject, tense, voice and the rest, and put together again."""

from __future__ import annotations

from collections.abc import Sequence

from spacy_srl.records import Sentence

from .draft import Declined, Draft, Phrase, Proposition, Word, punctuation, require
from .inflection import SINGULAR, Verbs, is_nominal, number_of, set_case

_AUXILIARY_ROLESETS = {"be": "be.03", "have": "have.01", "do": "do.01", "get": "get.03"}
_MODALS = {"can", "could", "will", "would", "shall", "should", "may", "might", "must"}
_NO_CONTRACTION = {"am", "may", "might", "shall"}
# What a clause can do without when it leaves its sentence.
_DISPENSABLE = {"mark", "cc", "cc:preconj", "punct", "conj", "parataxis", "discourse", "vocative"}
_SUBJECTS = ("nsubj", "nsubj:pass")


class Clause:
    """The clause of one verb, alone. What links it to the rest of its sentence is left behind.

    ``front`` holds the adjuncts before the subject, ``adverbs`` those before the verb, and
    ``after`` all that follows it. Each phrase is the very argument of the verb's proposition.
    ``passive`` is "be", "get" or empty.
    """

    def __init__(self, draft: Draft, verbs: Verbs, verb: Word | None = None) -> None:
        self.draft, self.verbs, self.verb = draft, verbs, verb or draft.root
        proposition = draft.proposition(self.verb)
        if proposition is None or proposition.kind != "verb":
            raise Declined
        require(self.verb.tag.startswith("VB") and self.verb.lemma != "be")
        require(self.verb.dep not in ("aux", "aux:pass", "amod", "case", "mark", "compound"))
        self.proposition: Proposition = proposition
        self.front: list[Phrase] = []
        self.adverbs: list[Phrase] = []
        self.after: list[Phrase] = []
        self.negation: Word | None = None
        self._read_auxiliaries()
        self.subject = self._read_arguments()
        self._cut_loose()

    @classmethod
    def of(cls, sentence: Sentence, verbs: Verbs) -> Clause:
        return cls(Draft(sentence), verbs)

    def _read_auxiliaries(self) -> None:
        auxiliaries = self.draft.children(self.verb, "aux", "aux:pass")
        require(all(a.lemma in _MODALS or a.lemma in _AUXILIARY_ROLESETS for a in auxiliaries))
        active = {a.lemma for a in auxiliaries if a.dep == "aux"}
        self.modal = next((a for a in auxiliaries if a.lemma in _MODALS), None)
        self.passive = next((a.lemma for a in auxiliaries if a.dep == "aux:pass"), "")
        self.perfect, self.progressive = "have" in active, "be" in active
        self.past = [*auxiliaries, self.verb][0].tag not in ("VBZ", "VBP")
        if self.verb.tag == "VBN" and not (self.passive or self.perfect):
            require(self.verb.dep == "acl" and not auxiliaries)
            self.passive = "be"
        require(not self.passive or self.verb.tag == "VBN")
        require(not self.progressive or self.passive or self.verb.tag == "VBG")

    def _read_arguments(self) -> Phrase:
        place = self.draft.words.index
        arguments, verb = self.proposition.arguments, self.verb
        relative = {a.role[2:]: a.head for a in arguments if a.role.startswith("R-")}
        own = self.draft.children(verb, *_SUBJECTS)
        if verb.dep == "acl:relcl":  # Its gap may lie deeper, inside one of its arguments.
            require(any(a.head is verb.governor for a in arguments))
        subjects = []
        for phrase in arguments:
            role, head = phrase.role, phrase.head
            require(role == "C-V" or not role.startswith("C-"))
            adjunct = role.startswith("ARGM") and role != "ARGM-PRR"
            # "Also" and "however" can stay with their clause, where "but" and "hey" cannot.
            links = role == "ARGM-DIS" and head.dep not in ("advmod", "obl")
            if role.startswith("R-") or links or head is self.modal:
                continue
            if head.governor is not verb:
                if adjunct:
                    continue
                require(is_nominal(phrase))
                gap = relative[role].dep if role in relative else ""
                require(not gap or relative[role].governor is verb)
                if gap == "obj":
                    head.attach(verb, "obj")
                    self.after.insert(0, phrase)
                else:
                    implied = "ARG1" if self.passive else "ARG0"
                    require(gap in _SUBJECTS or (not own and role == implied))
                    subjects.append(phrase)
            elif phrase.words[0].tag.startswith("W") and place(head) < place(verb):
                require(adjunct)
            elif head in own:
                require(place(head) < place(verb) and not adjunct)
                subjects.append(phrase)
            elif place(head) > place(verb):
                self.after.append(phrase)
            elif role == "ARGM-NEG" and head.lemma == "not":
                self.negation = head
            else:
                require(adjunct)
                if own and place(head) < place(own[0]):
                    self.front.append(phrase)
                elif len(phrase.words) == 1 and head.dep == "advmod":
                    self.adverbs.append(phrase)
        require(len(subjects) == 1 and is_nominal(subjects[0]))
        return subjects[0]

    def _cut_loose(self) -> None:
        """Decline if the clause needs a word that it would leave behind."""
        phrases = [*self.front, self.subject, *self.adverbs, *self.after]
        kept = {item for phrase in phrases for item in phrase.words}
        kept.update(self.proposition.words)
        labelled = {item for phrase in self.proposition.arguments for item in phrase.words}
        for child in self.draft.children(self.verb):
            spare = child.dep in _DISPENSABLE or child.dep.startswith(("aux", "adv"))
            require(spare or child in labelled or child in kept)
        for other in self.draft.propositions:
            if other is not self.proposition and other.predicate in kept:
                other.arguments = [
                    a for a in other.arguments if a.role == "ARGM-LVB" or self.verb not in a.words
                ]
                core = [a for a in other.arguments if a.role[3:].isdigit()]
                require(other.kind != "verb" or all(a.head in kept for a in core))
        self.verb.attach(None, "root")
        self.set_subject(self.subject)

    def set_subject(self, phrase: Phrase) -> None:
        self.subject = phrase
        phrase.head.attach(self.verb, "nsubj:pass" if self.passive else "nsubj")
        set_case(phrase, subject=True)

    def find(self, dep: str) -> Phrase | None:
        """The phrase after the verb that has this relation to it."""
        return next((phrase for phrase in self.after if phrase.head.dep == dep), None)

    def object(self) -> Phrase:
        """The direct object, if it is an argument of its own."""
        phrase = self.find("obj")
        if phrase is None or not is_nominal(phrase) or not phrase.role[3:].isdigit():
            raise Declined
        require(self.is_single(phrase))
        return phrase

    def is_single(self, phrase: Phrase) -> bool:
        """In "found the soup cold", one argument is two phrases, which cannot move as one."""
        return sum(w.governor is self.verb and w.dep != "punct" for w in phrase.words) == 1

    def shared(self, phrase: Phrase) -> bool:
        """Whether a predicate outside the phrase, such as an infinitive, also takes it."""
        kept = {w for p in (*self.front, self.subject, *self.after) for w in p.words}
        return any(
            argument.head is phrase.head
            for other in self.draft.propositions
            if other.predicate in kept and other.predicate not in phrase.words
            for argument in other.arguments
        )

    def verb_group(self, inverted: bool = False, number: str = "") -> tuple[list[Word], list[Word]]:
        """The first auxiliary with "n't", if there is one, and the rest up to the verb's end."""
        chain = [("have", "VBN")] * self.perfect + [("be", "VBG")] * self.progressive
        chain += [(self.passive, "VBN")] * bool(self.passive)
        unsupported = not self.modal and (not chain or chain[0][0] == "get")
        if unsupported and (inverted or self.negation):
            chain.insert(0, ("do", "VB"))
        if self.modal or (self.past and not (chain and chain[0][0] == "be")):
            number, tag = SINGULAR, "VB" if self.modal else "VBD"
        else:
            number = number or number_of(self.subject)
            tag = "VBD" if self.past else "VBZ" if number == SINGULAR else "VBP"
        group = []
        if self.modal:
            self.modal.text = self.modal.lemma
            group.append(self.modal)
        for lemma, following in chain:
            group.append(Word(self.verbs.form(lemma, tag, number), tag, lemma, "aux", self.verb))
            self.draft.add_verb(group[-1], _AUXILIARY_ROLESETS[lemma])
            tag = following
        if self.passive:
            group[-1].dep = "aux:pass"
        if tag != self.verb.tag:
            self.verb.text, self.verb.tag = self.verbs.form(self.verb.lemma, tag), tag
        self.verb.text = self.verb.text.lower()
        first = group[:1] if inverted or self.negation or not unsupported else []
        rest = [*flat(self.adverbs), *group[len(first) :], *self.proposition.words]
        if self.negation:
            self.negation.follower = first[0].follower = None
            if self.negation.text.lower() == "not" or first[0].text in _NO_CONTRACTION:
                self.negation.text = "not"
                rest.insert(0, self.negation)
            else:
                self.negation.text = "n't"
                first[0].text = {"can": "ca", "will": "wo"}.get(first[0].text, first[0].text)
                first.append(self.negation)
        return first, rest

    def opening(self) -> list[Word]:
        """The fronted adjuncts. A lone adverb needs no comma."""
        words = []
        for phrase in self.front:
            words += phrase.words
            last = phrase.words[-1].follower
            if len(phrase.words) > 3 or (last and last.text == ","):
                words.append(punctuation(",", phrase.head))
        return words

    def complements(self) -> list[Word]:
        words = []
        paused = {item.follower for item in self.draft.words if item.text == ","}
        for phrase in self.after:
            if phrase.role.startswith("ARGM") and phrase.words[0] in paused:
                words.append(punctuation(",", phrase.head))
            words += phrase.words
        return words

    def predicate(self, number: str = "") -> list[Word]:
        """All that follows the subject."""
        first, rest = self.verb_group(number=number)
        return [*first, *rest, *self.complements()]

    def subject_words(self) -> list[Word]:
        """The subject, with the comma that closes its appositive or relative clause."""
        head, words = self.subject.head, self.subject.words
        paused = any(item.text == "," for item in words) and any(
            item.governor is head and item.dep in ("appos", "acl:relcl", "acl") for item in words
        )
        return [*words, punctuation(",", head)] if paused else list(words)

    def finish(self, words: Sequence[Word] | None = None, stop: str = ".") -> Sentence:
        if words is None:
            words = [*self.opening(), *self.subject_words(), *self.predicate()]
        return self.draft.finish([*words, punctuation(stop, self.verb)])


def flat(phrases: Sequence[Phrase]) -> list[Word]:
    return [item for phrase in phrases for item in phrase.words]

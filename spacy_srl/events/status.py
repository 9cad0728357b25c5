"""What the text says of each event: a fact, false, required, forbidden or open, and on whose word.

A word's stance comes from the stance of the word above it, through the rule for their link. Its own
adverbs, modal, negation and conditions then change that. Each stance records the rule that gave it.
"""

from __future__ import annotations

from dataclasses import replace

from ..records import ROOT
from . import grammar
from .clauses import Clause, Clauses
from .parts import Part
from .qualifiers import Qualifiers
from .sources import Sources
from .stance import FACT, FALSE, FORBIDDEN, OPEN, REQUIRED, Report, Stance, taken_for_granted, wide
from .tree import Tree, one
from .words import implication, is_a, listed

# The learnt chance, in percent, that any fact needs, and that which settles a doubt of grammar.
# No chance overrules the table. Both were chosen on Decomp's dev set.
LEAST_CHANCE, SURE_CHANCE = 40, 80

# What each kind of word implies of the event under it, if the word's own event is a fact, false,
# required or forbidden.
_IMPLIED = {
    "entails": (FACT, FALSE, REQUIRED, FORBIDDEN),
    "causes": (FACT, OPEN, REQUIRED, FORBIDDEN),
    "fails": (FALSE, FACT, FORBIDDEN, REQUIRED),
    "averts": (FALSE, OPEN, FORBIDDEN, OPEN),
    "requires": (REQUIRED, OPEN, REQUIRED, OPEN),
    "forbids": (FORBIDDEN, OPEN, FORBIDDEN, OPEN),
    "permits": (OPEN, FORBIDDEN, OPEN, FORBIDDEN),
    "tries": (OPEN, OPEN, OPEN, FORBIDDEN),
}
_MAIN = "root", "parataxis", "list", "discourse", "dep", "vocative"


class Stances:
    def __init__(self, tree: Tree, clauses: Clauses) -> None:
        self.tree, self.clauses = tree, clauses
        self.sources, self.qualifiers = Sources(tree, clauses), Qualifiers(tree, clauses)
        self._known: dict[int, Stance] = {}

    def of(self, clause: Clause) -> Stance:
        stance = self._at(clause.node).final()
        chance = self.tree.parse.chances[clause.verb]
        if (
            stance.status == FACT
            and clause.is_verbal
            and chance < LEAST_CHANCE
            and stance.rule != "fails"
        ):
            return stance.to(OPEN, one(clause.verb), "learnt doubt")
        return stance

    def _at(self, word: int) -> Stance:
        # From the top down, without recursion, since clauses can nest to any depth.
        chain = [word]
        while chain[-1] not in self._known and self.tree.heads[chain[-1]] != ROOT:
            chain.append(self.tree.heads[chain[-1]])
        for link in reversed(chain):
            if link not in self._known:
                given = self.sources.in_quotation(link, self._given(link))
                self._known[link] = self.qualifiers.apply(link, given)
        return self._known[word]

    def _given(self, word: int) -> Stance:
        tree, first = self.tree, self.tree.first_conjunct(word)
        head, rel = tree.heads[first], tree.rel(first)
        above = Stance() if head == ROOT else self._known[head]
        if head == ROOT or rel in _MAIN:
            return self._main(word, Stance(report=wide(above.report)))
        form, marker = grammar.form(tree, word), grammar.marked(tree, word)
        if tree.deps[first] == "pred" and form in ("noun", "adjective") and not marker:
            return above
        if tree.deps[first] == "advcl:condition" or marker in listed("conditions"):
            cue = grammar.marker(tree, word) or one(head)
            return replace(above.to(OPEN, cue, "condition"), supposed=True)
        if self._describes(first, form, marker):
            return self._description(word, head, above)
        slot = self.clauses[head].part_with(first) if head in self.clauses else None
        adjunct = rel in ("advcl", "obl", "advmod") and not (slot and slot.is_core)
        adjunct = (
            adjunct
            or (marker in listed("granting") and marker != "as")
            or marker in listed("not done")
        )
        adjunct = adjunct or (marker == "by" and form == "ing")
        known = marker == "for" or (
            form != "to" and implication(tree.keys(head), marker, only=True)
        )
        if adjunct and not known:
            return self._adjunct(word, head, above, form, marker, slot)
        return self._complement(word, head, above, form, marker)

    def _main(self, word: int, stance: Stance) -> Stance:
        tree, form = self.tree, grammar.form(self.tree, word)
        sentence, first = tree.parse.sentence(word), grammar.helped_by(tree, word)
        marks = (w for w in sentence[-3:] if "?" in tree.words[w])
        if (mark := next(marks, None)) is not None and self._is_asked(word, sentence):
            return stance.to(OPEN, one(mark), "question")
        if grammar.marked(tree, word) in listed("conditions"):
            cue = grammar.marker(tree, word)
            return replace(stance.to(OPEN, cue, "condition"), supposed=True)
        subject = tree.child(grammar.leader(tree, word) or word, "nsubj", "csubj", "expl")
        verb = min([first, *tree.under(first, "aux", "cop")])
        # A tagger often takes an order for a present tense: "Also include the date".
        bare = form == "bare" or (tree.tags[verb] == "VBP" and not self._is_sure(word))
        if subject is None and (bare or tree.wording(range(verb, verb + 2)) in listed("do not")):
            return stance.to(REQUIRED, one(verb), "order")
        if form == "that" or (form in ("ed", "ing", "adjective") and subject is not None):
            return stance  # which takes in headlines: "Mayor arrested"
        if form == "ed" and self._is_sure(word):
            return stance  # "Posted by Ann"
        return stance.to(OPEN, one(word), "fragment")

    def _is_asked(self, word: int, sentence: range) -> bool:
        """In "I sold it, so what do I owe?" only the last clause is."""
        tree, verb = self.tree, grammar.leader(self.tree, word) or word
        subject = tree.child(verb, "nsubj", "expl")
        if subject is None or min([verb, *tree.under(verb, "aux", "cop")]) < subject:
            return True
        if any(tree.tags[w].startswith("W") for w in tree.extent(subject)[:2]):
            return True
        # A statement asks if nothing after it does: "You sold it?", "You sold it, didn't you?"
        later = (w for w in sentence if w > word and tree.rel(w) in ("conj", *_MAIN))
        return not any(w in self.clauses and len(self.clauses[w].core) > 1 for w in later)

    def _describes(self, word: int, form: str, marker: str) -> bool:
        """Whether a clause only says which thing is meant, as "the man who left" does."""
        tree = self.tree
        if tree.deps[word].endswith("relcl"):
            # The parse may take "the rumour that she left" for a relative clause.
            thought = implication(tree.keys(tree.heads[word]), "that") in (
                "says",
                "opens",
                "denies",
            )
            that = tree.words[tree.extent(word).start] == "that"
            return not (thought and that and len(tree.under(word, "nsubj", "obj", "mark")) > 1)
        participle = tree.rel(word) == "acl" and form in ("ing", "ed") and not marker
        return participle or tree.rel(word) in ("appos", "amod")

    def _description(self, word: int, noun: int, above: Stance) -> Stance:
        tree, granted = self.tree, taken_for_granted(above)
        determiners = [noun, *tree.under(noun, "det")]
        if anyone := [w for w in determiners if tree.words[w] in listed("anyone")]:
            return granted.to(OPEN, one(anyone[0]), "nobody in particular")
        if grammar.form(tree, word) in ("to", "bare"):
            return granted.to(OPEN, one(noun), "purpose")
        aside = tree.word(tree.extent(tree.first_conjunct(word)).start - 1) in (",", "(", "--")
        definite = tree.tags[noun].startswith("NNP") or any(
            tree.words[w] in listed("definite") or tree.deps[w] == "nmod:poss"
            for w in tree.under(noun, "det", "nmod:poss")
        )
        past, sure = grammar.is_past(tree, word), self._is_sure(word)
        duty = above.status != OPEN and above.rule != "order"
        if above.ruled:  # "may reject goods that arrive late"
            real = definite and (past or (sure and not above.supposed and not duty))
        else:
            real = not above.unreal or past or sure
        return granted if real or aside else granted.to(OPEN, above.cue, "unreal description")

    def _is_sure(self, word: int) -> bool:
        verb = self.clauses[word].verb if word in self.clauses else word
        return grammar.is_verbal(self.tree, word) and self.tree.parse.chances[verb] >= SURE_CHANCE

    def _adjunct(
        self, word: int, head: int, above: Stance, form: str, marker: str, slot: Part | None
    ) -> Stance:
        tree, cue = self.tree, grammar.marker(self.tree, word) or one(word)
        past, granted = grammar.is_past(tree, word), taken_for_granted(above)
        role = slot.role if slot else ""
        if grammar.is_inverted(tree, word):
            return replace(above.to(OPEN, one(word), "condition"), supposed=True)
        if marker in listed("not done"):  # which is also its negation
            return granted if above.status == FACT else granted.to(OPEN, cue, "circumstance")
        if form == "to" or role in ("ARGM-PRP", "ARGM-PNC") or marker in listed("purposes"):
            return granted.to(OPEN, cue, "purpose")
        if marker in listed("granting") or role == "ARGM-CAU":
            real = not above.unreal or past or (not above.ruled and self._is_sure(word))
            real = real or (form == "that" and marker in listed("reasons"))
            if form != "that" and marker not in listed("granting"):
                real = above.status == FACT and not is_a(tree.keys(head), "judging")
            return granted if real else granted.to(OPEN, cue, "circumstance")
        if marker in listed("sequence"):
            cut_short = marker == "before" and is_a(tree.keys(head), "interrupting")
            happened = past or (form != "that" and grammar.is_past(tree, head))
            real = happened and not cut_short and (not above.ruled or marker == "when")
            real = real or (
                marker in ("when", "where") and not above.unreal and self._is_sure(word)
            )
            return granted if real else granted.to(OPEN, cue, "circumstance")
        if form == "noun" and marker in listed("locatives") and tree.under(word, "nmod:poss"):
            return granted if not above.unreal else granted.to(OPEN, cue, "circumstance")
        if marker in ("", "by", "in", "with", "through", "that"):
            if above.status == FACT:
                return replace(above, rule="circumstance")
            if not marker and (form == "ed" or past) and not above.unreal:
                return granted
        if (form == "that" or not marker) and self._is_sure(word) and not above.ruled:
            return granted
        return granted.to(OPEN, cue, "circumstance")

    def _complement(self, word: int, head: int, above: Stance, form: str, marker: str) -> Stance:
        tree, first = self.tree, self.tree.first_conjunct(word)
        governor, effect = self._implication(first, head, form, marker)
        cue = one(governor)
        if effect in ("says", "denies") and self._is_content(word, governor, marker):
            # A claim is a claim wherever it stands, unless there is none.
            named = not grammar.is_verbal(tree, governor) and above.status != FALSE
            if above.status != FACT and not named:
                return above.to(OPEN, above.cue, "unsaid")
            source = self.sources.speaker(governor) or (above.report and above.report.source)
            return Stance(report=Report(cue, source, effect == "denies"), supposed=above.supposed)
        # "Asked how he died" doubts only the manner.
        asks = form == "that" and tree.tags[tree.extent(first).start] in ("WP", "WRB", "WDT")
        if (
            asks
            and effect not in ("says", "denies")
            and (grammar.is_past(tree, word) or self._is_sure(word))
        ):
            effect = "presupposes" if not above.ruled else effect
        if effect == "presupposes":
            # "Will regret signing" and "if you learn that it leaks" take nothing for granted.
            real = not above.supposed and (form == "that" or not above.unreal)
            return taken_for_granted(above) if real else above.to(OPEN, above.cue, "unreal clause")
        if effect not in _IMPLIED:
            return above.to(OPEN, cue, "opens" if effect else "unknown word")
        if above.status == OPEN:
            return above
        status = _IMPLIED[effect][(FACT, FALSE, REQUIRED, FORBIDDEN).index(above.status)]
        # "Must show that it paid" and "see the report of the sale" order no payment and no sale.
        given = grammar.is_past(tree, word) or (form == "noun" and effect == "causes")
        status = OPEN if given and status in (REQUIRED, FORBIDDEN) else status
        if above.cue:
            cue = above.cue if status == above.status else grammar.joined(above.cue, cue)
        return above.to(status, cue, effect)

    def _is_content(self, word: int, governor: int, marker: str) -> bool:
        """Whether it is what is said to be so, and not just who speaks or what about."""
        tree = self.tree
        if not (word in self.clauses or grammar.is_verbal(tree, word)):
            return False
        if tree.deps[word] in ("nsubj", "obl:agent") or marker in ("about", "on", "whether"):
            return False
        return (
            marker != "of"
            or not tree.tags[governor].startswith("VB")
            or is_a(tree.keys(governor), "judging")
        )

    def _implication(self, word: int, head: int, form: str, marker: str) -> tuple[int, str | None]:
        """The word that governs a complement, and what it implies."""
        tree = self.tree
        if "be" in tree.keys(head):  # "It is a shame that", "The plan is to"
            others = [w for w in tree.under(head, "pred", "nsubj") if w != word]
            head = max(others, key=lambda w: tree.deps[w] == "pred", default=head)
        keys = tree.keys(head)
        form = "to" if form == "bare" else form
        if tree.deps[word] in ("nsubj", "csubj") and tree.under(head, "obj") and form != "that":
            # The subject of a verb with an object is its cause, and what caused a fact happened.
            effect = implication(keys, "subject", only=True)
            return head, effect or ("causes" if grammar.is_past(tree, head) else None)
        forms = [marker, form] if marker else [form]
        if grammar.is_past(tree, head):
            forms.insert(0, f"{form}.past")
        elif (
            tree.tags[head] in ("VBZ", "VBP")
            and not tree.words[tree.parse.sentence(head)[-1]].isalnum()
        ):
            forms.insert(0, f"{form}.present")  # A headline's present tense is no such thing.
        if grammar.negation(tree, head) and any(
            tree.words[modal[0]] in ("can", "ca", "could") for modal in grammar.modals(tree, head)
        ):
            forms.insert(0, "cannot")
        effect = implication(keys, *forms)
        if form == "that" and self.sources.quoted.get(word) is not self.sources.quoted.get(head):
            return head, "says" if word in self.sources.quoted else effect  # “We lost,” sighed Ann.
        if form == "that" and any(tree.words[c] in ("so", "such") for c in tree.children[head]):
            return head, effect or "causes"
        return head, effect

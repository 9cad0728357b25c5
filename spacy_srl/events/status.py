"""Each event's status: passed down the tree, by the rule for each link.

A word's stance comes from that of the word above it. Its own modal, negation, adverbs and
conditions then change that (``qualifiers``). A stance records the rule that gave it.
"""

from dataclasses import replace

from ..records import ROOT
from . import grammar
from .clauses import Clause, Clauses
from .complements import complement
from .qualifiers import Qualifiers
from .sources import Sources
from .stance import FACT, OPEN, REQUIRED, Link, Stance, taken_for_granted, wide
from .tree import Tree, one
from .words import implication, is_a, listed

# The learnt chance, in percent, that any fact needs, and that which settles a doubt of grammar.
# No chance overrules the table. Both were chosen on Decomp's dev set.
LEAST_CHANCE, SURE_CHANCE = 35, 80

_MAIN = "root", "parataxis", "list", "discourse", "dep", "vocative"


class Stances:
    def __init__(self, tree: Tree, clauses: Clauses) -> None:
        self.tree, self.clauses = tree, clauses
        self.sources, self.qualifiers = Sources(tree, clauses), Qualifiers(tree, clauses)
        self._known: dict[int, Stance] = {}

    def of(self, clause: Clause) -> Stance:
        stance = self._at(clause.node).final()
        stance = stance.to(stance.status, stance.cue or one(clause.node), stance.rule)
        # The learnt check has seen few nouns, and few infinitives that the table vouches for.
        vouched = not clause.is_verbal or stance.rule in ("entails", "causes", "fails")
        checked = stance.status == FACT and not vouched
        if checked and self.tree.parse.chances[clause.verb] < LEAST_CHANCE:
            return stance.to(OPEN, one(clause.verb), "learnt doubt")
        return stance

    def _at(self, word: int) -> Stance:
        # From the top down, without recursion, since clauses can nest to any depth.
        chain = [word]
        while chain[-1] not in self._known and self.tree.heads[chain[-1]] != ROOT:
            chain.append(self.tree.heads[chain[-1]])
        for lower in reversed(chain):
            if lower not in self._known:
                given = self.sources.in_quotation(lower, self._given(self._link(lower)))
                self._known[lower] = self.qualifiers.apply(lower, given)
        return self._known[word]

    def _link(self, word: int) -> Link:
        tree, first = self.tree, self.tree.first_conjunct(word)
        head, verb = tree.heads[first], self.clauses[word].verb if word in self.clauses else word
        slot = self.clauses[head].part_with(first) if head in self.clauses else None
        sure = grammar.is_verbal(tree, word) and tree.parse.chances[verb] >= SURE_CHANCE
        form, marker = grammar.form(tree, word), grammar.marked(tree, word)
        return Link(word, first, head, self._known.get(head, Stance()), form, marker, slot, sure)

    def _given(self, link: Link) -> Stance:
        tree, dep = self.tree, self.tree.deps[link.first]
        if dep == "advcl:condition" or link.marker in listed("conditions"):
            return _condition(link.above, grammar.marker(tree, link.word) or one(link.word))
        if grammar.is_inverted(tree, link.first):
            return _condition(link.above, tree.extent(link.first)[:1])
        if link.head == ROOT or tree.rel(link.first) in _MAIN:
            return _main(tree, self.clauses, link)
        if dep == "pred" and link.form in ("noun", "adjective") and not link.marker:
            return link.above
        if _describes(tree, link):
            return _description(tree, link)
        if _is_adjunct(tree, link):
            return _adjunct(tree, link)
        return complement(tree, self.sources, link)


def _condition(above: Stance, cue: range) -> Stance:
    return replace(above.to(OPEN, cue, "condition"), supposed=True)


def _main(tree: Tree, clauses: Clauses, link: Link) -> Stance:
    word, stance = link.word, Stance(report=wide(link.above.report))
    sentence, first = tree.parse.sentence(word), grammar.helped_by(tree, word)
    subject = tree.child(grammar.leader(tree, word) or word, "nsubj", "csubj", "expl")
    verb = grammar.first_verb(tree, first)
    if marks := [w for w in sentence[-3:] if "?" in tree.words[w]]:
        # In "I sold it, so what do I owe?" only the last clause asks.
        later = (w for w in range(word + 1, sentence.stop) if tree.rel(w) in ("conj", *_MAIN))
        last = not any(w in clauses and len(clauses[w].core) > 1 for w in later)
        if last or subject is None or verb < subject or grammar.is_wh(tree, subject):
            return stance.to(OPEN, one(marks[0]), "question")
    # A tagger often takes an order for a present tense: "Also include the date".
    bare = link.form == "bare" or (tree.tags[verb] == "VBP" and not link.sure)
    if subject is None and (bare or tree.wording(range(verb, verb + 2)) in listed("do not")):
        return stance.to(REQUIRED, one(verb), "order")
    headline = link.form in ("ed", "ing", "adjective") and subject is not None  # "Mayor arrested"
    if link.form == "that" or headline or (link.form == "ed" and link.sure):
        return stance
    return stance.to(OPEN, one(word), "fragment")


def _describes(tree: Tree, link: Link) -> bool:
    """Whether a clause only says which thing is meant, as "the man who left" does."""
    word, rel = link.first, tree.rel(link.first)
    if tree.deps[word].endswith("relcl"):
        # The parse may take "the rumour that she left" for a relative clause.
        thought = implication(tree.keys(link.head), "that") in ("says", "opens", "denies")
        that = tree.words[tree.extent(word).start] == "that"
        return not (thought and that and len(tree.under(word, "nsubj", "obj", "mark")) > 1)
    return rel in ("appos", "amod") or (
        rel == "acl" and link.form in ("ing", "ed") and not link.marker
    )


def _description(tree: Tree, link: Link) -> Stance:
    noun, above, granted = link.head, link.above, taken_for_granted(link.above)
    determiners = {tree.words[w]: w for w in (noun, *tree.under(noun, "det"))}
    if anyone := [w for form, w in determiners.items() if form in listed("anyone")]:
        return granted.to(OPEN, one(anyone[0]), "nobody in particular")
    if tree.word(tree.extent(link.first).start - 1) in (",", "(", "--"):
        return granted
    past, verb = grammar.is_past(tree, link.word), tree.heads[noun]
    # "A party that breaches it pays" states a rule.
    if (
        tree.rel(noun) == "nsubj"
        and tree.tags[verb] == "VBZ"
        and not past
        and is_a(determiners, "indefinite")
    ):
        return granted.to(OPEN, one(noun), "nobody in particular")
    owned = tree.tags[noun].startswith("NNP") or bool(tree.under(noun, "nmod:poss"))
    if above.ruled:  # "may reject goods that arrive late"
        duty = above.supposed or (above.status != OPEN and above.rule != "order")
        real = (owned or is_a(determiners, "definite")) and (past or (link.sure and not duty))
    else:
        real = not above.unreal or past or link.sure
    return granted if real else granted.to(OPEN, above.cue, "unreal description")


def _is_adjunct(tree: Tree, link: Link) -> bool:
    """Whether it tells of a circumstance, so that its marker decides and not the word above."""
    marker, keys = link.marker, tree.keys(link.head)
    if marker == "for" or (link.form != "to" and implication(keys, marker, only=True)):
        return False
    if marker == "from" and implication(keys, marker) in ("forbids", "averts"):
        return False
    if (marker in listed("granting") and marker != "as") or marker in listed("not done"):
        return True
    if link.form == "ing" and marker in ("", "by"):
        if tree.extent(link.first).start == link.head + 1 and not marker:
            return False  # "escaped losing it"
        if marker or (link.slot and link.slot.continues and tree.rel(link.first) == "advcl"):
            return True
    return tree.rel(link.first) in ("advcl", "obl", "advmod") and not (
        link.slot and link.slot.is_core
    )


def _adjunct(tree: Tree, link: Link) -> Stance:
    above, marker, finite = link.above, link.marker, link.form == "that"
    past, role = grammar.is_past(tree, link.word), link.slot.role if link.slot else ""
    rule = "circumstance"
    if above.supposed:
        real = False
    elif marker in listed("not done"):  # which is also its negation
        real = above.status == FACT
    elif link.form == "to" or role in ("ARGM-PRP", "ARGM-PNC") or marker in listed("purposes"):
        real, rule = False, "purpose"
    elif marker in listed("granting") or (finite and role == "ARGM-CAU"):
        real = not above.unreal or past or (link.sure and not above.ruled)
        real = real or (finite and marker in listed("reasons"))
    elif marker in listed("sequence"):
        cut_short = marker == "before" and is_a(tree.keys(link.head), "interrupting")
        happened = past or (not finite and grammar.is_past(tree, link.head))
        real = happened and not cut_short and (not above.ruled or marker == "when")
    elif marker in ("", "by", "in", "with", "through", "that") and above.status == FACT:
        return replace(above, rule=rule)
    elif link.form == "noun":  # "in her speech to the council"
        owned = marker in listed("locatives") and bool(tree.under(link.word, "nmod:poss"))
        real = owned and not above.unreal
    else:
        done = not marker and (past or link.form == "ed") and not above.unreal
        real = done or ((finite or not marker) and link.sure and not above.ruled)
    granted = replace(taken_for_granted(above), supposed=above.supposed)
    cue = grammar.marker(tree, link.word) or one(link.word)
    return granted if real else granted.to(OPEN, cue, rule)

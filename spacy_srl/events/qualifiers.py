"""What a clause's own modal, negation, adverbs and conditions do to its status."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace

from . import grammar
from .clauses import Clauses
from .members import members
from .parts import from_tree, is_clausal, lead
from .roles import name_parts
from .stance import FACT, FALSE, FORBIDDEN, OPEN, REQUIRED, Report, Stance
from .tree import Tree, hull, one
from .words import implication, is_a, listed

_OPPOSITE = {FACT: FALSE, FALSE: FACT, REQUIRED: FORBIDDEN, FORBIDDEN: REQUIRED, OPEN: OPEN}


class Qualifiers:
    def __init__(self, tree: Tree, clauses: Clauses) -> None:
        self.tree, self.clauses = tree, clauses

    def apply(self, word: int, stance: Stance) -> Stance:
        tree = self.tree
        verbal = grammar.is_verbal(tree, word)
        if not verbal and word not in self.clauses:
            if (negative := grammar.negative_phrase(tree, word)) and stance.status == FACT:
                return stance.to(FALSE, negative, "negation")
            return stance
        negation = self.negation(word)
        if modals := self.modals(word):
            stance = self._modal(word, stance, modals, negation)
        elif negation and stance.status != OPEN:
            cue = negation if stance.status == FACT else grammar.joined(negation, stance.cue)
            # The "no" of "there was no sale" is one negation, of the verb and of the noun.
            status = OPEN if stance.status == FORBIDDEN else _OPPOSITE[stance.status]
            status = status if verbal or stance.status == FACT else stance.status
            stance = stance.to(status, cue, "negation" if stance.status == FACT else stance.rule)
        for cue, effect, source in self._hedges(word):
            if effect == "says":
                stance = replace(stance, report=Report(cue, source, narrow=not stance.report))
            elif stance.status in (FACT, FALSE):
                averted = effect in ("averts", "fails") and stance.status == FACT
                stance = stance.to(FALSE if averted else OPEN, cue, "hedge")
        if stance.status in (FACT, FALSE):
            if condition := self._condition(word):
                stance = stance.to(OPEN, condition, "conditional")
            elif not negation and (joiner := self._alternative(word)):
                stance = stance.to(OPEN, joiner, "alternative")
        if both := self._either_way(word):
            stance = stance.to(OPEN, both, "alternative")
        if not verbal:
            return stance
        unreal = stance.status not in (FACT, FALSE)
        ruled = stance.ruled or stance.supposed or stance.status != OPEN or bool(modals)
        return replace(stance, unreal=unreal, ruled=unreal and ruled)

    def modals(self, word: int) -> list[range]:
        parts = self.clauses[word].parts if word in self.clauses else []
        labelled = [
            p.words for p in parts if p.role == "ARGM-MOD" and self.tree.tags[p.head] == "MD"
        ]
        return grammar.modals(self.tree, word) or labelled

    def negation(self, word: int) -> range | None:
        tree, clause = self.tree, self.clauses.get(word)
        if found := grammar.negation(tree, word):
            return found
        if grammar.marked(tree, word) in listed("not done"):
            return grammar.marker(tree, word)
        if clause and clause.kind == "noun" and (found := grammar.negative_phrase(tree, word)):
            return found
        for part in clause.parts if clause else ():
            if part.role == "ARGM-NEG" and tree.heads[part.head] not in self.clauses:
                found = grammar.negation_at(tree, part.head)
            elif part.is_core or is_a(tree.keys(part.head), "occasions"):  # "in no event"
                own = not (part.relative or is_clausal(tree, part))
                own = own and tree.word(part.head - 2) != "non"
                found = grammar.negative_phrase(tree, part.head) if own else None
            if found:
                return found
        return None

    def _modal(
        self, word: int, stance: Stance, modals: list[range], negation: range | None
    ) -> Stance:
        tree, cue = self.tree, grammar.joined(modals[0], negation)
        names, perfect = [tree.wording(modal) for modal in modals], grammar.is_perfect(tree, word)
        status = OPEN
        if names[-1] in listed("obliging") and not perfect and not is_a(names, "uncertain"):
            status = REQUIRED
            if negation:  # "Does not have to" forbids nothing.
                status = FORBIDDEN if names[-1] in ("must", "shall", "sha") else OPEN
        elif negation and names == ["may"] and not perfect and self._is_willed(word):
            status = FORBIDDEN
        elif negation and names == ["could"] and not perfect and stance.status == FACT:
            status = FALSE
        elif negation and names[0].endswith("not to"):
            status = FORBIDDEN
        # A duty holds where it is stated or ordered, and not where it is supposed or asked about.
        if stance.status in (FALSE, FORBIDDEN) or stance.supposed or stance.rule == "question":
            status = OPEN
        return stance.to(status, cue, "modal")

    def _is_willed(self, word: int) -> bool:
        """ "May not copy it" forbids, and "may not survive" only doubts."""
        clause = self.clauses.get(word)
        if clause is None or clause.kind == "adjective" or is_a(self.tree.keys(word), "unwilled"):
            return False
        speaker = clause.subject and self.tree.wording(clause.subject.words) in ("i", "we", "it")
        acted = "agent" in name_parts(self.tree, clause) or grammar.is_passive(self.tree, word)
        return acted and not speaker

    def _hedges(self, word: int) -> Iterator[tuple[range, str, range | None]]:
        """The cue, the implication and the source of each word that qualifies an event."""
        tree, clause = self.tree, self.clauses.get(word)
        holders = {word, grammar.leader(tree, word) or word}
        words = [c for h in holders for c in tree.children[h] if h == word or c < h]
        words += [part.head for part in clause.parts if not part.is_core] if clause else []
        for child in sorted(set(words)):
            marker = grammar.marker(tree, child)
            if marker and tree.wording(marker) in listed("attributions"):
                if not is_a(tree.keys(child), "standards"):  # "according to plan"
                    yield marker, "says", hull(*members(tree, from_tree(tree, "", child)))
            elif (
                is_a(tree.keys(child), "opinions")
                and grammar.marked(tree, child) in ("in", "by")
                and tree.under(child, "nmod:poss")
            ):
                owner = from_tree(tree, "", tree.under(child, "nmod:poss")[0], "case")
                yield one(child), "says", owner.words  # "in her view"
            elif tree.rel(child) in ("advmod", "obl") and self._is_future(word, child):
                yield tree.extent(child), "opens", None
            elif tree.rel(child) in ("advmod", "amod", "det", "obl", "compound", "discourse"):
                phrase = tree.extent(child) if tree.rel(child) == "obl" else one(child)
                effect = implication((tree.wording(phrase),), "modifier", only=True)
                part = clause.part_with(child) if clause else None
                # A comment on a clause, or a participle before a noun, may take back its event.
                comments = part and part.role == "ARGM-ADV" and tree.words[child].endswith("ly")
                if not effect and (comments or tree.tags[child] == "VBN"):
                    effect = "opens"
                if effect and effect != "presupposes":
                    yield phrase, effect, None

    def _is_future(self, word: int, time: int) -> bool:
        """As in "The deal closes next week"."""
        tree = self.tree
        ahead = tree.words[time] == "tomorrow" or tree.word(time - 1) == "next"
        told = tree.word(time - 2) == "the" or grammar.is_past(tree, word)
        return ahead and is_a(tree.keys(time), "times") and not told

    def _condition(self, word: int) -> range | None:
        tree, clause = self.tree, self.clauses.get(word)
        for part in clause.parts if clause else ():
            opener = lead(tree, part)
            if not part.is_core and (
                opener in listed("conditions") and opener not in listed("comparisons")
            ):
                return part.words[: len(opener.split())]
            if part.role == "ARGM-CONDITION" or grammar.is_inverted(tree, part.head):
                return part.words[:1]
        return None

    def _either_way(self, word: int) -> range | None:
        """The "did or did not" of a predicate, which is no negation."""
        at = self.tree.word
        for i in range(word - 5, word + 1):
            if at(i + 1) == "or" and at(i) == at(i + 2) and at(i + 3) in ("not", "n't"):
                return range(i, i + 4)
        return None

    def _alternative(self, word: int) -> range | None:
        tree = self.tree
        series = tree.conjuncts[tree.first_conjunct(word)]
        later = series[(after := bisect(series, word)) : after + 20]
        own = tree.under(word, "cc") if tree.deps[word] == "conj" else []
        following = [c for conjunct in later for c in tree.under(conjunct, "cc")][:1]
        return next((one(c) for c in own + following if tree.words[c] == "or"), None)

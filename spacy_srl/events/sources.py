"""Who says so: the speaker of a verb, a noun or a quotation."""

from dataclasses import replace

from . import grammar
from .clauses import Clauses
from .links import is_saying
from .members import members
from .parts import from_tree
from .quotations import quoted_words
from .roles import name_parts
from .stance import Report, Stance
from .tree import Tree, hull


class Sources:
    def __init__(self, tree: Tree, clauses: Clauses) -> None:
        self.tree, self.clauses = tree, clauses
        self.quoted = quoted_words(tree, self._speaker_in)

    def speaker(self, word: int) -> range | None:
        clause = self.clauses.get(word)
        parts = name_parts(self.tree, clause).get("agent", []) if clause else []
        if not parts and not grammar.is_verbal(self.tree, word):
            parts = [
                from_tree(self.tree, "", w, "case") for w in self.tree.under(word, "nmod:poss")
            ]
        found = [words for part in parts for words in members(self.tree, part)]
        return hull(*found) if found else None

    def _speaker_in(self, sentence: range, quotation: range) -> range | None:
        reach = range(
            max(sentence.start, quotation.start - 60), min(sentence.stop, quotation.stop + 60)
        )
        outside = [*range(reach.start, min(reach.stop, quotation.start))]
        outside += range(max(reach.start, quotation.stop), reach.stop)
        verbs = [
            word
            for word in outside
            if word in self.clauses
            and self.clauses[word].is_verbal
            and (is_saying(self.tree, word) or self._quotes(word, quotation))
        ]
        verbs.sort(key=lambda word: max(quotation.start - word, word - quotation.stop))
        return next(filter(None, map(self.speaker, verbs)), None)

    def _quotes(self, word: int, quotation: range) -> bool:
        return any(child in quotation for child in self.tree.under(word, "ccomp"))

    def in_quotation(self, word: int, stance: Stance) -> Stance:
        quotation, report = self.quoted.get(word), stance.report
        if quotation is None or not (word in self.clauses or grammar.is_verbal(self.tree, word)):
            return stance
        words = self.tree.parse.within(quotation.start, quotation.end)
        if report and (report.cue.start in words or not quotation.speaker or report.denies):
            return stance
        cue = report.cue if report else words[:1]
        return replace(stance, report=Report(cue, (report and report.source) or quotation.speaker))

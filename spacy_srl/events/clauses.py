"""Joining frames into clauses.

PropBank gives "did not make a decision" three frames, and "is able" two. Each is one clause.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from spacy.tokens import Doc

from ..doc.descriptions import bundled_roleset, find_roleset
from ..doc.frames import AUXILIARIES
from ..records import ROOT, Frame, Roleset
from . import grammar, reshape
from .parts import Part, read_parts, with_new_head, words_of
from .tree import Tree, overlap
from .words import ending, is_a, listed

_PARTICLE_REACH = 8  # words after the verb: "called the long-planned strike off"


@dataclass(eq=False)
class Clause:
    frame: Frame
    node: int  # the predicate's word
    parts: list[Part]
    particles: list[int]
    support: Clause | None = None  # the light verb or copula of a noun or an adjective
    action: str = ""
    subject: Part | None = None

    @property
    def roleset(self) -> Roleset | None:
        return find_roleset(self.frame.roleset) or bundled_roleset(self.frame.roleset)

    @property
    def kind(self) -> str:
        return self.frame.kind or "verb"

    @property
    def verb(self) -> int:
        return (self.support or self).node

    @property
    def is_verbal(self) -> bool:
        return (self.support or self).kind == "verb"

    @property
    def core(self) -> list[Part]:
        return [part for part in self.parts if part.is_core]

    def has(self, role: str) -> bool:
        return any(part.role == role for part in self.parts)

    def part_with(self, word: int) -> Part | None:
        return next((part for part in self.parts if word in part.words), None)

    def make_transitive(self) -> None:
        """Where the model took "return it" for "return", its subject acts after all."""
        if [(p.role, p.head < self.node and not p.relative) for p in self.core] == [("ARG1", True)]:
            self.parts = [replace(p, role="ARG0") if p.is_core else p for p in self.parts]

    def add(self, part: Part) -> bool:
        """Unless its words are taken."""
        if self.node in part.words or any(overlap(part.words, p.words) for p in self.parts):
            return False
        self.parts = sorted([*self.parts, part], key=lambda p: p.words.start)
        return True


Clauses = dict[int, Clause]  # by node, in text order


def find_clauses(tree: Tree, doc: Doc, frames: Iterable[tuple[Frame, str]]) -> Clauses:
    """From frames with their lemmas. The tree is reshaped so that each clause heads its words."""
    clauses, lemmas = {}, {}
    for frame, lemma in frames:
        if words := words_of(tree, doc, frame.predicate, frame.predicate + 1):
            others = [frame.extent, *(a.extent for a in frame.arguments if a.role == "C-V")]
            particles = [i for at in others for i in words_of(tree, doc, *at) if i not in words]
            # One token may be several words, as "it&#39;s" is.
            tag = {"noun": "NN", "adjective": "JJ"}.get(frame.kind or "", "VB")
            node = next((word for word in words if tree.tags[word].startswith(tag)), words[0])
            clauses[node] = Clause(frame, node, read_parts(tree, doc, frame, node), particles)
            lemmas[node] = lemma.lower()
    for clause in list(clauses.values()):
        if _is_helper(tree, clause, clauses):
            reshape.demote_helper(tree, clauses.pop(clause.node).node)
    for clause in list(clauses.values()):
        if supported := _supported(tree, clause, clauses, lemmas):
            for other in supported:
                _join(other, clause)
            dep = "cop" if clause.frame.roleset == "be.01" else "aux:light"
            reshape.demote(tree, clauses.pop(clause.node).node, supported[0].node, dep)
        elif tree.deps[clause.node] == "cop" and tree.heads[clause.node] != ROOT:
            reshape.promote_copula(tree, clause.node)
    for node, clause in clauses.items():
        clause.parts = [with_new_head(tree, part) for part in clause.parts]
        _check_voice(tree, clause)
        clause.action, roleset = _action(tree, clause, lemmas), clause.roleset
        classes = [f"@{name.split('-')[0]}".replace("_", " ") for name in _classes(roleset)]
        name = (clause.frame.roleset or "").replace("_", " ")
        tree.senses[node] = name, lemmas[node], clause.action, *classes
        if " " in clause.action and (
            clause.kind == "verb" or clause.action in listed("idioms")
        ):  # "call off" is not "call"
            tree.senses[node] = name, clause.action, *classes
    return {node: clause for node, clause in clauses.items() if _is_eventful(tree, clause)}


def _check_voice(tree: Tree, clause: Clause) -> None:
    """In "was shot and died", the frame shows that "died" is no participle."""
    node, roleset = clause.node, clause.roleset
    if tree.deps[node] == "conj" and not tree.under(node, "aux") and grammar.is_passive(tree, node):
        acts = any(part.role == "ARG0" and part.head < node for part in clause.parts)
        if grammar.form(tree, node) == "that" and (
            acts or (roleset and "ARG0" not in roleset.roles)
        ):
            tree.tags[node] = "VBD"


def _classes(roleset: Roleset | None) -> tuple[str, ...]:
    return roleset.classes if roleset else ()


def _share_an_argument(first: Clause, second: Clause) -> bool:
    return any(overlap(a.words, b.words) for a in first.core for b in second.parts)


def _is_helper(tree: Tree, clause: Clause, clauses: Clauses) -> bool:
    node, roleset = clause.node, clause.frame.roleset
    if roleset in AUXILIARIES or roleset in listed("semi-modals"):
        return True
    if tree.wording(range(node, node + 2)) in ("about to", "ought to"):
        return True
    if tree.words[node] in listed("have") and tree.wording(range(node + 1, node + 3)) == "yet to":
        return True
    if roleset != "be.01":
        return not clause.core and (tree.rel(node) == "aux" or tree.tags[node] == "MD")
    # The model may take "be" for a copula in "was hurt", "are to share" and "is about to close".
    main = clauses.get(reshape.helped_verb(tree, node))
    return main is not None and main.kind == "verb" and _share_an_argument(clause, main)


def _idiom(tree: Tree, verb: int, lemmas: dict[int, str]) -> str | None:
    """A verb and the noun after it, where they mean what neither does alone: "take effect"."""
    phrase = f"{lemmas[verb]} {tree.word(verb + 1)}"
    return phrase if phrase in listed("idioms") else None


def _supported(tree: Tree, verb: Clause, clauses: Clauses, lemmas: dict[int, str]) -> list[Clause]:
    """The nouns or adjectives for which this verb only carries the tense."""
    if verb.kind != "verb":
        return []
    copula, node = verb.frame.roleset == "be.01", verb.node
    candidates = {part.head: part.role for part in verb.parts}
    candidates |= {w: "" for w in (tree.heads[node], node + 1) if w not in candidates}
    for word, role in candidates.items():
        other = clauses.get(word)
        described = tree.rel(node) == "acl" and tree.heads[node] == word  # "the loan that it took"
        if other is None or other.kind == "verb" or other.support or described:
            continue
        if copula and other.kind == "adjective" and role in ("ARG2", ""):
            if role or tree.deps[node] in ("cop", "aux:pass"):
                more = (clauses.get(c) for c in tree.conjuncts[word] if not tree.under(c, "cop"))
                return [other, *(c for c in more if c and c.kind == "adjective")]
            continue
        # The frame files list light verbs among a roleset's words, as in "make_decision".
        aliases = other.roleset.aliases if other.roleset else ()
        light = (
            role == "ARG1" and word > node and (f"{lemmas[node]}_{lemmas[word]}", None) in aliases
        )
        named = any(
            (a.role, a.extent[0]) == ("ARGM-LVB", verb.frame.predicate)
            for a in other.frame.arguments
        )
        if (
            role == "ARGM-PRR"
            or light
            or named
            or (word == node + 1 and _idiom(tree, node, lemmas))
        ):
            return [other]
    return []


def _join(clause: Clause, support: Clause) -> None:
    """The predicate keeps its own arguments, and gains those of its verb that say more."""
    clause.support = support
    clause.parts = [part for part in clause.parts if support.node not in part.words]
    roles = {"ARGM-PRR", *(part.role for part in clause.core)}
    for part in support.parts:
        if part.role not in roles:
            clause.add(part)


def _action(tree: Tree, clause: Clause, lemmas: dict[int, str]) -> str:
    """The name of what happens: "sign", "call off", and "decide" for "a decision"."""
    lemma, roleset = lemmas[clause.node], clause.roleset
    if clause.is_verbal and (phrase := _idiom(tree, clause.verb, lemmas)):
        return phrase
    if clause.kind == "adjective":
        return lemma
    stem = (clause.frame.roleset or "").rpartition(".")[0].replace("_", " ") or lemma
    verbs = [
        w.replace("_", " ") for w, kind in (roleset.aliases if roleset else ()) if kind == "verb"
    ]
    if clause.kind == "noun":
        if verbs:
            return stem if stem in verbs else verbs[0]
        return f"{lemmas[clause.verb]} {lemma}" if clause.support else lemma  # "make landfall"
    first, *rest = stem.split()
    # A roleset's particle must be in the text, or "broke into" could become "break off".
    following = tree.words[clause.node + 1 : clause.node + 1 + _PARTICLE_REACH]
    particles = [tree.words[word] for word in clause.particles]
    if rest and set(rest) <= {*following, *particles}:
        return stem
    # A roleset is named for one of its words, which need not be this one.
    known = lemma in {verb.split()[0] for verb in verbs}
    return " ".join([lemma if known else first, *particles])


def _is_eventful(tree: Tree, clause: Clause) -> bool:
    node = clause.node
    describes = tree.rel(tree.first_conjunct(node)) in ("amod", "compound", "case", "mark")
    conjunction = tree.words[node] in listed("conditions") and not tree.under(node, "nsubj", "aux")
    if ending(tree, node, "set phrases") or (conjunction and tree.word(node + 1) in ("that", ",")):
        return False
    if clause.is_verbal:
        # "The planned capacity" and "including Ann" tell of no event.
        acts = tree.under(node, "obj", "nsubj", "aux") or len(clause.core) > 1
        return bool(acts) or not describes
    if clause.kind == "adjective":
        return bool(clause.core) and not describes
    # A word before a noun mostly says what kind it is ("oil prices") or whose ("our survey").
    named = any(
        part.words.start > node or tree.tags[part.words[-1]] == "POS"
        for part in clause.core
        if grammar.form(tree, part.head) != "adjective"
    )
    return named and not is_a(tree.keys(node)[1:2], "abstract nouns")

"""Which clause lies under which, where the frames know better than the parse."""

from __future__ import annotations

from ..records import ROOT
from . import grammar
from .clauses import Clause, Clauses
from .parts import Part
from .tree import Tree
from .words import implication, listed

_LOOSE = "root", "parataxis", "conj", "dep", "list", "discourse", "appos"


def is_saying(tree: Tree, word: int) -> bool:
    return implication(tree.keys(word), "that") in ("says", "denies")


def link(tree: Tree, clauses: Clauses) -> None:
    for clause in clauses.values():
        if clause.is_verbal:
            _lift_attribution(tree, clause)
            _continue_series(tree, clause.node)
            _subordinate(tree, clause.node)
        for part in clause.parts:
            _take_clauses(tree, clause, part)


def _lift_attribution(tree: Tree, clause: Clause) -> None:
    """In "Acme, he said, signed it" the parse has "said" under "signed"."""
    node, above = clause.node, tree.heads[clause.node]
    if above == ROOT or tree.rel(node) not in _LOOSE or not is_saying(tree, node):
        return
    content = [part for part in clause.core if part.role == "ARG1"]
    aside = tree.rel(node) == "parataxis" and not tree.under(node, "obj", "ccomp", "xcomp")
    if any(above in part.words for part in content) or (aside and not content):
        tree.promote(node, above, "ccomp")


def _continue_series(tree: Tree, verb: int) -> None:
    """In "shall not sell it; lend it; or rent it", the later verbs are no orders of their own."""
    above = tree.heads[verb]
    if tree.rel(verb) == "parataxis" and above < verb and grammar.form(tree, verb) == "bare":
        series = [
            verb,
            *tree.conjuncts[verb],
            *(c for c in tree.conjuncts[above] if c > verb),
        ]
        if any(tree.under(member, "cc") for member in series) and not tree.under(verb, "nsubj"):
            tree.attach(verb, above, "conj")


def _subordinate(tree: Tree, verb: int) -> None:
    """The parse may give "Unless it agrees, you shall not:" two roots."""
    if tree.heads[verb] == ROOT and grammar.marked(tree, verb) in listed("conditions"):
        later = range(verb + 1, tree.parse.sentence(verb).stop)
        if (main := next((w for w in later if tree.heads[w] == ROOT), None)) is not None:
            tree.attach(verb, main, "advcl")
            for child in [c for c in tree.children[verb] if c > main]:  # such as the final colon
                tree.attach(child, main, tree.deps[child])


def _take_clauses(tree: Tree, clause: Clause, part: Part) -> None:
    """A clause that the parse leaves loose belongs to the frame in whose argument it lies."""
    for top in tree.tops(part.words):
        loose = tree.rel(top) in _LOOSE or (part.is_core and tree.rel(top) == "advcl")
        if not loose or part.relative or not grammar.is_verbal(tree, top):
            continue
        if top != part.head and tree.deps[top] == "conj":
            tree.attach(top, part.head, "conj")
        elif tree.heads[top] != clause.node or tree.rel(top) != "advcl":
            tree.attach(top, clause.node, "ccomp" if part.is_core else "advcl")


def parent(tree: Tree, clauses: Clauses, word: int) -> Clause | None:
    """The clause in whose argument a word lies."""
    while (above := tree.heads[word := tree.first_conjunct(word)]) != ROOT:
        outer = clauses.get(above) if tree.rel(word) != "parataxis" else None
        # A clause that describes a noun is no argument of that noun.
        if outer and (outer.is_verbal or outer.part_with(word)):
            return outer
        word = above
    return None

"""Changes to the tree, so that each event's word heads its own clause.

Universal Dependencies put a copula under its noun, and "sign" under the "has" of "has to sign".
"""

from __future__ import annotations

from ..records import ROOT
from . import grammar
from .tree import Tree
from .words import listed

_OF_THE_CLAUSE = "nsubj", "csubj", "expl", "aux", "mark", "cc", "advcl", "obl", "parataxis"


def helped_verb(tree: Tree, helper: int) -> int:
    """The verb for which a word would be an auxiliary, or ROOT."""
    if tree.rel(helper) == "aux":
        return tree.heads[helper]
    for word in range(helper + 1, min(helper + 5, tree.parse.sentence(helper).stop)):
        if tree.tags[word] == "TO" and tree.heads[word] > word:
            return tree.heads[word]
        if tree.tags[word].startswith("VB"):
            return word
        if tree.tags[word] != "RB" and tree.words[word] not in ("about", "better"):
            break
    return ROOT


def demote_helper(tree: Tree, helper: int) -> None:
    if tree.rel(helper) != "aux" and (verb := helped_verb(tree, helper)) != ROOT:
        demote(tree, helper, verb, "aux")


def demote(tree: Tree, helper: int, predicate: int, dep: str) -> None:
    """Make a verb the auxiliary of a predicate, which takes over all that hung from it."""
    if tree.heads[helper] == predicate and tree.rel(helper) in ("aux", "cop"):
        return tree.attach(helper, predicate, dep)
    tree.promote(predicate, helper, dep)
    for child in tree.children[helper] + tree.conjuncts[helper]:
        tree.attach(child, predicate, tree.deps[child])


def promote_copula(tree: Tree, be: int) -> None:
    """Make "be" the head of its clause, with what follows it as its "pred"."""
    rest = tree.heads[be]
    is_clause = tree.tags[rest].startswith("VB") or len(tree.under(rest, "cop")) > 1
    tree.promote(be, rest, "pred")
    for child in tree.children[rest] + tree.conjuncts[rest]:
        rel = tree.rel(child)
        if is_clause:  # "The plan is to sell it"
            moves = child < be
        elif rel == "conj":
            moves = tree.tags[child].startswith("VB") or bool(tree.under(child, "cop"))
        elif rel == "advmod":
            moves = (
                child < be or tree.words[child] in listed("negations") or not _grades(tree, child)
            )
        else:
            moves = rel in _OF_THE_CLAUSE and (child < be or not tree.tags[rest].startswith("JJ"))
            moves = moves or (rel == "advcl" and grammar.form(tree, child) == "that")
        if moves:
            tree.attach(child, be, tree.deps[child])


def _grades(tree: Tree, adverb: int) -> bool:
    return tree.words[adverb] in ("so", "such", "too", "very")

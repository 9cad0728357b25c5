"""One pass over a Doc's frames and parse, kept for as long as they stay the same."""

from __future__ import annotations

from dataclasses import dataclass

from spacy.tokens import Doc

from ..doc import anchors, storage
from ..doc.frames import Frame
from . import links, lists, understood
from .clauses import Clause, Clauses, find_clauses
from .reading import parse_of
from .status import Stances
from .tree import Tree


@dataclass(frozen=True)
class Analysis:
    tree: Tree
    clauses: Clauses
    stances: Stances
    by_token: dict[int, Clause]  # of its predicate, and of its light verb or copula


def analysis_of(doc: Doc) -> Analysis:
    return anchors.derived(doc, _analyse)


def _analyse(doc: Doc) -> Analysis:
    tree = Tree(parse_of(doc), anchors.text(doc))
    frames = [(record, Frame(doc, record).lemma) for record in storage.load_frames(doc)]
    clauses = find_clauses(tree, doc, frames)
    links.link(tree, clauses)
    lists.attach_items(tree, clauses)
    understood.complete(tree, clauses)
    by_token = {c.support.frame.predicate: c for c in reversed(clauses.values()) if c.support}
    by_token |= {clause.frame.predicate: clause for clause in clauses.values()}
    return Analysis(tree, clauses, Stances(tree, clauses), by_token)

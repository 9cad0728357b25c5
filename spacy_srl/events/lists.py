"""Lists: each item goes under its lead-in, on one line or on several.

In "The tenant shall not: (a) sell the flat; (b) keep pets", the items become a series of verbs
that share "The tenant shall not".
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from ..records import ROOT
from . import grammar
from .clauses import Clauses
from .parts import Part
from .tree import Tree
from .words import ending, implication, listed

_LABEL = r"(?P<roman>[ivx]{1,5})|(?P<number>\d{1,2}(?:\.\d{1,2})*)|(?P<letter>[a-z])"
_MARK = re.compile(
    rf"(?:\(?(?:{_LABEL})(?:\)|\.(?=\s)|(?<=\.\d)(?=\s))|(?P<bullet>[-–—*•●▪◦·‣]))", re.I
)
_JOINERS = ";", ",", "and", "or", "nor"


class Stretch(NamedTuple):
    """The words between two colons, semicolons, marks or ends of sentences."""

    words: range  # without the mark
    style: str | None  # of the mark


@dataclass
class _List:
    lead: range
    style: str | None = None
    first: int | None = None  # the verb of the first item


def attach_items(tree: Tree, clauses: Clauses) -> None:
    lists: list[_List] = []  # the innermost last
    for before, stretch in pairwise(_stretches(tree, clauses)):
        last = tree.words[before.words[-1]].lstrip(")") or ")"  # "):" is one token
        modal = stretch.style and _dangling_modal(tree, _outside_brackets(tree, before.words))
        if (
            last in (":", "--")
            or (stretch.style and last in listed("lead-ins"))
            or isinstance(modal, int)
        ):
            lists.append(_List(before.words, stretch.style))
        elif stretch.style in (styles := [outer.style for outer in lists]) and stretch.style:
            del lists[len(styles) - styles[::-1].index(stretch.style) :]
        elif lists and not _goes_on(tree, lists[-1], before, stretch):
            lists.clear()
        if lists:
            _attach(tree, clauses, lists[-1], stretch.words)


def _stretches(tree: Tree, clauses: Clauses) -> Iterator[Stretch]:
    """Also takes the marks out of the arguments that begin with one."""
    start, style, sentences, marks = 0, None, set(tree.parse.sentences), {}
    for word in range(len(tree.words)):
        if word < start:
            continue
        before = tree.word(word - 1)
        new = word in sentences or before.lstrip(")") in (":", ";")
        mark = _MARK.match(tree.text, tree.parse.starts[word])
        inline = before in _JOINERS or before in listed("lead-ins") or tree.tags[word - 1] == "MD"
        inline = inline and tree.words[word] == "("
        if mark and (new or inline or "\n" in tree.gap(word)):
            words = tree.parse.within(*mark.span())
            if tree.parse.ends[words[-1]] == mark.end() and not _is_initial(mark[0]):
                if any(tree.words[i] not in _JOINERS for i in range(start, word)):
                    yield Stretch(range(start, word), style)
                for label in words:  # The "i" of "(i)" is no subject.
                    if tree.rel(label) in ("nsubj", "obj"):
                        tree.attach(label, tree.heads[label], "discourse")
                start, style, marks[word] = words.stop, mark.lastgroup, words.stop
                continue
        if new and word > start:
            yield Stretch(range(start, word), style)
            start, style = word, None
    if start < len(tree.words):
        yield Stretch(range(start, len(tree.words)), style)
    for clause in clauses.values():
        clause.parts = [_unmarked(part, marks) for part in clause.parts]


def _is_initial(mark: str) -> bool:
    return mark[0].isupper() and mark[1:] == "."


def _unmarked(part: Part, marks: dict[int, int]) -> Part:
    start = marks.get(part.words.start, part.words.start)
    return replace(part, words=range(start, part.words.stop)) if start <= part.head else part


def _goes_on(tree: Tree, current: _List, before: Stretch, stretch: Stretch) -> bool:
    if stretch.style or tree.words[before.words[-1]] in _JOINERS:
        return True
    # Lines without marks are items for as long as they begin as the first did.
    verb = _verb(tree, stretch.words)
    alike = verb is not None and current.first is not None and current.style is None
    return alike and "\n" in tree.gap(stretch.words.start)


def _verb(tree: Tree, item: range) -> int | None:
    """The verb of an item that has no subject of its own."""
    top = _top(tree, item)
    first = next((w for w in item if tree.tags[w] not in ("CC", "RB", "TO", ",", "-LRB-")), top)
    if tree.rel(first) in ("aux", "cop") and tree.heads[first] in item and tree.tags[first] == "VB":
        return tree.heads[first]
    for word in (top, first):
        has_subject = any(child in item for child in tree.under(word, "nsubj", "csubj", "expl"))
        tags = ("VB", "VBP", "VBG") if word == top else ("VB", "VBP")
        if tree.tags[word] in tags and not has_subject:
            return word
    return None


def _top(tree: Tree, words: range) -> int:
    tops = tree.tops(words)
    return next((top for top in tops if grammar.is_verbal(tree, top)), tops[0])


def _outside_brackets(tree: Tree, words: range) -> list[int]:
    found, depth = [], 0
    for word in words:
        depth += tree.words[word] == "("
        found += [] if depth else [word]
        depth -= tree.words[word].startswith(")") and depth > 0
    return found


def _attach(tree: Tree, clauses: Clauses, current: _List, item: range) -> None:
    verb, lead = _verb(tree, item), _outside_brackets(tree, current.lead)
    if verb is not None:
        # What the item's verb governs may have been hung from the item before.
        for top in tree.tops(item):
            if top != verb and tree.heads[top] != ROOT and tree.rel(top) != "punct":
                tree.attach(top, verb, tree.deps[top])
    if verb is not None and current.first is not None:
        tree.attach(verb, current.first, "conj")
    elif verb is not None and (modal := _dangling_modal(tree, lead)) is not None:
        _share_auxiliaries(tree, current.lead, lead, modal, verb)
    elif (governor := _governor(tree, clauses, lead)) is not None:
        _complete(tree, clauses, governor, lead, _top(tree, item) if verb is None else verb, item)
    current.first = verb if current.first is None else current.first


def _dangling_modal(tree: Tree, lead: list[int]) -> int | None:
    """A modal, or the "do" of "Do not:", whose verb has not come by the end of the lead-in."""
    for word in reversed(lead):
        if tree.tags[word] == "MD" or tree.wording(range(word, word + 2)) in ("do not", "do n't"):
            following = (w for w in lead if w > word and tree.tags[w] not in ("RB", "PRP"))
            verb = next(following, None)
            served = tree.heads[word] in lead and tree.tags[tree.heads[word]] == "VB"
            done = served or (verb is not None and tree.tags[verb] == "VB")
            return None if done else word
    return None


def _share_auxiliaries(tree: Tree, whole: range, lead: list[int], modal: int, verb: int) -> None:
    """The first item's verb takes the modal, with the subject and all else that goes with it."""
    host = tree.heads[modal] if tree.rel(modal) == "aux" else modal
    if host != verb:
        stray = host in whole and host not in lead  # "will not (and will not let others):"
        tree.attach(
            verb, *((tree.heads[host], tree.deps[host]) if host in whole else (ROOT, "root"))
        )
        if stray:
            tree.attach(host, verb, "conj")
    for word in lead:
        if word == modal:
            tree.attach(word, verb, "aux")
        elif word > modal and tree.words[word] in listed("negations") and word - modal < 4:
            tree.attach(word, verb, "advmod")
    if tree.rel(whole[-1]) == "punct":  # under "Unless we agree", it would stretch that clause
        tree.attach(whole[-1], verb, "punct")
    holders = {host, modal, *tree.under(verb, "advmod")}
    for word in lead:
        if word not in holders and tree.heads[word] in holders:
            tree.attach(word, verb, tree.deps[word])
    if not tree.under(verb, "nsubj") and modal > whole.start:
        tree.attach(tree.tops(range(whole.start, modal))[-1], verb, "nsubj")


def _governor(tree: Tree, clauses: Clauses, lead: list[int]) -> int | None:
    """The lead-in's word that the items complete: the last that the table knows, or its verb."""
    known = [
        word
        for word in lead
        if tree.words[word] not in ("following", "follows")
        and (implication(tree.keys(word), "to") or tree.words[word] == "do")
        and tree.rel(word) not in ("aux", "cop")
    ]
    duties = [w for w in known if implication(tree.keys(w), "to") in ("requires", "forbids")]
    return max(duties or known or [word for word in lead if word in clauses], default=None)


def _complete(
    tree: Tree, clauses: Clauses, governor: int, lead: list[int], top: int, item: range
) -> None:
    """Hang an item under a word: "agrees not to:", "is barred from:", "may cancel if:"."""
    last = next((word for word in reversed(lead) if tree.words[word] not in (":", "--")), lead[0])
    condition = ending(tree, last, "conditions") or next(
        (range(w, w + 1) for w in lead if w > governor and tree.words[w] in ("if", "unless")), None
    )
    if tree.words[governor] == "do":  # "must not do any of the following:"
        return tree.attach(top, governor, "conj")
    if condition:
        main = next((w for w in reversed(lead) if w in clauses and w < condition.start), governor)
        tree.attach(top, main, "advcl:condition")
        if main in clauses:
            clauses[main].add(Part("ARGM-CONDITION", tree.trim(item), top))
    elif last in clauses and grammar.form(tree, top) == "noun":  # "must not sell:"
        tree.attach(top, last, "obj")
        clauses[last].add(Part("ARG1", tree.trim(item), top))
    elif tree.tags[last] in ("TO", "IN") or implication(tree.keys(governor), "to"):
        if grammar.form(tree, top) == "that" and not implication(tree.keys(governor), "that"):
            return
        tree.attach(top, governor, "ccomp")
        if tree.tags[last] in ("TO", "IN") and not lead[-1] < tree.heads[last] < item.start:
            tree.attach(last, top, "mark")
            if tree.word(last - 1) in ("not", "never"):
                tree.attach(last - 1, top, "advmod")

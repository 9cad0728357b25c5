"""A frame's arguments in the words of the parse, under plain roles and with "who" resolved."""

from __future__ import annotations

from dataclasses import dataclass, replace

from spacy.tokens import Doc

from ..records import ROOT, Argument, Frame, split_role
from . import grammar
from .tree import Tree
from .words import is_a, listed, opening

GUESSED = 0.5  # the score of a part that the parse has and the frame lacks


@dataclass(frozen=True, eq=False)
class Part:
    """One piece of an argument."""

    role: str
    words: range
    head: int
    score: float = GUESSED
    continues: bool = False  # a later piece, as ``C-ARG1`` is
    relative: bool = False  # a relative pronoun stands for it

    @property
    def is_core(self) -> bool:
        return not self.role.startswith("ARGM")


def words_of(tree: Tree, doc: Doc, start: int, end: int) -> range:
    last = doc[end - 1]
    return tree.parse.within(doc[start].idx, last.idx + len(last))


def from_tree(tree: Tree, role: str, head: int, *without: str) -> Part:
    return Part(role, tree.extent(head, None, *without), head)


def is_clausal(tree: Tree, part: Part) -> bool:
    return grammar.is_verbal(tree, part.head)


def preposition(tree: Tree, part: Part) -> range:
    """The words that only tie a part to its predicate: "to" a person, "that" before a clause."""
    words, form = part.words, grammar.form(tree, part.head)
    if form in ("that", "to", "bare"):
        return words[: int(tree.words[words[0]] == "that" and tree.rel(words[0]) == "mark")]
    size = len(opening(tree, words[:-1], "markers") or ())
    while size < len(words) - 1 and words[size] != part.head:
        word = words[size]
        if tree.rel(word) not in ("case", "mark", "fixed") and tree.words[word] != "between":
            break
        size += 1
    return words[:size]


def lead(tree: Tree, part: Part) -> str:
    """The preposition or conjunction that opens a part, past any "only" or "shortly"."""
    words = part.words
    for start in (words, words[1:]) if tree.tags[words[0]] == "RB" else (words,):
        if found := opening(tree, start, "markers"):
            return tree.wording(found)
        if len(start) > 1 and tree.rel(start[0]) in ("case", "mark"):
            return tree.words[start[0]]
    return ""


def read_parts(tree: Tree, doc: Doc, frame: Frame, word: int) -> list[Part]:
    """The arguments of the frame whose predicate is this word."""
    found = [
        (*split_role(a.role.removesuffix("-DSP")), part)  # DSP is direct speech
        for a in frame.arguments
        if (part := _part(tree, doc, a))
    ]
    plain = {role for prefix, role, _ in found if not prefix}
    pronouns = {role: part for prefix, role, part in found if prefix == "R-"}
    parts = []
    for prefix, role, part in found:
        stranded = prefix == "C-" and len(part.words) == 1 and tree.tags[part.head] in ("IN", "TO")
        if role in ("V", "ARGM-LVB") or stranded or (prefix == "R-" and role in plain):
            continue
        if not prefix and role in pronouns and _narrows(tree, pronouns[role]):
            part = pronouns[role]  # In "the firm whose shares fell" it was not the firm that fell.
        if word in part.words[1:] and tree.parse.starts[word] == tree.parse.starts[word - 1]:
            part = replace(part, words=range(part.words.start, word), head=min(part.head, word - 1))
        continues = prefix == "C-" and role in plain
        part = replace(part, role=role, continues=continues, relative=role in pronouns)
        parts.append(with_antecedent(tree, part, word))
    return parts


def _part(tree: Tree, doc: Doc, argument: Argument) -> Part | None:
    words = tree.trim(words_of(tree, doc, *argument.extent))
    if not words:
        return None
    tops = tree.tops(words)
    said = (
        words_of(tree, doc, argument.head, argument.head + 1) if argument.head is not None else ()
    )
    head = next((top for top in tops if top in said), tops[0])
    return Part(argument.role, words, head, 1.0 if argument.score is None else argument.score)


def with_new_head(tree: Tree, part: Part) -> Part:
    """After the tree was reshaped."""
    head = part.head
    while tree.heads[head] in part.words:
        head = tree.heads[head]
    return replace(part, head=head)


def _narrows(tree: Tree, part: Part) -> bool:
    """Whether it is a phrase such as "whose shares" or "two of whom"."""
    words = part.words[len(preposition(tree, part)) :]
    ending = tree.wording(words[-2:])
    return len(words) > 1 and (tree.words[words[0]] == "whose" or ending in ("of whom", "of which"))


def with_antecedent(tree: Tree, part: Part, verb: int) -> Part:
    """A part that is "who", "which" or "that" becomes the noun phrase that its clause describes."""
    clause = tree.first_conjunct(verb)
    noun = tree.heads[clause]
    if tree.wording(part.words) not in listed("relatives") or tree.rel(clause) != "acl":
        return part
    return part if noun == ROOT else described(tree, part.role, noun, part.words.start)


def described(tree: Tree, role: str, noun: int, before: int) -> Part:
    """The noun phrase that a clause describes, up to where that clause begins."""
    start = tree.parse.sentence(noun).start
    within = range(start, max(before, noun + 1))
    words = tree.extent(noun, within, "case", "cc", "cop", "aux", "nsubj", "mark")
    return Part(role, words, noun, relative=True)


def is_condition(tree: Tree, part: Part) -> bool:
    opener = lead(tree, part)
    # A contract says "Where the tenant is late" for "if".
    where = opener == "where" and part.words.start in tree.parse.sentence(part.head)[:4]
    if grammar.is_inverted(tree, part.head) or (where and not grammar.is_past(tree, part.head)):
        return True
    if opener in listed("conditions") or opener in listed("exceptions"):
        return not part.is_core or opener == "subject to"
    only = tree.words[part.words[0]] == "only" and opener in listed("provisos")
    needed = opener in ("with", "without", "upon", "on") and is_a(tree.keys(part.head), "consents")
    return not part.is_core and (only or (needed and part.role != "ARGM-TMP"))

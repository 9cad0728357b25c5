"""Bracketed Penn Treebank files, with their traces. Nothing recurses, so depth is safe."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..errors import FormatError
from ..files import StrPath, read_lines
from ..records import Constituent, Sentence
from .checks import MAX_DEPTH, Invalid, check_encoding
from .escapes import unescape

_TOKEN = re.compile(r"[()]|[^ \t\r\n()]+")
_NEW_TREE = re.compile(r"\([ \t]*(?:\(|$)")
_FUNCTION_TAGS = re.compile(r"(?<=.)[-=|].*")
TRACE = "-NONE-"


@dataclass(slots=True)
class Node:
    """A phrase or a tag, over the terminals ``start:end``. Traces are terminals too."""

    label: str
    parent: Node | None
    start: int
    end: int = 0
    word: str | None = None

    @property
    def category(self) -> str:
        """``NP`` for ``NP-SBJ-1``."""
        return self.label if self.word is not None else _FUNCTION_TAGS.sub("", self.label)


@dataclass
class PennTree:
    """The nodes of one tree in pre-order, and the line on which it starts."""

    line: int
    nodes: list[Node] = field(default_factory=list)
    terminals: list[Node] = field(default_factory=list)

    def node(self, terminal: int, height: int) -> Node:
        if terminal >= len(self.terminals):
            size = len(self.terminals)
            raise Invalid(f"the pointer {terminal}:{height} is off its tree of {size} terminals")
        node = self.terminals[terminal]
        for _ in range(height):
            if node.parent is None:
                raise Invalid(f"the pointer {terminal}:{height} is off its tree: above the root")
            node = node.parent
        return node

    def word_offsets(self) -> list[int]:
        """For each terminal, and for the end, the number of words before it."""
        offsets = [0]
        for terminal in self.terminals:
            offsets.append(offsets[-1] + (terminal.label != TRACE))
        return offsets

    def sentence(self) -> Sentence:
        """The words, tags and phrases, without traces or function tags, under ``TOP``."""
        offsets = self.word_offsets()
        words = [node for node in self.terminals if node.label != TRACE]
        phrases = [
            Constituent(node.category, offsets[node.start], offsets[node.end])
            for node in self.nodes
            if node.word is None and node.category not in ("", "TOP", "ROOT", "S1")
        ]
        return Sentence(
            words=tuple(unescape(node.word or "") for node in words),
            tags=tuple(node.label for node in words),
            tree=tuple(p for p in (Constituent("TOP", 0, len(words)), *phrases) if p.start < p.end),
        )


def read_trees(path: StrPath) -> Iterator[PennTree]:
    """Yield a file's trees. Pointers count trees, so one fault spoils the rest of the file."""
    tree = PennTree(0)
    stack: list[Node] = []
    for number, line in read_lines(path):
        # Treebank 3 starts some files with a banner of `*x*` lines.
        if not stack and line.lstrip().startswith(("*x*", "#", ";;")):
            continue
        try:
            check_encoding([line])
            # A bracket without a label may be inside a tree, but not at the margin.
            if len(stack) == 1 and tree.terminals and _NEW_TREE.match(line):
                raise Invalid(f"unbalanced brackets: the tree from line {tree.line} holds another")
            for token in _TOKEN.findall(line):
                if not stack:
                    tree = PennTree(number)
                _shift(token, tree, stack)
                if not stack:
                    yield tree
        except Invalid as fault:
            raise FormatError(path, number, str(fault)) from None
    if stack:
        raise FormatError(path, tree.line, "unbalanced brackets: this tree is never closed")


def parse_tree(text: str) -> PennTree:
    """One tree, from a string."""
    tree = PennTree(0)
    stack: list[Node] = []
    for token in _TOKEN.findall(text):
        if tree.nodes and not stack:
            raise Invalid("unbalanced brackets: the tree ends before its text")
        _shift(token, tree, stack)
    if stack:
        raise Invalid("unbalanced brackets: the tree is never closed")
    return tree


def _shift(token: str, tree: PennTree, stack: list[Node]) -> None:
    if not stack and token != "(":
        raise Invalid(f"unbalanced brackets: {token!r:.40} is outside any tree")
    top = stack[-1] if stack else None
    if top is None or token == "(":
        if top is not None and top.word is not None:
            raise Invalid(f"unbalanced brackets: a phrase opens after the word {top.word!r:.40}")
        if len(stack) >= MAX_DEPTH:
            raise Invalid(f"the tree is more than {MAX_DEPTH} levels deep")
        stack.append(Node("", top, len(tree.terminals)))
        tree.nodes.append(stack[-1])
    elif token == ")":
        top.end = len(tree.terminals)
        if top.start == top.end:
            raise Invalid(f"the phrase ({top.label:.40}) has no words")
        stack.pop()
    elif top is not tree.nodes[-1] or top.word is not None:
        raise Invalid(f"the word {token!r:.40} has no tag of its own")
    elif not top.label:
        top.label = token
    else:
        top.word = token
        tree.terminals.append(top)

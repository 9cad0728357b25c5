"""Constituents to labelled dependencies, by head rules."""

from __future__ import annotations

from collections.abc import Sequence

from ..records import ROOT, Constituent, Tree
from .headrules import PUNCTUATION, Child, head_child, relation, subject_of

_CONJUNCTIONS = ("CC", "CONJP")
_FAMILIES = {"ADJP": "J", "FRAG": "S", "QP": "CD"}


def to_dependencies(
    words: Sequence[str], tags: Sequence[str], tree: Tree
) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """Each word's head and label."""
    if not words:
        return (), ()
    arcs = _Arcs(len(words))
    # Reversed pre-order meets a phrase after all its children. `built` holds, at each
    # word, the largest finished unit that starts there, and its end.
    built = [(Child(tags[i], i, i, tags[i], word), i + 1) for i, word in enumerate(words)]
    for label, start, end in reversed((Constituent("TOP", 0, len(words)), *tree)):
        children, position = [], start
        while position < end:
            child, position = built[position]
            children.append(child)
        head = arcs.attach_phrase(label, children)
        built[start] = head._replace(label=label, start=start), end
    return tuple(arcs.heads), tuple(arcs.labels)


class _Arcs:
    def __init__(self, size: int) -> None:
        self.heads, self.labels = [ROOT] * size, ["ROOT"] * size
        self._subjects: dict[int, int] = {}

    def _attach(self, word: int, head: Child, label: str) -> None:
        self.heads[word], self.labels[word] = head.head, label

    def attach_phrase(self, label: str, children: list[Child]) -> Child:
        """Attach a phrase's children to its head child, and return that."""
        if len(children) == 1:
            return children[0]
        children = self._chain_conjuncts(label, children)
        head = head_child(label, children)
        subject = subject_of(label, head, children)
        for child in children:
            if child == subject:
                self._attach(child.head, head, "SBJ")
                self._subjects[head.head] = child.head
            elif child.label == "WHNP" and child != head and label.startswith("SBAR"):
                self._attach(child.head, head, "OBJ" if head.head in self._subjects else "SBJ")
            elif child != head:
                self._attach(child.head, head, relation(label, head, child))
        if label == "VP":
            self._raise_small_clause(head, children)
        return head

    def _raise_small_clause(self, verb: Child, children: Sequence[Child]) -> None:
        """In "allow [executives to report]", both halves depend on "allow"."""
        for child in children:
            is_small = child.start == verb.head + 1 and self.labels[child.head] == "OPRD"
            if is_small and child.head in self._subjects:
                self._attach(self._subjects.pop(child.head), verb, "OBJ")

    def _chain_conjuncts(self, label: str, children: list[Child]) -> list[Child]:
        """Chain "A, B and C" from A, and return the children that are still unattached."""
        content = [child for child in children if child.label not in PUNCTUATION]
        for index, conjunction in enumerate(content):
            if index == 0 or conjunction.label not in _CONJUNCTIONS:
                continue
            left = content[index - 1]
            later = (c for c in content[index + 1 :] if c.label not in _CONJUNCTIONS)
            right = next((c for c in later if label == "UCP" or _alike(c, left)), None)
            if right is None:
                continue
            self._attach(conjunction.head, left, "COORD")
            self._attach(right.head, conjunction, "CONJ")
            at = children.index(left)
            while at > 1 and children[at - 1].label == "," and _alike(children[at - 2], left):
                self._attach(children[at].head, children[at - 2], "COORD")
                self._attach(children[at - 1].head, children[at - 2], "P")
                at -= 2
        return [child for child in children if self.heads[child.head] == ROOT]


def _alike(first: Child, second: Child) -> bool:
    return _family(first.label) == _family(second.label)


def _family(label: str) -> str:
    return _FAMILIES.get(label, label[0] if label[0] in "JNSV" else label)

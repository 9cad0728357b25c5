"""What makes a sentence invalid, and what a reader does about it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from ..errors import FormatError, SRLError
from ..files import StrPath, is_utf8
from ..records import KINDS, ROOT, Frame, Sentence, Tree

# The deepest treebank sentences have a few dozen levels. Far more is a damaged file.
MAX_DEPTH = 500

OnInvalid = Callable[[FormatError], None] | None


class Invalid(SRLError):
    """A fault in one sentence. ``row`` is the word, or the line of the record, at fault."""

    def __init__(self, cause: str, row: int = 0) -> None:
        super().__init__(cause)
        self.row = row


@contextmanager
def located(
    path: StrPath, numbers: Sequence[int], on_invalid: OnInvalid, place: str = ""
) -> Iterator[None]:
    """Turn ``Invalid`` into a ``FormatError``; raise it, or hand it over and carry on."""
    try:
        yield
    except Invalid as fault:
        error = FormatError(path, numbers[min(fault.row, len(numbers) - 1)], f"{place}{fault}")
        if on_invalid is None:
            raise error from None
        on_invalid(error)


def count_dropped(keys: Iterable[str], counts: Counter[str]) -> None:
    counts.update(f"records whose key {key!r:.60} is dropped" for key in set(keys))


def check_encoding(lines: Sequence[str]) -> None:
    for row, line in enumerate(lines):
        if not is_utf8(line):
            raise Invalid("the text is not UTF-8", row)


def to_int(cell: str, name: str, row: int = 0) -> int:
    if not (cell.isascii() and cell.isdigit() and len(cell) < 10):
        raise Invalid(f"{name} is {cell[:40]!r}, not a number", row)
    return int(cell)


def check_sentence(sentence: Sentence) -> Sentence:
    """Return the sentence if all its parts fit its words."""
    size = len(sentence.words)
    if "" in sentence.words:
        raise Invalid("a word is empty", sentence.words.index(""))
    for name in ("spaces", "lemmas", "tags", "heads", "deps"):
        values = getattr(sentence, name)
        if values is not None and len(values) != size:
            raise Invalid(f"{len(values)} {name} for {size} words")
    for kind in (*sentence.complete, *(f.kind for f in sentence.frames if f.kind is not None)):
        if kind not in KINDS:
            raise Invalid(f"the kind {kind!r} is not one of {', '.join(KINDS)}")
    if sentence.heads is not None:
        check_heads(sentence.heads)
    if sentence.tree is not None:
        _check_tree(sentence.tree, size)
    for frame in sentence.frames:
        _check_frame(frame, size)
    return sentence


def check_heads(heads: Sequence[int]) -> None:
    for word, head in enumerate(heads):
        if not ROOT <= head < len(heads):
            raise Invalid("a dependency head lies outside the sentence", word)
    rooted = {ROOT}
    for word in range(len(heads)):
        path = set()
        while word not in rooted:
            if word in path:
                raise Invalid("the dependency tree has a cycle", word)
            path.add(word)
            word = heads[word]
        rooted |= path


def _check_tree(tree: Tree, size: int) -> None:
    ends, previous = [size], 0
    for label, start, end in tree:
        if not label or not previous <= start < end <= size:
            raise Invalid(f"the phrase {label!r} is unnamed, out of order or outside the sentence")
        while ends[-1] <= start:
            ends.pop()
        if end > ends[-1]:
            raise Invalid(f"the phrase {label} crosses another", start)
        ends.append(end)
        previous = start
        if len(ends) > MAX_DEPTH + 1:
            raise Invalid(f"the tree is more than {MAX_DEPTH} levels deep", start)


def _check_frame(frame: Frame, size: int) -> None:
    start, end = frame.extent
    if not 0 <= start <= frame.predicate < end <= size:
        raise Invalid("a predicate lies outside its span or the sentence")
    for argument in frame.arguments:
        if argument.span is None and argument.head is None:
            raise Invalid(f"the argument {argument.role} has neither a span nor a head")
        start, end = argument.extent
        if not 0 <= start < end <= size:
            raise Invalid(f"the argument {argument.role} lies outside the sentence")
        if argument.head is not None and not start <= argument.head < end:
            raise Invalid(f"the head of {argument.role} lies outside its span")

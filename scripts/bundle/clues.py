"""What a gold tree says of a candidate argument, as named features."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from spacy_srl.conversion.spans import span_heads
from spacy_srl.records import ROOT, Constituent, Sentence
from spacy_srl.syntax.phrases import collapse

# Of a sentence, a predicate and a span. The first clue is how well the span fits the tree.
Clues = Callable[[Sentence, int, int, int], list[str]]

_LONGEST_PATH = 5
_PUNCTUATION = {",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"}


def phrase_clues(sentence: Sentence, predicate: int, start: int, end: int) -> list[str]:
    tags, tree = sentence.tags or (), collapse(sentence.tree or (), len(sentence.words))
    own = next((p.label for p in tree if (p.start, p.end) == (start, end)), None)
    around = [p for p in tree if p.start <= start and end <= p.end and p[1:] != (start, end)]
    if any(p.start < start < p.end < end or start < p.start < end < p.end for p in tree):
        return ["crosses"]
    if not around:
        return ["whole"]
    parent = around[-1]
    shape = "phrase" if own else "word" if end - start == 1 else "siblings"
    label = own or (tags[start] if shape == "word" else shape)
    down = [p.label for p in around if not _holds(p, predicate)]
    up = [p.label for p in tree if _holds(p, predicate) and p not in around]
    top = around[-1 - len(down)].label
    side = "before" if start < predicate else "after"
    climb = "<".join(_without_repeats([*up[::-1], top]))
    edges = f"{parent.start == start} {parent.end == end}"
    return [
        f"{shape} {min(len(down), 2)}",
        f"label {label}",
        f"parent {label} {parent.label} {edges} {bool(down)}",
        f"climb {climb} {side} {min(len(down), 2)}",
        f"path {climb}>{'>'.join(down)} {label} {side}",
        f"clauses {sum(name.startswith('S') for name in up)} {side}",
        f"height {min(len(up), _LONGEST_PATH)} {top} {side}",
        f"edges {tags[start] in _PUNCTUATION} {tags[end - 1] in _PUNCTUATION}",
    ]


def dependency_clues(sentence: Sentence, predicate: int, start: int, end: int) -> list[str]:
    heads, deps = sentence.heads or (), sentence.deps or ()
    tops = [word for word in span_heads(heads, start, end) if deps[word] != "punct"] or [start]
    above, own = _ancestors(heads, predicate), _ancestors(heads, tops[0])
    up = [deps[word] for word in above if word not in own]
    down = [deps[word] for word in own if word not in above]
    left_out = sorted(
        {
            deps[word] if word not in above else "predicate"
            for word, head in enumerate(heads)
            if start <= head < end and not start <= word < end and deps[word] != "punct"
        }
    )
    siblings = len({heads[word] for word in tops}) == 1
    shape = "subtree" if len(tops) == 1 else "siblings" if siblings else "scattered"
    cut = "whole" if not left_out else "above" if tops[0] in above else "cut"
    side = "before" if start < predicate else "after"
    climb = "<".join(_without_repeats(up)[:_LONGEST_PATH])
    return [
        f"{shape} {cut} {min(len(down), 2)}",
        f"label {deps[tops[0]]} {min(len(up), 2)} {min(len(down), 2)}",
        f"tops {' '.join(deps[word] for word in tops[:3])}",
        f"climb {climb} {side} {min(len(down), 2)}",
        f"path {climb}>{'>'.join(down[:_LONGEST_PATH])} {side}",
        f"predicate {deps[predicate]} {min(len(up), 2)} {min(len(down), 2)} {side}",
        f"edges {deps[start] == 'punct'} {deps[end - 1] == 'punct'}",
        *(f"without {dep} {cut}" for dep in left_out),
        *(f"with {dep} {cut}" for dep in sorted(set(_children(sentence, tops[0], start, end)))),
    ]


def _holds(phrase: Constituent, word: int) -> bool:
    return phrase.start <= word < phrase.end


def _without_repeats(labels: Sequence[str]) -> list[str]:
    return [label for i, label in enumerate(labels) if not i or label != labels[i - 1]]


def _ancestors(heads: Sequence[int], word: int) -> list[int]:
    """The word and each one above it."""
    path = [word]
    while heads[path[-1]] != ROOT:
        path.append(heads[path[-1]])
    return path


def _children(sentence: Sentence, head: int, start: int, end: int) -> Iterator[str]:
    heads, deps = sentence.heads or (), sentence.deps or ()
    return (deps[word] for word in range(start, end) if heads[word] == head)

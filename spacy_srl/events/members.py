"""The things that a phrase names: "Acme and Bolt" is two, and "Ann Lee, a lawyer" is Ann Lee."""

from __future__ import annotations

from collections.abc import Container

from . import grammar
from .parts import Part, is_clausal, preposition
from .tree import Tree
from .words import is_a, listed, opening


def members(
    tree: Tree, part: Part, negated: bool = False, names: Container[int] = ()
) -> list[range]:
    """Without the preposition. ``names`` has the words that the pipeline found inside entities."""
    words = tree.trim(part.words[len(preposition(tree, part)) :] or part.words)
    if is_clausal(tree, part) or part.head not in words:
        return [words]
    if len(words) > 1 and tree.tags[words[-1]] == "POS":
        words = words[:-1]
    heads = [part.head]
    for head in heads:
        heads += [
            c
            for c in (*tree.conjuncts[head], *tree.under(head, "appos"))
            if _is_member(tree, c, head, words)
        ]
    heads.sort()
    starts = [words.start, *(tree.extent(head, words).start for head in heads[1:])]
    pieces = [range(a, b) for a, b in zip(starts, [*starts[1:], words.stop], strict=True)]
    if any(head not in piece for head, piece in zip(heads, pieces, strict=True)):
        return [words]
    # What is ruled out takes no part: "the car, not the van", "a cough but no fever".
    while len(heads) > 1 and _is_excluded(tree, heads[-1], part.head):
        del heads[-1], pieces[-1]
    joiners = {tree.words[c] for head in heads[1:] for c in tree.under(head, "cc")}
    # "Did not sign A or B" denies both, but "signed A or B" states neither.
    splits = joiners and joiners <= {"and", "nor", "as", "plus", *(["or"] if negated else [])}
    if not splits or (joiners == {"and"} and _is_one(tree, part, heads[0], heads[-1])):
        return [_without_asides(tree, range(words.start, pieces[-1].stop), part.head)]
    paired = tree.words[words.start] in ("both", "neither", "either") and words.start < heads[0]
    found = [_without_asides(tree, pieces[0][paired:], heads[0])]
    for head, piece in zip(heads[1:], pieces[1:], strict=True):
        joiner = tree.child(head, "cc")
        if joiner is not None and (joiner in names or _is_in_name(tree, joiner)):
            found[-1] = range(found[-1].start, _without_asides(tree, piece, head).stop)
        else:
            found.append(_without_asides(tree, piece, head))
    return found


def _is_member(tree: Tree, word: int, head: int, words: range) -> bool:
    if word not in words or word < head or grammar.is_verbal(tree, word):
        return False
    return tree.deps[word] == "conj" or _is_excluded(tree, word, head)


def _is_excluded(tree: Tree, word: int, first: int) -> bool:
    start = tree.extent(word).start
    if opening(tree, range(start, word), "exclusions"):
        return not opening(tree, range(start, word + 1), "not negations")
    contrast = tree.words[start] in ("but", "and") and grammar.negative_phrase(tree, word)
    return bool(contrast) and not grammar.negative_phrase(tree, first)


def _is_in_name(tree: Tree, joiner: int) -> bool:
    before, after = tree.word(joiner - 1), tree.word(joiner + 1)
    capital = bool(after) and tree.parse.words[joiner + 1][0].isupper()
    known = f"{before} and {after}" in listed("names") and tree.parse.words[joiner - 1][0].isupper()
    return known or (capital and (before == after or after in listed("name endings")))


def _is_one(tree: Tree, part: Part, first: int, last: int) -> bool:
    """Whether "A and B" is a single thing."""
    above = tree.heads[first]
    if tree.rel(first) == "nsubj" and tree.tags[first].startswith("NNP"):
        verb = grammar.first_verb(tree, above)
        if tree.tags[verb] == "VBZ" or tree.words[verb] == "was":
            return True  # "Marks and Spencer has closed"
    if tree.under(last, "det", "nmod:poss", "nummod") or tree.tags[last] == "PRP":
        return False
    article = next((tree.words[c] for c in tree.under(first, "det")), "")
    if tree.tags[first].startswith("NNP") and tree.tags[last].startswith("NNP"):
        # "The Department of Health and Human Services", "the Food and Drug Administration"
        of = bool(tree.under(first, "nmod")) and not tree.under(last, "nmod")
        return article == "the" and (of or is_a(tree.keys(last), "institutions"))
    # A bare noun shares the words before the first: "a poet and historian", "US laws and rules".
    bare = tree.tags[last] in ("NN", "NNS") and not tree.under(last, "amod", "compound")
    shared = tree.under(first, "det", "amod", "nmod:poss", "compound")
    return bool(bare and shared) or (article in ("a", "an") and tree.tags[last] == "NN")


def _without_asides(tree: Tree, words: range, head: int) -> range:
    """Without the "and" before it, and what a comma sets off after it."""
    while words[0] < head and tree.rel(words[0]) in ("cc", "case", "fixed", "punct"):
        if tree.tags[words[0]] in ("``", "-LRB-") or tree.words[words[0]] == "not":
            break
        words = words[1:]
    for word in range(head + 1, words.stop - 1):
        aside = tree.words[word] in (",", "--") and tree.tops(range(word + 1, words.stop))[0]
        if aside and tree.heads[aside] in words and _is_aside(tree, aside, word):
            return tree.trim(range(words.start, word))
    return tree.trim(words)


def _is_aside(tree: Tree, word: int, comma: int) -> bool:
    if tree.rel(word) in ("appos", "nmod") and tree.tags[word] in ("NNP", "CD"):
        # "Paris, Texas" and "May 3, 2020" are whole, and "the judge, Ann Lee" needs its name.
        named = tree.tags[tree.heads[word]].startswith("NNP")
        titled = tree.under(word, "nmod", "det") or is_a(tree.keys(word), "titles")
        return named and bool(titled or tree.parse.words[comma + 1][0].islower())
    if tree.rel(word) == "amod":
        return word > tree.heads[word] and not tree.conjuncts[word]
    return tree.rel(word) in ("appos", "acl", "nmod", "parataxis")

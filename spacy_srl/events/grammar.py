"""What the tree says of one predicate: its auxiliaries, form, marker, modal and negation."""

from __future__ import annotations

from .tree import Tree, hull, one
from .words import ending, listed, opening

_FINITE = "VBD", "VBZ", "VBP", "MD"
_SUBJECTS = "nsubj", "csubj", "expl"


def leader(tree: Tree, word: int) -> int | None:
    """The verb whose subject this one shares: "sell" for "lend" in "shall not sell or lend"."""
    if tree.deps[word] != "conj" or tree.under(word, *_SUBJECTS):
        return None
    # In "Ann left and Bob sold it and lent it", the parse hangs every verb from the first.
    head = tree.heads[word]
    earlier = (c for c in reversed(tree.conjuncts[head][:8]) if c < word)
    return next((c for c in earlier if tree.under(c, *_SUBJECTS)), head)


def helped_by(tree: Tree, word: int) -> int:
    """The verb whose auxiliaries hold for this one. That is itself if it needs none."""
    while (first := leader(tree, word)) is not None:
        own = tree.under(word, "aux", "cop")
        tag, other = tree.tags[own[0] if own else word], tree.tags[first]
        # A tagger easily takes the bare verb in "did not buy or sell" for a present tense.
        mistaken = tag == "VBP" and other == "VB" and not own
        if tag in _FINITE and not mistaken:
            break
        word = first
    return word


def auxiliaries(tree: Tree, word: int) -> list[int]:
    own, first = tree.under(word, "aux", "cop"), helped_by(tree, word)
    if first == word:
        return own
    shared = [aux for aux in tree.under(first, "aux", "cop") if tree.deps[aux] != "aux:light"]
    if own or tree.tags[word] == "VB":  # "may be sold or be lent", "shall be polite and pay"
        shared = [aux for aux in shared if tree.deps[aux] == "aux"]
    return shared + own


def is_verbal(tree: Tree, word: int) -> bool:
    return tree.tags[word].startswith(("VB", "MD")) or bool(auxiliaries(tree, word))


def first_verb(tree: Tree, word: int) -> int:
    return min(auxiliaries(tree, word), default=word)


def form(tree: Tree, word: int) -> str:
    """ "that" for a finite clause, and else "to", "bare", "ing", "ed", "adjective" or "noun"."""
    tag = tree.tags[first_verb(tree, word)]
    if tag in _FINITE:
        return "that"
    marks = tree.under(word, "mark") or tree.under(helped_by(tree, word), "mark")
    if any(tree.tags[mark] == "TO" for mark in marks):
        return "to"
    # A tagger takes a present tense for a bare verb in "rules that apply" and "they dial and wait".
    first = tree.first_conjunct(word)
    if not marks and (tree.deps[first] == "acl:relcl" or (tag, tree.tags[first]) == ("VB", "VBP")):
        return "that"
    forms = {"VB": "bare", "VBG": "ing", "VBN": "ed"}
    return forms.get(tag, "adjective" if tag.startswith("JJ") else "noun")


def is_past(tree: Tree, word: int) -> bool:
    return tree.tags[first_verb(tree, word)] == "VBD"


def is_perfect(tree: Tree, word: int) -> bool:
    verbs = [*auxiliaries(tree, word), word]
    return any(
        tree.words[verb] in listed("have") and tree.tags[following] in ("VBN", "VBD")
        for verb, following in zip(verbs, verbs[1:], strict=False)
    )


def is_passive(tree: Tree, word: int) -> bool:
    helpers = auxiliaries(tree, word)
    perfect = bool(helpers) and tree.words[helpers[-1]] in listed("have")
    return tree.tags[word] == "VBN" and not perfect and (bool(helpers) or not _acts(tree, word))


def _acts(tree: Tree, word: int) -> bool:
    return bool(tree.under(word, "obj") and tree.under(word, "nsubj"))


def is_wh(tree: Tree, word: int) -> bool:
    """Whether its phrase or clause begins with "who", "how" or the like."""
    return tree.tags[tree.extent(word).start] in ("WP", "WP$", "WRB", "WDT")


def is_inverted(tree: Tree, word: int) -> bool:
    """Whether it is a condition such as "Had she known" or "Should you fail"."""
    if tree.rel(word) != "advcl" or not tree.under(word, "nsubj", "expl"):
        return False
    start = tree.extent(word).start
    verbs = word, *tree.under(word, "aux", "cop")
    return start in verbs and tree.words[start] in ("had", "should", "were")


def marker(tree: Tree, word: int) -> range | None:
    """The preposition or conjunction that ties a phrase or a clause to the word above it."""
    for conjunct in (word, tree.first_conjunct(word)):
        marks = [c for c in tree.under(conjunct, "mark", "case") if c < conjunct]
        marks = marks or [c for c in tree.under(conjunct, "advmod") if tree.tags[c] == "WRB"]
        if marks:
            fixed = range(marks[0], max([marks[0], *tree.under(marks[0], "fixed")]) + 1)
            ahead = opening(tree, range(marks[0], conjunct), "markers")
            return max(ahead, ending(tree, fixed[-1], "markers"), fixed, key=lambda m: len(m or ()))
    return None


def marked(tree: Tree, word: int) -> str:
    found = marker(tree, word)
    return tree.wording(found) if found else ""


def modals(tree: Tree, word: int) -> list[range]:
    """Such as "may", "has to" and "going to", in text order."""
    found = []
    for aux in auxiliaries(tree, word):
        if phrase := opening(tree, range(aux, aux + 2), "modals"):
            found.append(phrase)
        elif tree.tags[aux] == "MD":
            found.append(one(aux))
        elif tree.words[aux] in listed("be") and tree.wording(range(aux + 1, aux + 3)) == "not to":
            found.append(range(aux, aux + 3))
    return found


def negation(tree: Tree, word: int) -> range | None:
    """The "not", "never", "no longer" or "nor" of a predicate, or of the series that it is in."""
    first = helped_by(tree, word)
    while (found := _own_negation(tree, word)) is None and word != first:
        above = leader(tree, word) or first
        series = [c for c in tree.conjuncts[above][:50] if c <= word] + [word]
        joiners = {tree.words[c] for verb in series for c in tree.under(verb, "cc", "advmod")}
        if not joiners.isdisjoint(listed("contrasts")):
            break
        word = above
    return found


def _own_negation(tree: Tree, word: int) -> range | None:
    # The "not" of "not long after" is the adverb's own, and the "no" of "no longer" is not.
    adverbs = [
        c
        for a in tree.under(word, "advmod")
        if tree.words[a] in ("longer", "more", "again", "before")
        for c in tree.children[a]
    ]
    helpers = [c for helper in tree.under(word, "aux", "cop") for c in tree.under(helper, "advmod")]
    pending = [mark - 1 for mark in tree.under(word, "mark") if tree.word(mark - 1) == "yet"]
    found = (
        negation_at(tree, c) for c in sorted([*tree.children[word], *adverbs, *helpers, *pending])
    )
    return next(filter(None, found), None)


def negation_at(tree: Tree, word: int) -> range | None:
    rest = range(word, tree.parse.sentence(word).stop)
    if opening(tree, rest, "not negations") or tree.rel(word) in ("discourse", "nsubj", "obj"):
        return None
    return opening(tree, rest, "negations")


def negative_phrase(tree: Tree, head: int) -> range | None:
    """The "nobody" or "no" of a noun phrase. "No fewer than six" has none."""
    if tree.words[head] in listed("negative pronouns") and tree.word(head + 1) != "but":
        return one(head)
    if tree.wording(range(max(0, head - 2), head)) == "non -":
        return range(head - 2, head)
    for child in tree.under(head, "det", "cc:preconj", "advmod"):
        negative = tree.words[child] in ("no", "neither") or (
            tree.words[child] == "not" and tree.word(child + 1) in ("a", "one", "any")
        )
        if (
            negative
            and child < head
            and not opening(tree, range(child, child + 3), "not negations")
        ):
            return one(child)
    return None


def joined(first: range, second: range | None) -> range:
    """Two cues as one span if they stand close, as in "must not". Else the second."""
    if second is None:
        return first
    both = hull(first, second)
    return both if len(both) <= len(first) + len(second) + 2 else second

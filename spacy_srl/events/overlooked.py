"""What the parse has and a frame overlooked: the edges of a part, and whole phrases."""

from collections.abc import Iterator
from dataclasses import replace

from . import grammar
from .clauses import Clause
from .parts import Part, from_tree, is_clausal, with_antecedent
from .tree import Tree
from .words import is_a, listed, opening


def mend(tree: Tree, clause: Clause) -> None:
    clause.parts = [part for part in clause.parts if not _is_stray_only(tree, clause, part)]
    widened = [replace(part, words=_edges(tree, clause, part)) for part in clause.parts]
    clause.parts = [piece for part in widened for piece in _split(tree, clause, part)]
    for child in tree.under(clause.node, "obj", "ccomp", "pred", "obl:agent"):
        thing = (
            tree.deps[child] == "obj" and child > clause.node and not tree.under(child, "nummod")
        )
        if thing and not clause.part_with(child) and not grammar.is_passive(tree, clause.node):
            clause.make_transitive()
        roles = {"pred": ["ARG2"], "obl:agent": ["ARG0"]}.get(tree.deps[child], ["ARG1", "ARG2"])
        role = next((role for role in roles if not clause.has(role)), None)
        pronoun = tree.words[child] in listed("relatives") and any(p.relative for p in clause.parts)
        if role and not pronoun and child not in clause.particles:
            clause.add(with_antecedent(tree, from_tree(tree, role, child), clause.node))


def _is_stray_only(tree: Tree, clause: Clause, part: Part) -> bool:
    """The "only" of "only with a pass" may be an argument of its own."""
    if tree.wording(part.words) != "only":
        return False
    starts = {other.words.start for other in clause.parts if not other.is_core}
    starts |= {tree.extent(child).start + 1 for child in tree.under(clause.node, "obl", "advcl")}
    return part.words.stop in starts


def supply_modifiers(tree: Tree, clause: Clause) -> None:
    for child in tree.under(clause.node, "obl", "advcl"):
        if tree.words[child] not in listed("relatives") and tree.tags[child] != "IN":
            gets = grammar.marked(tree, child) == "to" and not grammar.is_verbal(tree, child)
            role = (gets and _free_recipient(clause)) or "ARGM-UNLABELLED"
            clause.add(from_tree(tree, role, child))


def _free_recipient(clause: Clause) -> str | None:
    links = clause.roleset.links if clause.roleset else ()
    return next((r for r, name in links if name.lower() == "recipient" and not clause.has(r)), None)


def _edges(tree: Tree, clause: Clause, part: Part) -> range:
    start, stop = part.words.start, part.words.stop
    if (
        part.is_core
        and start < part.head
        and tree.tags[start] == "CC"
        and tree.words[start] in ("and", "but", "or", "yet")
    ):
        start += 1  # "But Ann said"
    elif tree.word(start - 1) in ("except", "only", "save") and not clause.part_with(start - 1):
        start -= not part.is_core  # "except as stated"
    if tree.deps[part.head] == "obj" and stop in tree.parse.sentence(part.head):
        apposed = tree.heads[stop] == part.head or tree.deps[stop] == "obj"
        named = tree.parse.words[stop][0].isupper() and not tree.children[stop]
        stop += apposed and named and not clause.part_with(stop)  # "ran the studio PX-200"
    return range(start, stop)


def _split(tree: Tree, clause: Clause, part: Part) -> Iterator[Part]:
    """One argument may hold two phrases of the verb."""
    words, found = part.words, _second_phrase(tree, clause, part)
    if found is None:
        condition = tree.rel(part.head) == "advcl" and opening(tree, words, "sure conditions")
        yield replace(part, role="ARGM-ADV") if condition and part.is_core else part
        return
    for role, piece in (
        (part.role, range(words.start, found[1])),
        (found[0], range(found[1], words.stop)),
    ):
        yield replace(part, role=role, words=tree.trim(piece), head=tree.tops(piece)[0])


def _second_phrase(tree: Tree, clause: Clause, part: Part) -> tuple[str, int] | None:
    """Its role and its first word."""
    words, tops = part.words, tree.tops(part.words)
    if not part.is_core or words.start < clause.node or is_clausal(tree, part):
        return None
    for word in range(part.head + 1, words.stop - 1):  # "the logo provided that you credit us"
        if opening(tree, range(word, words.stop), "sure conditions"):
            return "ARGM-ADV", word
        onward = tree.words[word] == "from" and tree.word(words.stop) == "to"
        if onward and is_a(tree.keys(clause.node), "moving"):
            return "ARGM-DIR", word  # "shipped the crates from Cork to Leeds"
        if tree.tags[word].startswith("VB"):
            break
    if len(tops) == 2 and tree.rel(tops[0]) == "obj" and not grammar.is_verbal(tree, tops[1]):
        start = max(tree.extent(tops[1], words).start, tops[0] + 1)
        if tree.rel(tops[1]) == "xcomp":
            return "ARGM-PRD", start  # "named Ann chair"
        if tree.rel(tops[1]) == "obl" and is_a(tree.keys(tops[1]), "units"):
            return "ARGM-ADV", start  # "paid it in euros"
    if not is_a(tree.keys(clause.node), "naming") or clause.has("ARG2"):
        return None
    # A parser takes "her speaker" and "Ann Lee speaker" for one phrase, after "elected".
    for word in words[1:]:
        name = tree.words[word - 1] == "her" or tree.tags[word - 1] == "NNP"
        if name and all(tree.tags[w] in ("NN", "JJ") for w in range(word, words.stop)):
            return "ARGM-PRD", word
    return None

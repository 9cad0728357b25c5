"""What a word implies of the event under it, by the table: "managed to", "failed to", "said"."""

from dataclasses import replace

from . import grammar
from .sources import Sources
from .stance import FACT, FALSE, FORBIDDEN, OPEN, REQUIRED, Link, Report, Stance, taken_for_granted
from .tree import Tree, one
from .words import implication, is_a

# The status under each kind of word, if that word's own is a fact, false, required or forbidden.
_IMPLIED = {
    "entails": (FACT, FALSE, REQUIRED, FORBIDDEN),
    "causes": (FACT, OPEN, REQUIRED, FORBIDDEN),
    "fails": (FALSE, FACT, FORBIDDEN, REQUIRED),
    "averts": (FALSE, OPEN, FORBIDDEN, OPEN),
    "requires": (REQUIRED, OPEN, REQUIRED, OPEN),
    "forbids": (FORBIDDEN, OPEN, FORBIDDEN, OPEN),
    "permits": (OPEN, FORBIDDEN, OPEN, FORBIDDEN),
    "tries": (OPEN, OPEN, OPEN, FORBIDDEN),
}


def complement(tree: Tree, sources: Sources, link: Link) -> Stance:
    stance = _implied(tree, sources, link)
    # Nothing is vouched for in "hopes that he left because she cried".
    thought = link.form == "that" and stance.status == OPEN and stance.rule != "unknown word"
    return replace(stance, supposed=True) if thought else stance


def _implied(tree: Tree, sources: Sources, link: Link) -> Stance:
    above, governor = link.above, _governor(tree, link)
    effect, cue, past = (
        _effect(tree, link, governor),
        one(governor),
        grammar.is_past(tree, link.word),
    )
    if link.form == "that" and sources.quoted.get(link.word) not in (
        None,
        sources.quoted.get(governor),
    ):
        effect = "denies" if effect == "denies" else "says"  # “We lost,” sighed Ann.
    says = effect in ("says", "denies") and _is_content(tree, sources, link, governor)
    # A claim is a claim wherever it stands, unless there is none.
    if says and (
        above.status == FACT or (above.status != FALSE and not grammar.is_verbal(tree, governor))
    ):
        source = sources.speaker(governor) or (above.report and above.report.source)
        return Stance(report=Report(cue, source, effect == "denies"), supposed=above.supposed)
    if (
        link.form == "that"
        and grammar.is_wh(tree, link.first)
        and (past or (link.sure and not above.ruled))
    ):
        effect = "presupposes"  # "Asked how he died" doubts only the manner.
    elif says:
        return above.to(OPEN, above.cue, "unsaid")
    if effect == "presupposes":
        # "Will regret signing" and "if you learn that it leaks" take nothing for granted.
        real = not above.supposed and (link.form == "that" or not above.unreal)
        return taken_for_granted(above) if real else above.to(OPEN, above.cue, "unreal clause")
    if effect not in _IMPLIED:
        return above.to(OPEN, cue, "opens" if effect else "unknown word")
    if above.status == OPEN:
        return above
    status = _IMPLIED[effect][(FACT, FALSE, REQUIRED, FORBIDDEN).index(above.status)]
    # "Must show that it paid" and "see the report of the sale" order no payment and no sale.
    if status in (REQUIRED, FORBIDDEN) and (past or (link.form == "noun" and effect == "causes")):
        status = OPEN
    if above.cue:
        cue = above.cue if status == above.status else grammar.joined(above.cue, cue)
    return above.to(status, cue, effect)


def _governor(tree: Tree, link: Link) -> int:
    """For "be", the word on its other side: "It is a shame that", "The plan is to"."""
    others = tree.under(link.head, "pred", "nsubj") if "be" in tree.keys(link.head) else []
    others = [word for word in others if word != link.first]
    return max(others, key=lambda word: tree.deps[word] == "pred", default=link.head)


def _effect(tree: Tree, link: Link, governor: int) -> str | None:
    keys, form = tree.keys(governor), "to" if link.form == "bare" else link.form
    forms = [link.marker, form] if link.marker else [form]
    past = grammar.is_past(tree, governor)
    if tree.deps[link.first] in ("nsubj", "csubj") and form != "that":
        forms.insert(0, "subject")
        if tree.under(governor, "obj"):  # What caused a fact has happened.
            return implication(keys, "subject", only=True) or ("causes" if past else None)
    headline = tree.words[tree.parse.sentence(governor)[-1]].isalnum()
    if past or (tree.tags[governor] in ("VBZ", "VBP") and not headline):
        forms.insert(0, f"{form}.{'past' if past else 'present'}")
    modals = {tree.words[modal[0]] for modal in grammar.modals(tree, governor)}
    if modals & {"can", "ca", "could"} and grammar.negation(tree, governor):
        forms.insert(0, "cannot")
    effect = implication(keys, *forms)
    # "Tricked him out of it" and "hates to go" give no fact, whatever else their verbs do.
    away = link.marker in ("from", "against", "out of", "toward", "towards")
    if (effect in ("causes", "entails") and away) or (
        effect == "presupposes" and (away or form == "to")
    ):
        return implication(keys, link.marker if away else form, only=True)
    degree = form == "that" and any(
        tree.words[c] in ("so", "such") for c in tree.children[governor]
    )
    return effect or ("causes" if degree else None)


def _is_content(tree: Tree, sources: Sources, link: Link, governor: int) -> bool:
    """Whether it is what is said to be so, and not just who speaks or what about."""
    if not (link.word in sources.clauses or grammar.is_verbal(tree, link.word)):
        return False
    if tree.deps[link.word] in ("nsubj", "obl:agent") or link.marker in ("about", "on"):
        return False
    thinks_of = link.marker == "of" and tree.tags[governor].startswith("VB")
    return not thinks_of or is_a(tree.keys(governor), "judging")

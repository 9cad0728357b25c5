"""Which child heads a Penn phrase, and what the others are to it.

The style is that of CoNLL-2008 and 2009: prepositions, auxiliaries, ``to`` and
complementizers are heads. Labels come from categories alone, without function tags.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Child(NamedTuple):
    """A word or a phrase under its parent, with the index, tag and form of its head word."""

    label: str
    start: int
    head: int
    tag: str
    word: str


PUNCTUATION = {",", ".", ":", "``", "''", "-LRB-", "-RRB-", "-LSB-", "-RSB-", "(", ")", "HYPH"}
CLAUSES = {"S", "SINV", "SQ", "SBARQ"}
FINITE = {"VBD", "VBP", "VBZ", "MD"}
# Disfluencies, and the markup of transcripts, head nothing while anything else can.
_NEVER_HEADS = {*PUNCTUATION, "EDITED", "CODE", "SU", "NFP", "POS"}
_BE = {"be", "am", "is", "are", "was", "were", "been", "being", "'m", "'re", "'s"}

# Groups are tried in order. Each takes its leftmost (<) or rightmost (>) member.
_VERBS = "VB VBD VBG VBN VBP VBZ MD AUX AUXG BES HVS"
_NOMINAL = ">NN NNS NNP NNPS NX NML; <NP WHNP; >$ #; >PRP CD QP; >JJ JJR JJS ADJP VBG; >*"
_ADJECTIVAL = ">JJ JJR JJS; >VBN VBG; <ADJP; >NN NNS; <$ QP; >*"
_ADVERBIAL = ">RB RBR RBS WRB; <ADVP WHADVP; >JJ JJR JJS IN RP; >*"
_PREPOSITIONAL = "<IN TO; <VBG VBN RP FW; <PP; <*"
_RULES = {
    "ADJP": _ADJECTIVAL,
    "ADVP": _ADVERBIAL,
    "CONJP": ">CC; >IN RB; <*",
    "FRAG": "<VP S SBAR SQ SBARQ; <NP; <ADJP PP; <*",
    "JJP": _ADJECTIVAL,
    "NAC": _NOMINAL,
    "NML": _NOMINAL,
    "NP": _NOMINAL,
    "NX": _NOMINAL,
    "PP": _PREPOSITIONAL,
    "PRN": "<S SINV VP SBAR; <NP PP; <*",
    "QP": "<$ #; >CD; >*",
    "RRC": "<VP; <NP ADJP PP; <*",
    "S": "<VP; <S SINV SQ SBARQ; >ADJP NP PP UCP; <SBAR FRAG; >*",
    "SBAR": "<IN DT; <S SQ SINV; <SBAR FRAG; >*",
    "SBARQ": "<SQ; <S SINV SBARQ; <FRAG; >*",
    "SINV": f"<{_VERBS}; <VP; <S SINV; <*",
    "SQ": f"<{_VERBS}; <VP; <SQ S; <*",
    "VP": f"<TO {_VERBS}; <VP; <JJ NN NNS ADJP; <*",
    "WHADJP": _ADJECTIVAL,
    "WHADVP": _ADVERBIAL,
    "WHNP": _NOMINAL,
    "WHPP": _PREPOSITIONAL,
}
_GROUPS = {
    label: [(group[0] == ">", set(group[1:].split())) for group in rule.split("; ")]
    for label, rule in _RULES.items()
}


def head_child(label: str, children: Sequence[Child]) -> Child:
    candidates = [child for child in children if child.label not in _NEVER_HEADS] or children
    for from_right, labels in _GROUPS.get(label, ()):
        for child in reversed(candidates) if from_right else candidates:
            if child.label in labels or "*" in labels:
                return child
    return candidates[0]


def subject_of(label: str, head: Child, children: Sequence[Child]) -> Child | None:
    if label not in CLAUSES:
        return None
    nominals = [child for child in children if child.label == "NP" and child != head]
    before = [child for child in nominals if child.start < head.start]
    after = [child for child in nominals if child.start > head.start]
    return after[0] if after and label in ("SQ", "SINV") else before[-1] if before else None


def relation(label: str, head: Child, child: Child) -> str:
    """The label of a child that is neither the subject nor part of a coordination."""
    follows = child.start > head.start
    if child.label in PUNCTUATION:
        return "P"
    if child.label in ("PRN", "PRT", "POS"):
        return "SUFFIX" if child.label == "POS" else child.label
    if label in ("NP", "NML", "NX", "NAC", "WHNP"):
        return "APPO" if follows and child.label == head.label == "NP" else "NMOD"
    if label in ("PP", "WHPP"):
        return "PMOD"
    if label in ("ADJP", "ADVP", "JJP", "WHADJP", "WHADVP"):
        return "AMOD"
    if label == "SBAR" and follows and head.label in ("IN", "DT"):
        return "SUB"
    if label == "VP" or label in CLAUSES:
        return _verbal_relation(head, child, follows)
    return "DEP"


def _verbal_relation(head: Child, child: Child, follows: bool) -> str:
    if child.label in ("ADVP", "PP", "RB", "WHADVP"):
        return "ADV"
    if follows and child.label == "VP":
        return "IM" if head.tag == "TO" else "VC"
    if follows and (child.label == "ADJP" or (child.label == "NP" and head.word.lower() in _BE)):
        return "PRD"
    if child.label == "SBAR" and child.tag == "IN":
        return "OBJ" if child.word.lower() in ("that", "whether") else "ADV"
    if follows and child.label == "S" and child.tag not in FINITE:
        return "OPRD"
    return "OBJ" if follows and child.label in ("NP", "S", "SBAR") else "DEP"

"""The name of what a frame says happens: "sign", "call off", and "decide" for "a decision"."""

from __future__ import annotations

from spacy.tokens import Token

from ...records import Roleset
from ..frames import Frame
from . import words
from .words import lower

# How far after its verb a particle may stand, in tokens: "called the long-planned strike off".
_PARTICLE_REACH = 8


def idiom(verb: Frame) -> str | None:
    """A verb and the noun after it, where they mean what neither does alone: "take effect"."""
    doc, i = verb.token.doc, verb.token.i
    phrase = f"{verb.lemma.lower()} {lower(doc[i + 1])}" if i + 1 < len(doc) else None
    return phrase if phrase in words.IDIOMS else None


def name(
    frame: Frame, support: Frame | None, roleset: Roleset | None, particles: list[Token]
) -> str:
    lemma = frame.lemma.lower()
    if (support or frame.kind != "noun") and (phrase := idiom(support or frame)):
        return phrase
    if frame.kind == "adjective":
        return lemma
    stem = (frame.roleset or "").rpartition(".")[0].replace("_", " ") or lemma
    aliases = roleset.aliases if roleset else ()
    verbs = [word.replace("_", " ") for word, kind in aliases if kind == "verb"]
    if frame.kind == "noun":
        if verbs:
            return stem if stem in verbs else verbs[0]
        return stem if support is None else f"{support.lemma.lower()} {lemma}"  # "make landfall"
    first, *rest = stem.split()
    # A roleset's particle must be in the text, or "broke into" could become "break off".
    following = frame.token.doc[frame.token.i + 1 : frame.token.i + 1 + _PARTICLE_REACH]
    if rest and set(rest) <= {lower(token) for token in (*following, *particles)}:
        return stem
    # A roleset is named for one of its words, which need not be this one.
    known = lemma in {verb.split()[0] for verb in verbs}
    return " ".join([lemma if known else first, *map(lower, particles)])

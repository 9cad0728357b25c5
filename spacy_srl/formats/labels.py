"""Role spellings, rolesets, and the kind of a predicate."""

from __future__ import annotations

import re
from functools import lru_cache

from ..records import Frame, Sentence

# How PropBank itself marks a predicate whose sense is not annotated.
UNKNOWN_SENSE = "XX"

_SHORT = re.compile(r"^((?:[CR]-)*)A(?=[0-9A](?:-|$)|M(?:-|$))")
_LONG = re.compile(r"^((?:[CR]-)*)ARG(?=[0-9A](?:-|$)|M(?:-|$))")
# Not "argM-tmp": that is a role of CoNLL-2009's Catalan and Spanish.
_TYPED = re.compile(r"(?!argM-[a-z])(?i:(?:[CR]-)*ARG(?:[0-9A]|M-[A-Z]{3}))")
# Penn tags, their look-alikes in other tag sets (VVFIN, ADJA), and universal tags.
_KIND_BY_PREFIX = (
    (("V", "MD", "AUX", "BES", "HVS"), "verb"),
    (("NN", "NOUN", "PROPN"), "noun"),
    (("JJ", "ADJ"), "adjective"),
)


@lru_cache(maxsize=1024)
def long_role(role: str) -> str:
    """``A0`` to ``ARG0``, ``R-AM-TMP`` to ``R-ARGM-TMP``. Other inventories pass through."""
    return _SHORT.sub(r"\1ARG", role)


def typed_role(role: str) -> str:
    """A role that a person typed. ``Arg0`` would otherwise be learnt as a new one."""
    role = role.strip()
    return role.upper() if _TYPED.fullmatch(role) else long_role(role)


@lru_cache(maxsize=1024)
def short_role(role: str) -> str:
    """The spelling of the CoNLL-2005 and CoNLL-2009 shared tasks."""
    return _LONG.sub(r"\1A", role)


@lru_cache(maxsize=1024)
def kind_of(tag: str | None) -> str | None:
    """The kind of predicate that a part-of-speech tag implies, if any."""
    return next((kind for starts, kind in _KIND_BY_PREFIX if (tag or "").startswith(starts)), None)


def split_roleset(roleset: str) -> tuple[str, str]:
    """``("lift", "01")`` for ``lift.01``. A name without a dot has no sense."""
    lemma, _, sense = roleset.rpartition(".")
    return (lemma, sense) if lemma and sense else (roleset, "")


def read_roleset(cell: str) -> str | None:
    return None if split_roleset(cell)[1] == UNKNOWN_SENSE else cell


def write_roleset(frame: Frame, sentence: Sentence) -> str:
    return frame.roleset or f"{frame.lemma or sentence.words[frame.predicate]}.{UNKNOWN_SENSE}"

"""Role spellings, and the kind of a predicate."""

from __future__ import annotations

import re
from functools import lru_cache

_SHORT = re.compile(r"^((?:[CR]-)*)A(?=[0-9A](?:-|$)|M(?:-|$))")
_LONG = re.compile(r"^((?:[CR]-)*)ARG(?=[0-9A](?:-|$)|M(?:-|$))")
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


@lru_cache(maxsize=1024)
def short_role(role: str) -> str:
    """The spelling of the CoNLL-2005 and CoNLL-2009 shared tasks."""
    return _LONG.sub(r"\1A", role)


def kind_of(tag: str | None) -> str | None:
    """The kind of predicate that a part-of-speech tag implies, if any."""
    return next((kind for starts, kind in _KIND_BY_PREFIX if (tag or "").startswith(starts)), None)


def lemma_of(roleset: str) -> str:
    """``lift`` for ``lift.01``."""
    return roleset.rpartition(".")[0] or roleset

"""A token's frame, and the parts of frames in the form that spaCy's ``Matcher`` can compare.

It takes strings and collections of them, and refuses ``None``.
"""

from __future__ import annotations

from collections import defaultdict

from spacy.tokens import Doc, Token

from . import anchors, storage
from .frames import Frame


def token_frame(token: Token) -> Frame | None:
    found = storage.load_frames(token.doc, range(token.idx, token.idx + len(token)))
    return Frame(token.doc, found[0]) if found else None


def _roleset(token: Token) -> str:
    frame = token_frame(token)
    return (frame.roleset or "") if frame else ""


def _lemma(token: Token) -> str:
    frame = token_frame(token)
    return frame.lemma if frame else ""


def _roles_by_offset(doc: Doc) -> dict[int, tuple[str, ...]]:
    """For each token in an argument: its roles, the shortest argument's first, then the nearest."""
    found = [
        (a.extent[1] - a.extent[0], abs(frame.predicate - a.extent[0]), a.role, a.extent)
        for frame in storage.load_frames(doc)
        for a in frame.arguments
    ]
    roles: defaultdict[int, dict[str, None]] = defaultdict(dict)
    for *_, role, extent in sorted(found):
        for i in range(*extent):
            roles[i][role] = None
    return {doc[i].idx: tuple(names) for i, names in roles.items()}


def _roles(token: Token) -> tuple[str, ...]:
    return anchors.derived(token.doc, _roles_by_offset).get(token.idx, ())


def _role(token: Token) -> str:
    return next(iter(_roles(token)), "")


GETTERS = {"srl_roleset": _roleset, "srl_lemma": _lemma, "srl_role": _role, "srl_roles": _roles}

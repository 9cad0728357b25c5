"""BIO tags, such as ``B-ARG0 I-ARG0 B-V O``, to phrases and back."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..records import Constituent, Frame, Tree
from .brackets import role_phrases
from .checks import Invalid

OUTSIDE = "O"

# BIOES and BILOU add a tag for a phrase's last word, and one for its only word.
_TAG = re.compile(r"O|[BIESLU]-\S+")


def is_tag(cell: str) -> bool:
    return _TAG.fullmatch(cell) is not None


def read_tags(tags: Sequence[str], size: int) -> Tree:
    """The phrases. Taggers write ``I-X`` with no ``B-X`` before it, and that starts one too."""
    if len(tags) != size:
        raise Invalid(f"{len(tags)} tags for {size} words")
    phrases: list[Constituent] = []
    for row, tag in enumerate(tags):
        if tag == OUTSIDE:
            continue
        if not is_tag(tag):
            raise Invalid(f"{tag!r:.40} is not a tag like B-ARG0, I-ARG0 or O", row)
        if tag[0] in "IEL" and phrases and (phrases[-1].label, phrases[-1].end) == (tag[2:], row):
            phrases[-1] = phrases[-1]._replace(end=row + 1)
        else:
            phrases.append(Constituent(tag[2:], row, row + 1))
    return tuple(phrases)


def marked_tags(frame: Frame) -> dict[int, str]:
    """The tag of each word that is not ``O``."""
    tags: dict[int, str] = {}
    for label, start, end in role_phrases(frame):
        if label.split() != [label]:
            raise Invalid(f"the role {label!r} cannot be written as a tag")
        tags |= dict.fromkeys(range(start, end), f"I-{label}") | {start: f"B-{label}"}
    return tags


def write_tags(frame: Frame, size: int) -> list[str]:
    marked = marked_tags(frame)
    return [marked.get(row, OUTSIDE) for row in range(size)]

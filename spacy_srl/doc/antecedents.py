"""What a Doc stores of its pronouns' antecedents, in characters."""

from __future__ import annotations

import zlib

from spacy.tokens import Doc

from . import anchors

_ANTECEDENT = "antecedent"  # on each third-person pronoun
_FORMAT = 3

# From where each pronoun starts, to where its antecedent starts and ends if it has one.
Links = dict[int, tuple[int, int] | None]


def store_links(doc: Doc, links: Links) -> None:
    anchors.clear(doc, _ANTECEDENT)
    text = doc.text if any(links.values()) else ""
    for pronoun, found in links.items():
        token = anchors.token_at(doc, pronoun)
        origin = doc[token].idx
        values = found and [found[0] - origin, found[1] - origin, _checksum(text, *found)]
        anchors.put(doc, _ANTECEDENT, token, values, version=_FORMAT)


def load_links(doc: Doc) -> Links:
    """An antecedent that was cut off is lost, and never becomes the words of another text."""
    links: Links = {}
    for origin, (values,) in anchors.get(doc, _ANTECEDENT):
        start, end = (origin + values[0], origin + values[1]) if values else (-1, -1)
        is_whole = start >= 0 and values[2] == _checksum(anchors.text(doc), start, end)
        links[origin] = (start, end) if is_whole else None
    return links


def _checksum(text: str, start: int, end: int) -> int:
    return zlib.crc32(text[start:end].encode())

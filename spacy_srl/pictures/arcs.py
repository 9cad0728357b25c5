"""Arcs from a predicate to its arguments' heads, as SVG.

Only those words are drawn, so the picture is as small for a long sentence as for a short one.
"""

from __future__ import annotations

from collections.abc import Sequence
from unicodedata import east_asian_width

from spacy.tokens import Token

from .layout import Part, colour, html_text

# In pixels. The font is monospaced, so that a word's width is known without measuring it.
_LETTER, _LABEL_LETTER, _GAP, _LEVEL, _ROW = 9, 7.5, 26, 22, 26
_LONGEST_WORD = 24


def _shown(word: Token) -> str:
    return word.text if len(word) <= _LONGEST_WORD else word.text[: _LONGEST_WORD - 1] + "…"


def draw_arcs(predicate: Token, parts: Sequence[Part]) -> str:
    arguments = [part for part in parts if part.role != "V"]
    if not arguments:
        return ""
    left = [part for part in arguments if part.word.i < predicate.i]
    row = [*left, Part("V", predicate.doc[predicate.i : predicate.i + 1], None)]
    row += arguments[len(left) :]
    source, base = len(left), _LEVEL * max(len(left), len(arguments) - len(left)) + 8
    centres, x, shapes = [], 0.0, []
    for place, part in enumerate(row):
        word = _shown(part.word)
        letters = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in word)
        width = max(_LETTER * letters + 14, _LABEL_LETTER * len(part.role))
        if place:
            if part.word.i > row[place - 1].word.i + 1:
                shapes.append(_text(x + _GAP / 2, base + 18, "…"))
            x += _GAP
        centres.append(x + width / 2)
        shapes.append(
            f'<rect x="{x}" y="{base}" width="{width}" height="{_ROW}" rx="5" '
            f'fill="{colour(part.role)}"/>'
        )
        shapes.append(_text(centres[-1], base + 18, word, 'fill="#000"'))
        label = 'font-size="12" font-weight="bold"'
        shapes.append(_text(centres[-1], base + _ROW + 15, part.role, label))
        x += width
    for place, centre in enumerate(centres):
        if place != source:
            shapes.append(_arc(centres[source], centre, base, abs(place - source)))
    height = base + _ROW + 22
    # On a narrow screen it shrinks for as long as it can be read, and then scrolls.
    style = f"display: block; max-width: 100%; min-width: {0.75 * x:.0f}px; height: auto"
    return (
        '<div style="overflow-x: auto">'
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {x} {height}" width="{x}" '
        'font-family="monospace" font-size="15" text-anchor="middle" fill="currentColor" '
        f'style="{style}">{"".join(shapes)}</svg></div>'
    )


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{html_text(text)}</text>'


def _arc(start: float, end: float, base: float, level: int) -> str:
    top = base - _LEVEL * level
    return (
        f'<path d="M{start} {base} V{top} H{end} V{base - 7}" fill="none" stroke="currentColor" '
        f'stroke-width="1.5" stroke-linejoin="round"/><path d="M{end} {base} l-4 -8 h8 z"/>'
    )

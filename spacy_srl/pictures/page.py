"""Frames as HTML, drawn by displaCy."""

from __future__ import annotations

import uuid
from collections.abc import Iterable
from html import escape

from spacy.displacy.render import DependencyRenderer, EntityRenderer
from spacy.tokens import Doc, Span
from spacy.util import is_in_jupyter

from ..doc.frames import Frame
from ..records import split_role
from .layout import frames_in_context, parts

STYLES = "span", "head"

PAGE_START = (
    '<!DOCTYPE html>\n<html>\n<head><meta charset="utf-8"><title>Semantic roles</title></head>\n'
    '<body style="font: 16px system-ui, sans-serif; margin: 1.5rem 2rem">\n'
)
PAGE_END = "</body>\n</html>\n"

_COLOURS = {"V": "#ffb3ad", "ARG0": "#aed4ff", "ARG1": "#b9ebb0", "ARG2": "#dcc6ff"}


def render(
    docs: Doc | Span | Iterable[Doc | Span],
    style: str = "span",
    *,
    page: bool = False,
    jupyter: bool | None = None,
) -> str | None:
    """Draw each predicate with its labelled spans and underlined heads, or as arcs to the heads.

    Like ``displacy.render``, this returns the HTML, but in Jupyter shows it and returns None.
    """
    if style not in STYLES:
        raise ValueError(f"style is one of {', '.join(STYLES)}, not {style!r}")
    html = "".join(figures(d, style) for d in ([docs] if isinstance(docs, Doc | Span) else docs))
    if is_in_jupyter() if jupyter is None else jupyter:
        from IPython.display import HTML, display

        # The class keeps MathJax from reading the text between two dollar signs as a formula.
        display(HTML(f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'))
        return None
    return PAGE_START + html + PAGE_END if page else html


def figures(text: Doc | Span, style: str) -> str:
    draw = _spans if style == "span" else _arcs
    drawn = [
        '<figure style="margin: 0 0 1rem; overflow-x: auto">'
        '<figcaption style="font: bold 0.85em monospace">'
        f"{escape(frame.roleset or frame.token.text)}</figcaption>"
        f"{draw(sentence, frame)}</figure>\n"
        for sentence, frame in frames_in_context(text)
    ]
    return "".join(drawn) or f"<p>{escape(text.text)}</p>\n"


def _colour(role: str) -> str:
    base = split_role(role)[1]
    return _COLOURS.get(base, "#ffe9a8" if base.startswith("ARGM") else "#b8ecec")


def _spans(sentence: Span, frame: Frame) -> str:
    # displaCy escapes the text, so heads travel through it between marks that no text contains.
    opening, closing = uuid.uuid4().hex, uuid.uuid4().hex
    shown = parts(frame)
    heads = {part.head.i for part in shown if part.head is not None and len(part.span) > 1}
    text, starts, ends = "", {}, {}
    for token in sentence:
        word = " " if token.is_space else token.text
        starts[token.i] = len(text)
        text += opening + word + closing if token.i in heads else word
        ends[token.i + 1] = len(text)
        text += token.whitespace_
    # It does not escape labels.
    spans = [
        {"start": starts[span.start], "end": ends[span.end], "label": escape(role)}
        for role, span, _ in shown
    ]
    colours = {escape(part.role): _colour(part.role) for part in shown}
    html = EntityRenderer({"colors": colours}).render([{"text": text, "ents": spans}])
    return html.replace(opening, "<u>").replace(closing, "</u>")


def _arcs(sentence: Span, frame: Frame) -> str:
    tokens = [token for token in sentence if not token.is_space]
    places = {token.i: i for i, token in enumerate(tokens)}
    source, arcs = places[frame.token.i], []
    for role, span, head in parts(frame):
        target = places[span.start if head is None else head.i]
        if role != "V":
            start, end = sorted((source, target))
            direction = "left" if target < source else "right"
            arcs.append({"start": start, "end": end, "label": escape(role), "dir": direction})
    words = [{"text": t.text, "tag": "V" if t.i == frame.token.i else ""} for t in tokens]
    renderer = DependencyRenderer({"compact": True, "distance": 110, "word_spacing": 25})
    return renderer.render([{"words": words, "arcs": arcs}])

"""Frames as HTML: spans drawn by displaCy, or arcs to the heads."""

from __future__ import annotations

import uuid
from collections.abc import Iterable
from html import escape

from spacy.displacy.render import EntityRenderer
from spacy.tokens import Doc, Span, Token
from spacy.util import is_in_jupyter

from ..doc.descriptions import bundled_roleset
from ..doc.frames import Frame
from ..events.event import Event
from ..events.triples import Triple
from ..extensions import require_frames
from .arcs import draw_arcs
from .controls import without_controls
from .events import event_figures
from .layout import colour, context, html_text, parts

Drawable = Doc | Span | Event | Triple

STYLES = "span", "head"

PAGE_START = (
    '<!DOCTYPE html>\n<html>\n<head><meta charset="utf-8"><title>Semantic roles</title></head>\n'
    '<body style="font: 16px system-ui, sans-serif; margin: 1.5rem 2rem">\n'
)
PAGE_END = "</body>\n</html>\n"

# In displaCy's own template, a line can break between an argument's last word and its label.
_ARGUMENT = (
    '<mark class="entity" style="background: {bg}; padding: 0.45em 0.6em; margin: 0 0.25em; '
    'line-height: 1; border-radius: 0.35em">{text}<span style="font-size: 0.8em; '
    'font-weight: bold; margin-left: 0.4em; white-space: nowrap">&nbsp;{label}</span></mark>'
)


def render(
    docs: Drawable | Iterable[Drawable],
    style: str = "span",
    *,
    page: bool = False,
    jupyter: bool | None = None,
) -> str | None:
    """Draw each predicate with its labelled spans and underlined heads, or as arcs to the heads.

    An event, or a triple's event, is drawn in its sentence with its roles and its status.
    Like ``displacy.render``, this returns the HTML, but in Jupyter shows it and returns None.
    """
    if style not in STYLES:
        raise ValueError(f"style is one of {', '.join(STYLES)}, not {style!r}")
    html = "".join(figures(d, style) for d in ([docs] if isinstance(docs, Drawable) else docs))
    if is_in_jupyter() if jupyter is None else jupyter:
        from IPython.display import HTML, display

        # The class keeps MathJax from reading the text between two dollar signs as a formula.
        display(HTML(f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'))
        return None
    return PAGE_START + html + PAGE_END if page else html


def figures(text: Drawable, style: str) -> str:
    if isinstance(text, Event | Triple):
        return event_figures([text if isinstance(text, Event) else text.event])
    draw = _spans if style == "span" else _heads
    drawn = [
        f'<figure style="margin: 0 0 1.25rem; overflow-wrap: anywhere">{_caption(frame)}'
        f"{draw(frame)}</figure>\n"
        for frame in require_frames(text)
    ]
    return "".join(drawn) or f"<p>{html_text(text.text)}</p>\n"


def _caption(frame: Frame) -> str:
    roleset = bundled_roleset(frame.roleset)
    meaning = f" <span>{html_text(roleset.description)}</span>" if roleset else ""
    return (
        '<figcaption style="font-size: 0.85em"><code style="font-weight: bold">'
        f"{html_text(frame.roleset or frame.token.text)}</code>{meaning}</figcaption>"
    )


def _word(token: Token) -> str:
    return " " if token.is_space else without_controls(token.text)


def _spans(frame: Frame) -> str:
    # displaCy escapes the text, so heads travel through it between marks that no text contains.
    opening, closing = uuid.uuid4().hex, uuid.uuid4().hex
    shown, (text, sentence, after) = parts(frame), context(frame)
    heads = {part.head.i for part in shown if part.head is not None and len(part.span) > 1}
    starts, ends = {}, {}
    for token in sentence:
        starts[token.i] = len(text)
        text += opening + _word(token) + closing if token.i in heads else _word(token)
        ends[token.i + 1] = len(text)
        text += token.whitespace_
    # It does not escape labels.
    spans = [
        {"start": starts[span.start], "end": ends[span.end], "label": html_text(role)}
        for role, span, _ in shown
    ]
    colours = {html_text(part.role): colour(part.role) for part in shown}
    renderer = EntityRenderer({"colors": colours, "template": _ARGUMENT})
    html = renderer.render([{"text": text + after, "ents": spans}])
    return html.replace(opening, "<u>").replace(closing, "</u>")


def _heads(frame: Frame) -> str:
    """The sentence as text that wraps, with the words that the arcs under it join."""
    shown, (before, sentence, after) = parts(frame), context(frame)
    roles = {part.word.i: part.role for part in shown if part.role != "V"} | {frame.token.i: "V"}
    words = []
    for token in sentence:
        word = escape(_word(token))
        if token.i in roles:
            style = f"background: {colour(roles[token.i])}; padding: 0 0.15em; border-radius: 3px"
            word = f'<mark style="{style}">{word}</mark>'
        words.append(word + token.whitespace_)
    text = f'<div style="margin: 0.3em 0; line-height: 1.5">{before}{"".join(words)}{after}</div>'
    return text + draw_arcs(frame.token, shown)

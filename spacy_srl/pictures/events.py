"""Events as HTML: each in its sentence, with its roles and its status."""

from collections.abc import Iterable
from itertools import groupby

from spacy.tokens import Span

from ..events.event import Event
from ..events.roles import PARTICIPANTS
from .layout import colour, html_text

_LIKE_ROLE = {"agent": "ARG0", "patient": "ARG1", "recipient": "ARG2", "action": "V"}
_STATUS = {"fact": "#1b6e34", "false": "#b3261e", "reported": "#1d5fa8", "denied": "#7b3294"}
_STATUS |= {"required": "#8a5a00", "forbidden": "#7a1010", "open": "#5f6368"}


def event_figures(events: Iterable[Event]) -> str:
    return "".join(map(_figure, events))


def _figure(event: Event) -> str:
    badge = f"background: {_STATUS[event.status]}; color: white; padding: 0.1em 0.55em"
    notes = [f"{name}: {span.text}" for name in ("cue", "source") if (span := getattr(event, name))]
    inside, outside = _labelled(event)
    # An item of a list takes roles from its lead-in, and a pronoun from an earlier sentence.
    elsewhere = " ".join(_mark(html_text(span.text), names) for span, names in outside)
    return (
        '<figure style="margin: 0 0 1.25rem; overflow-wrap: anywhere; line-height: 2">'
        f"<figcaption><strong>{html_text(event.action)}</strong> "
        f'<span style="{badge}; border-radius: 1em; font-size: 0.85em">{event.status}</span> '
        f'<small style="opacity: 0.75">{html_text(" · ".join(notes))}</small></figcaption>'
        f"<div>{_sentence(event, inside)}</div>"
        + (f"<div><small>from elsewhere:</small> {elsewhere}</div>" if outside else "")
        + "</figure>\n"
    )


Labelled = list[tuple[Span, list[str]]]


def _labelled(event: Event) -> tuple[Labelled, Labelled]:
    """The spans that can be marked in the sentence, in text order, and the rest."""
    named = [(event.frame.predicate, "action")]
    named += [(span, role) for role, spans in event.roles.items() for span in spans]
    named.sort(key=lambda pair: (pair[0].start, pair[0].end))
    inside: Labelled = []
    outside: Labelled = []
    free = event.sentence.start
    for span, group in groupby(named, key=lambda pair: pair[0]):
        fits = free <= span.start and span.end <= event.sentence.end
        (inside if fits else outside).append((span, [role for _, role in group]))
        free = span.end if fits else free
    return inside, outside


def _sentence(event: Event, marked: Labelled) -> str:
    doc, cue = event.sentence.doc, {token.i for token in event.cue or ()}

    def words(start: int, end: int) -> str:
        """With the space after them."""
        texts = ((html_text(t.text), t.whitespace_, t.i in cue) for t in doc[start:end])
        return "".join((f"<u>{text}</u>" if cued else text) + space for text, space, cued in texts)

    html, done = "", event.sentence.start
    for span, names in marked:
        text = words(span.start, span.end)
        html += words(done, span.start) + _mark(text.rstrip(), names) + span[-1].whitespace_
        done = span.end
    return html + words(done, event.sentence.end)


def _mark(html: str, names: list[str]) -> str:
    like = _LIKE_ROLE.get(names[0], "ARG3" if names[0] in PARTICIPANTS else "ARGM")
    style = f"background: {colour(like)}; color: black; padding: 0.2em 0.4em; border-radius: 0.35em"
    label = (
        f'<strong style="font-size: 0.75em; white-space: nowrap">&nbsp;{", ".join(names)}</strong>'
    )
    return f'<mark style="{style}">{html}{"" if names == ["action"] else label}</mark>'

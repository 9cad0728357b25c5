"""Telling text that is wrapped at a margin from a text on each line.

Labelled a line at a time, "The mayor never / stole the money" would assert the theft.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..errors import FormatError

_STRETCH_LINES, _STRETCH_CHARACTERS = 200, 2**20
_WIDEST_MARGIN = 200

_ENDED = re.compile(r"""[.!?…。！？]["'”’»)\]*_]*(\[\d+\])*$""")
# A text seldom ends like this, though a greeting does end in a comma.
_OPEN = re.compile(
    r"""(([ ]\S+){3}[,;]|\w-|n['’]t|\b(the|an?|of|and|or|nor|but|that|if|whether|unless|because
    |than|not|never|cannot|to|by|with|from|for|at|as|into|their|its|his|our|your|my|whose|which
    |who|has|had|was|were|shall|must|would|could|should|said|says))$""",
    re.VERBOSE,
)
# These may end a headline or a line of chat too.
_MAYBE_OPEN = re.compile(
    r"""\b(in|on|about|is|are|be|been|have|did|does|will|may|no|when|say|thinks?|thought|doubt(s|ed)?
    |den(y|ies|ied)|(believe|allege)[sd]?|(claim|suspect|report)ed|Mr\.?|Mrs\.?|Ms\.?|Dr\.?)$""",
    re.VERBOSE,
)
_ITEM = re.compile(r"\(?([a-z]|[ivx]+|\d+)[.)] +[a-z]|[-*•] +[a-z]")
_SMALL = re.compile(r"""["'“‘(]?(?!https?:|www\.)[a-zà-ÿ][a-zà-ÿ'’-]*([ ,.;:!?)"”]|$)""")


def unless_wrapped(lines: Iterator[tuple[int, str]], name: str) -> Iterator[tuple[int, str]]:
    """Yield the lines a stretch at a time, and stop before a stretch that is wrapped."""
    stretch: list[tuple[int, str]] = []
    size, before = 0, 0.0
    for line in lines:
        stretch.append(line)
        size += len(line[1])
        if len(stretch) == _STRETCH_LINES or size > _STRETCH_CHARACTERS:
            before = _check(stretch, before, name)
            yield from stretch
            stretch, size = [], 0
    _check(stretch, before, name)
    yield from stretch


def _check(stretch: list[tuple[int, str]], before: float, name: str) -> float:
    """Weigh the line ends that cut a sentence against the signs of loose writing.

    Chat and headlines have a few of the first by chance. Wrapped prose has few of the second: a
    small letter after a full stop, or a text that ends without one. Returns the signs that count
    against the next stretch too.
    """
    texts = [" ".join(line.split()) for _, line in stretch]
    full = _at_the_margin(texts)
    cuts: list[int] = []
    pending: list[int] = []
    against, above, capital = before, "", False
    for index, text in enumerate(texts):
        small, end = bool(_SMALL.match(text)), above[-40:]
        if not text:
            pending = []
        elif not above or (_ENDED.search(end) and not _MAYBE_OPEN.search(end)):
            capital = not small
            against += 0.5 if small else 0.02
        elif len(above) > _WIDEST_MARGIN:
            capital = not small
            against += 1
        elif index - 1 in full or _OPEN.search(end) or (end[-1] == ":" and _ITEM.match(text)):
            cuts.append(index - 1)
        elif capital and " " in above and (small or _MAYBE_OPEN.search(end)):
            pending.append(index - 1)  # It counts if the sentence comes to a full stop.
        else:
            against += 0.5
        if _ENDED.search(text[-40:]) or ". " in text:
            cuts, pending = cuts + pending[-3:], []
        above = text
    if len(cuts) > against:
        cause = "a sentence seems to go on in the next line, and its halves could mean the opposite"
        advice = "add --input-format paragraphs to join lines, or lines if each is a text"
        raise FormatError(name, stretch[min(cuts)][0], f"{cause}: {advice}")
    return (against - len(cuts)) / 2


def _at_the_margin(texts: list[str]) -> set[int]:
    """The lines that had no room for the next word, if that is so of nearly all unfinished ones."""
    margin = max(map(len, texts), default=0)
    unfinished = [i for i, text in enumerate(texts[:-1]) if text and texts[i + 1]]
    unfinished = [i for i in unfinished if not _ENDED.search(texts[i][-40:])]
    full = {i for i in unfinished if len(texts[i]) + len(texts[i + 1].split(None, 1)[0]) >= margin}
    prose = margin >= 30 and any(_ENDED.search(text[-40:]) for text in texts)
    return full if prose and len(full) >= max(2, 0.8 * len(unfinished)) else set()

"""Tokenising in linear time.

spaCy's tokenizer strips a word's punctuation one mark at a time, and searches all that is left
after each. A run of 20,000 ``!`` takes it minutes. So it is given such a run in pieces.
Hundreds of marks in a row stay one token, which also spares the model from reading each.
"""

from __future__ import annotations

import re
from itertools import accumulate
from typing import Any

from spacy.attrs import NORM
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

LONGEST_RUN = 500

_RUN = re.compile(rf"(?<!\S)\S{{{LONGEST_RUN + 1},}}")
_MARKS = rf"(?:[^\w\s]|_){{{LONGEST_RUN + 1},}}"
_ONLY_MARKS = re.compile(rf"(?<!\S){_MARKS}(?!\S)")
# Such marks or a long word alone, or up to 50 marks and shorter words: no cut divides a word.
_PIECE = re.compile(_MARKS + r"|[^\W_]{100,}|(?:[\W_]|[^\W_]{1,99}(?![^\W_])){1,50}")


def tokenise(nlp: Language, text: str) -> Doc:
    """The Doc that ``nlp.make_doc`` gives, except in very long runs without a space."""
    runs = list(_RUN.finditer(text)) if isinstance(nlp.tokenizer, Tokenizer) else []
    if not runs:
        return nlp.make_doc(text)
    cuts = [cut.start() for run in runs for cut in list(_PIECE.finditer(text, *run.span()))[1:]]
    parts = [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
    joined = " ".join(parts)
    after_added = set(accumulate(len(part) + 1 for part in parts[:-1]))
    marks = {found.start(): found[0] for found in _ONLY_MARKS.finditer(joined)}
    spaced = nlp.tokenizer(_ONLY_MARKS.sub(lambda found: found[0][0], joined))
    words, spaces, place = [], [], 0
    for token in spaced:
        words.append(marks.get(place, token.text))
        place += len(words[-1]) + len(token.whitespace_)
        spaces.append(bool(token.whitespace_) and place not in after_added)
    norms: Any = spaced.to_array([NORM])
    return Doc(nlp.vocab, words, spaces).from_array([NORM], norms)

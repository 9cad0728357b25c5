"""Tokenising in linear time.

spaCy's tokenizer strips a word's punctuation one mark at a time, and searches all that is left
after each. A run of 20,000 ``!`` takes it minutes. So it is given such a run in pieces.
"""

from __future__ import annotations

import re
from itertools import accumulate

from spacy.attrs import NORM
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

LONGEST_RUN = 500

_RUN = re.compile(rf"(?<!\S)\S{{{LONGEST_RUN + 1},}}")
# A long word alone, or up to 50 marks and shorter words: no cut falls between two letters.
_PIECE = re.compile(r"[^\W_]{100,}|(?:[\W_]|[^\W_]{1,99}(?![^\W_])){1,50}")


def tokenise(nlp: Language, text: str) -> Doc:
    """The Doc that ``nlp.make_doc`` gives, but with more cuts in very long runs without a space."""
    runs = _RUN.finditer(text) if isinstance(nlp.tokenizer, Tokenizer) else ()
    cuts = [cut.start() for run in runs for cut in list(_PIECE.finditer(text, *run.span()))[1:]]
    if not cuts:
        return nlp.make_doc(text)
    parts = [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
    spaced = nlp.tokenizer(" ".join(parts))
    after_added = set(accumulate(len(part) + 1 for part in parts[:-1]))
    spaces = [bool(t.whitespace_) and t.idx + len(t) + 1 not in after_added for t in spaced]
    doc = Doc(nlp.vocab, [token.text for token in spaced], spaces)
    return doc.from_array([NORM], spaced.to_array([NORM]))

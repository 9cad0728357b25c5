"""The general text that fine-tuning rehearses, and on which a model's changes are measured."""

from __future__ import annotations

from importlib.resources import files
from pathlib import Path

from spacy.language import Language

from ...errors import FormatError
from ...files import read_lines
from ...models.windows import split
from ...records import Sentence

_HELD_OUT = 5  # one line in this many


def general_text(nlp: Language, own: Path | None = None) -> tuple[list[Sentence], list[Sentence]]:
    """Unannotated sentences to rehearse, and others to measure on. ``own`` is a text file.

    The package's text is English, so a pipeline of another language gets ``own`` alone, if given.
    """
    lines = [] if own is None else [line.strip() for _, line in read_lines(own) if line.strip()]
    if own is not None and len(lines) < _HELD_OUT:
        raise FormatError(own, None, f"has fewer than {_HELD_OUT} lines of text to rehearse")
    if nlp.lang == "en" or own is None:
        lines += (files("spacy_srl") / "data" / "general.txt").read_text("utf-8").splitlines()
    rehearsed: list[Sentence] = []
    held_out: list[Sentence] = []
    for number, line in enumerate(dict.fromkeys(lines), 1):
        _, windows = split(nlp.make_doc(line), 0)
        sentences = (Sentence(window.request.sentence.words, complete=()) for window in windows)
        (rehearsed if number % _HELD_OUT else held_out).extend(sentences)
    return rehearsed, held_out

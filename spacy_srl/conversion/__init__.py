"""Li et al.'s construction of the uniform form (section 2.3 of their paper)."""

from __future__ import annotations

from dataclasses import replace

from ..errors import SRLError
from ..formats.checks import check_sentence
from ..records import Sentence
from .dependencies import to_dependencies
from .spans import with_argument_heads

__all__ = ["add_heads"]


def add_heads(sentence: Sentence, *, split: bool = False) -> Sentence:
    """Give the sentence dependencies, by head rules if it has none, and its arguments heads.

    A span with several heads takes the leftmost. With ``split`` it is cut into ``C-``
    pieces of one head each, as in the paper, which changes span scores.
    """
    check_sentence(sentence)
    if sentence.heads is None:
        if sentence.tree is None or sentence.tags is None:
            raise SRLError("heads need dependencies, or a tree and part-of-speech tags")
        heads, deps = to_dependencies(sentence.words, sentence.tags, sentence.tree)
        sentence = replace(sentence, heads=heads, deps=deps)
    return with_argument_heads(sentence, sentence.heads or (), split)

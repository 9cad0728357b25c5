"""What AllenNLP's predictor returns: ``words``, and ``verbs`` with a BIO tag for each word."""

from __future__ import annotations

from collections.abc import Sequence

from ..records import Frame, Sentence, Tree
from . import brackets
from .checks import Invalid
from .jsonfile import Object, get, get_all, present
from .tags import OUTSIDE, read_tags, write_tags

COMPLETE = ("verb",)


def parse(record: Object) -> Sentence:
    words = get_all(record, "words", str, required=True)
    frames: list[Frame] = []
    for item in get_all(record, "verbs", dict, required=True):
        phrases = read_tags(get_all(item, "tags", str, required=True), len(words))
        after = frames[-1].predicate if frames else -1
        row = find_predicate(words, get(item, "verb", str), phrases, after)
        # transformer-srl and this package's own Predictor add the roleset as "frame".
        roleset, lemma = get(item, "frame", str), get(item, "lemma", str)
        frames.append(brackets.to_frame(phrases, row, roleset or None, "verb", lemma))
    return Sentence(words, tuple(sorted(frames, key=lambda frame: frame.predicate)), COMPLETE)


def find_predicate(words: Sequence[str], verb: str | None, phrases: Tree, after: int) -> int:
    """The predicate's word. The model sometimes tags no word as ``V``, or several.

    Verbs are listed in text order, so of two like words it is the one ``after`` the last verb.
    """
    tagged = brackets.verb_rows(phrases)
    rows = [row for row in tagged if words[row] == verb]
    if not rows:
        inside = {row for _, start, end in phrases for row in range(start, end)}
        named = (row for row, word in enumerate(words) if word == verb)
        rows = sorted(named, key=inside.__contains__) or tagged
    if not rows:
        raise Invalid(f"no word is tagged B-V, and the verb {verb!r:.40} is not among the words")
    return next((row for row in rows if row > after), rows[0])


def render(sentence: Sentence) -> Object:
    verbs = []
    for frame in sentence.frames:
        tags = write_tags(frame, len(sentence.words))
        verb, description = sentence.words[frame.predicate], describe(sentence.words, tags)
        verbs.append(present(verb=verb, description=description, tags=tags, frame=frame.roleset))
    return {"verbs": verbs, "words": sentence.words}


def describe(words: Sequence[str], tags: Sequence[str]) -> str:
    """``[ARG0: Kim] [V: ran] .``"""
    shown = list(words)
    for row, tag in enumerate(tags):
        if tag.startswith("B-"):
            shown[row] = f"[{tag[2:]}: {shown[row]}"
        if tag != OUTSIDE and (row + 1 == len(tags) or not tags[row + 1].startswith("I-")):
            shown[row] += "]"
    return " ".join(shown)

"""The records of the Hugging Face dataset ``conll2012_ontonotesv5``: a document each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ..records import Frame, Sentence
from . import brackets, conll12
from .allennlp import find_predicate
from .checks import Invalid
from .escapes import unescape
from .jsonfile import Object, get, get_all, get_name
from .labels import UNKNOWN_SENSE, kind_of
from .penn import parse_tree
from .tags import read_tags


def sentences(record: Object) -> Iterator[Callable[[], Sentence]]:
    """A record may also be one sentence, as people flatten the dataset."""
    flat = "sentences" not in record
    seen: Counter[int] = Counter()
    for item in [record] if flat else get_all(record, "sentences", dict, required=True):
        part = get(item, "part_id", int) or 0
        name = None if flat else f"{part}:{seen[part]}"
        yield partial(_parse, item, name, get_name(record, "document_id"))
        seen[part] += 1


def _parse(item: Object, name: str | None, document: str | None) -> Sentence:
    words = get_all(item, "words", str, required=True)
    lemmas, senses, given = (
        _column(item, key, len(words))
        for key in ("predicate_lemmas", "predicate_framenet_ids", "pos_tags")
    )
    bracketed = get(item, "parse_tree", str)
    syntax = parse_tree(bracketed).sentence() if bracketed else Sentence(words)
    if len(syntax.words) != len(words):
        raise Invalid(f"the tree has {len(syntax.words)} words, and the sentence {len(words)}")
    # Numbers in pos_tags mean other tags in each of the dataset's versions. The tree has names.
    tags = tuple(map(str, given)) if given and set(map(type, given)) == {str} else syntax.tags
    frames: list[Frame] = []
    for entry in _entries(item):
        phrases = read_tags(get_all(entry, "frames", str, required=True), len(words))
        rows = brackets.verb_rows(phrases)
        if rows:
            row = next((row for row in rows if senses[row] is not None), rows[0])
        else:
            after = frames[-1].predicate if frames else -1
            row = find_predicate(words, get(entry, "verb", str), phrases, after)
        lemma = None if lemmas[row] is None else str(lemmas[row])
        sensed = lemma and senses[row] not in (None, UNKNOWN_SENSE)
        roleset = f"{lemma}.{senses[row]:0>2}" if sensed else None
        kind = kind_of(tags[row]) if tags else None
        frames.append(brackets.to_frame(phrases, row, roleset, kind, lemma))
    return Sentence(
        words=tuple(map(unescape, words)),
        frames=tuple(sorted(frames, key=lambda frame: frame.predicate)),
        complete=conll12.COMPLETE,
        tags=tags,
        tree=syntax.tree,
        id=name,
        document=document,
    )


def _entries(item: Object) -> Sequence[Object]:
    """The ``datasets`` library may turn a list of objects into an object of lists."""
    found = item.get("srl_frames")
    if not isinstance(found, dict):
        return get_all(item, "srl_frames", dict, required=True)
    tags = get_all(found, "frames", list, required=True)
    verbs = _column(found, "verb", len(tags), "frames")
    return [{"verb": verb, "frames": own} for verb, own in zip(verbs, tags, strict=True)]


def _column(item: Object, key: str, size: int, of: str = "words") -> tuple[str | int | None, ...]:
    values = get_all(item, key, str, int, type(None)) or (None,) * size
    if len(values) != size:
        raise Invalid(f'{len(values)} "{key}" for {size} {of}')
    return values

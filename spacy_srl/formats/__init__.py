"""Readers and writers of the text formats. Nothing here imports spaCy.

``spacy_srl.corpus`` adds ``pointers`` and ``spacy`` to these.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ..errors import FormatError, SRLError
from ..files import StrPath, open_output, plain_name
from ..records import Sentence
from . import (
    allennlp,
    bio,
    conll05,
    conll09,
    conll12,
    conllu,
    conllup,
    jsonl,
    labelstudio,
    layouts,
    propbank,
)
from .blocks import MASKED_WORD, read_sentences
from .checks import Invalid, OnInvalid, check_encoding, check_sentence
from .detect import JSON_FORMATS, named_format, sources
from .jsonfile import as_array, as_lines
from .losses import fit
from .offsets import Tokenize

__all__ = ["MASKED_WORD", "dumps", "read", "write"]

_WRITERS: dict[str, Callable[[Iterable[Sentence]], Iterator[str]]] = {
    "conll05": conll05.dump,
    "conll09": conll09.dump,
    "conll12": conll12.dump,
    "propbank": propbank.dump,
    "conllu": conllu.dump,
    "conllu-de": partial(conllu.dump, german=True),
    "conllup": conllup.dump,
    "bio": bio.dump,
    "bio-columns": bio.dump_columns,
    "allennlp": lambda sentences: as_lines(map(allennlp.render, sentences)),
    "labelstudio": lambda sentences: as_array(map(labelstudio.render, sentences)),
    "jsonl": lambda sentences: as_lines(map(jsonl.render, sentences)),
}
WRITABLE = (*_WRITERS, "spacy")


def read(
    path: StrPath,
    format: str | None = None,
    *,
    on_invalid: OnInvalid = None,
    words: StrPath | None = None,
    tokenize: Tokenize | None = None,
    counts: Counter[str] | None = None,
) -> Iterator[Sentence]:
    """Stream the sentences of a file, or of a folder's corpus files.

    An invalid sentence raises ``FormatError``, unless ``on_invalid`` takes the error.
    ``words`` is the words file of CoNLL-2005 or of Universal Propositions 2.0. ``tokenize``
    splits JSON text that has no tokens. ``counts`` receives the keys that were not read.
    """
    counts = Counter() if counts is None else counts
    read_json = partial(layouts.read, tokenize=tokenize, counts=counts)
    readers: dict[str, Callable[[StrPath, OnInvalid], Iterator[Sentence]]] = {
        "conll05": partial(conll05.read, words=words),
        "conll08": partial(read_sentences, parse=conll09.parse_2008),
        "conll09": partial(read_sentences, parse=conll09.parse),
        "conll12": conll12.read,
        "propbank": propbank.read,
        **dict.fromkeys(["conllu", "conllu-de"], partial(conllu.read, counts=counts)),
        "conllup": partial(conllup.read, words=words, counts=counts),
        "bio": bio.read,
        "bio-columns": bio.read_columns,
        **{name: partial(read_json, layout=name) for name in JSON_FORMATS},
        "jsonl": read_json,
    }
    for file, name in sources(path, format):
        if name not in readers:
            raise FormatError(file, None, f"the format {name!r} is not one of {', '.join(readers)}")
        yield from readers[name](file, on_invalid)


def write(sentences: Iterable[Sentence], path: StrPath, format: str | None = None) -> Counter[str]:
    """Write a file, which appears only once it is whole, and is gzipped if named ``.gz``.

    Returns what the format could not hold, each with the number of sentences that had it.
    """
    lost: Counter[str] = Counter()
    array = plain_name(path).lower().endswith(".json")
    chunks = _dump(sentences, output_format(path, format), lost, array)
    with open_output(path) as output:
        output.writelines(chunks)
    return lost


def dumps(sentences: Iterable[Sentence], format: str) -> str:
    """The text that ``write`` would put in a file."""
    return "".join(_dump(sentences, format, Counter()))


def output_format(path: StrPath, format: str | None) -> str:
    format = format or named_format(path)
    if format is None:
        names = ", ".join(WRITABLE)
        raise FormatError(path, None, f"cannot tell the format from the name: name one of {names}")
    return format


def _dump(
    sentences: Iterable[Sentence], format: str, lost: Counter[str], array: bool = False
) -> Iterator[str]:
    if format not in _WRITERS:
        raise SRLError(f"cannot write {format!r}: the text formats are {', '.join(_WRITERS)}")
    number = 0

    def fitted() -> Iterator[Sentence]:
        nonlocal number
        for sentence in sentences:
            number += 1
            check_sentence(sentence)
            if format == "jsonl":
                yield sentence
            elif (fitting := fit(sentence, format, lost)).words:
                yield fitting

    if array and format == "allennlp":
        chunks = as_array(map(allennlp.render, fitted()))
    else:
        chunks = _WRITERS[format](fitted())
    try:
        for chunk in chunks:
            check_encoding([chunk])
            yield chunk
    except Invalid as fault:
        raise SRLError(f"cannot write sentence {number}: {fault}") from None

"""Read and write a corpus in any format. See docs/formats.md."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from . import formats
from .conversion.folders import TREES, Folder
from .conversion.skeletons import read_with_words
from .conversion.treebank import Treebank
from .errors import FormatError, SRLError
from .files import StrPath, is_gzip, replacing
from .formats.checks import OnInvalid
from .formats.detect import ENDINGS, sources
from .formats.offsets import Tokenize
from .records import KINDS, Sentence

__all__ = ["read", "write"]


def read(
    path: StrPath | Sequence[StrPath],
    format: str | None = None,
    *,
    on_invalid: OnInvalid = None,
    complete: Collection[str] | None = None,
    words: StrPath | None = None,
    tokenize: Tokenize | None = None,
    trees: StrPath | None = None,
    dependencies: StrPath | None = None,
    split_hyphens: bool | None = None,
    dictionary: Collection[str] | None = None,
    counts: Counter[str] | None = None,
) -> Iterator[Sentence]:
    """Stream the sentences of a file or a folder, or of several.

    An invalid sentence raises ``FormatError``, unless ``on_invalid`` takes the error.
    ``complete`` names the kinds of predicate that the corpus annotates exhaustively.
    ``words`` is the words file of CoNLL-2005 or the UD file of Universal Propositions 2.0, and
    ``tokenize`` splits JSON text without tokens.

    ``trees`` is the folder that pointers address, or that has a skeleton's words. The rest
    are for pointers (docs/conversion.md). ``counts`` receives what was converted from pointers,
    and the keys of other formats that were not read.
    """
    if format is not None and format not in ENDINGS:
        raise SRLError(f"the format {format!r} is not one of {', '.join(ENDINGS)}")
    if complete is not None and not set(complete) <= set(KINDS):
        raise SRLError(f"complete must list some of {', '.join(KINDS)}, not {complete!r}")
    files = sources(path, format, prefer_pointers=trees is not None)
    names = {name for _, name in files}
    if words is not None and (len(files) > 1 or not names <= {"conll05", "conllup"}):
        raise SRLError("a words file goes with one conll05 file or one conllup file")
    if "pointers" in names:
        if trees is None or len(names) > 1:
            cause = "pointers need their folder of trees (--trees), and mix with no other format"
            raise FormatError(files[0][0], None, f"{cause}. To train, convert them first")
        bank = Treebank(trees, dependencies, split_hyphens, dictionary, on_invalid)
        bank.counts = bank.counts if counts is None else counts
        return bank.convert([file for file, _ in files], complete)
    if dependencies is not None or split_hyphens or dictionary is not None:
        raise SRLError("dependency files, a dictionary and hyphen splitting are only for pointers")
    if trees is not None and names != {"propbank"}:
        raise SRLError("trees are only for the formats pointers and propbank")
    folder = None if trees is None else Folder(trees, TREES)

    def sentences(file: Path, name: str) -> Iterator[Sentence]:
        if name == "spacy":
            from .doc.docbin import read_docbin

            return read_docbin(file)
        if folder is not None:
            return read_with_words(file, folder, on_invalid)
        return formats.read(
            file, name, on_invalid=on_invalid, words=words, tokenize=tokenize, counts=counts
        )

    stream = (sentence for file, name in files for sentence in sentences(file, name))
    if complete is None:
        return stream
    kinds = tuple(kind for kind in KINDS if kind in complete)
    return (replace(sentence, complete=kinds) for sentence in stream)


def write(sentences: Iterable[Sentence], path: StrPath, format: str | None = None) -> Counter[str]:
    """Write a file, which appears only once it is whole, and is gzipped if named ``.gz``.

    Returns what the format could not hold, each with the number of sentences that had it.
    """
    format = formats.output_format(path, format)
    if format != "spacy":
        return formats.write(sentences, path, format)
    if is_gzip(path):
        raise FormatError(path, None, "a DocBin is compressed already: leave out .gz")
    from .doc.docbin import write_docbin

    with replacing(path) as scratch:
        write_docbin(sentences, scratch)
    return Counter()

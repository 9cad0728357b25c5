"""Sample sentences from plain text, as a corpus without labels for a teacher to label."""

from __future__ import annotations

import argparse
import random
import sys
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

import spacy

from spacy_srl.corpus import read, write
from spacy_srl.errors import FormatError
from spacy_srl.models.windows import visible_sentences
from spacy_srl.records import Sentence

from .overlap import Reserved
from .steps import exit_with

_LENGTHS = range(4, 51)  # in a book, shorter ones are mostly headings
_LINE_LENGTHS = range(2, 101)


def _text(file: Path, latin_1: bool) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        if latin_1:
            return file.read_text(encoding="latin-1")
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FormatError(file, line, "is not UTF-8: convert it, or pass --latin-1") from None


def sentences_of(source: str, latin_1: bool = False, lines: bool = False) -> Iterator[Sentence]:
    """In the tokens and sentences that the component gives to a user's text."""
    pattern = Path(source)
    files = sorted(pattern.glob("*.txt") if pattern.is_dir() else pattern.parent.glob(pattern.name))
    if not files:
        raise FormatError(pattern, None, "names no text file")
    tokenizer = spacy.blank("en").tokenizer
    for file in files:
        text = _text(file, latin_1)
        for doc in map(tokenizer, text.splitlines() if lines else [text]):
            for sentence in visible_sentences(doc):
                if len(sentence.words) in (_LINE_LENGTHS if lines else _LENGTHS):
                    yield Sentence(tuple(sentence.words), complete=(), document=file.stem)


def sample(sources: Sequence[list[Sentence]], reserved: Reserved, words: int) -> Iterator[Sentence]:
    """Distinct sentences from each source in turn, until they have this many words."""
    shuffled = (random.Random(0).sample(source, len(source)) for source in sources)
    seen: set[tuple[str, ...]] = set()
    for sentence in (s for turn in zip_longest(*shuffled) for s in turn if s is not None):
        if words > 0 and sentence.words not in seen and sentence not in reserved:
            seen.add(sentence.words)
            words -= len(sentence.words)
            yield sentence


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("sources", nargs="+", help="each a folder of .txt files, or a pattern")
    parser.add_argument("--held-out", type=Path, nargs="+", required=True)
    parser.add_argument("--words", type=int, default=sys.maxsize, help="the most to keep")
    parser.add_argument("--lines", action="store_true", help="each line is a paragraph")
    parser.add_argument("--twice", nargs="+", default=[], metavar="NAME", help="files to repeat")
    parser.add_argument("--latin-1", action="store_true", help="for the files that are not UTF-8")
    args = parser.parse_args(argv)
    sources = [list(sentences_of(source, args.latin_1, args.lines)) for source in args.sources]
    kept = list(sample(sources, Reserved(read(args.held_out)), args.words))
    kept += [sentence for sentence in kept if sentence.document in args.twice]
    write(kept, args.output)
    print(f"kept {len(kept)} sentences of {sum(len(s.words) for s in kept)} words", file=sys.stderr)


if __name__ == "__main__":
    exit_with(main)

"""Split a folder of plain text into sentences: a corpus without labels for a teacher to label."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import spacy

from spacy_srl.corpus import read, write
from spacy_srl.errors import FormatError
from spacy_srl.files import read_lines
from spacy_srl.models.windows import visible_sentences
from spacy_srl.records import Sentence

from .overlap import Reserved
from .steps import Spaced, exit_with

_LENGTHS = range(2, 101)


def sentences_of(folder: Path) -> Iterator[Sentence]:
    """In the tokens and sentences that the component gives to a user's text."""
    if not (files := sorted(folder.glob("*.txt"))):
        raise FormatError(folder, None, "has no .txt file")
    tokenizer = spacy.blank("en").tokenizer
    for file in files:
        for _, line in read_lines(file):
            for sentence in visible_sentences(tokenizer(line)):
                if len(sentence.words) in _LENGTHS:
                    yield Sentence(tuple(sentence.words), complete=(), document=file.stem)


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--folder", action=Spaced, required=True, help="a paragraph to a line")
    parser.add_argument("--held-out", type=Path, nargs="+", required=True)
    parser.add_argument("--twice", nargs="+", default=[], metavar="NAME", help="files to repeat")
    args = parser.parse_args(argv)
    reserved = Reserved(read(args.held_out))
    distinct = {sentence.words: sentence for sentence in sentences_of(Path(args.folder))}
    kept = [sentence for sentence in distinct.values() if sentence not in reserved]
    kept += [sentence for sentence in kept if sentence.document in args.twice]
    write(kept, args.output)
    print(f"kept {len(kept)} sentences of {sum(len(s.words) for s in kept)} words", file=sys.stderr)


if __name__ == "__main__":
    exit_with(main)

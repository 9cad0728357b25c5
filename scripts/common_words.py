"""Build the package's list of words whose capital shows that a sentence starts."""

from __future__ import annotations

import argparse
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy_srl.doc.abbreviations import COMMON_WORDS
from spacy_srl.files import open_output

from .steps import exit_with

_FEWEST = 8
_MOST_CAPITALISED = 0.3


def common_words(texts: Iterable[str]) -> list[str]:
    """The words that are frequent, and seldom the first of a name inside a sentence."""
    counts = Counter(
        word for text in texts for word in re.findall(r"\b[a-z]+,? (?=([A-Za-z][a-z]+)\b)", text)
    )
    return sorted(
        word
        for word, count in counts.items()
        if word.islower() and count >= _FEWEST and counts[word.title()] <= _MOST_CAPITALISED * count
    )


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="a folder of English prose in *.txt files")
    parser.add_argument("--output", type=Path, default=COMMON_WORDS)
    args = parser.parse_args(argv)
    words = common_words(path.read_text(encoding="utf-8") for path in args.text.glob("*.txt"))
    if not words:
        parser.error(f"{args.text} has too little text in *.txt files")
    with open_output(args.output) as file:
        print(textwrap.fill(" ".join(words), 100), file=file)
    print(f"{len(words)} words in {args.output}")


if __name__ == "__main__":
    exit_with(main)

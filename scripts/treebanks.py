"""Read the open treebanks that have gold syntax and no roles, and keep a tenth of each aside."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from spacy_srl.corpus import read, write
from spacy_srl.errors import FormatError
from spacy_srl.formats.penn import read_trees
from spacy_srl.records import Sentence

from .overlap import Reserved
from .steps import exit_with

_LENGTHS = range(3, 81)
_ASIDE = 10  # one document in this many


def craft(assets: Path) -> tuple[list[Sentence], set[str | None]]:
    """Its sentences, and the documents to keep aside."""
    sentences = [
        replace(tree.sentence(), document=path.stem)
        for path in _files(assets / "CRAFT" / "structural-annotation" / "treebank", "penn/*.tree")
        for tree in read_trees(path)
    ]
    return sentences, _tenth(sentences)


def gum(assets: Path) -> tuple[list[Sentence], set[str | None]]:
    """Only its own training documents are for training: pronouns are measured on the others."""
    splits = (assets / "gum" / "splits.md").read_text(encoding="utf-8")
    train = re.findall(r"GUM_\w+", splits.partition("## train")[2].partition("##")[0])
    sentences = list(read(_files(assets / "gum", "dep/*.conllu"), "conllu"))
    return sentences, {sentence.document for sentence in sentences}.difference(train)


def pud(assets: Path) -> tuple[list[Sentence], set[str | None]]:
    sentences = list(read(_files(assets / "UD_English-PUD", "*.conllu"), "conllu"))
    return sentences, _tenth(sentences)


def _files(folder: Path, pattern: str) -> list[Path]:
    if not (paths := sorted(folder.glob(pattern))):
        raise FormatError(folder, None, f"has no files {pattern}")
    return paths


def _tenth(sentences: Sequence[Sentence]) -> set[str | None]:
    return set(list(dict.fromkeys(s.document for s in sentences))[_ASIDE - 1 :: _ASIDE])


def _usable(sentences: Sequence[Sentence], reserved: Reserved) -> Iterator[Sentence]:
    seen: set[tuple[str, ...]] = set()
    for sentence in sentences:
        if len(sentence.words) in _LENGTHS and sentence.words not in seen:
            seen.add(sentence.words)
            if sentence not in reserved:
                yield replace(sentence, complete=())


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path, help="holds CRAFT, gum and UD_English-PUD")
    parser.add_argument("output", type=Path, help="a folder, for NAME.jsonl and NAME-aside.jsonl")
    parser.add_argument("--held-out", type=Path, nargs="+", required=True)
    args = parser.parse_args(argv)
    reserved = Reserved(read(args.held_out))
    treebanks = {reader.__name__: reader(args.assets) for reader in (craft, gum, pud)}
    args.output.mkdir(parents=True, exist_ok=True)
    for name, (sentences, documents) in treebanks.items():
        usable = list(_usable(sentences, reserved))
        for stem, aside in (name, False), (f"{name}-aside", True):
            part = [sentence for sentence in usable if (sentence.document in documents) == aside]
            write(part, args.output / f"{stem}.jsonl")
            print(f"{stem}: {sum(len(s.words) for s in part):,} words", file=sys.stderr)


if __name__ == "__main__":
    exit_with(main)

"""Convert a licensed corpus, in the layout that it is distributed in, with the papers' splits."""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from spacy_srl.conversion import add_heads
from spacy_srl.corpus import read, write
from spacy_srl.errors import FormatError
from spacy_srl.files import replacing_folder
from spacy_srl.records import Sentence

from .steps import Spaced, exit_with

# CoNLL-2005's folders hold WSJ sections 02-21, 24 and 23, and three Brown sections. Its scripts
# paste each into one file.
_CONLL05 = {
    "train": ("train", "train-set"),
    "dev": ("devel", "dev-set"),
    "test": ("test.wsj", "test.wsj"),
    "brown": ("test.brown", "test.brown"),
}
_CONLL09 = {
    "train": "CoNLL2009-ST-English-train.txt",
    "dev": "CoNLL2009-ST-English-development.txt",
    "test": "CoNLL2009-ST-evaluation-English.txt",
    "brown": "CoNLL2009-ST-evaluation-English-ood.txt",
}
# Papers test on the CoNLL-2012 shared task's part of the OntoNotes test set.
_ONTONOTES = {"train": ["train"], "dev": ["development"], "test": ["conll-2012-test", "test"]}


def conll05(root: Path, split: str) -> Iterator[Sentence]:
    folder, pasted = _CONLL05[split]
    for path in root / pasted, root / f"{pasted}.gz":
        if path.is_file():
            return read(path, "conll05")
    files = sorted((root / folder / "props").glob("*.props*"))
    if not files:
        raise FormatError(root, None, f"has neither {pasted}.gz nor {folder}/props")
    return chain.from_iterable(read(path, "conll05", words=_words(path)) for path in files)


def _words(props: Path) -> Path:
    stem = props.name.partition(".props")[0]
    return _first(props.parent.parent, f"words/{stem}.words*")


def _first(root: Path, pattern: str) -> Path:
    if found := sorted(root.glob(pattern)):
        return found[0]
    raise FormatError(root, None, f"has no {pattern.removeprefix('**/')}")


def conll09(root: Path, split: str) -> Iterator[Sentence]:
    return read(_first(root, f"**/{_CONLL09[split]}*"), "conll09")


def ontonotes(root: Path, split: str) -> Iterator[Sentence]:
    for name in _ONTONOTES[split]:
        if files := sorted(root.glob(f"**/{name}/data/english/**/*gold_conll")):
            return (add_heads(s) if s.tree and s.tags else s for s in read(files, "conll12"))
    raise FormatError(
        root, None, f"has no {_ONTONOTES[split][0]}/data/english with gold_conll files"
    )


def main(argv: Sequence[str]) -> None:
    corpora = {
        "conll05": (conll05, _CONLL05),
        "conll09": (conll09, _CONLL09),
        "ontonotes": (ontonotes, _ONTONOTES),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=list(corpora))
    parser.add_argument("output", type=Path)
    parser.add_argument("--path", action=Spaced)
    args = parser.parse_args(argv)
    if not args.path or not Path(args.path).is_dir():
        parser.error(f"name the folder of your licensed copy: --vars.{args.corpus} FOLDER")
    reader, splits = corpora[args.corpus]
    with replacing_folder(args.output, keep_others=True) as scratch:
        for split in splits:  # type: ignore[attr-defined]
            write(reader(Path(args.path), split), scratch / f"{split}.jsonl")


if __name__ == "__main__":
    exit_with(main)

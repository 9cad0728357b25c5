"""Words for the PropBank release's ``.gold_skel`` files, from the trees that they annotate."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..errors import FormatError
from ..formats import blocks, propbank
from ..formats.checks import Invalid, OnInvalid, to_int
from ..formats.penn import read_trees
from ..records import Sentence
from .folders import Folder


def read_with_words(path: Path, trees: Folder, on_invalid: OnInvalid = None) -> Iterator[Sentence]:
    cache: dict[str, list[Sentence]] = {}

    def parse(block: blocks.Block) -> Sentence:
        skeleton = propbank.parse(block, path)
        name = skeleton.document or path.name
        if name not in cache:
            source = trees.find(name) or trees.find(path.as_posix())
            if source is None:
                raise FormatError(path, block.numbers[0], f"no trees for {name} in {trees.path}")
            cache.clear()
            cache[name] = [tree.sentence() for tree in read_trees(source)]
        index = to_int(skeleton.id or "", "the sentence number")
        if index >= len(cache[name]) or cache[name][index].tags != skeleton.tags:
            raise Invalid(f"tree {index} of {name} is missing, or has other tags")
        text = cache[name][index]
        return replace(skeleton, words=text.words, tree=skeleton.tree or text.tree)

    return blocks.read_sentences(path, on_invalid, parse)

"""Penn trees plus PropBank and NomBank pointers, to sentences in the uniform form."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ..errors import FormatError
from ..files import StrPath, read_lines
from ..formats import dependencies as dependency_files
from ..formats.blocks import split_cells
from ..formats.checks import Invalid, OnInvalid, check_encoding, check_sentence, located, to_int
from ..formats.penn import PennTree, read_trees
from ..formats.pointers import Proposition, layout_of, parse_proposition
from ..records import KINDS, Frame, Sentence
from .dependencies import to_dependencies
from .folders import DEPENDENCIES, TREES, Folder, document_name
from .propositions import KIND_BY_LAYOUT, Surface, to_frame
from .spans import span_heads, with_argument_heads
from .tokens import retokenize, split_everywhere, split_word

logger = logging.getLogger(__name__)


class _Line(NamedTuple):
    path: Path
    number: int
    text: str


class _Parse(NamedTuple):
    """A sentence of the user's dependency file."""

    path: Path
    line: int
    sentence: Sentence


def _kind(line: _Line) -> str:
    # The release does not say which kinds a corpus covers, and verbs are always among them.
    return KIND_BY_LAYOUT.get(layout_of(split_cells(line.text)) or "", "verb")


@dataclass
class Treebank:
    """A folder of trees, and the settings with which pointers into it are converted.

    ``split_hyphens`` is on by default only if there are NomBank pointers, which need it.
    ``counts`` gathers what was converted and what was passed over.
    """

    trees: StrPath
    dependencies: StrPath | None = None
    split_hyphens: bool | None = None
    dictionary: Collection[str] | None = None
    on_invalid: OnInvalid = None
    counts: Counter[str] = field(default_factory=Counter)

    def convert(
        self, pointer_files: Sequence[Path], complete: Collection[str] | None = None
    ) -> Iterator[Sentence]:
        """Yield every sentence of each tree file that the pointer files name."""
        documents, kinds = self._group(pointer_files)
        split = "noun" in kinds if self.split_hyphens is None else self.split_hyphens
        kinds = kinds if complete is None else set(complete)
        parses = None if self.dependencies is None else Folder(self.dependencies, DEPENDENCIES)
        for path, lines in documents.items():
            try:
                trees = list(read_trees(path))
                given = None if parses is None else _read_parses(parses, path, len(trees))
            except FormatError as error:
                if self.on_invalid is None:
                    raise
                self.on_invalid(error)
                self.counts["propositions in invalid files"] += len(lines)
                continue
            by_tree = self._by_tree(lines, path, len(trees))
            for index, tree in enumerate(trees):
                with located(path, [tree.line], self.on_invalid):
                    parse = given[index] if given else None
                    sentence = self._sentence(tree, by_tree[index], kinds, split, parse)
                    if sentence.words:
                        yield replace(sentence, id=str(index), document=document_name(path.name))

    def _group(self, pointer_files: Sequence[Path]) -> tuple[dict[Path, list[_Line]], set[str]]:
        """Gather lines by tree file, as NomBank is sorted by lemma. Also the kinds they cover."""
        folder = Folder(self.trees, TREES)
        documents: dict[Path, list[_Line]] = {}
        kinds: set[str] = set()
        missing: list[_Line] = []
        for file in pointer_files:
            named: dict[str, list[_Line]] = {}
            for number, text in read_lines(file):
                if text.strip() and not text.lstrip().startswith("#"):
                    named.setdefault(text.split(None, 1)[0], []).append(_Line(file, number, text))
            for name, lines in sorted(named.items()):
                path = folder.find(name)
                if path is not None:
                    documents.setdefault(path, []).extend(lines)
                    kinds.update(map(_kind, lines))
                elif self._parse(lines[0]):
                    missing += lines
            # An empty NAME.prop says that NAME has no predicates.
            if not named and (path := folder.find(file.name)):
                documents.setdefault(path, [])
        if missing:
            # The full PropBank with a part of the treebank is usual, so this is no error.
            first = missing[0]
            cause = f"no trees for {first.text.split()[0]} in {self.trees}"
            if not documents:
                raise FormatError(first.path, first.number, cause)
            logger.warning("%s: left out %d propositions of such files", cause, len(missing))
        return documents, kinds or {"verb"}

    def _parse(self, line: _Line) -> Proposition | None:
        with located(line.path, [line.number], self.on_invalid):
            check_encoding([line.text])
            return parse_proposition(split_cells(line.text))
        return None

    def _by_tree(self, lines: Sequence[_Line], path: Path, size: int) -> list[list[_Line]]:
        by_tree: list[list[_Line]] = [[] for _ in range(size)]
        for line in lines:
            with located(line.path, [line.number], self.on_invalid):
                index = to_int("".join(split_cells(line.text)[1:2]), "the sentence number")
                if index >= size:
                    raise Invalid(f"sentence {index} is off {path.name}, which has {size} trees")
                by_tree[index].append(line)
        return by_tree

    def _sentence(
        self,
        tree: PennTree,
        lines: Sequence[_Line],
        kinds: set[str],
        split: bool,
        given: _Parse | None,
    ) -> Sentence:
        propositions = [self._parse(line) for line in lines]
        whole = tree.sentence()
        pieces = self._pieces(tree, whole, propositions) if split else [[w] for w in whole.words]
        sentence = _with_dependencies(whole, pieces, given)
        surface = Surface(tree, pieces)
        frames: dict[int, Frame] = {}
        complete = set(kinds)
        for line, proposition in zip(lines, propositions, strict=True):
            frame = None
            if proposition is not None:
                with located(line.path, [line.number], self.on_invalid):
                    frame = to_frame(proposition, surface)
            if frame is None:
                # The skipped predicate must not be learnt, or scored, as a non-predicate.
                complete.discard(_kind(line))
            elif frames.setdefault(frame.predicate, frame) is frame:
                self._count(frame, sentence.heads or ())
            else:
                self.counts[f"{frame.kind or 'other'} propositions left out: second on a word"] += 1
        sentence = replace(
            sentence,
            frames=tuple(frames[word] for word in sorted(frames)),
            complete=tuple(kind for kind in KINDS if kind in complete),
        )
        return with_argument_heads(check_sentence(sentence), sentence.heads or ())

    def _pieces(
        self, tree: PennTree, whole: Sentence, propositions: Sequence[Proposition | None]
    ) -> list[list[str]]:
        """Each word's pieces. A word that a ``-H`` pointer names is split whatever it is."""
        offsets = tree.word_offsets()
        pointers = (p for each in propositions if each for p in each.pointers if p.segments)
        named = {offsets[t] for p in pointers for t, _ in p.addresses if t < len(offsets)}
        return [
            split_everywhere(word) if index in named else split_word(word, tag, self.dictionary)
            for index, (word, tag) in enumerate(zip(whole.words, whole.tags or (), strict=True))
        ]

    def _count(self, frame: Frame, heads: Sequence[int]) -> None:
        kind = frame.kind or "other"
        self.counts[f"{kind} propositions"] += 1
        for argument in frame.arguments:
            if argument.role != "C-V":
                several = len(span_heads(heads, *argument.extent)) > 1
                self.counts[f"{kind} arguments"] += 1
                self.counts[f"{kind} arguments with several heads"] += several


def _read_parses(folder: Folder, trees: Path, size: int) -> list[_Parse]:
    path = folder.find(trees.as_posix())
    if path is None:
        raise FormatError(folder.path, None, f"no dependency file for {trees.name}")
    parses = [_Parse(path, *item) for item in dependency_files.read(path)]
    if len(parses) != size:
        raise FormatError(path, None, f"{len(parses)} sentences, but {trees} has {size} trees")
    return parses


def _with_dependencies(whole: Sentence, pieces: list[list[str]], given: _Parse | None) -> Sentence:
    """Re-tokenise. A dependency file may have the tree's words or the split ones."""
    if given is None:
        heads, deps = to_dependencies(whole.words, whole.tags or (), whole.tree or ())
        return retokenize(replace(whole, heads=heads, deps=deps), pieces)
    parse = given.sentence
    if parse.heads is not None and parse.words == whole.words:
        return retokenize(replace(whole, heads=parse.heads, deps=parse.deps), pieces)
    split = retokenize(whole, pieces)
    if parse.heads is None or parse.words != split.words:
        raise Invalid(f"{given.path}:{given.line} has other words than this tree, or no heads")
    return replace(split, heads=parse.heads, deps=parse.deps)

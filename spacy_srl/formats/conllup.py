"""Universal Propositions 2.0, in CoNLL-U Plus.

``global.columns`` names the columns. A predicate's line has its roleset, its arguments' heads
(``A0:2|A1:5``) and their spans (``A0:1-2|A1:4-5``). The released files have nothing else, and
take their words from a UD treebank.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..errors import FormatError
from ..files import StrPath, plain_name
from ..records import Argument, Frame, Sentence
from . import arcs, blocks, conllu
from .checks import Invalid, OnInvalid, check_encoding, check_sentence, count_dropped, located
from .labels import kind_of, long_role, read_roleset, short_role, split_roleset, write_roleset

COMPLETE = ("verb",)

_UD = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
_ROLES = ["PRED", "ARGHEADS", "ARGSPANS"]
# For a part of a file, which has lost the header: the layouts that UP publishes.
_USUAL = {len(names): names for names in (_UD[:1] + _ROLES, _UD[:8] + _ROLES, _UD + _ROLES)}
_HEADER = re.compile(r"#\s*global\.columns\s*=(.*)", re.IGNORECASE)
_PLACE = re.compile(r"([^\s|]+):([0-9]{1,9})(?:-([0-9]{1,9}))?")

Row = dict[str, str]


def column_names(comment: str) -> list[str] | None:
    """The names in a header, without prefixes such as ``UP:``, ``GOLD:`` and ``STANZA:``."""
    match = _HEADER.fullmatch(comment)
    if match is None:
        return None
    names = [name.rpartition(":")[2] for name in re.findall(r"[^\s\x00]+", match[1].upper())]
    return ["PRED" if name == "PREDS" else name for name in names]


def lists_arguments(cell: str) -> bool:
    return all(_PLACE.fullmatch(item) and item[0].isupper() for item in cell.split("|"))


def words_beside(path: Path) -> Path | None:
    """``de_gsd-up-dev.conllup`` annotates ``de_gsd-ud-dev.conllu``."""
    name = plain_name(path)
    if "-up-" not in name or not name.endswith(".conllup"):
        return None
    found = (path.with_name(name.replace("-up-", "-ud-")[:-1] + end) for end in ("", ".gz"))
    return next((file for file in found if file.is_file()), None)


def read(
    path: StrPath, on_invalid: OnInvalid, words: StrPath | None, counts: Counter[str]
) -> Iterator[Sentence]:
    words = words or words_beside(Path(path))
    treebank = None if words is None else _Treebank(words)
    names: list[str] | None = None
    document = None
    for block in blocks.read_blocks(path):
        names = next(filter(None, map(column_names, block.comments)), names)
        names = _check_names(names or _USUAL.get(len(_split(block.lines[0], 4))), path, block)
        notes = conllu.read_notes(block)
        count_dropped(conllu.unread_notes(block), counts)
        if "FORM" not in names and treebank is None:
            cause = "the file has no words: name its UD file with --words, or convert it first"
            raise FormatError(path, None, cause)
        with located(path, block.numbers, on_invalid):
            check_encoding([*block.lines, "".join(block.comments)])
            rows, text = _rows(block, names), None
            if treebank is not None and all(row.get("FORM", "_") == "_" for row in rows):
                source = treebank.find(notes.get("sent_id"))
                text, notes = treebank.rows(source), {**conllu.read_notes(source), **notes}
            document = notes.get("newdoc id", document) or None
            sentence = _parse(rows, text, notes)
            yield check_sentence(replace(sentence, document=document))


def _check_names(names: list[str] | None, path: StrPath, block: blocks.Block) -> list[str]:
    if names is None or not ({"ID", "PRED"} <= set(names) and set(_ROLES[1:]) & set(names)):
        cause = "'# global.columns = ' must name ID, UP:PRED, and UP:ARGHEADS or UP:ARGSPANS"
        raise FormatError(path, block.numbers[0], cause)
    return names


class _Treebank:
    """The sentences of a UD file, by their ids. UP leaves some out."""

    def __init__(self, path: StrPath) -> None:
        self.path, self.rest = path, blocks.read_blocks(path)
        self.passed: dict[str, blocks.Block] = {}

    def find(self, name: str | None) -> blocks.Block:
        if name is not None and name in self.passed:
            return self.passed.pop(name)
        for block in self.rest:
            own = conllu.read_notes(block).get("sent_id")
            if name is None or own is None or own == name:
                return block
            self.passed[own] = block
        missing = "fewer sentences" if name is None else f"no sentence {name!r:.60}"
        raise Invalid(f"{self.path} has {missing}: UP 2.0 annotates UD 2.9")

    def rows(self, block: blocks.Block) -> list[Row]:
        """A fault here is reported at its own file and line."""
        with located(self.path, block.numbers, None):
            check_encoding([*block.lines, "".join(block.comments)])
            return _rows(block, _UD)
        return []


def _split(line: str, size: int) -> list[str]:
    """Between tabs, a word may hold spaces."""
    cells = [cell for cell in (part.strip(" ") for part in line.split("\t")) if cell]
    spaced = blocks.split_cells(line)
    return cells if len(cells) >= size and len(spaced) != size else spaced


def _rows(block: blocks.Block, names: Sequence[str]) -> list[Row]:
    rows = []
    for index, line in enumerate(block.lines):
        cells = _split(line, len(names))
        if len(cells) != len(names) and conllu.is_word(cells[0]):
            raise Invalid(f"{len(cells)} column(s), expected {len(names)}", index)
        rows.append(dict(zip(names, cells, strict=False)))
    return rows


def _parse(rows: Sequence[Row], text: Sequence[Row] | None, notes: dict[str, str]) -> Sentence:
    table = [[row.get(name, "_") for name in _UD] for row in text or rows]
    universal = [cells[3] for cells in table if conllu.is_word(cells[0])]
    sentence = conllu.plain_sentence(table, notes)
    words = [index for index, row in enumerate(rows) if conllu.is_word(row.get("ID", ""))]
    if len(words) != len(sentence.words):
        raise Invalid(f"{len(words)} words, but the UD file's sentence has {len(sentence.words)}")
    places, frames = {index: word for word, index in enumerate(words)}, []
    for index, row in enumerate(rows):
        if any(row.get(name, "_") != "_" for name in _ROLES):
            if index not in places:
                raise Invalid("a range or an empty node has roles, but it is not a word", index)
            try:
                frames.append(_frame(row, places[index], sentence, universal[places[index]]))
            except Invalid as fault:
                raise Invalid(str(fault), index) from None
    complete = tuple(notes["complete"].split()) if "complete" in notes else COMPLETE
    if notes.get("propbank") == "no-up":
        complete = ()
    return replace(sentence, frames=tuple(frames), complete=complete)


def _places(cell: str, size: int) -> Iterator[tuple[str, int, int]]:
    for item in [] if cell == "_" else cell.split("|"):
        match = _PLACE.fullmatch(item)
        if match is None:
            raise Invalid(f"{item!r:.40} is not an argument like A0:2 or A0:1-2")
        start, end = int(match[2]) - 1, int(match[3] or match[2])
        if not 0 <= start < end <= size:
            raise Invalid(f"{item!r:.40} is empty or outside the {size} words")
        yield long_role(match[1]), start, end


def _frame(row: Row, predicate: int, sentence: Sentence, universal: str) -> Frame:
    if row["PRED"] == "_":
        raise Invalid("a word has arguments, but no roleset")
    size = len(sentence.words)
    spans = list(_places(row.get("ARGSPANS", "_"), size))
    found = []
    for role, head, _ in _places(row.get("ARGHEADS", "_"), size):
        around = next((s for s in spans if s[0] == role and s[1] <= head < s[2]), None)
        if around is not None:
            spans.remove(around)
        found.append(Argument(role, around and around[1:], head))
    found += [Argument(role, (start, end)) for role, start, end in spans]
    span, arguments = None, []
    for argument in sorted(found, key=lambda argument: argument.extent[0]):
        start, end = argument.extent
        if argument.role != "V":
            arguments.append(argument)
        elif not start <= predicate < end:
            arguments.append(replace(argument, role="C-V"))
        elif end - start > 1:
            span = (start, end)
    # Most languages' own tags say nothing to kind_of, or mislead it.
    tag = sentence.tags[predicate] if sentence.tags and universal == "_" else universal
    lemma = sentence.lemmas[predicate] if sentence.lemmas else split_roleset(row["PRED"])[0]
    return Frame(predicate, tuple(arguments), read_roleset(row["PRED"]), kind_of(tag), lemma, span)


def dump(sentences: Iterable[Sentence]) -> Iterator[str]:
    yield f"# global.columns = {' '.join([*_UD, *(f'UP:{name}' for name in _ROLES)])}\n"
    for comments, sentence in conllu.with_comments(sentences, COMPLETE):
        yield comments
        rolesets, heads, spans = (["_"] * len(sentence.words) for _ in _ROLES)
        for frame in sentence.frames:
            rolesets[frame.predicate] = blocks.to_cell(write_roleset(frame, sentence), "_")
            heads[frame.predicate], spans[frame.predicate] = _write_arguments(frame)
        yield from blocks.write_rows([*conllu.ud_columns(sentence), rolesets, heads, spans])


def _write_arguments(frame: Frame) -> tuple[str, str]:
    heads, spans = [], []
    own = [] if frame.span is None else [Argument("V", frame.span, frame.predicate)]
    for argument in sorted([*frame.arguments, *own], key=lambda argument: argument.extent[0]):
        role = short_role(arcs.writable_role(argument.role))
        if argument.head is not None:
            heads.append(f"{role}:{argument.head + 1}")
        if argument.span is not None:
            spans.append(f"{role}:{argument.span[0] + 1}-{argument.span[1]}")
    return "|".join(heads) or "_", "|".join(spans) or "_"

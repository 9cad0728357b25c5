"""Universal Propositions 1.0 in both its layouts, and plain CoNLL-U.

English has the ten CoNLL-U columns and then the roleset. German, like the other projected
languages, has eight of them, then ``Y`` and the roleset. A column a predicate follows.
An earlier English layout has the roleset and the roles in MISC.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from ..files import StrPath
from ..records import KINDS, Sentence
from . import arcs, blocks
from .checks import Invalid, OnInvalid, check_encoding, check_sentence, count_dropped, located
from .labels import kind_of, long_role, read_roleset, short_role, split_roleset, write_roleset
from .offsets import lay_out

_NOTE = re.compile(r"#\s*(sent_id|newdoc id|text|propbank|complete)\b\s*=?\s*(.*)")
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")
_NO_SPACE = "SpaceAfter=No"
_BLANKS = ("", "_", "-")
_LOOKAHEAD = 200


def read(path: StrPath, on_invalid: OnInvalid, counts: Counter[str]) -> Iterator[Sentence]:
    rest = blocks.read_blocks(path)
    # Without a predicate, a German sentence looks like plain CoNLL-U, where roles are
    # unknown and not absent. Only the sentences around it can tell.
    first, german = [], False
    for block in rest:
        first.append(block)
        rows = [blocks.split_fields(line, 10) for line in block.lines]
        german = any(row[8:9] == ["Y"] for row in rows)
        if german or len(first) == _LOOKAHEAD or any(len(row) > 10 for row in rows):
            break
    document = None
    for block in chain(first, rest):
        notes = read_notes(block)
        count_dropped(unread_notes(block), counts)
        document = notes.get("newdoc id", document) or None
        rows = [blocks.split_fields(line, 10) for line in block.lines]
        kept = [index for index, row in enumerate(rows) if is_word(row[0])]
        with located(path, [block.numbers[i] for i in kept] or block.numbers, on_invalid):
            check_encoding([block.lines[i] for i in kept])
            check_encoding(["".join(block.comments)])
            sentence = _parse(_roles_from_misc([rows[i] for i in kept]), german, notes)
            spaces = None if german else _spaces(rows, sentence.words, "text" in notes)
            yield check_sentence(replace(sentence, spaces=spaces, document=document))


def read_notes(block: blocks.Block) -> dict[str, str]:
    notes = {"newdoc id": ""} if "# newdoc" in block.comments else {}
    return notes | {m[1]: m[2] for m in map(_NOTE.fullmatch, block.comments) if m}


def unread_notes(block: blocks.Block) -> Iterator[str]:
    others = (line for line in block.comments if not _NOTE.fullmatch(line))
    keys = (line.partition("=")[0].strip("# \t") for line in others if "=" in line)
    return (key for key in keys if key != "global.columns")


def is_word(index: str) -> bool:
    return not (_RANGE.fullmatch(index) or _EMPTY_NODE.fullmatch(index))


def plain_sentence(rows: Sequence[Sequence[str]], notes: dict[str, str]) -> Sentence:
    """The words and syntax in CoNLL-U's own ten columns."""
    sentence = _parse([row for row in rows if is_word(row[0])], False, notes)
    return replace(sentence, spaces=_spaces(rows, sentence.words, "text" in notes))


def _roles_from_misc(rows: list[list[str]]) -> list[list[str]]:
    """Give columns to ``Roleset=sell.01|Args=V/_``, which has a role for each predicate."""
    if any(len(row) != 10 for row in rows):
        return rows
    pairs = ((item.partition("=") for item in row[9].split("|")) for row in rows)
    fields = [{key.lower(): value for key, _, value in row} for row in pairs]
    if not any("roleset" in row or "args" in row for row in fields):
        return rows
    rolesets = [row.get("roleset", "") for row in fields]
    predicates = sum(roleset not in _BLANKS for roleset in rolesets)
    widened = []
    for index, row in enumerate(rows):
        roles = fields[index].get("args", "").split("/")
        if len(roles) == 1 and roles[0] in _BLANKS:
            roles *= predicates
        if len(roles) != predicates:
            raise Invalid(f"{predicates} predicate(s) but {len(roles)} role(s) in Args", index)
        added = ("_" if cell in _BLANKS else cell for cell in (rolesets[index], *roles))
        widened.append([*row, *added])
    return widened


def _parse(rows: Sequence[Sequence[str]], german: bool, notes: dict[str, str]) -> Sentence:
    if not rows:
        raise Invalid("a sentence has no words")
    columns = blocks.to_columns(rows, 10)
    blocks.check_indices(columns[0], 1)
    lemmas, universal, tags = columns[2:5]
    german = german or "Y" in columns[8]
    at = 9 if german else 10
    rolesets = columns[at] if at < len(columns) else ()
    predicates = [row for row, roleset in enumerate(rolesets) if roleset != "_"]
    blocks.check_column_count(len(predicates), len(columns[at + 1 :]))
    frames = []
    for row, column in zip(predicates, columns[at + 1 :], strict=True):
        kind = "verb" if german else kind_of(tags[row]) or kind_of(universal[row])
        lemma = split_roleset(rolesets[row])[0] if lemmas[row] == "_" else lemmas[row]
        frames.append(arcs.to_frame(column, row, read_roleset(rolesets[row]), kind, lemma))
    complete: tuple[str, ...] = ("verb",) if german else KINDS
    if "complete" in notes:
        complete = tuple(notes["complete"].split())
    elif not rolesets or notes.get("propbank") == "no-up":
        complete = ()
    return Sentence(
        words=columns[1],
        frames=tuple(frames),
        complete=complete,
        lemmas=blocks.known(lemmas, "_"),
        tags=blocks.known(tags, "_") or blocks.known(universal, "_"),
        heads=arcs.read_heads(columns[6]),
        deps=blocks.known(columns[7], "_"),
        id=notes.get("sent_id") or None,
    )


def _spaces(
    rows: Iterable[Sequence[str]], words: Sequence[str], has_text: bool
) -> tuple[bool, ...] | None:
    glued: set[str] = set()
    for row in rows:
        last = row[0]
        if match := _RANGE.fullmatch(row[0]):
            start, end = int(match[1]), int(match[2])
            last = str(end)
            # "do" and "n't" are written together. "de" and "el" only stand for "del".
            if end <= len(words) and ["".join(words[start - 1 : end])] == row[1:2]:
                glued.update(map(str, range(start, end)))
        if len(row) > 9 and _NO_SPACE in row[9].split("|"):
            glued.add(last)
    if not (glued or has_text):
        return None
    return tuple(str(index + 1) not in glued for index in range(len(words)))


def with_comments(
    sentences: Iterable[Sentence], usual: tuple[str, ...], german: bool = False
) -> Iterator[tuple[str, Sentence]]:
    """Each sentence after its comment lines. ``usual`` are the layout's own complete kinds."""
    document = None
    for sentence in sentences:
        notes = []
        if sentence.document != document:
            document = sentence.document
            notes.append(f"newdoc id = {document}" if document else "newdoc")
        if sentence.id:
            notes.append(f"sent_id = {sentence.id}")
        if sentence.spaces and not german:
            notes.append(f"text = {lay_out(sentence)[0]}")
        if sentence.complete != usual or (german and not sentence.frames):
            notes.append(f"complete = {' '.join(sentence.complete)}")
        yield "".join(f"# {' '.join(note.split())}\n" for note in notes), sentence


def ud_columns(sentence: Sentence) -> list[list[str]]:
    size = len(sentence.words)
    blank = ["_"] * size
    return [
        [str(index + 1) for index in range(size)],
        blocks.to_cells(sentence.words, size, "_"),
        blocks.to_cells(sentence.lemmas, size, "_"),
        blank,
        blocks.to_cells(sentence.tags, size, "_"),
        blank,
        arcs.write_heads(sentence),
        blocks.to_cells(sentence.deps, size, "_"),
        blank,
        ["_" if space else _NO_SPACE for space in sentence.spaces or [True] * size],
    ]


def dump(sentences: Iterable[Sentence], german: bool = False) -> Iterator[str]:
    spell = short_role if german else long_role
    for comments, sentence in with_comments(sentences, ("verb",) if german else KINDS, german):
        yield comments
        marks, rolesets = (["_"] * len(sentence.words) for _ in range(2))
        for frame in sentence.frames:
            marks[frame.predicate] = "Y"
            rolesets[frame.predicate] = blocks.to_cell(write_roleset(frame, sentence), "_")
        columns = ud_columns(sentence)
        front = [*columns[:8], marks] if german else columns
        roles = [arcs.write_roles(frame, spell, not german) for frame in sentence.frames]
        yield from blocks.write_rows([*front, rolesets], roles)

"""GUM, LitBank and GAP as Docs, each with the mentions that its annotators marked."""

from __future__ import annotations

import csv
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

_BRACKET = re.compile(r"\((\d+)[^()|]*(\))?|(\d+)\)")
_CLAUSES = "acl", "appos", "parataxis", "advcl:relcl"
_CASES = {"nsubj": 0, "nsubj:pass": 0, "obj": 1, "obl": 1, "nmod": 1, "nmod:poss": 2}
_FORMS = ("it", "it", "its"), ("they", "them", "their")
_CLOSE = 160  # characters after an entity's last mention, within which a pronoun would be natural


class Marked(NamedTuple):
    """A mention, in characters. Only GUM has the trees that give the last four."""

    entity: str
    start: int
    end: int
    head: int = -1  # where its head starts
    core: int = -1  # where it ends without its clauses, its appositions and its "'s"
    is_group: bool = False  # "Acme and Bolt", which has the head of "Acme"
    stand_in: str = ""  # the form of "it" or "they" that would fit in its place


class Annotated(NamedTuple):
    name: str
    doc: Doc
    mentions: list[Marked]
    governors: dict[int, int] | None = None  # GUM's trees, by where each word starts
    types: dict[str, str] | None = None  # GUM's, by entity: "person", "place" and so on


def read_gum(assets: Path, nlp: Language) -> Iterator[Annotated]:
    """As raw text, with an empty line between paragraphs. GUM's test documents are left out."""
    test = gum_split(assets, "test")
    for path in sorted((assets / "gum" / "dep").glob("*.conllu")):
        text, mentions, governors = "", [], {}
        source = path.read_text(encoding="utf-8")
        types = dict(re.findall(r"\((\d+)-([a-z]+)-", source))
        for block in source.strip().split("\n\n"):
            if text and "# newpar" in block:
                text = text.rstrip() + "\n\n"
            rows = [line.split("\t") for line in block.splitlines() if line[0] != "#"]
            words, starts, joined, space = [], [], 0, ""
            for row in rows:
                if "-" in row[0]:
                    joined, space = int(row[0].partition("-")[2]), _space(row)
                elif row[0].isdigit():
                    words.append(row)
                    starts.append(len(text))
                    text += row[1] + (space * (len(words) == joined))
                    text += _space(row) * (len(words) > joined)
            for row, start in zip(words, starts, strict=True):
                if row[7] != "punct":
                    governors[start] = [-1, *starts][int(row[6])]
            marks = ("".join(re.findall(r"Entity=([^|]*)", row[9])) for row in words)
            mentions += [_gum_mention(words, starts, *found) for found in _brackets(marks)]
        if path.stem not in test:
            yield Annotated(path.stem, nlp.make_doc(text.rstrip()), mentions, governors, types)


def gum_split(assets: Path, split: str) -> set[str]:
    text = (assets / "gum" / "splits.md").read_text(encoding="utf-8")
    return set(re.findall(r"GUM_\w+", text.partition(f"## {split}")[2].partition("##")[0]))


def _space(row: list[str]) -> str:
    return "" if "SpaceAfter=No" in row[9] else " "


def _gum_mention(rows: list[list[str]], starts: list[int], entity: str, words: range) -> Marked:
    governors = [int(row[6]) - 1 for row in rows]
    outer = [i for i in words if governors[i] not in words]
    head = next((i for i in outer if rows[i][7] != "punct"), words[0])
    cut: set[int] = {i for i in words if i > head and rows[i][7].startswith(_CLAUSES)}
    while more := {i for i in words if governors[i] in cut} - cut:
        cut |= more
    last = max(head, min(cut, default=words.stop) - 1)
    while last > head and rows[last][4] in ("POS", ",", ":", "."):
        last -= 1
    end, core = (starts[i] + len(rows[i][1]) for i in (words[-1], last))
    is_group = any(governors[i] == head and rows[i][7] == "conj" for i in words)
    tag, case = rows[head][4], _CASES.get(rows[head][7])
    fits = tag.startswith("NN") and case is not None
    stand_in = _FORMS[is_group or tag.endswith("S")][case or 0] if fits else ""
    return Marked(entity, starts[words[0]], end, starts[head], core, is_group, stand_in)


def with_more_pronouns(annotated: Annotated, nlp: Language) -> Annotated:
    """A GUM document with "it" and "they" for repeated mentions, since it has few of those."""
    source, types = annotated.doc.text, annotated.types or {}
    text, done, replaced = "", 0, []
    ends: dict[str, int] = {}  # of each entity's last mention
    moves = [(0, 0)]  # from each place on, how far the text has moved
    for m in sorted(annotated.mentions, key=lambda m: (m.start, -m.end)):
        kind = types.get(m.entity)
        fits = m.stand_in and kind != "time" and (kind != "person" or m.stand_in in _FORMS[1])
        if fits and m.start >= done and 0 < m.start - ends.get(m.entity, -_CLOSE) < _CLOSE:
            text += source[done : m.start]
            opens = text.rstrip(' "“')[-1:] in ".?!\n"
            text += m.stand_in.capitalize() if opens else m.stand_in
            done = m.end
            moves.append((done, len(text) - done))
            replaced.append(m)
        ends[m.entity] = m.end

    def moved(place: int) -> int:
        return place + moves[bisect_right(moves, place, key=lambda move: move[0]) - 1][1]

    mentions = [
        Marked(m.entity, moved(m.start), moved(m.end), -1 if m in replaced else moved(m.head))
        for m in annotated.mentions
        if not any(r != m and r.start <= m.start and m.end <= r.end for r in replaced)
    ]
    return Annotated(annotated.name, nlp.make_doc(text + source[done:]), mentions, types=types)


def _brackets(marks: Iterable[str]) -> Iterator[tuple[str, range]]:
    opened: dict[str, list[int]] = defaultdict(list)
    for word, mark in enumerate(marks):
        for entity, at_once, closed in _BRACKET.findall(mark):
            if entity:
                opened[entity].append(word)
            if (at_once or closed) and opened[entity or closed]:
                yield entity or closed, range(opened[entity or closed].pop(), word + 1)


def read_litbank(assets: Path, nlp: Language) -> Iterator[Annotated]:
    """Only people and places are marked."""
    for path in sorted((assets / "litbank" / "coref" / "conll").glob("*.conll")):
        lines = re.sub(r"(?m)^#.*\n?", "", path.read_text(encoding="utf-8")).strip("\n")
        blocks = [block.splitlines() for block in lines.split("\n\n")]
        rows = [line.split("\t") for block in blocks for line in block]
        firsts = [i == 0 for block in blocks for i in range(len(block))]
        doc = Doc(nlp.vocab, [row[3] for row in rows], sent_starts=list(firsts))
        found = _brackets(row[-1] for row in rows)
        spans = ((entity, doc[words.start : words.stop]) for entity, words in found)
        yield Annotated(path.stem, doc, [Marked(e, s.start_char, s.end_char) for e, s in spans])


def read_gap(assets: Path, nlp: Language) -> Iterator[Annotated]:
    """One pronoun and two names, of which at most one is its entity."""
    for split in ("development", "validation"):
        text = (assets / "gap-coreference" / f"gap-{split}.tsv").read_text(encoding="utf-8")
        for row in csv.DictReader(text.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
            mentions = []
            for column in ("Pronoun", "A", "B"):
                entity = "Pronoun" if row.get(f"{column}-coref") == "TRUE" else column
                start = int(row[f"{column}-offset"])
                mentions.append(Marked(entity, start, start + len(row[column])))
            yield Annotated(f"GAP_{row['ID']}", nlp.make_doc(row["Text"]), mentions)


def read_written(path: Path, nlp: Language) -> Iterator[Annotated]:
    """A text a line, as in "[Ann]1 sold her1 boat". A pronoun without a number has no entity."""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines()):
        text, mentions, opened = "", [], []
        for piece in re.findall(r"\[|\]\d|\b[A-Za-z]+\d\b|.", line):
            if piece == "[":
                opened.append(len(text))
            elif len(piece) == 1:
                text += piece
            else:
                start = opened.pop() if piece[0] == "]" else len(text)
                text += piece[:-1].removeprefix("]")
                mentions.append(Marked(piece[-1], start, len(text)))
        if text and not text.startswith("#"):
            yield Annotated(f"written_{number}", nlp.make_doc(text), mentions)

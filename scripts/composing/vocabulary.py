"""The words and verbs that sentences are composed of, from the two files beside this one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

import srsly

from ..transforms.inflection import SINGULAR, Verbs

_DOUBLES = re.compile(r"^[^aeiou]*[aeiou][^aeiouwxy]$")  # "chop", "chopped"


class Slot(NamedTuple):
    role: str
    fillers: list[str]
    optional: bool = False


class Deed(NamedTuple):
    roleset: str
    instrument: Slot | None


class Pattern(NamedTuple):
    """The first slot is the subject."""

    roleset: str
    slots: list[Slot]


class Conjugations(Verbs):
    """The forms of the vocabulary's verbs, which no corpus need show."""

    def __init__(self, irregular: str) -> None:
        super().__init__(())
        for lemma, past, participle in map(str.split, irregular.split(",")):
            self._forms[lemma, "VBD"], self._forms[lemma, "VBN"] = past, participle

    def form(self, lemma: str, tag: str, number: str = SINGULAR) -> str:
        if lemma == "be" or tag in ("VB", "VBP") or (lemma, tag) in self._forms:
            return super().form(lemma, tag, number)
        softened = re.sub(r"(?<![aeiou])y$", "ie", lemma)
        if tag == "VBZ":
            return softened + ("es" if lemma.endswith(("s", "sh", "ch", "x")) else "s")
        doubled = lemma + lemma[-1]
        doubles = _DOUBLES.match(lemma) or self._forms.get((lemma, "VBD")) == doubled + "ed"
        if tag == "VBG":
            stem = re.sub(r"(?<![ey])e$", "", re.sub("ie$", "y", lemma))
            return (doubled if doubles else stem) + "ing"
        return (doubled if doubles else softened.removesuffix("e")) + "ed"


@dataclass(frozen=True)
class Vocabulary:
    """The two files say what each part holds. ``patterns`` has groups of like verbs, by section."""

    lists: dict[str, list[str]]
    deeds: dict[str, list[Deed]]
    patterns: dict[str, list[list[Pattern]]]
    duties: list[str]
    charges: dict[str, list[str]]
    participles: dict[str, str]
    verbs: Conjugations

    @classmethod
    def read(cls) -> Vocabulary:
        words, verbs = (
            srsly.read_yaml(Path(__file__).with_name(name)) for name in ("words.yml", "verbs.yml")
        )
        return cls(
            {name: [entry.strip() for entry in text.split(",")] for name, text in words.items()},
            {thing: list(_deeds(lines)) for thing, lines in verbs["deeds"].items()},
            {name: list(map(_patterns, verbs[name])) for name in ("clauses", "news", "terse")},
            verbs["duties"].split(),
            {roleset: text.split() for roleset, text in verbs["charges"].items()},
            verbs["participles"],
            Conjugations(verbs["irregular"]),
        )

    def expand(self, text: str, random: Random) -> str:
        """With an entry in place of each list's name. Names that are no list's stay."""

        def entry(found: re.Match[str]) -> str:
            entries = self.lists.get(found[1])
            return self.expand(random.choice(entries), random) if entries else found[0]

        return re.sub(r"@([a-z-]+)", entry, text)


def _slot(text: str) -> Slot:
    role, fillers = text.split(maxsplit=1)
    return Slot(role.rstrip("?"), [f.strip() for f in fillers.split("|")], role.endswith("?"))


def _deeds(lines: Mapping[str, str]) -> Iterator[Deed]:
    for rolesets, instrument in lines.items():
        for roleset in rolesets.split():
            yield Deed(roleset, _slot(instrument) if instrument else None)


def _patterns(line: Mapping[str, str]) -> list[Pattern]:
    ((rolesets, slots),) = line.items()
    return [Pattern(roleset, list(map(_slot, slots.split(";")))) for roleset in rolesets.split()]

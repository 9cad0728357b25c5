"""Which transformations are chained, and how much of the output each chain makes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from spacy_srl.records import Sentence

from . import attribution, focus, joining, order, print_style, simple, surface, voice
from .draft import Declined
from .stock import Stock

Transformation = Callable[[Sentence, Random, Stock], Sentence]
# An optional transformation, with the chance that it is tried.
Option = tuple[Transformation, float]

# A rare construction is made a few times from each source that allows it, and no more.
ROUNDS = 6
LONGEST = 50
_NO_SUCH_ROLE = "R-ARGM-PRR"  # PropBank has no label for a pronoun that stands for a predicate

_PLAIN: tuple[Option, ...] = (
    (simple.shorten, 0.55),
    (simple.name_pronouns, 0.85),
    (simple.swap_names, 0.3),
    (simple.change_tense, 0.2),
)
_VARIED = (*_PLAIN, (voice.passive, 0.25))
_LONG = (*_PLAIN[1:], (voice.passive, 0.15))
_RENAMED: tuple[Option, ...] = ((simple.swap_names, 0.4),)
_TIMED: tuple[Option, ...] = ((order.add_time, 0.12),)
_REPORTED: tuple[Option, ...] = (
    (joining.connect, 0.08),  # a clause loses its own conjunction when it leaves its sentence
    (attribution.trailing, 0.05),
    (print_style.dateline, 0.02),
)
_NOISE: tuple[Option, ...] = (
    (surface.split_hyphens, 0.9),
    (surface.drop_stop, 0.05),
    (surface.misspell, 0.03),
    (surface.recase, 0.03),
)


@dataclass(frozen=True)
class Recipe:
    """One transformation, with what may come before and after it.

    It starts from the corpus's single clauses, or from its ``whole`` sentences. To save time,
    it tries only those that have one of the relations in ``needs``.
    """

    name: str
    share: float
    transformation: Transformation
    before: tuple[Option, ...] = _VARIED
    after: tuple[Option, ...] = _REPORTED
    whole: bool = False
    needs: tuple[str, ...] = ("root",)


RECIPES = (
    Recipe("simple", 8, simple.shorten, _PLAIN[1:], _TIMED),
    Recipe("passive", 13, voice.passive, _PLAIN, _TIMED + _REPORTED, needs=("obj", "iobj")),
    Recipe("agent", 2, voice.add_agent, _PLAIN, _TIMED + _REPORTED, needs=("aux:pass",)),
    Recipe("active", 2, voice.active, (*_PLAIN, (voice.add_agent, 1)), needs=("aux:pass",)),
    Recipe(
        "dative", 2, voice.dative, _PLAIN, ((voice.passive, 0.25), *_TIMED), needs=("iobj", "obl")
    ),
    Recipe("moved-adjunct", 8, order.move_adjunct, _LONG),
    Recipe("added-time", 3, order.add_time),
    Recipe("topicalised", 1.5, order.topicalise, _PLAIN),
    Recipe("inverted", 0.5, order.invert, needs=("obl",)),
    Recipe("it-cleft", 3, focus.it_cleft, after=()),
    Recipe("wh-cleft", 1.5, focus.wh_cleft, _PLAIN, ()),
    Recipe("question", 4, focus.question, after=()),
    Recipe("relative", 10, joining.relative, (*_PLAIN, (voice.passive, 0.4))),
    Recipe("appositive", 3, joining.appositive),
    Recipe("coordinated", 4, joining.coordinate),
    Recipe("headline", 5, print_style.headline, (*_PLAIN, (voice.passive, 0.35)), ()),
    Recipe("trailing-said", 6, attribution.trailing, _RENAMED, (), whole=True),
    Recipe("medial-said", 2, attribution.medial, _RENAMED, (), whole=True),
    Recipe("leading-said", 2, attribution.leading, _RENAMED, (), whole=True),
    Recipe("according-to", 2, attribution.according_to, _RENAMED, (), whole=True),
    Recipe("dateline", 2, print_style.dateline, (*_RENAMED, (attribution.trailing, 0.3)), (), True),
    Recipe("numbered", 2, print_style.number, _RENAMED, (), whole=True),
    Recipe("citation", 2, print_style.cite, _RENAMED, (), whole=True),
    Recipe("names", 3, simple.swap_names, (), ((joining.appositive, 0.3),), whole=True),
    Recipe("case", 2, surface.recase, (), (), whole=True),
    Recipe("typo", 2, surface.misspell, (), (), whole=True),
    Recipe("hyphens", 0.5, surface.split_hyphens, (), (), whole=True),
)


def transform(sentences: Sequence[Sentence], size: int, seed: int) -> dict[str, list[Sentence]]:
    """Up to ``size`` new and distinct sentences, by recipe. Each id starts with its source's."""
    stock = Stock(sentences)
    whole = [s for s in sentences if s.frames and 4 <= len(s.words) <= LONGEST]
    seen = {sentence.words for sentence in sentences}
    supplies = {
        r.name: _supply(
            r, whole if r.whole else stock.clauses, stock, seen, Random(f"{seed} {r.name}")
        )
        for r in RECIPES
    }
    made: dict[str, list[Sentence]] = {recipe.name: [] for recipe in RECIPES}
    # What one recipe cannot supply is shared among the others.
    live, missing = list(RECIPES), size
    while live and missing:
        unit = missing / sum(recipe.share for recipe in live)
        for recipe in list(live):
            wanted = min(missing, max(1, round(unit * recipe.share)))
            batch = list(islice(supplies[recipe.name], wanted))
            made[recipe.name] += batch
            missing -= len(batch)
            if len(batch) < wanted:
                live.remove(recipe)
    return made


def _supply(
    recipe: Recipe,
    sources: Sequence[Sentence],
    stock: Stock,
    seen: set[tuple[str, ...]],
    random: Random,
) -> Iterator[Sentence]:
    count, pool = 0, [s for s in sources if any(dep in recipe.needs for dep in s.deps or ())]
    for _ in range(ROUNDS):
        random.shuffle(pool)
        fitting = []
        for source in pool:
            try:
                sentence = _optionally(source, recipe.before, random, stock)
                sentence = recipe.transformation(sentence, random, stock)
            except Declined:
                continue
            fitting.append(source)
            noise = tuple(option for option in _NOISE if option[0] is not recipe.transformation)
            sentence = _optionally(sentence, recipe.after + noise, random, stock)
            roles = (argument.role for frame in sentence.frames for argument in frame.arguments)
            if sentence.words not in seen and _NO_SUCH_ROLE not in roles:
                seen.add(sentence.words)
                count += 1
                yield replace(sentence, id=f"{source.id or ''}+{recipe.name}-{count}")
        pool = fitting


def _optionally(
    sentence: Sentence, options: Sequence[Option], random: Random, stock: Stock
) -> Sentence:
    for transformation, chance in options:
        if random.random() < chance:
            with suppress(Declined):
                sentence = transformation(sentence, random, stock)
    return sentence

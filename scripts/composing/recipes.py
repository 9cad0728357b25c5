"""How much of the output each construction makes, and how it is then transformed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

from spacy_srl.records import Sentence

from ..transforms import attribution, focus, joining, order, print_style, simple, surface, voice
from ..transforms.draft import Declined
from ..transforms.recipes import Option, optionally
from ..transforms.stock import Stock
from . import constructions
from .page import Page
from .vocabulary import Vocabulary

_STOCK = 600  # sentences, which relative clauses borrow from
_TRIES = 20  # for each sentence, after which a construction has run out of new ones

_VARIED: tuple[Option, ...] = (
    (voice.passive, 0.22),
    (simple.change_tense, 0.12),
    (order.move_adjunct, 0.12),
    (focus.it_cleft, 0.03),
    (focus.question, 0.03),
    (joining.relative, 0.05),
)
_NOISE: tuple[Option, ...] = (
    (attribution.trailing, 0.02),
    (surface.drop_stop, 0.04),
    (surface.misspell, 0.03),
    (surface.recase, 0.03),
)


class Recipe(NamedTuple):
    share: float
    construction: Callable[[Page], Sentence]
    after: tuple[Option, ...] = ()


RECIPES = {
    "with-phrase": Recipe(22, constructions.with_phrase, _VARIED),
    "adverb": Recipe(11, constructions.adverb),
    "gerund": Recipe(6, constructions.gerund),
    "charge": Recipe(3, constructions.charge),
    "shared-object": Recipe(4, constructions.shared_object),
    "adjunct-relative": Recipe(4, constructions.adjunct_relative),
    "infinitival": Recipe(3, constructions.infinitival_relative),
    "duration": Recipe(4, constructions.duration),
    "duty": Recipe(3, constructions.duty),
    "clause": Recipe(
        13, partial(constructions.patterned, "clauses"), ((voice.dative, 0.5), *_VARIED[::2])
    ),
    "news": Recipe(
        9, partial(constructions.patterned, "news"), (_VARIED[0], (print_style.headline, 0.35))
    ),
    "terse": Recipe(18, partial(constructions.patterned, "terse"), ((print_style.headline, 0.7),)),
}


def compose(size: int, seed: int) -> dict[str, list[Sentence]]:
    """Up to ``size`` distinct sentences, by recipe. Only their verbs have frames."""
    vocabulary, random = Vocabulary.read(), Random(seed)

    def drafts(recipe: Recipe, count: int) -> Iterator[Sentence]:
        for number in range(count * _TRIES):
            with suppress(Declined):
                yield replace(recipe.construction(Page(vocabulary, random)), id=str(number))

    stock = Stock(list(islice(drafts(RECIPES["clause"], _STOCK), _STOCK)))
    stock.verbs = vocabulary.verbs
    total, made = sum(recipe.share for recipe in RECIPES.values()), {}
    for name, recipe in RECIPES.items():
        count = int(size * recipe.share / total)
        found: dict[tuple[str, ...], Sentence] = {}
        for draft in drafts(recipe, count):
            if len(found) == count:
                break
            sentence = optionally(draft, recipe.after + _NOISE, random, stock)
            found[sentence.words] = replace(sentence, id=f"{name}-{draft.id}", complete=("verb",))
        made[name] = list(found.values())
    return made

"""What the frame files say of each roleset's numbered roles, as features that rolesets share.

``ARG2`` means something else under each roleset, and a corpus shows few of them. A trait such as
"is a goal" or "opens with *to*" carries what was learnt of one roleset over to the others.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ..records import Argument, Roleset, Sentence
from .inventory import Inventory

NUMBERED = tuple(f"ARG{number}" for number in range(6))
_MOST_TRAITS = 8  # of one role
_RAREST_SHARE = 0.002  # of the rolesets; a rarer trait is too seldom seen to be learnt


def learn_traits(
    inventory: Inventory, rolesets: Mapping[str, Roleset], examples: Iterable[Sentence]
) -> None:
    uses: dict[tuple[str | None, str], Counter[str]] = defaultdict(Counter)
    for example in examples:
        for frame in example.frames:
            for argument in frame.arguments:
                uses[frame.roleset, argument.role].update(_use(example, frame.extent, argument))
    described = {
        name: [_describe(roleset, role, uses[name, role]) for role in NUMBERED]
        for name, roleset in rolesets.items()
    }
    counts = Counter(t for roles in described.values() for t in set().union(*roles))
    inventory.learn_values(
        "trait", (t for t, count in counts.items() if count >= _RAREST_SHARE * len(rolesets))
    )
    ids = {trait: i for i, trait in enumerate(inventory.values["trait"], 1)}
    for name, roles in described.items():
        inventory.traits[name] = [[ids[t] for t in ts if t in ids][:_MOST_TRAITS] for ts in roles]


def _use(example: Sentence, predicate: tuple[int, int], argument: Argument) -> list[str]:
    start = argument.extent[0]
    if start < predicate[0]:
        return ["before"]
    return ["next" if start == predicate[1] else "later", f"opens {example.words[start].lower()}"]


def _describe(roleset: Roleset, role: str, uses: Counter[str]) -> list[str]:
    if role not in roleset.roles:
        return [f"no {role}"]
    links = [f"is {link}" for name, link in roleset.links if name == role]
    return [role, *links, *(use for use, _ in uses.most_common())]


def trait_ids(candidates: Sequence[Iterable[int]], most: int, inventory: Inventory) -> np.ndarray:
    """(P, C, numbered roles, traits), padded with 0. A roleset without a frame file has none."""
    ids = np.zeros((len(candidates), most, len(NUMBERED), _MOST_TRAITS), np.int64)
    for p, senses in enumerate(candidates):
        for c, sense in enumerate(senses):
            for r, traits in enumerate(inventory.traits.get(inventory.lexicon.rolesets[sense], ())):
                ids[p, c, r, : len(traits)] = traits
    return ids

"""CoNLL-2008, whose words are split at hyphens and slashes.

ID FORM LEMMA GPOS PPOS SPLIT_FORM SPLIT_LEMMA PPOSS HEAD DEPREL PRED, then a column a predicate.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..files import StrPath
from ..records import Sentence
from . import arcs, blocks, conll09
from .checks import OnInvalid
from .escapes import unescape
from .labels import kind_of, read_roleset, split_roleset

# NomBank's support verbs, which are not arguments.
_SUPPORT = "SU"


def read(path: StrPath, on_invalid: OnInvalid = None) -> Iterator[Sentence]:
    return blocks.read_sentences(path, _parse, on_invalid)


def _parse(block: blocks.Block) -> Sentence:
    columns = blocks.to_columns([blocks.split_fields(line, 11) for line in block.lines], 11)
    indices, whole, _, gold, _, words, lemmas, guessed, heads, deps, rolesets = columns[:11]
    blocks.check_indices(indices, 1)
    # The gold tag is that of the whole token, so a piece takes its predicted one.
    tags = [
        gold[row] if gold[row] != "_" and whole[row] == word else guessed[row]
        for row, word in enumerate(words)
    ]
    predicates = [row for row, roleset in enumerate(rolesets) if roleset != "_"]
    blocks.check_column_count(len(predicates), len(columns[11:]))
    frames = []
    for row, column in zip(predicates, columns[11:], strict=True):
        roles = ["_" if cell == _SUPPORT else cell for cell in column]
        lemma = split_roleset(rolesets[row])[0] if lemmas[row] == "_" else lemmas[row]
        roleset, kind = read_roleset(rolesets[row]), kind_of(tags[row])
        frames.append(arcs.to_frame(roles, row, roleset, kind, lemma))
    return Sentence(
        words=tuple(map(unescape, words)),
        frames=tuple(frames),
        complete=conll09.COMPLETE,
        lemmas=blocks.known(lemmas, "_"),
        tags=blocks.known(tags, "_"),
        heads=arcs.read_heads(heads),
        deps=blocks.known(deps, "_"),
    )

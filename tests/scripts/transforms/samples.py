"""A small treebank, and a way to read a sentence's labels at a glance."""

from contextlib import suppress
from random import Random

from scripts.transforms.draft import Declined
from scripts.transforms.stock import Stock
from spacy_srl.formats.checks import check_sentence
from spacy_srl.records import Argument, Frame, Sentence


def build(name, rows, *frames):
    """A word is ``text/tag/head/dep[/lemma]``, and an argument ``role:start:end:head``."""
    cells = [row.split("/") for row in rows.split()]
    words, tags, heads, deps = (tuple(cell[i] for cell in cells) for i in range(4))
    lemmas = tuple(cell[4] if len(cell) > 4 else cell[0] for cell in cells)
    built = []
    for frame in frames:
        predicate, roleset, *arguments = frame.split()
        parts = [(a.split(":")[0], *map(int, a.split(":")[1:])) for a in arguments]
        arguments = tuple(Argument(role, (start, end), head) for role, start, end, head in parts)
        built.append(Frame(int(predicate), arguments, roleset, "verb", lemmas[int(predicate)]))
    spaces = (*(text not in {".", ",", "n't", "'ll"} for text in words[1:]), False)
    heads = tuple(map(int, heads))
    return check_sentence(
        Sentence(
            words, tuple(built), spaces=spaces, lemmas=lemmas, tags=tags, heads=heads, deps=deps,
            id=name,
        )
    )  # fmt: skip


PAINTED = build(
    "painted",
    "Alice/NNP/1/nsubj painted/VBD/-1/root/paint the/DT/3/det doors/NNS/1/obj/door ././1/punct",
    "1 paint.01 ARG0:0:1:0 ARG1:2:4:3",
)
NEGATED = build(
    "negated",
    """She/PRP/3/nsubj/she has/VBZ/3/aux/have n't/RB/3/advmod/not painted/VBN/-1/root/paint
    them/PRP/3/obj/they ././3/punct""",
    "1 have.01",
    "3 paint.01 ARG0:0:1:0 ARGM-NEG:2:3:2 ARG1:4:5:4",
)
PARTICLE = build(
    "particle",
    """I/PRP/2/nsubj 'll/MD/2/aux/will pick/VB/-1/root it/PRP/2/obj up/RP/2/compound:prt
    ././2/punct""",
    "2 pick_up.04 ARG0:0:1:0 ARGM-MOD:1:2:1 ARG1:3:4:3 C-V:4:5:4",
)
HANDED = build(
    "handed",
    """Omar/NNP/1/nsubj handed/VBD/-1/root/hand Mei/NNP/1/iobj a/DT/4/det pen/NN/1/obj
    ././1/punct""",
    "1 hand.01 ARG0:0:1:0 ARG2:2:3:2 ARG1:3:5:4",
)
PICKED = build(
    "picked",
    """The/DT/1/det/the pears/NNS/3/nsubj:pass/pear were/VBD/3/aux:pass/be picked/VBN/-1/root/pick
    by/IN/5/case him/PRP/3/obl:agent/he ././3/punct""",
    "2 be.03",
    "3 pick.01 ARG1:0:2:1 ARG0:4:6:5",
)
LEFT = build(
    "left",
    """The/DT/1/det/the nurse/NN/2/nsubj left/VBD/-1/root/leave on/IN/4/case Monday/NNP/2/obl
    ././2/punct""",
    "2 leave.11 ARG0:0:2:1 ARGM-TMP:3:5:4",
)
STOOD = build(
    "stood",
    """A/DT/1/det/a lamp/NN/2/nsubj stood/VBD/-1/root/stand on/IN/5/case the/DT/5/det desk/NN/2/obl
    ././2/punct""",
    "2 stand.01 ARG1:0:2:1 ARG2:3:6:5",
)
NESTED = build(
    "nested",
    """We/PRP/1/nsubj/we met/VBD/-1/root/meet the/DT/3/det pilot/NN/1/obj who/WP/5/nsubj
    fixed/VBD/3/acl:relcl/fix e-mail/NN/5/obj ././1/punct""",
    "1 meet.03 ARG0:0:1:0 ARG1:2:7:3",
    "5 fix.02 ARG0:2:4:3 R-ARG0:4:5:4 ARG1:6:7:6",
)
REFLEXIVE = build(
    "reflexive",
    "Omar/NNP/1/nsubj painted/VBD/-1/root/paint himself/PRP/1/obj ././1/punct",
    "1 paint.01 ARG0:0:1:0 ARG1:2:3:2",
)
CONTROL = build(
    "control",
    """Mei/NNP/1/nsubj painted/VBD/-1/root/paint it/PRP/1/obj to/TO/4/mark relax/VB/1/advcl
    ././1/punct""",
    "1 paint.01 ARG0:0:1:0 ARG1:2:3:2 ARGM-PRP:3:5:4",
    "4 relax.01 ARG1:0:1:0",
)
CORPUS = [PAINTED, NEGATED, PARTICLE, HANDED, PICKED, LEFT, STOOD, NESTED, REFLEXIVE, CONTROL]
STOCK = Stock(CORPUS)


def text(sentence):
    return "".join(w + " " * s for w, s in zip(sentence.words, sentence.spaces, strict=True))


def labels(sentence):
    """Each frame as ``roleset [role words]``."""
    return [
        " ".join(
            [frame.roleset]
            + [f"[{a.role} {' '.join(sentence.words[slice(*a.span)])}]" for a in frame.arguments]
        )
        for frame in sentence.frames
    ]


def outcomes(transformation, sentence, seeds=120):
    """What a transformation makes of a sentence under many seeds: labels by text."""
    found = {}
    for seed in range(seeds):
        with suppress(Declined):
            result = check_sentence(transformation(sentence, Random(seed), STOCK))
            found[text(result)] = labels(result)
    return found

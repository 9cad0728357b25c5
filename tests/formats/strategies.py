"""Random sentences that every format can be asked to write."""

from hypothesis import strategies as st

from spacy_srl.records import KINDS, ROOT, Argument, Constituent, Frame, Sentence

WORDS = [
    "a",
    "Bé",
    "#",
    "#x",
    "_",
    "-",
    "*",
    "(",
    ")",
    "{",
    "0",
    "1",
    "Y",
    "1-2",
    "=",
    '"',
    "😀",
    "|",
]
ROLES = ["ARG0", "ARG1", "ARGA", "ARGM-TMP", "R-ARG0", "C-ARG1", "C-R-ARGM-LOC", "C-V", "ACT"]
KIND_BY_TAG = {"VBD": "verb", "NN": "noun", "JJ": "adjective", "#": None, "-LRB-": None}


@st.composite
def frames(draw, predicate, size, kind):
    cuts = sorted({0, predicate, predicate + 1, size, *draw(st.sets(st.integers(0, size)))})
    arguments, span = [], None
    for start, end in zip(cuts, cuts[1:], strict=False):
        if start != predicate and draw(st.booleans()):
            head = draw(st.integers(start, end - 1))
            arguments.append(Argument(draw(st.sampled_from(ROLES)), (start, end), head))
        elif start == predicate + 1 and draw(st.booleans()):
            span = (predicate, end)
    roleset = draw(st.sampled_from(["go.01", "give_up.08", "have.LV", None]))
    return Frame(predicate, tuple(arguments), roleset, kind, "go", span)


@st.composite
def sentences(draw):
    words = tuple(draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6)))
    size = len(words)
    tags = tuple(draw(st.sampled_from(list(KIND_BY_TAG))) for _ in words)
    predicates = sorted(draw(st.sets(st.integers(0, size - 1), max_size=3)))
    cut = draw(st.integers(0, size - 1))
    return Sentence(
        words,
        tuple(draw(frames(word, size, KIND_BY_TAG[tags[word]])) for word in predicates),
        complete=draw(st.sampled_from([KINDS, ("verb",), ()])),
        spaces=draw(st.none() | st.tuples(*[st.booleans()] * size)),
        lemmas=draw(st.sampled_from([None, ("go",) * size])),
        tags=tags,
        heads=draw(st.none() | st.tuples(*(st.integers(ROOT, i - 1) for i in range(size)))),
        deps=draw(st.sampled_from([None, ("dep",) * size])),
        tree=draw(
            st.sampled_from([None, (Constituent("S", 0, size), Constituent("VP", cut, size))])
        ),
        id=draw(st.sampled_from([None, "7", "s 1"])),
        document=draw(st.sampled_from([None, "one", "#two"])),
    )

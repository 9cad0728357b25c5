"""Choose the sentences that are worth a teacher's time: those of which the student is least sure.

The teacher's answer is not known yet, so the student's doubt stands in for their disagreement.
"""

from __future__ import annotations

import argparse
import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import spacy
from spacy.util import minibatch

from spacy_srl.corpus import read, write
from spacy_srl.records import Sentence
from spacy_srl.training.evaluation import label_gold

from .steps import exit_with

_THRESHOLD = 0.1  # low, to see the arguments that the student would drop


def doubt(labelled: Sentence) -> float:
    """The variance of its arguments' being right, for each word that the teacher has to read."""
    scores = (a.score or 0.0 for frame in labelled.frames for a in frame.arguments)
    return sum(score * (1 - score) for score in scores) / len(labelled.words)


def first_words(sentences: Iterable[Sentence], words: float) -> Iterator[Sentence]:
    """Distinct sentences, until they have this many words."""
    seen: set[tuple[str, ...]] = set()
    for sentence in sentences:
        if words > 0 and sentence.words and sentence.words not in seen:
            seen.add(sentence.words)
            words -= len(sentence.words)
            yield sentence


def most_doubtful(sentences: Sequence[Sentence], words: int) -> list[Sentence]:
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_srl", config={"threshold": _THRESHOLD})
    pairs = (pair for batch in minibatch(sentences, 2000) for pair in label_gold(nlp, batch))
    doubts = [doubt(labelled) for _, labelled in pairs]
    order = sorted(range(len(sentences)), key=lambda i: -doubts[i])
    return list(first_words((sentences[i] for i in order), words))


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--words", type=int, required=True, help="how many to keep")
    parser.add_argument("--among", type=float, default=4, help="how many times as many to read")
    args = parser.parse_args(argv)
    sentences = list(read(args.corpus))
    random.Random(0).shuffle(sentences)
    candidates = list(first_words(sentences, args.words * args.among))
    kept = most_doubtful(candidates, args.words)
    write(kept, args.output)
    print(f"kept {len(kept)} of {len(candidates)} sentences", file=sys.stderr)


if __name__ == "__main__":
    exit_with(main)

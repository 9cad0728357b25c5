"""The frame files' examples as a corpus, less any sentence of a corpus that is held out."""

from __future__ import annotations

import argparse
import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from spacy_srl.corpora.framefiles import read_frame_files
from spacy_srl.corpus import read, write
from spacy_srl.formats.escapes import unescape
from spacy_srl.records import Sentence

from .overlap import Reserved
from .steps import exit_with

_RENAMED = {"ARGM-PNC": "ARGM-PRP"}  # the older name of the same role
_TRACE = re.compile(r"\[?\*[\w?*]*(-\d+)?\]?|0")


def usable(
    examples: Sequence[Sentence],
    train: Sequence[Sentence],
    held_out: Sequence[Sentence],
    longest: int,
) -> tuple[list[Sentence], Counter[str]]:
    """The examples that suit the training corpus, and a count of the rest by cause."""
    roles = {a.role for sentence in train for frame in sentence.frames for a in frame.arguments}
    reserved = Reserved(held_out)
    kept, dropped = [], Counter[str]()
    for example in examples:
        frame = example.frames[0]
        arguments = tuple(replace(a, role=_RENAMED.get(a.role, a.role)) for a in frame.arguments)
        if example in reserved:
            dropped["in a held-out corpus"] += 1
        elif any(map(_TRACE.fullmatch, example.words)):
            dropped["with a trace"] += 1
        elif not roles.issuperset(argument.role for argument in arguments):
            dropped["with a role that the training corpus lacks"] += 1
        elif longest and len(example.words) > longest:
            dropped["too long"] += 1
        else:
            words = tuple(map(unescape, example.words))
            kept.append(
                replace(example, words=words, frames=(replace(frame, arguments=arguments),))
            )
    return kept, dropped


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frames", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--train", type=Path, required=True)
    parser.add_argument("--held-out", type=Path, nargs="+", required=True)
    parser.add_argument("--longest", type=int, default=0, help="in words; 0 keeps any length")
    args = parser.parse_args(argv)
    files = read_frame_files(args.frames)
    kept, dropped = usable(
        files.examples, list(read(args.train)), list(read(args.held_out)), args.longest
    )
    write(kept, args.output)
    print(f"kept {len(kept)} examples of {sum(len(s.words) for s in kept)} words", file=sys.stderr)
    for cause, count in {"unusable in the frame files": files.unusable, **dropped}.items():
        print(f"left out {count}: {cause}", file=sys.stderr)


if __name__ == "__main__":
    exit_with(main)

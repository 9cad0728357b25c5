"""Have a teacher label corpora, for a smaller model to learn from. The result is model-labelled.

It labels in parts, so a run that is stopped resumes at the first part that is missing.
"""

from __future__ import annotations

import argparse
import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.util import minibatch

from ..corpus import read, write
from ..pipeline.docs import bare_doc, read_tokens
from ..pipeline.loading import find_component, load_pipeline
from ..records import KINDS, Frame, Sentence
from .steps import exit_with, same_settings

_PART = 2000


def labelled(nlp: Language, sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """The teacher adds the frames that a sentence lacks. Those that it has are kept."""
    docs = nlp.pipe(bare_doc(nlp.vocab, [sentence]) for sentence in sentences)
    for sentence, doc in zip(sentences, docs, strict=True):
        found = {frame.predicate: frame for frame in read_tokens(doc, range(len(doc))).frames}
        frames = {i: frame for i, frame in found.items() if frame.kind not in sentence.complete}
        for frame in sentence.frames:
            for word in range(*frame.extent):
                frames.pop(word, None)
        frames |= {f.predicate: _with_heads(f, found.get(f.predicate)) for f in sentence.frames}
        yield replace(sentence, frames=tuple(frames[i] for i in sorted(frames)), complete=KINDS)


def _with_heads(gold: Frame, found: Frame | None) -> Frame:
    """An argument without a head takes the teacher's, where the two agree on its span."""
    heads = {argument.span: argument.head for argument in found.arguments} if found else {}
    arguments = (
        replace(a, head=heads.get(a.span)) if a.head is None else a for a in gold.arguments
    )
    return replace(gold, arguments=tuple(arguments))


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teacher", help="a saved pipeline")
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--gpu-id", type=int, default=-1)
    args = parser.parse_args(argv)
    if args.gpu_id >= 0:
        spacy.require_gpu(args.gpu_id)
    nlp, sentences = load_pipeline(args.teacher, add=False), list(read(args.corpora))
    inputs = find_component(nlp).to_bytes(), repr(sentences).encode()
    same_settings(args.output, [hashlib.sha256(data).hexdigest() for data in inputs])
    (args.output / "parts").mkdir(exist_ok=True)
    for number, part in enumerate(minibatch(sentences, _PART)):
        if not (path := args.output / "parts" / f"{number:04}.jsonl").exists():
            write(labelled(nlp, part), path)
    write(read(args.output / "parts"), args.output / "model-labelled.jsonl")


if __name__ == "__main__":
    exit_with(main)

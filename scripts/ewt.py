"""Join PropBank's word-less EWT skeletons to the words and dependencies of UD English-EWT."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path

from spacy_srl import formats
from spacy_srl.conversion.spans import span_heads, with_argument_heads
from spacy_srl.errors import SRLError
from spacy_srl.formats.labels import kind_of
from spacy_srl.records import KINDS, Sentence

from .steps import exit_with

SPLITS = ("train", "dev", "test")


def join_split(assets: Path, split: str, counts: Counter[str]) -> Iterator[Sentence]:
    """Yield a split's sentences in UD's order, counting what is joined and what is not."""
    ud = assets / "UD_English-EWT" / "not-to-release"
    release = assets / "propbank-release" / "data" / "google" / "ewt"
    skeletons = {(p.parts[-3], p.stem): p for p in release.glob("*/*/*.gold_skel")}
    if not skeletons:
        raise SRLError(f"{release}: no .gold_skel files")
    for name in (ud / "file-lists" / f"files.{split}").read_text(encoding="utf-8").split():
        source = ud / "sources" / name
        texts = list(formats.read(source, "conllu"))
        counts["documents"] += 1
        counts["UD sentences"] += len(texts)
        skeleton = skeletons.get((source.parent.name, source.stem))
        if skeleton is None:
            counts["documents without a PropBank file"] += 1
            counts["skipped: no PropBank file"] += len(texts)
            continue
        document = f"{source.parent.name}-{source.stem.removesuffix('.xml')}"
        for text, labels in _pair(texts, list(formats.read(skeleton, "propbank")), counts):
            sentence = _join(text, labels, document)
            _count(sentence, counts)
            yield sentence


def _pair(
    texts: Sequence[Sentence], skeletons: Sequence[Sentence], counts: Counter[str]
) -> Iterator[tuple[Sentence, Sentence]]:
    if len(texts) == len(skeletons):
        how, pairs = "joined by position", list(zip(texts, skeletons, strict=True))
    else:
        # The skeletons have no words, but a run of identical tags identifies a sentence.
        counts["documents with another sentence count"] += 1
        matcher = SequenceMatcher(None, [s.tags for s in texts], [s.tags for s in skeletons], False)
        how, pairs = "recovered by their tags", []
        for left, right, size in matcher.get_matching_blocks():
            pairs += zip(texts[left : left + size], skeletons[right : right + size], strict=True)
        counts["skipped: no skeleton with the same tags"] += len(texts) - len(pairs)
    for text, skeleton in pairs:
        if len(text.words) == len(skeleton.words):
            counts[how] += 1
            yield text, skeleton
        else:
            counts["skipped: another token count"] += 1


def _join(text: Sentence, skeleton: Sentence, document: str) -> Sentence:
    if text.lemmas is None or text.tags is None or text.heads is None:
        raise SRLError(f"{document}: UD sentence {text.id} lacks lemmas, tags or dependencies")
    frames = tuple(
        replace(f, lemma=text.lemmas[f.predicate], kind=f.kind or kind_of(text.tags[f.predicate]))
        for f in skeleton.frames
    )
    joined = replace(
        text,
        frames=frames,
        complete=KINDS,
        tags=skeleton.tags,
        tree=skeleton.tree,
        document=document,
    )
    return with_argument_heads(joined, text.heads)


def _count(sentence: Sentence, counts: Counter[str]) -> None:
    counts["words"] += len(sentence.words)
    for frame in sentence.frames:
        counts["predicates"] += 1
        counts[f"predicates: {frame.kind or 'other'}"] += 1
        for argument in frame.arguments:
            if argument.role != "C-V":
                heads = span_heads(sentence.heads or (), *argument.extent)
                counts["arguments"] += 1
                counts["arguments with several heads"] += len(heads) > 1


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description="Join PropBank's EWT skeletons to UD's words.")
    parser.add_argument("assets", type=Path, help="holds UD_English-EWT and propbank-release")
    parser.add_argument("out", type=Path, help="folder for train.jsonl, dev.jsonl and test.jsonl")
    args = parser.parse_args(argv)
    args.out.mkdir(parents=True, exist_ok=True)
    for split in SPLITS:
        counts: Counter[str] = Counter()
        formats.write(join_split(args.assets, split, counts), args.out / f"{split}.jsonl")
        print(split, *(f"  {n:>7,}  {name}" for name, n in sorted(counts.items())), sep="\n")


if __name__ == "__main__":
    exit_with(main)

"""Train benepar and spaCy's parser, and give every corpus predicted syntax.

A parser parses its own training text too well. So each of k folds of the training set is parsed
by parsers that saw only the other folds, and the held-out corpora by parsers that saw all of it.
A run that is stopped resumes at the first parser that it had not finished.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.cli.train import train as spacy_train
from spacy.language import Language

from spacy_srl.corpus import read, write
from spacy_srl.doc.convert import bare_doc, read_tokens
from spacy_srl.errors import SRLError
from spacy_srl.extras import needs
from spacy_srl.files import open_output, replacing_folder
from spacy_srl.records import Sentence
from spacy_srl.syntax.dependencies import scheme_of

from .steps import Spaced, exit_with, same_settings


def folds(sentences: Sequence[Sentence], count: int) -> list[int]:
    """Each sentence's fold. A document stays in one, since its sentences resemble each other."""
    numbers: dict[object, int] = {}
    return [
        numbers.setdefault(s.document or i, len(numbers)) % count for i, s in enumerate(sentences)
    ]


def _parsers(sentences: list[Sentence], folder: Path, args: argparse.Namespace) -> Language:
    """A pipeline of spaCy's parser and benepar, trained on these sentences if need be."""
    if not (folder / "benepar").exists():
        with needs("benepar", "Training benepar"):
            from spacy_srl.models.torch.benepar import to_files

            from .benepar_training import Recipe, train_parser

        parser = train_parser(sentences, Recipe(args.encoder, args.epochs))
        with replacing_folder(folder / "benepar") as scratch:
            for name, data in to_files(parser).items():
                (scratch / name).write_bytes(data)
    if not args.parser and not (folder / "parser").exists():
        with replacing_folder(folder / "parser") as scratch:
            write(sentences, scratch / "train.jsonl")
            overrides = {
                "paths.train": str(scratch / "train.jsonl"),
                "paths.dev": str(args.held_out[0]),
                # spaCy fails if its cut-off for rare labels leaves a small corpus with none.
                "components.parser.min_action_freq": min(30, 1 + len(sentences) // 200),
                "training.max_steps": args.parser_steps,
                "training.eval_frequency": max(1, args.parser_steps // 2),
            }
            spacy_train(args.parser_config, scratch, use_gpu=args.gpu_id, overrides=overrides)
    nlp = spacy.load(args.parser or folder / "parser" / "model-last")
    nlp.add_pipe("srl_benepar", config={"model": str(folder / "benepar")})
    return nlp


def _parse(nlp: Language, sentences: Sequence[Sentence]) -> list[Sentence]:
    docs = nlp.pipe((bare_doc(nlp.vocab, [s]) for s in sentences), batch_size=256)
    parses = (read_tokens(doc, range(len(doc))) for doc in docs)
    return [Sentence(p.words, complete=(), heads=p.heads, deps=p.deps, tree=p.tree) for p in parses]


def _accuracy(golds: Sequence[Sentence], parses: Sequence[Sentence]) -> dict[str, float | None]:
    with needs("benepar", "Scoring benepar"):
        from .benepar_training import bracket_f1

    heads = [
        found == expected
        for gold, parse in zip(golds, parses, strict=True)
        for found, expected in zip(parse.heads or (), gold.heads or (), strict=False)
    ]
    # Attachments in two schemes differ by design, and not by error.
    schemes = {scheme_of(golds), scheme_of(parses)}
    return {
        "bracket_f1": bracket_f1(golds, [parse.tree or () for parse in parses]),
        "uas": sum(heads) / len(heads) if heads and len(schemes) == 1 else None,
    }


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("train", type=Path)
    add("held_out", type=Path, nargs="+", help="dev first, then any other corpora to parse")
    add("--output", type=Path, required=True)
    add("--folds", type=int, default=2)
    add("--encoder", action=Spaced, required=True, help="benepar's encoder")
    add("--epochs", type=int, default=2, help="benepar's")
    add("--parser", action=Spaced, help="a spaCy pipeline to parse with, instead of training one")
    add("--parser-config", type=Path, default=Path("configs/parser.cfg"))
    add("--parser-steps", type=int, default=2000)
    add("--gpu-id", type=int, default=-1)
    args = parser.parse_args(argv)
    if args.folds < 2:
        raise SRLError("jackknifing needs two folds or more")
    if args.gpu_id >= 0:
        spacy.require_gpu(args.gpu_id)
    same_settings(
        args.output, (args.folds, args.encoder, args.epochs, args.parser, args.parser_steps)
    )
    sentences = list(read(args.train))
    numbered = list(zip(folds(sentences, args.folds), sentences, strict=True))
    scores = {}
    parses: list[Sentence] = []
    for fold in range(args.folds):
        inside, folder = [s for n, s in numbered if n == fold], args.output / f"fold-{fold}"
        if not (folder / "parses.jsonl").exists():
            nlp = _parsers([s for n, s in numbered if n != fold], folder, args)
            write(_parse(nlp, inside), folder / "parses.jsonl")
        found = list(read(folder / "parses.jsonl"))
        scores[folder.name], parses = _accuracy(inside, found), parses + found
    write(parses, args.output / "train.jsonl")
    if not (args.output / "pipeline").exists():
        with replacing_folder(args.output / "pipeline") as scratch:
            _parsers(sentences, args.output / "all", args).to_disk(scratch)
    nlp = spacy.load(args.output / "pipeline")
    for path in args.held_out:
        golds = list(read(path))
        found = _parse(nlp, golds)
        scores[path.stem] = _accuracy(golds, found)
        write(found, args.output / f"{path.stem}.jsonl")
    if (args.output / "scores.json").exists():
        scores = json.loads((args.output / "scores.json").read_text()) | scores
    with open_output(args.output / "scores.json") as file:
        print(json.dumps(scores, indent=1), file=file)
    print(json.dumps(scores, indent=1))


if __name__ == "__main__":
    exit_with(main)

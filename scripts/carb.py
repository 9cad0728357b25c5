"""Write triples in the tabbed format that the CaRB benchmark scores."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

import spacy

from spacy_srl.errors import SRLError
from spacy_srl.files import open_output, read_lines

from .steps import exit_with


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path, help="one a line, or CaRB's gold TSV")
    parser.add_argument("output", type=Path)
    parser.add_argument("--pretrained", choices=("small", "large"), default="small")
    args = parser.parse_args(argv)
    # The gold file repeats a sentence for each of its triples, in its first column.
    texts = dict.fromkeys(line.split("\t")[0].strip() for _, line in read_lines(args.sentences))
    texts.pop("", None)
    if not texts:
        raise SRLError(f"{args.sentences} has no sentences")
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_srl", config={"pretrained": args.pretrained})
    count = 0
    with open_output(args.output) as file:
        for doc in nlp.pipe(texts):
            for triple in doc._.srl.triples():
                arguments = filter(None, (triple.subject, triple.object, *triple.context))
                print(doc.text, triple.score, triple.relation, *arguments, sep="\t", file=file)
                count += 1
    print(f"{count} triples of {len(texts)} sentences in {args.output}")


if __name__ == "__main__":
    exit_with(main)

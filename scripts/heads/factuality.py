"""Score ``Event.asserted`` against Decomp's judgements of whether EWT's predicates happened.

Run as ``python -m scripts.heads.factuality ASSETS_DIR SPLIT``.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_srl.pipeline.loading import load_pipeline

from ..steps import exit_with
from .decomp import Judged, read_split


def score(nlp: Language, judged: Sequence[Judged]) -> dict[str, float]:
    """Recall counts the words that are an event's predicate, and then all that happened."""
    docs = (
        Doc(nlp.vocab, list(s.words), list(s.spaces or ()) or None, sent_starts=[*starts])
        for s, _ in judged
        for starts in [[i == 0 for i in range(len(s.words))]]
    )
    counts: Counter[tuple[bool | None, bool]] = Counter()  # asserted, or no event; happened
    for doc, (_, values) in zip(nlp.pipe(docs), judged, strict=True):
        asserted = {event.frame.token.i: event.asserted for event in doc._.srl.events()}
        counts.update((asserted.get(word), value > 0) for word, value in values.items())
    right, events = counts[True, True], counts[True, True] + counts[False, True]
    return {
        "precision": 100 * right / (right + counts[True, False]),
        "recall": 100 * right / events,
        "recall of all": 100 * right / (events + counts[None, True]),
    }


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description="Score `asserted` against Decomp's judgements.")
    parser.add_argument("assets", type=Path, help="holds UD_English-EWT and decomp")
    parser.add_argument("split", choices=("dev", "test"))
    parser.add_argument("--pretrained", choices=("small", "large"), default="small")
    args = parser.parse_args(argv)
    nlp = load_pipeline(None, pretrained=args.pretrained)
    for name, value in score(nlp, read_split(args.assets, args.split)).items():
        print(f"{name} {value:.1f}")


if __name__ == "__main__":
    exit_with(main)

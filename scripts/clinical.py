"""Make the clinical sentences of docs/finetuning.md, whose new role ARGM-FRQ says how often."""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

from spacy_srl.corpus import write
from spacy_srl.records import Argument, Frame, Sentence

from .steps import exit_with

_NEW_ROLE = "ARGM-FRQ"
_TRAIN, _TEST = 200, 300
# Only the test has the phrases after the bar.
_PHRASES = {
    "doctor": "Dr. Lee, the nurse, her doctor, the surgeon, we | Dr. Okafor, the night team",
    "patient": "the patient, Mr. Ruiz, she, the child, he | Mrs. Novak, his mother",
    "drug": "aspirin, insulin, two tablets, the antibiotic, 5 mg of warfarin | metformin, drops",
    "sign": "her pulse, the wound, his blood pressure, the drain | the dressing, her weight",
    "often": "twice a day, every morning, daily, every six hours, once a week, three times a day, "
    "nightly | every other day, hourly, four times a month",
    "long": "for ten days, for a week, until Friday, after the operation | for a month, last year",
    "gave": "prescribed, administered, ordered | injected",
    "took": "takes, received, took, needs | swallowed, uses",
    "checked": "checked, monitored, examined | inspected",
    "take": "take, apply, use | inject",
}
# A role and its kind of phrase. One with a question mark may be left out.
_TEMPLATES = (
    "ARG0:doctor V:gave ARG1:drug ARGM-FRQ:often? ARGM-TMP:long?",
    "ARG0:patient V:took ARG1:drug ARGM-FRQ:often? ARGM-TMP:long?",
    "ARG0:doctor V:checked ARG1:sign ARGM-FRQ:often? ARGM-TMP:long?",
    "ARGM-FRQ:often , ARG0:doctor V:checked ARG1:sign",
    "ARGM-TMP:long , ARG0:patient V:took ARG1:drug ARGM-FRQ:often?",
    "V:take ARG1:drug ARGM-FRQ:often? ARGM-TMP:long?",
)


def _sentence(random: Random, test: bool) -> Sentence:
    words: list[str] = []
    arguments = []
    for slot in random.choice(_TEMPLATES).split():
        role, _, kind = slot.rstrip("?").partition(":")
        if not kind:
            words.append(slot)
        elif not slot.endswith("?") or random.random() < 0.7:
            seen, unseen = (part.split(",") for part in _PHRASES[kind].split("|"))
            phrase = random.choice(seen + unseen * test).split()
            arguments.append(Argument(role, (len(words), len(words) + len(phrase))))
            words += phrase
    [verb] = (argument for argument in arguments if argument.role == "V")
    frame = Frame(verb.extent[0], tuple(a for a in arguments if a is not verb))
    return Sentence((words[0].capitalize(), *words[1:], "."), (frame,), complete=())


def _distinct(seen: set[tuple[str, ...]], test: bool) -> Iterator[Sentence]:
    random = Random(test)
    while True:
        if (sentence := _sentence(random, test)).words not in seen:
            seen.add(sentence.words)
            yield sentence


def _new_role_alone(sentence: Sentence) -> Sentence:
    [frame] = sentence.frames
    arguments = tuple(argument for argument in frame.arguments if argument.role == _NEW_ROLE)
    return replace(sentence, frames=(replace(frame, arguments=arguments, partial=True),))


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for train.jsonl and test.jsonl")
    folder = parser.parse_args(argv).folder
    folder.mkdir(parents=True, exist_ok=True)
    seen: set[tuple[str, ...]] = set()
    write(map(_new_role_alone, islice(_distinct(seen, False), _TRAIN)), folder / "train.jsonl")
    write(islice(_distinct(seen, True), _TEST), folder / "test.jsonl")


if __name__ == "__main__":
    exit_with(main)

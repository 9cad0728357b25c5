"""Train a student on a teacher's scores, and on whatever gold labels the corpora have.

A run that is stopped resumes from its last checkpoint.
"""

from __future__ import annotations

import argparse
import random
import zlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

import spacy
import torch
from spacy.language import Language

from spacy_srl.arrays.pieces import Wordpieces, batch_by_length, normalize
from spacy_srl.corpus import read
from spacy_srl.errors import SRLError
from spacy_srl.files import replacing_folder
from spacy_srl.models.task import check_roles
from spacy_srl.pipeline.loading import find_component, load_pipeline
from spacy_srl.records import Sentence
from spacy_srl.training.distil import Distillation, Lesson
from spacy_srl.training.reader import make_example, make_examples, read_sample, runs
from spacy_srl.training.schedule import ramp

from .steps import exit_with, same_settings

_WARMUP_STEPS = 30
_DEV_SENTENCES = 400
_STATE = "training.pt"


class Text(NamedTuple):
    sentences: list[Sentence]
    raw: bool


def read_texts(nlp: Language, corpora: Sequence[Path], raw: Sequence[Path]) -> list[Text]:
    texts = [Text([sentence], False) for path in corpora for sentence in read(path)]
    for path in raw:
        for _, document in groupby(read(path), key=lambda s: s.document or object()):
            texts += (Text(run, True) for run in runs(nlp, document))
    texts = [text for text in texts if any(any(map(normalize, s.words)) for s in text.sentences)]
    if not texts:
        raise SRLError("the corpora have no sentences")
    return texts


def batches(
    texts: Sequence[Text], pieces: Wordpieces, size: int, seed: int
) -> Iterator[list[Text]]:
    """Batches of like length, epoch after epoch. Each mixes the corpora."""
    chance = random.Random(seed)
    words = ([normalize(word) for s in text.sentences for word in s.words] for text in texts)
    counted = list(zip(texts, map(pieces.count, words), strict=True))
    while True:
        chance.shuffle(counted)
        groups = batch_by_length([count for _, count in counted], size)
        chance.shuffle(groups)
        yield from ([counted[i][0] for i in group] for group in groups)


def lessons(pair: Distillation, nlp: Language, stream: Iterator[list[Text]]) -> Iterator[Lesson]:
    """The teacher works a few batches ahead of the student, in a thread of its own."""

    def teach(batch: list[Text]) -> Lesson:
        return pair.teach([make_example(nlp, text.sentences, raw=text.raw) for text in batch])

    with ThreadPoolExecutor(1) as pool:
        ahead = [pool.submit(teach, batch) for batch in islice(stream, 4)]
        while ahead:
            ahead += [pool.submit(teach, batch) for batch in islice(stream, 1)]
            yield ahead.pop(0).result()


def _arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teacher", help="a saved pipeline")
    parser.add_argument("student", help="a saved pipeline with the same labels")
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument(
        "--raw", type=Path, nargs="+", default=[], help="corpora to read as a user's text is read"
    )
    parser.add_argument("--dev", type=Path, required=True)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=0.0009, help="at the peak, before it falls")
    parser.add_argument("--pieces", type=int, default=450, help="the student's, in a batch")
    parser.add_argument("--every", type=int, default=350, help="steps between checkpoints")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--gpu-id", type=int, default=-1)
    args = parser.parse_args(argv)
    if min(args.steps, args.every, args.pieces) < 1:
        parser.error("--steps, --every and --pieces are at least 1")
    return args


def main(argv: Sequence[str]) -> None:
    args = _arguments(argv)
    if args.gpu_id >= 0:
        spacy.require_gpu(args.gpu_id)
    spacy.util.fix_random_seed(args.seed)
    teacher, nlp = (load_pipeline(name, add=False) for name in (args.teacher, args.student))
    texts = read_texts(nlp, args.corpora, args.raw)
    inputs = [find_component(model).to_bytes() for model in (teacher, nlp)]
    checksums = [zlib.crc32(data) for data in (*inputs, repr(texts).encode())]
    same_settings(args.output, [*checksums, args.steps, args.rate, args.pieces, args.seed])
    last = args.output / "model-last"
    state = torch.load(last / _STATE, "cpu") if last.exists() else {"step": 0}
    nlp = load_pipeline(last, add=False) if state["step"] else nlp
    student = find_component(nlp)
    pair = Distillation(find_component(teacher).torch_model(), student.torch_model(to_change=True))
    del teacher, inputs
    if state["step"]:
        pair.load_state_dict(state)
    check_roles([sentence for text in texts for sentence in text.sentences], pair.inventory)
    dev = read_sample([args.dev], None, _DEV_SENTENCES)

    rates = list(ramp(args.rate, 0.0, _WARMUP_STEPS, args.steps))
    stream = batches(texts, pair.encoder.pieces, args.pieces, args.seed)
    stream = islice(stream, state["step"], args.steps)
    losses = []
    for step, lesson in enumerate(lessons(pair, nlp, stream), state["step"] + 1):
        losses.append(pair.learn(lesson, rates[step - 1], student.encoder_rate))
        if step % args.every == 0 or step == args.steps:
            with replacing_folder(last) as folder:
                nlp.to_disk(folder)
                torch.save(pair.state_dict() | {"step": step}, folder / _STATE)
            scores = nlp.evaluate(list(make_examples(nlp, dev)))
            span, head = (100 * (scores[f"srl_{name}_f"] or 0) for name in ("span", "head"))
            loss, losses = sum(losses) / len(losses), []
            print(f"step {step}: imitation loss {loss:.3f}, dev spans {span:.2f}, heads {head:.2f}")


if __name__ == "__main__":
    torch.set_num_threads(max(1, torch.get_num_threads() // 2))  # for each of the two models
    exit_with(main)

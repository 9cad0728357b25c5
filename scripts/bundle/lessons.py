"""What teachers say of a text, stored once so that a student can read it many times.

A lesson is one batch, in one file: its words, its predicates, and a mixture of the teachers'
probabilities. Few spans are likely to be an argument or a phrase, and only those are stored.
"""

from __future__ import annotations

import json
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic

import numpy as np
import safetensors
import safetensors.numpy
import torch
from torch import Tensor

from spacy_srl.arrays.batches import A, Predicates, Record, Targets, TrainingBatch, Words, present
from spacy_srl.arrays.inputs import all_spans, predicate_inputs, spans_to_keep
from spacy_srl.arrays.pieces import batch_by_length
from spacy_srl.arrays.traits import trait_ids
from spacy_srl.errors import SRLError
from spacy_srl.files import replacing
from spacy_srl.networks.base import to_device, to_numpy
from spacy_srl.networks.joint import with_no_role
from spacy_srl.networks.layers import MASKED
from spacy_srl.networks.logits import RoleLogits, ScaffoldLogits, WordLogits
from spacy_srl.records import Sentence

from .imitation import Imitation
from .labeller import Labeller, Pieces, to_pieces
from .loop import Course
from .recipe import same_outputs
from .replicas import side_by_side

_LIKELY_PREDICATE = 0.05  # a student may take such a word for a predicate, or be given it as one
_LIKELY_SPAN = 0.002
_STATE_WIDTH = 256


@dataclass(frozen=True)
class Lesson(Record, Generic[A]):
    """Shapes are named in ``arrays.batches``. Distributions are logarithms of probabilities.

    lengths: (B,)
    states: (B, N, width) part of the first teacher's word vectors
    span_scores: (B, S) logits
    kinds, tags, arcs: (B, N, classes)
    phrase_places: (phrases, 2) sentence and span, and phrases: (phrases, labels)
    order: (B, K) the spans that were kept
    predicates, senses, sense_features: as in ``Predicates``, and sense_scores: (P, C)
    role_places: (arguments, 2) predicate and kept span
    roles: (arguments, R) logits against "no role", and heads: (arguments, N)
    """

    lengths: A
    states: A
    span_scores: A
    kinds: A
    tags: A
    arcs: A
    phrase_places: A
    phrases: A
    order: A
    predicates: A
    senses: A
    sense_features: A
    sense_scores: A
    role_places: A
    roles: A
    heads: A


def _trait_table(labeller: Labeller) -> Tensor:
    """(1 + rolesets, numbered roles, traits), whose first row is for padding."""
    candidates = [[], *([i] for i in range(len(labeller.inventory.lexicon.rolesets)))]
    return torch.as_tensor(trait_ids(candidates, 1, labeller.inventory)[:, 0])


def _unannotated(lengths: Tensor, length: int, predicates: Predicates[Tensor]) -> TrainingBatch:
    words = Words(lengths, torch.as_tensor(all_spans(length, 0), device=lengths.device))
    empty = lengths[:0]
    targets = Targets(empty, empty, empty, empty, empty, empty)
    return TrainingBatch(words, predicates, empty, targets)


def _likely(distributions: Tensor) -> Tensor:
    """Where the first class, which is "none", leaves room for another."""
    return distributions[..., 0].exp() < 1 - _LIKELY_SPAN


@torch.no_grad()
def _teach(shares: Mapping[Labeller, float], sentences: list[Sentence], traits: Tensor) -> Lesson:
    def mean(values: Iterable[Tensor]) -> Tensor:
        return torch.stack([x * w for x, w in zip(values, shares.values(), strict=True)]).sum(0)

    def mixed(logits: Iterable[Tensor]) -> Tensor:
        return mean(x.softmax(-1) for x in logits).log().clamp(min=MASKED)

    teachers, words = list(shares), [sentence.words for sentence in sentences]
    first = teachers[0]
    lengths = torch.tensor(list(map(len, words)), device=first.device)
    batch = _unannotated(lengths, max(map(len, words)), Predicates(*[lengths[:0]] * 3))
    stages = [teacher.network.word_logits(teacher.read(words), batch) for teacher in teachers]
    kinds = mixed(logits.kinds for logits in stages)
    padding = stages[0].span_scores <= MASKED
    scores = mean(logits.span_scores for logits in stages).masked_fill(padding, MASKED)
    order = scores.topk(
        min(spans_to_keep(sentences, first.settings).max(), scores.shape[1])
    ).indices

    found = (kinds[..., 0].exp() < 1 - _LIKELY_PREDICATE).nonzero().tolist()
    # The networks need a predicate to run on, and any word will do.
    places = [(s, word) for s, word in found if word < len(sentences[s].words)] or [(0, 0)]
    plain = replace(first.inventory, traits={})
    predicates = to_device(predicate_inputs(sentences, places, first.settings, plain), first.device)
    batch = replace(batch, predicates=replace(predicates, traits=traits[predicates.senses + 1]))
    answers = [
        present(teacher.network.role_logits(logits, order, batch))
        for teacher, logits in zip(teachers, stages, strict=True)
    ]
    roles = mixed(with_no_role(answer.roles) for answer in answers)
    syntax = [present(logits.scaffold) for logits in stages]
    phrases = mixed(logits.phrases for logits in syntax)
    arguments, are_phrases = _likely(roles), _likely(phrases) & ~padding
    roles = roles[arguments]
    return Lesson(
        lengths,
        states=stages[0].states[..., :_STATE_WIDTH],
        span_scores=scores,
        kinds=kinds,
        tags=mixed(logits.tags for logits in syntax),
        arcs=mixed(logits.arcs for logits in syntax),
        phrase_places=are_phrases.nonzero(),
        phrases=phrases[are_phrases],
        order=order,
        **predicates.named(),
        sense_scores=mixed(answer.senses for answer in answers),
        role_places=arguments.nonzero(),
        roles=roles[:, 1:] - roles[:, :1].clamp(min=-30),
        heads=mixed(answer.heads[arguments] for answer in answers),
    )


def teach(
    shares: Mapping[Labeller, float],
    sentences: Sequence[Sentence],
    folder: Path,
    size: int,
    threads: int = 1,
) -> None:
    """Write the lessons that the folder lacks, of ``size`` wordpieces, one on each thread.

    ``shares`` weighs the teachers, and sums to 1.
    """
    teachers = [teacher.eval() for teacher in shares]
    if not all(same_outputs(teachers[0].inventory, other.inventory) for other in teachers):
        raise SRLError("the teachers differ in their labels")
    traits = _trait_table(teachers[0]).to(teachers[0].device)
    shuffled = random.Random(0).sample(sentences, len(sentences))
    batches = batch_by_length([teachers[0].encoder.pieces.count(s.words) for s in shuffled], size)

    def write(number: int) -> None:
        if not (path := folder / f"{number:06}.safetensors").exists():
            batch = [shuffled[i] for i in batches[number]]
            lesson = _teach(shares, batch, traits)
            lesson = lesson.map(lambda t: (t.half() if t.is_floating_point() else t).contiguous())
            words = json.dumps([sentence.words for sentence in batch])
            with replacing(path) as scratch:
                safetensors.numpy.save_file(to_numpy(lesson).named(), scratch, {"words": words})

    with side_by_side(threads, threads) as pool:
        # In no order of length, so that a run that is cut short leaves a fair sample.
        list(pool.map(write, random.Random(0).sample(range(len(batches)), len(batches))))


def read_lesson(path: Path) -> tuple[list[list[str]], Lesson[np.ndarray]]:
    """The words of its sentences, and the lesson."""
    with safetensors.safe_open(path, "np") as file:
        lesson = Lesson(**{name: file.get_tensor(name) for name in file.keys()})  # noqa: SIM118
        return json.loads(file.metadata()["words"]), lesson


class LessonCourse(Course):
    """With ``states``, the student imitates word vectors too, less and less as the run goes on."""

    def __init__(self, labeller: Labeller, folder: Path, states: bool) -> None:
        super().__init__()
        self.files, self.pieces = sorted(folder.glob("*.safetensors")), labeller.encoder.pieces
        if not self.files:
            raise SRLError(f"{folder} has no lessons")
        self.states = states
        width = self[0][1].states.shape[-1]
        self.imitation = Imitation(labeller.encoder.width, width, labeller.settings.scaffold)
        self.traits: Tensor
        self.register_buffer("traits", _trait_table(labeller), persistent=False)

    def __len__(self) -> int:
        return len(self.files)

    def __getitem__(self, index: int) -> tuple[Pieces[np.ndarray], Lesson[np.ndarray]]:
        words, lesson = read_lesson(self.files[index])
        return to_pieces(self.pieces, words), lesson

    def loss(
        self, labeller: Labeller, arrays: tuple[Pieces, Lesson], noise: float, progress: float
    ) -> Tensor:
        pieces, lesson = (to_device(record, labeller.device) for record in arrays)
        lesson = lesson.map(lambda t: t.float() if t.is_floating_point() else t)
        traits = self.traits[lesson.senses + 1]
        predicates = Predicates(lesson.predicates, lesson.senses, lesson.sense_features, traits)
        batch = _unannotated(lesson.lengths, pieces.words.shape[1], predicates)
        logits = labeller.network.word_logits(labeller.vectors(pieces, noise), batch)
        roles = present(labeller.network.role_logits(logits, lesson.order, batch))
        pull = self.states * (1 - progress)
        loss = self.imitation(logits, roles, *_wanted(lesson), lesson.lengths, pull)
        return loss / int(arrays[1].lengths.sum())


def _wanted(lesson: Lesson[Tensor]) -> tuple[WordLogits, RoleLogits]:
    """The teachers' logits, with "none" for every span that was not stored."""

    def spread(rows: Tensor, places: Tensor, shape: Sequence[int]) -> Tensor:
        whole = rows.new_full((*shape, rows.shape[1]), MASKED)
        return whole.index_put_(tuple(places.unbind(-1)), rows)

    phrases = spread(lesson.phrases, lesson.phrase_places, lesson.span_scores.shape)
    phrases[..., 0].masked_fill_((phrases <= MASKED).all(-1), 0.0)
    pairs = len(lesson.predicates), lesson.order.shape[1]
    roles, heads = (spread(x, lesson.role_places, pairs) for x in (lesson.roles, lesson.heads))
    syntax = ScaffoldLogits(lesson.tags, lesson.arcs, lesson.tags[:0], phrases)
    words = WordLogits(lesson.states, lesson.span_scores, lesson.kinds, syntax)
    return words, RoleLogits(lesson.sense_scores, roles, heads)

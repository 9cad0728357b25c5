"""A teacher that scores batches, and a student that learns from its scores and from gold labels."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

import torch
import torch.nn.functional as F
from spacy.training import Example
from thinc.api import Model

from ..arrays.batches import TrainingBatch, present
from ..arrays.inputs import predicate_inputs, word_inputs
from ..arrays.inventory import Inventory
from ..arrays.padding import UNKNOWN, Places
from ..arrays.targets import training_batch
from ..errors import SRLError
from ..models.task import training_task
from ..models.torch.encoder import ENCODER_LAYER, get_encoder
from ..models.torch.model import get_network, grow
from ..models.torch.packing import find_encoder
from ..networks.base import to_device
from ..networks.encoder import WordEncoder
from ..networks.imitation import Imitation
from ..networks.joint import JointNetwork
from ..networks.logits import RoleLogits, WordLogits
from ..records import KINDS, Sentence

# The teacher also labels a word that is a predicate with this probability, since the student may
# find it to be one.
_LIKELY = 0.2


@dataclass(frozen=True)
class Lesson:
    sentences: list[Sentence]
    batch: TrainingBatch[torch.Tensor]  # its predicates are the gold ones, then the teacher's
    logits: WordLogits  # the teacher's
    roles: RoleLogits | None


class Distillation:
    """The student takes the teacher's lexicon and traits. The two may run in separate threads."""

    def __init__(self, teacher: Model, student: Model) -> None:
        _check(teacher, student)
        self.inventory: Inventory = copy.deepcopy(teacher.attrs["inventory"])
        self.inventory.calibration = {}
        student.attrs["inventory"] = self.inventory
        grow(student)
        shim: Any = student.shims[0]
        self.student, self.device = student, shim.device
        self.teacher = cast(JointNetwork, get_network(teacher).eval())
        self.teacher_encoder = find_encoder(teacher.get_ref("tok2vec")).to(self.device).eval()
        self.network = cast(JointNetwork, get_network(student))
        self.encoder = get_encoder(student.get_ref("tok2vec"))
        self.encoder.freeze(train_embeddings=False, layers=0)
        widths = self.network.lstm.output_width, self.teacher.lstm.output_width
        self.imitation = Imitation(*widths, self.network.settings.scaffold).to(self.device)
        # Most of what the student reads is new to it, so it has nothing to overfit.
        for module in (*self.encoder.modules(), *self.network.modules()):
            if isinstance(module, torch.nn.Dropout):
                module.p = 0.0
        heads = [*self.network.parameters(), *self.imitation.parameters()]
        groups = [{"params": heads}, {"params": list(self.encoder.parameters())}]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)

    @torch.no_grad()
    def teach(self, examples: Sequence[Example]) -> Lesson:
        settings, inventory = self.network.settings, self.inventory
        task = training_task(examples, settings)
        sentences = [window.request.sentence for window in task.windows]
        arrays = training_batch(sentences, task.golds, settings, inventory)
        # Either model may read word features that the other does not.
        words = word_inputs(sentences, self.teacher.settings, inventory)
        words = replace(words, **arrays.words.named())
        batch = to_device(replace(arrays, words=words), self.device)
        logits = self.teacher.word_logits(self._encode(self.teacher_encoder, sentences), batch)

        gold = [(s, word) for s, word in arrays.predicates.predicates.tolist()]
        more = _unannotated(logits.kinds, task.golds, gold)
        predicates = predicate_inputs(sentences, [*gold, *more], settings, inventory)
        targets = replace(
            batch.gold,
            spans_known=F.pad(batch.gold.spans_known, (0, len(more)), value=False),
            heads_known=F.pad(batch.gold.heads_known, (0, len(more)), value=False),
            senses=F.pad(batch.gold.senses, (0, len(more)), value=UNKNOWN),
        )
        batch = replace(batch, predicates=to_device(predicates, self.device), gold=targets)
        roles = self.teacher.role_logits(logits, self.teacher.kept_spans(logits, batch), batch)
        return Lesson(sentences, batch, logits, roles)

    def learn(self, lesson: Lesson, rate: float, encoder_rate: float) -> float:
        """Take one step, and return the loss of imitation for each word."""
        self.encoder.train()
        self.network.train()
        batch, lengths, roles = lesson.batch, lesson.batch.words.lengths, None
        logits = self.network.word_logits(self._encode(self.encoder, lesson.sentences), batch)
        if lesson.roles is not None:
            roles = self.network.role_logits(logits, present(lesson.roles.order), batch)
        words = lengths.sum()
        imitation = self.imitation(logits, roles, lesson.logits, lesson.roles, lengths) / words
        (imitation + self.network.gold_loss(logits, roles, batch) / words).backward()
        for group, scale in zip(self.optimizer.param_groups, (1, encoder_rate), strict=True):
            group["lr"] = rate * scale
            torch.nn.utils.clip_grad_norm_(group["params"], 1.0)
        self.optimizer.step()
        self.optimizer.zero_grad()
        return imitation.item()

    def state_dict(self) -> dict[str, Any]:
        """What a resumed run needs besides the student."""
        return {name: getattr(self, name).state_dict() for name in ("imitation", "optimizer")}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.imitation.load_state_dict(state["imitation"])
        self.optimizer.load_state_dict(state["optimizer"])

    def _encode(self, encoder: WordEncoder, sentences: Sequence[Sentence]) -> torch.Tensor:
        pieces = encoder.pieces.batch([sentence.words for sentence in sentences])
        arrays = pieces.ids, pieces.mask, pieces.source, pieces.counts
        vectors = encoder(*(torch.as_tensor(array, device=self.device) for array in arrays))
        rows = vectors.split([len(sentence.words) for sentence in sentences])
        return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)


def _unannotated(kinds: torch.Tensor, golds: Sequence[Sentence], gold: Places) -> Places:
    """The teacher's predicates, in the sentences whose annotation may lack some."""
    likely = (kinds.softmax(-1)[..., 0] < 1 - _LIKELY).nonzero().tolist()
    return [
        (s, word)
        for s, word in likely
        if word < len(golds[s].words)
        and (s, word) not in gold
        and set(golds[s].complete) != set(KINDS)
    ]


def _check(teacher: Model, student: Model) -> None:
    big, small = teacher.attrs["settings"], student.attrs["settings"]
    for settings in big, small:
        syntax = settings.reads_phrases or settings.reads_dependencies or settings.syntax_targets
        if settings.network != "joint" or syntax:
            raise SRLError("distillation takes joint models without syntax inputs or targets")
    if big.max_span_width != small.max_span_width:
        raise SRLError("the teacher and the student differ in max_span_width")
    if student.get_ref("tok2vec").name != ENCODER_LAYER:
        raise SRLError("the student's tok2vec must be spacy_srl.Encoder.v1")
    offered, known = (_labels(model.attrs["inventory"]) for model in (teacher, student))
    for name, labels in known.items():
        if offered.get(name, [])[: len(labels)] != labels:
            raise SRLError(
                f"the teacher does not have the student's {name}s: train both on the same "
                "corpus and frame files, and with a scaffold if the student has one"
            )


def _labels(inventory: Inventory) -> dict[str, list[str]]:
    return {"role": inventory.roles, "roleset": inventory.lexicon.rolesets, **inventory.values}

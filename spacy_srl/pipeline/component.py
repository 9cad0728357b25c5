"""The ``joint_srl`` component."""

import warnings
import weakref
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from thinc.api import Model, Optimizer, set_dropout_rate

from ..arrays.settings import Settings
from ..doc import storage
from ..doc.foreign import foreign_sentences
from ..errors import ModelError, SRLError
from ..events import reading
from ..models.backends import Backend
from ..models.labelling import Prediction
from ..models.saved import Saved
from ..models.task import Task, check_roles, training_task
from ..models.windows import visible_sentences
from . import membership, upstream
from .membership import Place

# `pipe` labels this many tokens at a time at most, however large its batch of Docs.
_BATCH_TOKENS = 20_000
_LICENCE = "CC BY-SA 4.0"  # of the pretrained weights


class JointSRL(TrainablePipe):
    """Finds predicates, their rolesets, and the role, span and head of each argument."""

    def __init__(
        self,
        nlp: Language,
        model: Model,
        name: str,
        *,
        threshold: float,
        backend: str,
        threads: int,
        encoder_rate: float,
        scorer: Callable[..., dict[str, Any]] | None,
        pretrained: str = "small",
    ) -> None:
        if not 0 <= threshold <= 1:
            raise SRLError(f"threshold is a probability, from 0 to 1, not {threshold}")
        self.vocab, self.name, self.scorer = nlp.vocab, name, scorer
        self.threshold, self.encoder_rate = threshold, encoder_rate
        # Settings stay in the pipeline's config. A saved `cfg` would beat overrides at load time.
        self.cfg: dict[str, Any] = {}
        self._backend = Backend(model, backend, threads, nlp.lang, pretrained)
        self.model = model
        self._nlp: weakref.ref[Language] | None = weakref.ref(nlp)
        self._split_later = False  # what a pickled copy knows of its pipeline
        self._bundled = model.attrs.get("path", "") is None  # until other weights are loaded
        self._warned = False

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        # Setting the name is all that spaCy does to a component that it adds from another pipeline.
        place = self._place() if name == "name" and "_bundled" in vars(self) else None
        if place and self._is_pretrained():
            membership.add_licence(place.nlp, _LICENCE)

    def _place(self) -> Place | None:
        """The pipeline that is running this component, or else the last that did."""
        place = membership.calling_pipeline(self)
        if place is None:
            return membership.place_in(self._nlp and self._nlp(), self)
        self._nlp = weakref.ref(place.nlp)
        return place

    def _is_pretrained(self) -> bool:
        """Whether the weights are ours as they ship. Asking opens no model."""
        packed = self._backend.packed
        if packed is None:
            return self._bundled and "inventory" not in self._backend.model.attrs
        return self._bundled or packed.meta.get("pretrained", False)

    def __reduce__(self) -> tuple[Any, ...]:
        settings = self.vocab, self.model, self.name, self.scorer, self.cfg
        state = vars(self) | {"_nlp": None, "_split_later": self._sentences_come_later()}
        return _unpickle, (settings, state)

    def _ready(self, training: bool = False) -> Model:
        self.model = self._backend.ready(training)
        return self.model

    def torch_model(self, *, to_change: bool = False) -> Model:
        """The model in torch, unpacked if need be."""
        model = self._ready(training=True)
        if to_change:
            self._backend.changed()
        return model

    @property
    def settings(self) -> Settings:
        return self._backend.settings()

    @property
    def is_packed(self) -> bool:
        return self._backend.inventory() is not None and self._backend.packed is not None

    @property
    def calibration(self) -> dict[str, list[float]]:
        return self._ready().attrs["inventory"].calibration

    def set_calibration(self, calibration: dict[str, list[float]]) -> None:
        self._ready().attrs["inventory"].calibration = calibration

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self._backend.roles())

    @property
    def label_data(self) -> None:
        return None

    def add_label(self, label: str) -> int:
        """Give a trained model one more role, for ``update`` to teach."""
        if label in self.labels:
            return 0
        self._ready(training=True).attrs["inventory"].roles.append(label)
        self._backend.grow()
        return 1

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        docs = iter(stream)
        while batch := _take(docs, batch_size):
            try:
                self.set_annotations(batch, self.predict(batch))
            except Exception as error:
                self.get_error_handler()(self.name, self, batch, error)
            else:
                yield from batch

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        """The model's forward pass is ``models.labelling.label_docs``, on either back end."""
        docs = list(docs)
        with self._backend.device.use():
            predictions = self._ready().predict(Task(docs, threshold=self.threshold))
        for doc, prediction in zip(docs, predictions, strict=True):
            if self._is_pretrained() and storage.given_predicates(doc) is None:
                self._drop_foreign(doc, prediction)
            # Of the words in one token, such as "isn&#39;t&nbsp;sold", the busiest has its frame.
            ranked = sorted(prediction.frames, key=lambda f: (f.predicate, len(f.arguments)))
            prediction.frames = list({frame.predicate: frame for frame in ranked}.values())
        return predictions

    def _drop_foreign(self, doc: Doc, prediction: Prediction) -> None:
        words, starts = [token.text for token in doc], prediction.starts
        foreign = foreign_sentences([words[a:b] for a, b in pairwise([*starts, len(doc)])])
        if any(foreign):  # or else the halves of broken words looked so
            foreign = foreign_sentences([sentence.words for sentence in visible_sentences(doc)])
        if not any(foreign):
            return
        frames = prediction.frames
        prediction.frames = [f for f in frames if not foreign[bisect(starts, f.predicate) - 1]]
        # A pipeline of another language was warned of when the bundled model was read.
        if not self._warned and not (self._bundled and self._backend.lang != "en"):
            self._warned = True
            warnings.warn(
                "some of the text is not English, and gets no frames: joint_srl's pretrained "
                "models are for English, so translate the text or train a model for its language",
                stacklevel=2,
            )

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[Prediction]) -> None:
        may_split = not self._sentences_come_later()
        for doc, prediction in zip(docs, predictions, strict=True):
            sentences = map(storage.Labelled, prediction.starts or [0])
            storage.store(doc, sentences, prediction.frames)
            reading.store(doc, prediction.readings)
            if may_split and not doc.has_annotation("SENT_START"):
                # Token by token would take quadratic time: each setter scans the Doc for a parse.
                flags: Any = np.full(len(doc), -1, np.int64)
                flags[prediction.starts] = 1
                doc.from_array(["SENT_START"], flags.astype(np.uint64))

    def _sentences_come_later(self) -> bool:
        """Boundaries set here would bind a parser further down the pipeline."""
        place = self._place()
        return membership.sentences_come_later(*place) if place else self._split_later

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        frames: Path | None = None,
        frame_examples: Path | None = None,
    ) -> None:
        """Learn the labels. ``frames`` names a folder of PropBank frame files for the lexicon.

        With ``frame_examples``, a corpus, the model also reads each roleset's traits.
        A pretrained model keeps its weights, and gains the roles and rolesets that it lacks.
        """
        validate_get_examples(get_examples, "JointSRL.initialize")
        examples = list(get_examples())
        parsed = self._parsed(examples, nlp)
        task = training_task(parsed, self._backend.settings())
        # A parser that trains beside this component knows nothing yet, and will learn the gold.
        self.model = self._backend.initialize(
            task, frames, frame_examples, gold_syntax=parsed is not examples
        )

    def add_labels_from(self, examples: Iterable[Example]) -> None:
        """Give a trained model the roles and rolesets of the examples that it lacks."""
        task = training_task(self._parsed(list(examples)), self._backend.settings())
        self.model = self._backend.initialize(task, keep=True)

    def _parsed(self, examples: list[Example], nlp: Language | None = None) -> list[Example]:
        place = membership.place_in(nlp, self) or self._place()
        if place is None:
            return examples
        return upstream.with_parses(*place, examples, self._backend.settings())

    def _shared_encoders(self) -> list[Any]:
        place = self._place()
        return upstream.shared_encoders(*place) if place else []

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "JointSRL.update")
        task = training_task(self._parsed(examples), self._backend.settings())
        place, shared = self._place(), self._shared_encoders()
        # A shared encoder waits for its last listener's gradient, even one of zeros.
        if not task.windows and not (shared and any(task.docs)):
            return losses
        model = self._ready(training=True)
        if place and shared:
            from ..models.torch.shared import share

            task = replace(task, summed=upstream.has_other_learners(place.nlp, shared))
            for encoder in shared:
                share(encoder, self.encoder_rate)
        check_roles(task.golds, model.attrs["inventory"])
        set_dropout_rate(model, drop)
        self._backend.changed()
        with self._backend.device.use():
            loss, backprop = model.begin_update(task)
            backprop(1.0)
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        """Step with ``encoder_rate`` times the learning rate in a pretrained encoder."""
        if self.model.shims:
            from ..models.torch.model import step
            from ..models.torch.shared import SharedStep

            with self._backend.device.use():
                step(self.model, sgd, self.encoder_rate)
                for encoder in self._shared_encoders():
                    if isinstance(encoder.finish_update, SharedStep):
                        encoder.finish_update(sgd)

    def _saved(self) -> Saved:
        saved = self._backend.save()
        if self._is_pretrained():
            return saved.repacked(self._backend.inventory(), saved.files, pretrained=True)
        return saved

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._saved().to_files())

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "JointSRL":
        try:
            files = dict(srsly.msgpack_loads(bytes_data))
        except Exception as error:
            raise ModelError("the bytes of the model are damaged") from error
        return self.from_saved(Saved.from_files(files, "the model"))

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._saved().write(Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "JointSRL":
        return self.from_saved(Saved.read(Path(path)))

    def from_saved(self, saved: Saved) -> "JointSRL":
        self.model, self._bundled = self._backend.load(saved), False
        return self


def _unpickle(settings: tuple[Any, ...], state: dict[str, Any]) -> "JointSRL":
    component = JointSRL.__new__(JointSRL)
    component.vocab, component.model, component.name, component.scorer, component.cfg = settings
    component.__dict__.update(state)
    return component


def _take(docs: Iterator[Doc], count: int) -> list[Doc]:
    batch, tokens = [], 0
    for doc in islice(docs, count):
        batch.append(doc)
        tokens += len(doc)
        if tokens >= _BATCH_TOKENS:
            break
    return batch

"""The same work on two devices. Each check returns what it found, or raises."""

from __future__ import annotations

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import torch
import transformers
from spacy.language import Language
from spacy.training import Example
from thinc.api import Model, fix_random_seed, get_torch_default_device

from ...doc.storage import load_frames
from ...models.devices import Device
from ...models.turns import default_threads
from ...networks.layers import BiLSTM
from ...pipeline.loading import find_component
from ..optimizer import FusedAdamW
from ..reader import make_examples
from . import samples

# Sentences. Enough are learnt from to fill more than one of the network's batches on a GPU.
TIMED, COMPARED, LEARNT = 1000, 60, 256
STEPS = 4

_OUR_ENCODER = {"@architectures": "spacy_srl.Encoder.v1"}
_THEIR_ENCODER = {
    "@architectures": "spacy-transformers.Tok2VecTransformer.v3",
    "pooling": {"@layers": "reduce_mean.v1"},
    "get_spans": {"@span_getters": "spacy-transformers.doc_spans.v1"},
    "tokenizer_config": {"use_fast": True},
}
_JOINT = {"@architectures": "spacy_srl.JointSRL.v1", "hidden_width": 32, "reader_width": 16}
_TAGGER = {"@architectures": "spacy_srl.Tagger.v1", "lstm_depth": 2, "lstm_width": 32}


class Mismatch(Exception):
    """The GPU did not do what the CPU did."""


def _expect(holds: bool, finding: str) -> str:
    if not holds:
        raise Mismatch(finding)
    return finding


class Comparison:
    def __init__(self, cpu: Device, gpu: Device, folder: Path) -> None:
        self.cpu, self.gpu, self.folder = cpu, gpu, folder
        self.texts = [" ".join(sentence.words) for sentence in samples.sentences(TIMED)]
        with gpu.use():
            self.place = get_torch_default_device()
        # torch counts the host's cores, which in a container are more than it may use.
        torch.set_num_threads(min(torch.get_num_threads(), default_threads()))
        transformers.logging.disable_progress_bar()

    def describe(self) -> str:
        name = torch.cuda.get_device_name(self.place) if self.place.type == "cuda" else self.place
        return (
            f"{name} against the CPU ({torch.get_num_threads()} threads), torch {torch.__version__}"
        )

    def checks(self) -> dict[str, Callable[[], str]]:
        checks: dict[str, Callable[[], str]] = {
            "labelling": self.labelling,
            "labelling in a worker thread": self.worker,
            "labelling speed": self.speed,
            "fine-tuning": self.fine_tuning,
            "the tagger's CRF": self.tagger,
            "dropout, saving and loading": self.saving,
            "mixed precision, accumulated": partial(self.precision, _OUR_ENCODER),
        }
        if find_spec("spacy_transformers"):
            checks["the same in spacy-transformers"] = partial(self.precision, _THEIR_ENCODER)
        return checks

    def labelling(self) -> str:
        return self._check_labels(_pipeline(self.gpu))

    def worker(self) -> str:
        # A pretrained model is read at its first use, so the worker has to place it too.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(self._check_labels, _pipeline(self.gpu)).result()

    @cached_property
    def _expected(self) -> set[Any]:
        """In torch, since ONNX Runtime rounds its activations to 8 bits on a CPU."""
        return self._labels(_pipeline(self.cpu, backend="torch"))

    def _labels(self, nlp: Language) -> set[Any]:
        return {
            (i, frame.predicate, frame.roleset, argument.role, argument.span, argument.head)
            for i, doc in enumerate(nlp.pipe(self.texts[:COMPARED]))
            for frame in load_frames(doc)
            for argument in frame.arguments
        }

    def _check_labels(self, nlp: Language) -> str:
        found = self._labels(nlp)
        return f"{_agree(found, self._expected)}, {self._placed(nlp)}"

    def _placed(self, nlp: Language) -> str:
        model = find_component(nlp).model
        if not model.shims:
            gpu = model.attrs["runtime"].gpu
            ran = f"ONNX Runtime on {'cpu' if gpu is None else f'cuda:{gpu}'}"
            return _expect(gpu == self.gpu.cuda and self.place.type != "mps", ran)
        kinds = {weight.device.type for weight in _modules(model).parameters()}
        return _expect(kinds == {self.place.type}, f"torch on {' and '.join(sorted(kinds))}")

    def speed(self) -> str:
        rates = []
        for device in self.cpu, self.gpu:
            nlp = _pipeline(device)
            list(nlp.pipe(self.texts[: TIMED // 4]))
            start = time.perf_counter()
            words = sum(len(doc) for doc in nlp.pipe(self.texts))
            rates.append(words / (time.perf_counter() - start))
        return _speeds(rates)

    def fine_tuning(self) -> str:
        return self._train_on_both(None, 1e-4, COMPARED)

    def tagger(self) -> str:
        return self._train_on_both(self._new(_TAGGER, _OUR_ENCODER), 5e-3, COMPARED)

    def _train_on_both(self, model: dict[str, Any] | None, rate: float, count: int) -> str:
        curves, rates = [], []
        for device in self.cpu, self.gpu:
            with device.use():
                nlp, examples = _trainable(device, model, count)
                _without_dropout(nlp)
                losses, speed = _train(nlp, examples, rate)
            curves.append(losses)
            rates.append(speed)
        cpu, gpu = (" ".join(f"{loss:.4f}" for loss in curve) for curve in curves)
        # Against the fall in the loss, so that a GPU which learns nothing cannot pass.
        fall = curves[0][0] - curves[0][-1]
        close = np.abs(np.subtract(curves[0], curves[1])).max() < 0.1 * fall
        finding = _expect(close, f"losses {cpu} on the CPU, {gpu} on the GPU")
        return f"{finding}; {_speeds(rates)}; {self._placed(nlp)}"

    def saving(self) -> str:
        """Dropout draws other numbers on a GPU, so what is compared is the model that it gives."""
        model = self._new(_JOINT | {"lstm_depth": 1, "lstm_width": 32}, _OUR_ENCODER)
        with self.gpu.use():
            nlp, examples = _trainable(self.gpu, model, LEARNT)
            losses, _ = _train(nlp, examples, 5e-3)
            nlp.to_disk(self.folder / "saved")
        fall = _expect(losses[-1] < losses[0], f"loss from {losses[0]:.4f} to {losses[-1]:.4f}")
        found = [_loss(nlp, examples[:COMPARED])]
        for device in self.gpu, self.cpu:
            with device.use():
                found.append(_loss(spacy.load(self.folder / "saved"), examples[:COMPARED]))
        finding = "{:.4f} when saved, {:.4f} loaded on the GPU, {:.4f} on the CPU".format(*found)
        return f"{fall}; {_expect(np.allclose(found, found[0], rtol=0.005), finding)}"

    def precision(self, encoder: dict[str, Any]) -> str:
        expected = _accumulated(self.cpu, self._new(_JOINT, encoder))
        with self.gpu.use():
            found = _accumulated(self.gpu, self._new(_JOINT, encoder | {"mixed_precision": True}))
        error = float((found - expected).norm() / expected.norm())
        return _expect(error < 0.05, f"the encoder's gradient is {error:.2%} from the CPU's")

    def _new(self, network: dict[str, Any], encoder: dict[str, Any]) -> dict[str, Any]:
        path = self.folder / "encoder"
        if not path.exists():
            fix_random_seed(0)
            samples.save_encoder(path)
        return network | {"tok2vec": encoder | {"name": str(path)}}


def _pipeline(device: Device, **config: Any) -> Language:
    with device.use():
        nlp = spacy.blank("en")
        nlp.add_pipe("joint_srl", config=config)
    return nlp


def _trainable(
    device: Device, model: dict[str, Any] | None, count: int
) -> tuple[Language, list[Example]]:
    """New weights are drawn on the CPU, so both devices start from the same."""
    nlp = _pipeline(device) if model is None else _pipeline(device, model=model)
    examples = list(make_examples(nlp, samples.sentences(count)))
    fix_random_seed(0)
    find_component(nlp).initialize(lambda: examples, nlp=nlp)
    return nlp, examples


def _modules(model: Model) -> torch.nn.Module:
    return torch.nn.ModuleList(shim._model for node in model.walk() for shim in node.shims)


def _without_dropout(nlp: Language) -> None:
    for module in _modules(find_component(nlp).torch_model()).modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.0
        elif isinstance(module, BiLSTM):
            module.recurrent_dropout = 0.0


def _loss(nlp: Language, examples: list[Example]) -> float:
    _without_dropout(nlp)
    return find_component(nlp).update(examples)["joint_srl"]


def _train(nlp: Language, examples: list[Example], rate: float) -> tuple[list[float], float]:
    """The loss at each step, and the words a second after the first, which warms the device up."""
    optimizer = FusedAdamW(rate, use_averages=False)
    losses, times = [], []
    for _ in range(STEPS):
        losses.append(nlp.update(examples, sgd=optimizer)["joint_srl"])
        times.append(time.perf_counter())
    return losses, sum(map(len, examples)) * (STEPS - 1) / (times[-1] - times[0])


def _accumulated(device: Device, model: dict[str, Any]) -> torch.Tensor:
    """The encoder's gradient after three sub-batches, as ``accumulate_gradient = 3`` makes it."""
    nlp, examples = _trainable(device, model, COMPARED)
    _without_dropout(nlp)
    component = find_component(nlp)
    encoder = _modules(component.model.get_ref("tok2vec"))
    # Half precision may overflow until the scale has come down. A rate of 0 changes no weight.
    for _ in range(16):
        for start in range(3):
            component.update(examples[start::3])
        gradient = torch.cat([p.grad.flatten() for p in encoder.parameters() if p.grad is not None])
        component.finish_update(FusedAdamW(0.0, use_averages=False))
        if gradient.isfinite().all():
            break
    return gradient.cpu()


def _agree(found: set[Any], expected: set[Any]) -> str:
    same, either = len(found & expected), len(found | expected)
    return _expect(same >= 0.97 * either > 0, f"{same} of {either} arguments are the same")


def _speeds(rates: list[float]) -> str:
    return "{:,.0f} words a second on the CPU, {:,.0f} on the GPU".format(*rates)

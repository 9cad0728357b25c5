"""The Thinc model around a torch network: any ``tok2vec`` below, the losses inside."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, partial
from typing import Any

import numpy as np
import safetensors.torch
import torch
from spacy.tokens import Doc
from thinc.api import ArgsKwargs, Model, Optimizer, PyTorchShim, to_numpy, torch2xp, xp2torch
from thinc.types import Floats2d
from torch.nn.attention import SDPBackend, sdpa_kernel

from ...arrays.inventory import Inventory
from ...arrays.pieces import batch_by_length
from ...arrays.settings import Settings
from ...arrays.targets import training_batch
from ...networks.base import Network, to_device
from ...networks.joint import JointNetwork
from ...networks.stages import NetworkStages
from ...networks.tagger import TaggerNetwork
from .. import cascade
from ..devices import check_torch
from ..task import Task
from ..turns import in_worker, turn
from ..windows import Window
from .precision import mend_precision, without_subnormals

NETWORKS: dict[str, Callable[[int, Settings, Inventory], Network]] = {
    "joint": JointNetwork,
    "tagger": TaggerNetwork,
}

_CPU_WORDS, _GPU_WORDS = 800, 4000


def build_model(tok2vec: Model, settings: Settings) -> Model[Task, Any]:
    """The network is made later, by ``set_network``, since its shape depends on the labels."""
    return Model(
        "srl",
        _forward,
        layers=[tok2vec],
        refs={"tok2vec": tok2vec},
        attrs={"settings": settings, "inventory": None, "width": None},
    )


def get_network(model: Model) -> Network:
    return model.shims[0]._model


def set_network(
    model: Model, inventory: Inventory, width: int, weights: dict[str, torch.Tensor] | None = None
) -> None:
    check_torch()
    settings = model.attrs["settings"]
    network = NETWORKS[settings.network](width, settings, inventory)
    if weights is not None:
        network.load_state_dict(weights)
    model.attrs.update(inventory=inventory, width=width)
    model.shims[:] = [PyTorchShim(network)]


def initialize(model: Model, inventory: Inventory, sample: list[Doc]) -> None:
    tok2vec = model.get_ref("tok2vec")
    tok2vec.initialize(X=sample)
    # spacy-transformers' layers learn their width from their output alone.
    width = tok2vec.maybe_get_dim("nO") if tok2vec.has_dim("nO") else None
    set_network(model, inventory, width or tok2vec.predict(sample)[0].shape[1])


def grow(model: Model) -> None:
    """Make room for the inventory's new labels. They come last, so old weights keep their place."""
    old = get_network(model).state_dict()
    set_network(model, model.attrs["inventory"], model.attrs["width"])
    for name, weight in get_network(model).state_dict().items():
        if name in old:
            weight[tuple(slice(size) for size in old[name].shape)] = old[name]


@without_subnormals()
def step(model: Model, sgd: Optimizer, encoder_rate: float) -> None:
    """Apply the gradients, at ``encoder_rate`` times the learning rate in a pretrained encoder."""
    model.shims[0].finish_update(sgd)
    # Thinc has put each weight into a tensor of its own, and cuDNN wants an LSTM's in one.
    for module in get_network(model).modules():
        if isinstance(module, torch.nn.LSTM):
            module.flatten_parameters()
    tok2vec = model.get_ref("tok2vec")
    scaled: Any = partial(sgd, lr_scale=encoder_rate)
    tok2vec.finish_update(scaled if any(node.shims for node in tok2vec.walk()) else sgd)


def save(model: Model) -> dict[str, bytes]:
    # Copies, because cuDNN keeps an LSTM's weights in one buffer, which safetensors refuses.
    weights = {name: w.cpu().clone() for name, w in get_network(model).state_dict().items()}
    return {
        "network.safetensors": safetensors.torch.save(weights),
        "tok2vec.bin": model.get_ref("tok2vec").to_bytes(),
    }


def load(model: Model, inventory: Inventory, width: int, files: dict[str, bytes]) -> None:
    model.get_ref("tok2vec").from_bytes(files["tok2vec.bin"])
    set_network(model, inventory, width, safetensors.torch.load(files["network.safetensors"]))


def listens(tok2vec: Model) -> bool:
    return any(node.name.endswith("-listener") for node in tok2vec.walk())


def window_docs(docs: Sequence[Doc], windows: Sequence[Window]) -> list[Doc]:
    """What an encoder of the model's own reads: each window alone, with its words normalised."""
    return [Doc(docs[w.doc].vocab, list(w.request.sentence.words)) for w in windows]


def _batch_words(device: torch.device) -> int:
    return _CPU_WORDS if device.type == "cpu" else _GPU_WORDS


def _attention(model: Model) -> AbstractContextManager[Any]:
    """cuDNN's attention plans anew for each shape, and hardly two batches have the same."""
    if not next(get_network(model).parameters()).is_cuda:
        return nullcontext()
    return sdpa_kernel(
        [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
    )


class TorchStages(NetworkStages):
    """The torch back end, for one batch of Docs: see ``labelling.Stages``."""

    lanes = 1

    def __init__(self, model: Model, docs: Sequence[Doc]) -> None:
        super().__init__(get_network(model))
        self.tok2vec, self.docs = model.get_ref("tok2vec"), docs
        self.batch_words = _batch_words(self.device)

    @cached_property
    def _shared(self) -> list[np.ndarray]:
        """A listener has vectors for the whole Docs that its upstream component saw."""
        return [to_numpy(vectors) for vectors in self.tok2vec.predict(self.docs)]

    def encode(self, windows: Sequence[Window]) -> list[np.ndarray]:
        if listens(self.tok2vec):
            return [self._shared[window.doc][window.tokens] for window in windows]
        vectors = self.tok2vec.predict(window_docs(self.docs, windows))
        # One copy from a GPU, since each makes the CPU wait.
        joined = to_numpy(self.tok2vec.ops.xp.concatenate(vectors))
        return np.split(joined, np.cumsum([len(v) for v in vectors[:-1]], dtype=int))


def _forward(model: Model, task: Task, is_train: bool) -> tuple[Any, Callable]:
    if is_train:
        mend_precision(model)
        with _attention(model):
            return _learn(model, task)
    if in_worker():
        torch.set_num_threads(1)  # OpenMP's threads do not survive a fork: using them would hang
    # Thinc turns dropout back on when it has predicted, even under another thread that has not.
    with turn(), _attention(model):
        return cascade.label(model, task, partial(TorchStages, docs=task.docs)), lambda _: None


@without_subnormals()
def _learn(model: Model, task: Task) -> tuple[float, Callable]:
    """Returns the loss for each word, and a callback that takes the loss's own gradient."""
    tok2vec = model.get_ref("tok2vec")
    shim: Any = model.shims[0]
    # A listener must get the very Docs that its upstream component saw.
    places: list[tuple[int, Any]]
    if listens(tok2vec):
        vectors, backprop_tok2vec = tok2vec.begin_update(task.docs)
        places = [(w.doc, model.ops.asarray1i(w.tokens)) for w in task.windows]
    else:
        vectors, backprop_tok2vec = tok2vec.begin_update(window_docs(task.docs, task.windows))
        places = [(i, slice(None)) for i in range(len(task.windows))]
    lengths = [len(window.tokens) for window in task.windows]
    settings, inventory = model.attrs["settings"], model.attrs["inventory"]
    steps: list[Any] = []
    for batch in batch_by_length(lengths, _batch_words(shim.device)):
        rows = [xp2torch(vectors[places[i][0]][places[i][1]], device=shim.device) for i in batch]
        padded = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True).requires_grad_()
        sentences = [task.windows[i].request.sentence for i in batch]
        arrays = training_batch(sentences, [task.golds[i] for i in batch], settings, inventory)
        inputs = ArgsKwargs((padded, to_device(arrays, shim.device)), {})
        steps.append((batch, padded, *shim.begin_update(inputs)))

    @without_subnormals()
    def backprop(d_loss: float) -> None:
        d_vectors: list[Floats2d] = [model.ops.alloc2f(*v.shape) for v in vectors]
        scale = sum(lengths) if task.summed else 1
        for batch, padded, loss, backward in steps:
            gradient = torch.full_like(loss, d_loss / sum(lengths))
            backward(ArgsKwargs((loss,), {"grad_tensors": [gradient]}))
            rows: Any = torch2xp(padded.grad, ops=model.ops)
            for i, row in zip(batch, rows, strict=True):
                d_vectors[places[i][0]][places[i][1]] += row[: lengths[i]] * scale
        backprop_tok2vec(d_vectors)

    return sum(loss.item() for _, _, loss, _ in steps) / max(1, sum(lengths)), backprop

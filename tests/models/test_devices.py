"""What a GPU needs, tested without one. On torch's `meta` device a stray CPU tensor is an error."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import MagicMock, Mock

import numpy as np
import pytest
import spacy
from thinc.api import NumpyOps, get_current_ops

from spacy_srl import SRLError
from spacy_srl.arrays.targets import training_batch
from spacy_srl.cli import main
from spacy_srl.models import backends, devices, runtime
from spacy_srl.models.devices import Device

from ..conftest import ROOT
from ..toy import CORPUS, encoder, joint, scores, tagger, train

torch = pytest.importorskip("torch")

from torch.fx.experimental import _config as tracing  # noqa: E402
from torch.utils._python_dispatch import TorchDispatchMode  # noqa: E402
from torch.utils._pytree import tree_leaves  # noqa: E402

from spacy_srl.models.torch.model import get_network  # noqa: E402
from spacy_srl.networks.base import to_device  # noqa: E402
from spacy_srl.networks.encoder import WordEncoder  # noqa: E402
from spacy_srl.training import gpu_check  # noqa: E402
from spacy_srl.training.optimizer import FusedAdamW  # noqa: E402

SYNTAX = {"syntax_inputs": ["full-c", "srl-c", "dep"], "syntax_targets": ["full-c", "srl-c", "dep"]}
SIZES = {"word_width": 8, "char_width": 8, "lstm_depth": 1, "lstm_width": 8, "dropout": 0.1}
MODELS = {
    "joint": joint(reader_width=8, scaffold=0.1, dsa=True, csa=True, **SIZES, **SYNTAX),
    "tagger": tagger(**SIZES, **SYNTAX),
}


class OneDevice(TorchDispatchMode):
    """Some operators on `meta` take a CPU tensor that CUDA's would refuse.

    `meta` holds no values, so this also answers the code's questions about them.
    """

    def __init__(self, truth=True):
        super().__init__()
        self.truth = truth

    def __torch_dispatch__(self, operator, types, args=(), kwargs=None):
        tensors = [t for t in tree_leaves((args, kwargs)) if torch.is_tensor(t) and t.dim()]
        assert len({tensor.device for tensor in tensors}) < 2, operator
        if operator is torch.ops.aten._local_scalar_dense.default and args[0].is_meta:
            return self.truth if args[0].dtype == torch.bool else 4
        with tracing.patch(meta_nonzero_assume_all_nonzero=True):
            return operator(*args, **(kwargs or {}))


def test_a_stray_tensor_is_caught():
    with OneDevice(), pytest.raises(AssertionError):
        torch.ones(3, device="meta").index_select(0, torch.arange(2))


@pytest.mark.parametrize("name", MODELS)
def test_a_network_keeps_to_its_own_device(name):
    nlp = train(MODELS[name], steps=0, syntax="gold", nlp=spacy.blank("xx"))
    model = nlp.get_pipe("joint_srl").model
    network = get_network(model)
    network.propose, network.label = Mock(wraps=network.propose), Mock(wraps=network.label)
    scores(nlp, given=True, syntax="gold")
    vectors, words = network.propose.call_args.args
    records = [record and to_device(record, "meta") for record in network.label.call_args.args]
    vectors, words = vectors.to("meta").requires_grad_(), to_device(words, "meta")
    batch = training_batch(CORPUS, CORPUS, model.attrs["settings"], model.attrs["inventory"])
    batch = to_device(batch, "meta")
    network.to("meta")
    with OneDevice():
        outputs = network.propose(vectors, words).named() | network.label(*records).named()
    assert all(output.is_meta for output in outputs.values())
    for truth in True, False:
        with OneDevice(truth):
            network.train()(vectors, batch).backward()
    assert vectors.grad.is_meta


def test_the_encoder_keeps_to_its_own_device(tiny_encoder):
    module = WordEncoder.download(tiny_encoder, {}).to("meta")
    batch = module.pieces.batch([sentence.words for sentence in CORPUS])
    arrays = batch.ids, batch.mask, batch.source, batch.counts
    tensors = [torch.from_numpy(array).to("meta") for array in arrays]
    with OneDevice(False):
        assert module(*tensors).shape == (len(batch.counts), 48)


class Marked(NumpyOps):
    """Stands for a GPU's ops."""


def test_a_worker_thread_places_the_model_where_it_was_made(tiny_encoder, monkeypatch):
    saved = train(joint(encoder(tiny_encoder)), steps=0).get_pipe("joint_srl").to_bytes()
    monkeypatch.setattr(
        "thinc.shims.pytorch.get_torch_default_device",
        lambda: torch.device("meta" if isinstance(get_current_ops(), Marked) else "cpu"),
    )
    with Device(Marked()).use():
        component = spacy.blank("xx").add_pipe("joint_srl")
    with ThreadPoolExecutor(1) as pool:
        model = pool.submit(component.from_bytes, saved).result().model
        assert not isinstance(pool.submit(get_current_ops).result(), Marked)
    modules = [shim._model for node in model.walk() for shim in node.shims]
    assert len(modules) == 2 and all(w.is_meta for m in modules for w in m.parameters())


@pytest.mark.parametrize(
    ("backend", "provider", "has_torch", "card", "in_torch"),
    [
        ("auto", True, True, 1, False),
        ("onnx", True, False, 1, False),
        ("auto", False, True, None, True),
        ("torch", True, True, None, True),
        ("auto", False, False, None, False),
        ("onnx", False, True, None, False),
    ],
)
def test_the_back_end_for_a_gpu(
    tmp_path, monkeypatch, recwarn, backend, provider, has_torch, card, in_torch
):
    shutil.unpack_archive(ROOT / "tests" / "release" / "5040f96" / "packed.zip", tmp_path)
    monkeypatch.setattr(Device, "current", lambda: Device(NumpyOps(), 1))
    monkeypatch.setattr(Device, "suits_torch", True)
    monkeypatch.setattr(runtime, "cuda_available", lambda: provider)
    monkeypatch.setattr(runtime.Runtime, "has_float_graph", True)
    monkeypatch.setattr(backends, "find_spec", lambda name: has_torch)
    component = spacy.blank("xx").add_pipe("joint_srl", config={"backend": backend})
    assert component.from_disk(tmp_path / "joint_srl").model.attrs["runtime"].gpu == card
    assert component._backend._labels_in_torch == in_torch
    warned = any("runs on the CPU" in str(warning.message) for warning in recwarn)
    assert warned == (card is None and not in_torch)


def test_cupy_beside_a_torch_for_the_cpu(monkeypatch):
    monkeypatch.setattr(Device, "current", lambda: Device(NumpyOps(), 0))
    monkeypatch.setattr(devices, "compat", MagicMock(has_torch_cuda_gpu=False))
    monkeypatch.setattr(runtime, "cuda_available", lambda: False)
    nlp = spacy.blank("en")
    component = nlp.add_pipe("joint_srl")
    with pytest.warns(UserWarning, match="runs on the CPU: .*this torch cannot use it"):
        assert len(nlp("She sold the car.")._.srl) == 1
    with pytest.raises(SRLError, match="install a torch for CUDA"):
        component.torch_model()
    with pytest.raises(SRLError, match="install a torch for CUDA"):
        train(joint(), steps=0)


def test_an_onnx_runtime_that_cannot_preload_is_not_asked_to(monkeypatch):
    newer = Mock()
    for module in object(), newer:
        monkeypatch.setattr(runtime, "_onnxruntime", lambda module=module: module)
        runtime._load_cuda.__wrapped__()
    newer.preload_dlls.assert_called_once()


def test_the_optimiser_changes_the_weights_whatever_the_default_device(monkeypatch):
    """On Apple's GPU the arrays are NumPy's, and Thinc would make a tensor by copying them."""
    monkeypatch.setattr("thinc.util.get_torch_default_device", lambda: torch.device("meta"))
    weights, _ = FusedAdamW(0.1, L2=0.0)((0, "W"), np.ones((2, 2), "f"), np.ones((2, 2), "f"))
    assert weights == pytest.approx(np.full((2, 2), 0.9))


def test_check_gpu_names_the_extra(monkeypatch, capsys):
    def no_cupy(gpu_id):
        raise ValueError("Cannot use GPU, CuPy is not installed")

    monkeypatch.setattr(devices.api, "require_gpu", no_cupy)
    monkeypatch.setattr(devices.compat, "has_cupy", False)
    assert main(["check-gpu"]) == 1
    assert "[cuda]" in capsys.readouterr().err


@pytest.mark.filterwarnings("ignore:.*CUDA is not available")
def test_check_gpu_compares_and_goes_on_after_a_failure(monkeypatch, capsys):
    """The CPU plays the GPU. The gradient is scaled there too, so accumulating is really tested."""
    monkeypatch.setattr(devices, "require_gpu", lambda gpu_id: Device.current())
    for name in "TIMED", "COMPARED", "LEARNT":
        monkeypatch.setattr(gpu_check.comparison, name, 6)
    for slow in "labelling", "speed", "fine_tuning":
        monkeypatch.setattr(gpu_check.Comparison, slow, lambda self: 1 / 0)
    assert main(["check-gpu"]) == 1
    printed = capsys.readouterr()
    failed = [line for line in printed.out.splitlines() if line.startswith("FAILED")]
    assert len(failed) == 3 and all("ZeroDivisionError" in line for line in failed)
    assert "Traceback" in printed.err
    assert "gradient is 0.00% from the CPU's" in printed.out

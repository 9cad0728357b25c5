"""A packed model's graphs on ONNX Runtime, safe under threads and forks."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any

import numpy as np

from ..arrays.batches import KeptSpans, Predicates, Proposal, SpanScores, TagScores, Words
from ..arrays.pieces import Wordpieces, batch_by_length
from ..arrays.weights import assemble, view
from ..errors import SRLError
from .saved import WEIGHTS
from .turns import default_threads, is_alone, turn
from .windows import Window

TOKENIZER = "tokenizer.json"
FLOAT_ENCODER = "encode_float"  # the graph for a GPU, which has no 8-bit products

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"

# The size of a batch, padding included. On a CPU, a layer's activations should stay in the cache.
_CPU_WORDS, _CPU_PIECES = 512, 256
_GPU_WORDS, _GPU_PIECES = 4_000, 8_000
_FEW_PIECES = 20  # fewer are too little work to share between threads
_HEAVY_BYTES = 150_000_000  # of weights that are not worth holding twice

# A whole ONNX model, since the base install cannot build one: y = Gemm(x, w, transB=1).
_PRODUCT = bytes.fromhex(
    "08093a440a1e0a01780a0177120179220447656d6d2a0d0a067472616e73421801a001021201675a090a0178"
    "12040a0208015a090a017712040a02080162090a017912040a02080142040a001012"
)


def _onnxruntime() -> Any:
    # ONNX Runtime's official builds report usage to Microsoft, unless this is set on import.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    return onnxruntime


def cuda_available() -> bool:
    """Whether the installed ONNX Runtime was built for CUDA, as ``onnxruntime-gpu`` is."""
    return _CUDA in _onnxruntime().get_available_providers()


@cache
def _load_cuda() -> None:
    """ONNX Runtime does not look among Python's packages for CUDA's libraries unless asked.

    Before 1.21 it cannot be asked, and finds those of the system, or those that torch has loaded.
    """
    if preload := getattr(_onnxruntime(), "preload_dlls", None):
        preload()


def _options(threads: int) -> Any:
    options = _onnxruntime().SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # shapes differ from batch to batch
    options.log_severity_level = 3
    # Threads spin between operators, but not once a graph is done and another's turn comes.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return options


@cache
def _multiplier(process: int) -> Any:
    return _onnxruntime().InferenceSession(_PRODUCT, _options(1), providers=[_CPU])


def linear(x: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """``x @ weight.T`` on the calling thread alone.

    NumPy's product would take every core, and Thinc's takes three times as long.
    """
    inputs = {"x": x.reshape(-1, x.shape[-1]), "w": weight}
    arrays = {name: np.ascontiguousarray(array, np.float32) for name, array in inputs.items()}
    return _multiplier(os.getpid()).run(None, arrays)[0].reshape(*x.shape[:-1], len(weight))


class Runtime:
    """The ONNX back end: see ``labelling.Stages``.

    Threads do best on a whole batch each. They share the encoder's operators instead when there
    is only one batch, which takes a second session with its own copy of the weights. A heavy
    encoder has only that one: its products are large enough to share well.
    """

    def __init__(
        self,
        meta: Mapping[str, Any],
        files: Mapping[str, bytes],
        threads: int,
        gpu: int | None = None,
    ) -> None:
        """``gpu`` numbers a CUDA device. Nothing is opened before the first run."""
        self.meta, self.files, self.threads, self.gpu = meta, files, threads, gpu
        encoder = meta["encoder"]
        self.pieces = Wordpieces(files[TOKENIZER].decode(), encoder["max_length"], encoder["pad"])
        self.batch_words = _CPU_WORDS if gpu is None else _GPU_WORDS
        self._batch_pieces = _CPU_PIECES if gpu is None else _GPU_PIECES
        self._is_heavy = len(files[WEIGHTS]) > _HEAVY_BYTES
        # By process id. A fork inherits sessions without their threads, so it must neither run
        # nor free them: either would wait for ever.
        self._sessions: dict[int, dict[tuple[str, int], Any]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Runtime, (self.meta, self.files, self.threads, self.gpu)

    @property
    def has_float_graph(self) -> bool:
        """Without one, as in a model that an earlier release packed, only torch can use a GPU."""
        return FLOAT_ENCODER in self.meta["graphs"]

    @property
    def lanes(self) -> int:
        """How many batches to label side by side."""
        return 1 if self._is_heavy or self.gpu is not None else self.threads or default_threads()

    def encode(self, windows: Sequence[Window]) -> list[np.ndarray]:
        """Windows of as many words differ in their wordpieces, so these are batched again.

        A sentence that comes twice, as boilerplate does, is read once.
        """
        sentences = list(dict.fromkeys(window.request.sentence.words for window in windows))
        lengths = [self.pieces.count(words) for words in sentences]
        vectors: dict[Sequence[str], np.ndarray] = {}
        for places in batch_by_length(lengths, self._batch_pieces):
            batch = [sentences[i] for i in places]
            vectors.update(zip(batch, self.encode_batch(batch), strict=True))
        return [vectors[window.request.sentence.words] for window in windows]

    def encode_batch(self, sentences: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """Each word's vector is the mean of its pieces'."""
        batch = self.pieces.batch(sentences)
        if self.gpu is not None:
            pieces = self.run(FLOAT_ENCODER, batch.named())["pieces"]
        else:
            shared = self._is_heavy or (is_alone() and batch.ids.size >= _FEW_PIECES)
            threads = (self.threads or default_threads()) if shared else 1
            pieces = self.run("encode", batch.named(), threads)["pieces"]
        firsts = np.cumsum(batch.counts) - batch.counts
        # Most words are one piece, which makes this faster than a reduction over all of them.
        words = pieces[firsts]
        for offset in range(1, batch.counts.max()):
            longer = np.flatnonzero(batch.counts > offset)
            words[longer] += pieces[firsts[longer] + offset]
        words /= batch.counts[:, None].astype(np.float32)
        return np.split(words, np.cumsum([len(sentence) for sentence in sentences[:-1]], dtype=int))

    def propose(self, vectors: np.ndarray, words: Words[np.ndarray]) -> Proposal[np.ndarray]:
        return Proposal(**self.run("propose", words.named() | {"vectors": vectors}))

    def label(
        self,
        words: Words[np.ndarray],
        proposal: Proposal[np.ndarray],
        spans: KeptSpans[np.ndarray] | None,
        predicates: Predicates[np.ndarray],
    ) -> SpanScores[np.ndarray] | TagScores[np.ndarray]:
        inputs = words.named() | proposal.named() | predicates.named()
        if spans is None:
            return TagScores(**self.run("label", inputs))
        return SpanScores(**self.run("label", inputs | spans.named()))

    def run(
        self, stage: str, arrays: Mapping[str, np.ndarray], threads: int = 1
    ) -> dict[str, np.ndarray]:
        """Run one graph, on those of the arrays that it names."""
        session = self._session(stage, threads)
        with turn() if threads > 1 else nullcontext():
            values = session.run(None, {i.name: arrays[i.name] for i in session.get_inputs()})
        return dict(zip((output.name for output in session.get_outputs()), values, strict=True))

    def _session(self, stage: str, threads: int) -> Any:
        sessions = self._sessions.setdefault(os.getpid(), {})
        if (stage, threads) not in sessions:
            with turn():
                if (stage, threads) not in sessions:
                    sessions[stage, threads] = self._open(stage, threads)
        return sessions[stage, threads]

    def _open(self, stage: str, threads: int) -> Any:
        onnxruntime, options = _onnxruntime(), _options(threads)
        weights, recipes = view(self.files[WEIGHTS]), self.meta["graphs"][stage]
        arrays = [assemble(weights, recipe) for recipe in recipes.values()]
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in arrays]
        options.add_external_initializers(list(recipes), values)
        graph = self.files[f"{stage}.onnx"]
        if self.gpu is None:
            return onnxruntime.InferenceSession(graph, options, providers=[_CPU])

        _load_cuda()
        # TF32's coarser products would make scores differ from batch to batch.
        cuda = _CUDA, {"device_id": self.gpu, "use_tf32": 0}
        session = onnxruntime.InferenceSession(graph, options, providers=[cuda, _CPU])
        if _CUDA not in session.get_providers():  # it would go on, slowly, on one core
            raise SRLError(
                f"ONNX Runtime cannot use GPU {self.gpu}: its message above says why. It needs the "
                'CUDA and cuDNN that it was built for. With backend = "torch", torch runs the model'
            )
        session.disable_fallback()
        return session

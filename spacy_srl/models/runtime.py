"""A packed model's graphs on ONNX Runtime, safe under threads and forks."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import safetensors.numpy

from ..arrays.batches import KeptSpans, Predicates, Proposal, SpanScores, TagScores, Words
from ..arrays.pieces import Wordpieces
from ..arrays.weights import assemble
from .turns import default_threads, turn
from .windows import Window

WEIGHTS = "weights.safetensors"
TOKENIZER = "tokenizer.json"
FLOAT_ENCODER = "encode_float"  # the graph for a GPU, which has no 8-bit products

_CUDA = "CUDAExecutionProvider"


def _onnxruntime() -> Any:
    # ONNX Runtime's official builds report usage to Microsoft, unless this is set on import.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    return onnxruntime


def cuda_available() -> bool:
    """Whether the installed ONNX Runtime was built for CUDA, as ``onnxruntime-gpu`` is."""
    return _CUDA in _onnxruntime().get_available_providers()


class Runtime:
    """The ONNX back end: see ``labelling.Stages``."""

    batch_words = 192  # small enough that a layer's activations stay in the cache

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
        # By process id. A fork inherits sessions without their threads, so it must neither run
        # nor free them: either would wait for ever.
        self._sessions: dict[int, dict[str, Any]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Runtime, (self.meta, self.files, self.threads, self.gpu)

    @property
    def has_float_graph(self) -> bool:
        """Without one, as in a model that an earlier release packed, only torch can use a GPU."""
        return FLOAT_ENCODER in self.meta["graphs"]

    def encode(self, windows: Sequence[Window]) -> list[np.ndarray]:
        """Each word's vector is the mean of its pieces'."""
        sentences = [window.request.sentence.words for window in windows]
        batch = self.pieces.batch(sentences)
        pieces = self.run("encode", batch.named())["pieces"]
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

    def run(self, stage: str, arrays: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
        """Run one graph, on those of the arrays that it names."""
        with turn():
            if os.getpid() not in self._sessions:
                weights = safetensors.numpy.load(self.files[WEIGHTS])
                self._sessions[os.getpid()] = {
                    s: self._open(s, weights) for s in self.meta["graphs"]
                }
            session = self._sessions[os.getpid()][stage]
            values = session.run(None, {i.name: arrays[i.name] for i in session.get_inputs()})
        return dict(zip((output.name for output in session.get_outputs()), values, strict=True))

    def _open(self, stage: str, weights: Mapping[str, np.ndarray]) -> Any:
        onnxruntime = _onnxruntime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self.threads or default_threads()
        options.enable_mem_pattern = False  # shapes differ from batch to batch
        options.log_severity_level = 3
        # Threads spin between operators, but not once a graph is done and another's turn comes.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        recipes = self.meta["graphs"][stage]
        arrays = [assemble(weights, recipe) for recipe in recipes.values()]
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in arrays]
        options.add_external_initializers(list(recipes), values)
        return onnxruntime.InferenceSession(
            self.files[f"{stage}.onnx"], options, providers=["CPUExecutionProvider"]
        )

"""The fast graph for BERT and RoBERTa: no padding outside the attention.

On a CPU, ONNX Runtime's SkipLayerNormalization and MultiHeadAttention are slower than the plain
operators that they stand for. So the graph spells those out, and adds with Sum where the optimiser
would fuse an Add back into them.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from onnx import TensorProto, helper

from .graph import MICROSOFT, Graph

_PREFIX = "encoder.transformer."
_LOWEST_GELU = -0.17
# Padding repeats its row's last piece, and takes e^-32 of that piece's attention, which no float
# sum can tell from none. Minus infinity would leave subnormal numbers, which multiply slowly.
_PADDING = -32.0


def supports(config: Any) -> bool:
    return (
        config.model_type in ("bert", "roberta", "xlm-roberta")
        and config.hidden_act == "gelu"
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
        and not getattr(config, "is_decoder", False)
    )


def build(graph: Graph, config: Any) -> bytes:
    bert = _Bert(graph, config)
    x, last = bert.embed(), config.num_hidden_layers - 1
    for depth in range(last + 1):
        x = bert.layer(x, f"encoder.layer.{depth}", depth == last)
    graph.op("Identity", x, output="pieces")
    shapes = {"ids": ["rows", "length"], "mask": ["rows", "length"], "source": ["pieces"]}
    return graph.finish(
        [helper.make_tensor_value_info(n, TensorProto.INT64, shape) for n, shape in shapes.items()],
        [helper.make_tensor_value_info("pieces", TensorProto.FLOAT, None)],
    )


class _Bert:
    """Activations are (pieces, width), one sentence after another."""

    def __init__(self, graph: Graph, config: Any) -> None:
        self.graph, self.config = graph, config
        op, constant, heads = graph.op, graph.constant, config.num_attention_heads
        self.head_width = config.hidden_size // heads

        # `real` lists the cells of the padded batch that hold a piece; `slots` leads back to them.
        cells, length = op("Reshape", "mask", constant([-1])), op("Shape", "mask", start=1)
        self.real = op("Reshape", op("NonZero", cells), constant([-1]))
        self.rows = op("Shape", self.real)
        self.places = op("Mod", self.real, length)
        slots = op("Sub", op("CumSum", cells, constant(0)), constant(1))
        self.wanted = op("Gather", slots, "source")

        # One lookup both pads and transposes: `to_heads` is (rows, heads, length), and
        # `from_heads` is (pieces, heads).
        padded = op("Unsqueeze", op("Reshape", slots, op("Shape", "mask")), constant([1]))
        column = constant([[head] for head in range(heads)])
        self.to_heads = op("Add", op("Mul", padded, constant(heads)), column)
        row_starts = op("Mul", op("Sub", self.real, self.places), constant(heads))
        firsts = op("Unsqueeze", op("Add", row_starts, self.places), constant([1]))
        self.from_heads = op("Add", firsts, op("Mul", constant(list(range(heads))), length))

        # (rows, 1, length, length), since a sum that broadcasts over short rows is slow.
        empty = op("Cast", op("Sub", constant(1), "mask"), to=TensorProto.FLOAT)
        keys = op("Unsqueeze", op("Mul", empty, constant(_PADDING, np.float32)), constant([1, 2]))
        self.padding = op("Expand", keys, op("Concat", length, length, axis=0))

    def embed(self) -> str:
        graph, config = self.graph, self.config
        op, constant = graph.op, graph.constant
        first = 0 if config.model_type == "bert" else config.pad_token_id + 1
        ids = op("Gather", op("Reshape", "ids", constant([-1])), self.real)
        places = op("Add", self.places, constant(first))
        x = graph.lookup(f"{_PREFIX}embeddings.word_embeddings.weight", ids)
        kind = op("Gather", self._floats("embeddings.token_type_embeddings.weight"), constant(0))
        positions = graph.lookup(f"{_PREFIX}embeddings.position_embeddings.weight", places)
        return self._add_and_norm(op("Add", x, kind), positions, "embeddings")

    def layer(self, x: str, name: str, is_last: bool) -> str:
        op, from_heads = self.graph.op, self.from_heads
        y = self._attend(x, f"{name}.attention.self")
        if is_last:  # nothing more reads the marks at a sentence's ends
            x, from_heads = op("Gather", x, self.wanted), op("Gather", from_heads, self.wanted)
            self.rows = op("Shape", self.wanted)
        y = op("Flatten", self._gather_heads(y, from_heads))
        y = self._linear(y, f"{name}.attention.output.dense")
        x = self._add_and_norm(y, x, f"{name}.attention.output")
        y = self._widen(x, f"{name}.intermediate.dense")
        y = self._linear(y, f"{name}.output.dense", _LOWEST_GELU)
        return self._add_and_norm(y, x, f"{name}.output")

    def _widen(self, x: str, name: str) -> str:
        """FastGelu takes half the time, and is off by 0.0005 at most: less than 8 bits can tell."""
        kind = "FastGelu" if self.graph.is_integer(f"{_PREFIX}{name}.weight") else "BiasGelu"
        bias = self._floats(f"{name}.bias")
        return self.graph.op(kind, self._product(x, name), bias, domain=MICROSOFT)

    def _attend(self, x: str, name: str) -> str:
        """(rows, heads, length, head width)."""
        op = self.graph.op
        query = self._gather_heads(self._linear(x, f"{name}.query"), self.to_heads)
        # The keys' bias would add the same to all of a query's scores, which softmax ignores.
        key = self._gather_heads(self._product(x, f"{name}.key"), self.to_heads)
        scale = self.head_width**-0.5
        scores = op("FusedMatMul", query, key, transB=1, alpha=scale, domain=MICROSOFT)
        value = self._gather_heads(self._linear(x, f"{name}.value"), self.to_heads)
        return op("MatMul", op("Softmax", op("Add", scores, self.padding)), value)

    def _gather_heads(self, x: str, indices: str) -> str:
        heads = self.graph.op("Reshape", x, self.graph.constant([-1, self.head_width]))
        return self.graph.op("Gather", heads, indices)

    def _product(self, x: str, name: str, lowest: float | None = None) -> str:
        return self.graph.product(x, self.rows, f"{_PREFIX}{name}.weight", lowest)

    def _linear(self, x: str, name: str, lowest: float | None = None) -> str:
        return self.graph.op("Sum", self._product(x, name, lowest), self._floats(f"{name}.bias"))

    def _add_and_norm(self, x: str, skip: str, block: str) -> str:
        norm = self._floats(f"{block}.LayerNorm.weight"), self._floats(f"{block}.LayerNorm.bias")
        total = self.graph.op("Sum", x, skip)
        return self.graph.op("LayerNormalization", total, *norm, epsilon=self.config.layer_norm_eps)

    def _floats(self, name: str) -> str:
        return self.graph.weight("float", [_PREFIX + name])

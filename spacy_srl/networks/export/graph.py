"""Building a graph whose large constants stay outside it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from ...arrays.weights import SCALE, Weights, assemble

OPSET = 18
MICROSOFT = "com.microsoft"


class Graph:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self.recipes: dict[str, list[str]] = {}

    def op(self, kind: str, *inputs: str, output: str | None = None, **attributes: Any) -> str:
        output = output or f"{kind}:{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def constant(self, value: Any, dtype: Any = np.int64) -> str:
        name = f"constant:{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.array(value, dtype), name))
        return name

    def weight(self, form: str, names: Sequence[str], name: str | None = None) -> str:
        name = name or f"{form}:{names[0]}"
        if name not in self.recipes:
            self.recipes[name] = [form, *names]
            array = assemble(self.weights, self.recipes[name])
            tensor = onnx.TensorProto(
                name=name,
                dims=array.shape,
                data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
                data_location=onnx.TensorProto.EXTERNAL,
            )
            tensor.external_data.add(key="location", value="weights")
            self.constants.append(tensor)
        return name

    def product(self, x: str, names: Sequence[str], output: str | None = None) -> str:
        """``x`` times the transpose of the stacked matrices, at 8 bits if they are stored so.

        Each row of ``x`` is rounded on a scale of its own, so that a text's result does not
        depend on its neighbours in the batch, as it would with one scale for the whole tensor.
        """
        weight = self.weight("transposed", names)
        if names[0] + SCALE not in self.weights:
            return self.op("MatMul", x, weight, output=output)
        peak = self.op("ReduceMax", self.op("Abs", x), self.constant([-1]))
        peak = self.op("Max", peak, self.constant(1e-12, np.float32))
        step, zero = self.constant(1 / 127, np.float32), self.constant(128, np.uint8)
        rounded = self.op(
            "QuantizeLinear", self.op("Mul", x, self.op("Reciprocal", peak)), step, zero
        )
        scale = self.weight("stored", [name + SCALE for name in names])
        y = self.op("MatMulIntegerToFloat", rounded, weight, step, scale, zero, domain=MICROSOFT)
        return self.op("Mul", y, peak, output=output)

    def lookup(self, name: str, ids: str, output: str | None = None) -> str:
        """Rows of an embedding table, which stays at 8 bits in memory."""
        if name + SCALE not in self.weights:
            return self.op("Gather", self.weight("stored", [name]), ids, output=output)
        rows = self.op("Gather", self.weight("stored", [name]), ids)
        scales = self.op("Gather", self.weight("stored", [name + SCALE]), ids)
        return self.op(
            "Mul",
            self.op("Cast", rows, to=onnx.TensorProto.FLOAT),
            self.op("Unsqueeze", scales, self.constant([-1])),
            output=output,
        )

    def finish(self, inputs: Sequence[Any], outputs: Sequence[Any]) -> bytes:
        graph = helper.make_graph(self.nodes, "spacy_srl", inputs, outputs, self.constants)
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid(MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString()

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

_LOW_ZERO = 32  # values that are hardly ever negative leave most of a byte to the positive ones


class Graph:
    def __init__(self, weights: Weights, *, integer: bool = False) -> None:
        """With ``integer``, products run at 8 bits where their matrix is stored so."""
        self.weights, self.integer = weights, integer
        self.outliers: dict[str, list[int]] = {}  # by matrix: its inputs that stay floats
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self.recipes: dict[str, list[str]] = {}
        self._names: dict[str, str] = {}  # of what is made already, so that it is made once

    def op(self, kind: str, *inputs: str, output: str | None = None, **attributes: Any) -> str:
        key = repr((kind, inputs, output, attributes))
        if key not in self._names:
            self._names[key] = output or f"{kind}:{len(self.nodes)}"
            self.nodes.append(helper.make_node(kind, inputs, [self._names[key]], **attributes))
        return self._names[key]

    def constant(self, value: Any, dtype: Any = np.int64) -> str:
        key = repr((value, dtype))
        if key not in self._names:
            self._names[key] = f"constant:{len(self.constants)}"
            self.constants.append(numpy_helper.from_array(np.array(value, dtype), self._names[key]))
        return self._names[key]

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

    def product(self, x: str, rows: str, name: str, lowest: float | None = None) -> str:
        """``x`` times a matrix's transpose.

        ``rows`` is the shape of a column of ``x``, and none of its values is below ``lowest``.
        """
        if not self.is_integer(name):
            return self.op("Gemm", x, self.weight("float", [name]), transB=1)
        op, constant = self.op, self.constant
        matrix, scales = self.weight("transposed", [name]), self.weight("stored", [name + SCALE])
        outliers = self.outliers.get(name)
        rest = op("Mul", x, self._without(outliers, name)) if outliers else x
        rounded, steps, zero = self._round(rest, rows, lowest)
        # It could add a bias too, but would do so before it multiplies by the rows' steps.
        y = op("MatMulIntegerToFloat", rounded, matrix, steps, scales, zero, domain=MICROSOFT)
        if not outliers:
            return y
        few = op("Cast", op("Gather", matrix, constant(outliers)), to=onnx.TensorProto.FLOAT)
        return op("Gemm", op("Gather", x, constant(outliers), axis=1), op("Mul", few, scales), y)

    def _without(self, outliers: list[int], name: str) -> str:
        """A one for each input of the matrix, but a zero for these."""
        ones = self.constant([1] * self.weights[name].shape[1], np.float32)
        zeros = self.constant([0] * len(outliers), np.float32)
        return self.op("ScatterElements", ones, self.constant(outliers), zeros)

    def is_integer(self, name: str) -> bool:
        """Whether products with this matrix run at 8 bits."""
        return self.integer and name + SCALE in self.weights

    def _round(self, x: str, rows: str, lowest: float | None) -> tuple[str, str, str]:
        """``x`` as bytes, the step of each row, and the byte that stands for zero.

        With one step for the whole tensor, a text's result would depend on its neighbours in the
        batch, and one outlier would blunt every word.
        """
        op, constant = self.op, self.constant
        sizes, zero = (op("Abs", x), 128) if lowest is None else (x, _LOW_ZERO)
        peaks = op("ReduceMax", sizes, constant([1]), keepdims=0)
        steps = op("Mul", peaks, constant(1 / (255 - zero), np.float32))
        if lowest is not None:
            steps = op("Max", steps, constant(-lowest / zero, np.float32))
        zeros = op("Expand", constant(zero, np.uint8), rows)
        rounded = op("QuantizeLinear", x, steps, zeros, axis=0)
        return rounded, op("Unsqueeze", steps, constant([1])), constant(zero, np.uint8)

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

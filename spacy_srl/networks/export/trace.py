"""Graphs traced from torch: the network's two stages, and any encoder without a fast graph."""

from __future__ import annotations

import io
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import onnx
import torch
from torch import nn

from .graph import OPSET, Graph

Tensors = dict[str, torch.Tensor]  # a graph knows its inputs and outputs by name


class _Traced(nn.Module):
    """Names the module's weights as the packed file does, and takes its inputs by position."""

    def __init__(self, prefix: str, module: nn.Module, call: Callable, names: list[str]) -> None:
        super().__init__()
        self.add_module(prefix, module)
        self.call, self.names = call, names

    def forward(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return tuple(self.call(dict(zip(self.names, inputs, strict=True))).values())


def trace(
    graph: Graph,
    prefix: str,
    module: nn.Module,
    call: Callable[[Tensors], Tensors],
    sample: Mapping[str, np.ndarray],
) -> bytes:
    """Trace ``call`` on the sample."""
    tensors = {name: torch.as_tensor(array) for name, array in sample.items()}
    traced, buffer = _Traced(prefix, module, call, list(tensors)).eval(), io.BytesIO()
    # Only the TorchScript exporter keeps an LSTM one operator at any sentence length. Its warnings
    # are about what tracing might miss; the caller checks the graph at other shapes instead.
    with torch.no_grad(), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            traced,
            tuple(tensors.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(tensors),
            output_names=list(call(tensors)),
            dynamic_axes={name: list(range(t.ndim)) for name, t in tensors.items()},
            opset_version=OPSET,
            do_constant_folding=False,
            dynamo=False,
        )
    source = onnx.load_from_string(buffer.getvalue()).graph
    _copy_nodes(graph, source)
    outputs = [onnx.helper.make_empty_tensor_value_info(output.name) for output in source.output]
    return graph.finish(source.input, outputs)


def _copy_nodes(graph: Graph, source: Any) -> None:
    transposes = {
        node.output[0]: node.input[0]
        for node in source.node
        if node.op_type == "Transpose" and graph.is_integer(node.input[0])
    }
    needed = {name for n in source.node if n.op_type != "MatMul" for name in n.input}
    for node in source.node:
        if node.op_type == "MatMul" and node.input[1] in transposes:
            _product(graph, node.input[0], transposes[node.input[1]], node.output[0])
        elif node.op_type == "Gather" and graph.is_integer(node.input[0]):
            graph.lookup(node.input[0], node.input[1], node.output[0])
        elif node.output[0] not in transposes or node.output[0] in needed:
            graph.nodes.append(node)
    used = {name for node in graph.nodes for name in node.input}
    for tensor in source.initializer:
        if tensor.name in used and tensor.name in graph.weights:
            graph.weight("float", [tensor.name], tensor.name)
        elif tensor.name in used:
            graph.constants.append(tensor)


def _product(graph: Graph, x: str, name: str, output: str) -> None:
    """A linear layer's input has any number of dimensions, and a product's has two."""
    flat = graph.op("Flatten", x, axis=-1)
    y = graph.product(flat, graph.op("Shape", flat, end=1), name)
    shape = graph.op("Concat", graph.op("Shape", x, end=-1), graph.constant([-1]), axis=0)
    graph.op("Reshape", y, shape, output=output)

"""The fast graph for BERT and RoBERTa: fused operators, and no padding outside the attention."""

from __future__ import annotations

from typing import Any

from onnx import TensorProto, helper

from .graph import MICROSOFT, Graph

_PREFIX = "encoder.transformer."


def supports(config: Any) -> bool:
    return (
        config.model_type in ("bert", "roberta", "xlm-roberta")
        and config.hidden_act == "gelu"
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
        and not getattr(config, "is_decoder", False)
    )


def build(graph: Graph, config: Any) -> bytes:
    op, constant = graph.op, graph.constant

    def floats(*names: str) -> str:
        return graph.weight("float", [_PREFIX + name for name in names])

    def linear(x: str, *names: str) -> str:
        return graph.product(x, [f"{_PREFIX}{name}.weight" for name in names])

    def add_and_norm(x: str, skip: str, block: str, bias: str) -> str:
        norm = floats(f"{block}.LayerNorm.weight"), floats(f"{block}.LayerNorm.bias")
        epsilon = config.layer_norm_eps
        return op("SkipLayerNormalization", x, skip, *norm, bias, epsilon=epsilon, domain=MICROSOFT)

    # `real` lists the cells of the padded batch that hold a piece; `slots` leads back to them.
    cells = op("Reshape", "mask", constant([-1]))
    real = op("Reshape", op("NonZero", cells), constant([-1]))
    slots = op("Sub", op("CumSum", cells, constant(0)), constant(1))
    padded_slots = op("Reshape", slots, op("Shape", "mask"))
    key_mask = op("Cast", "mask", to=TensorProto.INT32)
    first_position = 0 if config.model_type == "bert" else config.pad_token_id + 1
    places = op("Add", op("Mod", real, op("Shape", "mask", start=1)), constant(first_position))
    ids = op("Gather", op("Reshape", "ids", constant([-1])), real)
    x = add_and_norm(
        graph.lookup(f"{_PREFIX}embeddings.word_embeddings.weight", ids),
        graph.lookup(f"{_PREFIX}embeddings.position_embeddings.weight", places),
        "embeddings",
        op("Gather", floats("embeddings.token_type_embeddings.weight"), constant(0)),
    )
    for depth in range(config.num_hidden_layers):
        layer = f"encoder.layer.{depth}"
        names = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        parts = [f"{layer}:{part}" for part in "qkv"]
        padded = op("Gather", linear(x, *names), padded_slots)
        graph.nodes.append(helper.make_node("Split", [padded], parts, axis=2, num_outputs=3))
        bias = floats(*(f"{name}.bias" for name in names))
        heads = config.num_attention_heads
        y = op("MultiHeadAttention", *parts, bias, key_mask, num_heads=heads, domain=MICROSOFT)
        y = op("Gather", op("Reshape", y, constant([-1, config.hidden_size])), real)
        block = f"{layer}.attention.output"
        x = add_and_norm(linear(y, f"{block}.dense"), x, block, floats(f"{block}.dense.bias"))
        block = f"{layer}.intermediate.dense"
        y = op("BiasGelu", linear(x, block), floats(f"{block}.bias"), domain=MICROSOFT)
        block = f"{layer}.output"
        x = add_and_norm(linear(y, f"{block}.dense"), x, block, floats(f"{block}.dense.bias"))
    op("Gather", x, op("Gather", slots, "source"), output="pieces")
    shapes = {"ids": ["rows", "length"], "mask": ["rows", "length"], "source": ["pieces"]}
    return graph.finish(
        [helper.make_tensor_value_info(n, TensorProto.INT64, shape) for n, shape in shapes.items()],
        [helper.make_tensor_value_info("pieces", TensorProto.FLOAT, None)],
    )

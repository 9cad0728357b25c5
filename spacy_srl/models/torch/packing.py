"""From a torch model to its packed files, and back."""

from __future__ import annotations

import copy
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import safetensors.numpy
import torch
from thinc.api import Model

from ...arrays.batches import KeptSpans, Predicates, Proposal, Words
from ...arrays.inputs import predicate_inputs, word_inputs
from ...arrays.labelling import Request, choose
from ...arrays.weights import SCALE, Weights, dequantize, quantize
from ...errors import SRLError
from ...networks.base import Network
from ...networks.encoder import WordEncoder
from ...records import ROOT, Constituent, Sentence
from ..runtime import FLOAT_ENCODER, TOKENIZER, Runtime
from ..saved import WEIGHTS, Saved
from .encoder import ENCODER_LAYER, build_encoder, get_encoder, set_encoder
from .model import build_model, get_network, set_network

# Graphs know their inputs and outputs by name.
Arrays = dict[str, np.ndarray]
Tensors = dict[str, torch.Tensor]
Calls = dict[str, Callable[[Tensors], Tensors]]

# Layers that pass a transformer's word vectors on unchanged.
_PLUMBING = (
    "transformer",
    "transformer-listener",
    "trfs2arrays",
    "split-trf-batch",
    "hf-pytorch",
    "reduce_mean",
)


def unpack(saved: Saved) -> Model:
    weights = safetensors.numpy.load(saved.files[WEIGHTS])
    encoder = WordEncoder.rebuild(saved.meta["encoder"], saved.files[TOKENIZER].decode())
    encoder.load_state_dict(_state(weights, "encoder."))
    tok2vec = build_encoder()
    set_encoder(tok2vec, encoder)
    model = build_model(tok2vec, saved.settings)
    set_network(model, saved.inventory(), encoder.width, _state(weights, "network."))
    return model


def _state(weights: Weights, prefix: str) -> dict[str, torch.Tensor]:
    return {
        name.removeprefix(prefix): torch.tensor(dequantize(weights, name))
        for name in weights
        if name.startswith(prefix) and not name.endswith(SCALE)
    }


def find_encoder(tok2vec: Model) -> WordEncoder:
    """A copy of the transformer in our own layer or in one of spacy-transformers."""
    if tok2vec.name == "srl_cached":
        return find_encoder(tok2vec.layers[0])
    if tok2vec.name == ENCODER_LAYER:
        return copy.deepcopy(get_encoder(tok2vec)).cpu()
    nodes: list[Any] = list(tok2vec.walk())
    others = [n.name for n in nodes if ">>" not in n.name and n.name not in _PLUMBING]
    found = [node for node in nodes if node.name == "transformer"]
    if others or len(found) != 1:
        raise SRLError(
            "only a model over one transformer with mean pooling can be exported, and this one's "
            f"tok2vec has the layer {(others or [tok2vec.name])[0]!r}"
        )
    return WordEncoder.adopt(copy.deepcopy(found[0].transformer).cpu(), found[0].tokenizer)


def pack(model: Model, encoder: WordEncoder) -> Saved:
    """Round the weights, build the graphs, and check them against torch at other shapes."""
    from ...networks.export import bert
    from ...networks.export.graph import Graph
    from ...networks.export.outliers import find_outliers
    from ...networks.export.trace import trace

    if "packed" in model.attrs:  # unchanged, and new files would lose its heads or its cascade
        return model.attrs["packed"].repacked(model.attrs["inventory"], model.attrs["packed"].files)
    network = copy.deepcopy(get_network(model)).cpu().eval()
    modules = {"encoder": encoder.eval(), "network": network}
    floats = {f"{p}.{n}": w.numpy() for p, m in modules.items() for n, w in m.state_dict().items()}
    linear = [name for name, layer in encoder.named_modules() if isinstance(layer, torch.nn.Linear)]
    weights = quantize(floats, {f"encoder.{name}.weight" for name in linear})
    for prefix, module in modules.items():
        module.load_state_dict(_state(weights, prefix + "."))

    calls = _calls(encoder, network)
    graphs = {stage: Graph(weights, integer=stage == "encode") for stage in calls}
    graphs["encode"].outliers = find_outliers(
        encoder, encoder.width, lambda: _record(model, encoder, calls, [20])
    )
    files = {
        WEIGHTS: safetensors.numpy.save(weights),
        TOKENIZER: encoder.pieces.definition.encode(),
    }
    for stage, (sample, _) in _record(model, encoder, calls, [5, 9]).items():
        graph, config = graphs[stage], encoder.transformer.config
        if stage not in ("encode", FLOAT_ENCODER):
            data = trace(graph, "network", network, calls[stage], sample)
        elif bert.supports(config):
            data = bert.build(graph, config)
        else:
            data = trace(graph, "encoder", encoder, calls[stage], sample)
        files[f"{stage}.onnx"] = data
    saved = Saved.create(
        "packed",
        model.attrs["settings"],
        model.attrs["inventory"],
        files,
        encoder=encoder.describe(),
        graphs={stage: graph.recipes for stage, graph in graphs.items()},
    )
    runtime = Runtime(saved.meta, saved.files, 1)
    for lengths in [1], [23, 2, 14]:
        for stage, (inputs, expected) in _record(model, encoder, calls, lengths).items():
            _check(stage, runtime.run(stage, inputs), expected)
    return saved


def _calls(encoder: WordEncoder, network: Network) -> Calls:
    """What each graph computes, in torch."""

    def encode(named: Tensors) -> Tensors:
        return {"pieces": encoder.encode_pieces(named["ids"], named["mask"], named["source"])}

    def propose(named: Tensors) -> Tensors:
        return network.propose(named["vectors"], Words.from_named(named)).named()

    def label(named: Tensors) -> Tensors:
        return network.label(
            Words.from_named(named),
            Proposal.from_named(named),
            KeptSpans.from_named(named) if "kept" in named else None,
            Predicates.from_named(named),
        ).named()

    return {"encode": encode, FLOAT_ENCODER: encode, "propose": propose, "label": label}


def _record(
    model: Model, encoder: WordEncoder, calls: Calls, lengths: list[int]
) -> dict[str, tuple[Arrays, Arrays]]:
    """The inputs and outputs of each stage in torch, on made-up sentences of these lengths."""
    stages = {}

    def run(stage: str, arrays: Arrays) -> Arrays:
        with torch.no_grad():
            outputs = calls[stage]({name: torch.as_tensor(a) for name, a in arrays.items()})
        stages[stage] = arrays, {name: t.numpy() for name, t in outputs.items()}
        return stages[stage][1]

    settings, inventory = model.attrs["settings"], model.attrs["inventory"]
    sentences = [_made_up(length) for length in lengths]
    batch = encoder.pieces.batch([sentence.words for sentence in sentences])
    pieces = run("encode", {"ids": batch.ids, "mask": batch.mask, "source": batch.source})["pieces"]
    stages[FLOAT_ENCODER] = stages["encode"]
    vectors = np.resize(pieces, (len(lengths), max(lengths), encoder.width))
    words = word_inputs(sentences, settings, inventory)
    proposal = Proposal(**run("propose", words.named() | {"vectors": vectors}))
    requests = [Request(s, range(len(s.words)), {0, len(s.words) // 2}) for s in sentences]
    choice = choose(requests, words, proposal, settings, inventory, 0.5)
    predicates = predicate_inputs(sentences, choice.places, settings, inventory)
    spans = choice.spans.named() if choice.spans else {}
    run("label", words.named() | proposal.named() | spans | predicates.named())
    return stages


def _made_up(length: int) -> Sentence:
    words = ["we", "have", "to", "make", "them", "take", "the", "overstuffed", "boxes", "back"]
    sentence = Sentence(tuple(words[i % len(words)] for i in range(length)))
    tree = Constituent("S", 0, length), Constituent("VP", length // 2, length)
    return replace(sentence, heads=(ROOT, *range(length - 1)), deps=("dep",) * length, tree=tree)


def _check(stage: str, outputs: Arrays, expected: Arrays) -> None:
    for name, value in expected.items():
        if value.dtype == np.float32:
            # The 8-bit encoder rounds its activations too; the rest differ by float error alone.
            allowed = (0.2 if stage == "encode" else 1e-3) * np.linalg.norm(value) + 1e-4
            if outputs[name].shape != value.shape or not (
                np.linalg.norm(outputs[name] - value) <= allowed
            ):
                raise SRLError(f"this model does not export: ONNX and torch disagree on {name}")

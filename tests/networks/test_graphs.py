"""The encoder's graphs: at 8 bits for a CPU, and in floats for a GPU."""

import numpy as np
import pytest
import safetensors.numpy
import spacy

from spacy_srl import SRLError
from spacy_srl.arrays.weights import dequantize, quantize, view
from spacy_srl.models import packed, pretrained, runtime
from spacy_srl.models.task import Task

SENTENCES = [text.split() for text in ("Go", "She sold the overstuffed sofa to us", "Dogs bark .")]


@pytest.fixture(scope="module")
def saved():
    return pretrained.read("small")


def error(found, expected):
    return np.linalg.norm(found - expected) / np.linalg.norm(expected)


def test_a_file_is_read_in_place():
    arrays = {"a": np.arange(6, dtype=np.int8).reshape(2, 3), "b": np.array(0.5, np.float32)}
    arrays |= {"c": np.zeros((0, 4), np.int64), "d": np.array([True])}
    found = view(safetensors.numpy.save(arrays, metadata={"any": "thing"}))
    assert found.keys() == arrays.keys()
    for name, array in arrays.items():
        np.testing.assert_array_equal(found[name], array, strict=True)
        assert not found[name].flags.owndata


def test_the_two_graphs_agree_and_padding_changes_neither(saved):
    model = runtime.Runtime(saved.meta, saved.files, 1)

    def encode(graph, sentences):
        return model.run(graph, model.pieces.batch(sentences).named())["pieces"]

    together = {graph: encode(graph, SENTENCES) for graph in ("encode", runtime.FLOAT_ENCODER)}
    assert 0 < error(*together.values()) < 0.1
    for graph, allowed in ("encode", 0.05), (runtime.FLOAT_ENCODER, 1e-5):
        alone = np.concatenate([encode(graph, [words]) for words in SENTENCES])
        assert error(together[graph], alone) < allowed


@pytest.mark.parametrize("works", [True, False])
def test_a_gpu_gets_the_float_graph_or_an_error(works, saved, monkeypatch):
    onnxruntime, asked = runtime._onnxruntime(), {}

    class Session(onnxruntime.InferenceSession):
        """Runs on the CPU, whatever it is asked."""

        def __init__(self, graph, options, providers):
            asked[graph] = providers[0]
            super().__init__(graph, options, providers=providers[1:])

        def get_providers(self):
            return ["CUDAExecutionProvider"] * works + ["CPUExecutionProvider"]

    monkeypatch.setattr(onnxruntime, "InferenceSession", Session)
    monkeypatch.setattr(runtime, "_load_cuda", lambda: None)
    model, task = packed.load_model(saved, 0, gpu=1), Task([spacy.blank("en")("She sold the car.")])
    if works:
        (frame,) = model.predict(task)[0].frames
        assert [argument.role for argument in frame.arguments] == ["ARG0", "ARG1"]
        assert saved.files["encode.onnx"] not in asked
    else:
        with pytest.raises(SRLError, match="cannot use GPU 1"):
            model.predict(task)
    provider, options = asked[saved.files["encode_float.onnx"]]
    assert (provider, options["device_id"]) == ("CUDAExecutionProvider", 1)


def product_error(x, matrix, outliers):
    """Of the 8-bit product, against floats with the same rounded matrix."""
    onnx = pytest.importorskip("onnx")
    from spacy_srl.networks.export.graph import Graph

    name = "encoder.0.weight"
    weights = quantize({name: matrix}, {name})
    graph = Graph(weights, integer=True)
    graph.outliers = outliers
    y = graph.product("x", graph.op("Shape", "x", end=1), name)
    inputs = [onnx.helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, ["rows", len(x[0])])]
    data = graph.finish(inputs, [onnx.helper.make_empty_tensor_value_info(y)])
    saved = pretrained.read("small")
    files = saved.files | {"y.onnx": data, runtime.WEIGHTS: safetensors.numpy.save(weights)}
    model = runtime.Runtime(saved.meta | {"graphs": {"y": graph.recipes}}, files, 1)
    return error(model.run("y", {"x": x})[y], x @ dequantize(weights, name).T)


def test_the_largest_bytes_do_not_saturate():
    x = np.array([[1] * 512, [-1] * 512, [0] * 512], np.float32)
    assert product_error(x, np.ones((64, 512), np.float32), {}) < 1e-5


def test_outlying_dimensions_are_found_and_stay_floats():
    torch = pytest.importorskip("torch")
    from spacy_srl.networks.export.outliers import find_outliers

    random = np.random.default_rng(0)
    x, matrix = (random.normal(size=(rows, 512)).astype(np.float32) for rows in (20, 64))
    layers = torch.nn.Sequential(torch.nn.Linear(512, 64))
    assert find_outliers(layers, 512, lambda: layers(torch.tensor(x))) == {}
    x[:, [7, 300]] *= 60
    matrix[:, [7, 300]] /= 60
    outliers = find_outliers(layers, 512, lambda: layers(torch.tensor(x)))
    assert {7, 300} < set(outliers["encoder.0.weight"])
    assert product_error(x, matrix, outliers) < 0.01 < 0.1 < product_error(x, matrix, {})


@pytest.mark.parametrize("shape", [(2, 5, 7), (7,), (0, 7)])
def test_the_heads_product_is_numpys(shape):
    random = np.random.default_rng(0)
    x, weight = random.normal(size=shape), random.normal(size=(7, 3)).T
    np.testing.assert_allclose(runtime.linear(x, weight), x @ weight.T, atol=1e-5)

import os
import pickle
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from scripts.heads.frozen import encode
from spacy_srl.arrays.padding import pad_vectors
from spacy_srl.arrays.weights import dequantize, view
from spacy_srl.models import pretrained
from spacy_srl.models.heads import FACTS, PRONOUNS, Heads, read_head
from spacy_srl.models.saved import WEIGHTS, Saved
from spacy_srl.records import ROOT

OLD_FERRY = "The old ferry left the harbour at dawn , and nobody saw it again ."
SENTENCES = [
    OLD_FERRY.split(),
    ["Kim", "may", "sell", "it"],
    ["Hello"],
]


@pytest.fixture(scope="module")
def saved():
    return pretrained.read("small")


@pytest.fixture(scope="module")
def heads(saved):
    return Heads.of(saved, saved.inventory())


@pytest.fixture(scope="module")
def vectors(saved):
    return encode(saved, SENTENCES)


def read(heads, vectors):
    found = heads.read(pad_vectors(vectors), [len(words) for words in vectors])
    return [(reading.tags, reading.heads, reading.deps, reading.chances) for reading in found]


def test_a_sentence_is_parsed(heads, vectors):
    left, sell, _ = read(heads, vectors)
    assert sell[:3] == (
        ["NNP", "MD", "VB", "PRP"],
        [2, 2, ROOT, 2],
        ["nsubj", "aux", "root", "obj"],
    )
    assert sell[3][2] < 50 < left[3][3]


def test_padding_and_pickling_change_nothing(heads, vectors):
    alone = [read(heads, [words])[0] for words in vectors]
    assert read(pickle.loads(pickle.dumps(heads)), vectors) == alone


def test_the_parser_agrees_with_the_scaffold(saved, heads, vectors):
    torch = pytest.importorskip("torch")
    from spacy_srl.networks.scaffold import Scaffold

    weights, x = view(saved.files[WEIGHTS]), torch.tensor(vectors[0][None])
    scaffold = Scaffold(x.shape[-1], saved.settings.hidden_width, saved.inventory())
    state = {
        name: dequantize(weights, f"network.scaffold.{name}") for name in scaffold.state_dict()
    }
    scaffold.load_state_dict({name: torch.tensor(array) for name, array in state.items()})
    syntax = heads.parser.parse(vectors[0][None], [x.shape[1]])
    batch = SimpleNamespace(
        words=SimpleNamespace(lengths=torch.tensor([x.shape[1]])),
        gold=SimpleNamespace(scaffold=SimpleNamespace(governors=torch.tensor(syntax.governors))),
    )
    logits = scaffold(x, torch.zeros(1, 1, saved.settings.hidden_width), batch)
    assert np.array_equal(logits.tags[..., 1:].argmax(-1), syntax.tags)
    assert np.array_equal(logits.arcs.argmax(-1), syntax.governors)
    assert np.array_equal(logits.deps[..., 1:].argmax(-1), syntax.deps)


@pytest.mark.parametrize("name", [FACTS, PRONOUNS])
def test_a_head_is_only_for_the_weights_that_it_was_fitted_on(saved, name):
    assert read_head(saved, name)
    assert len(saved.files[name]) < 2_000_000
    retrained = Saved(saved.meta | {"files": saved.meta["files"] | {WEIGHTS: 1}}, saved.files)
    assert read_head(retrained, name) is None
    assert Heads.of(retrained, saved.inventory()) is None


def test_one_thread_stays_one_on_long_sentences():
    program = f"""
import time, spacy
nlp = spacy.blank("en")
nlp.add_pipe("joint_srl", config={{"threads": 1}})
nlp("Kim left.")
whole, own = time.process_time(), time.thread_time()
for _ in range(10):
    nlp({OLD_FERRY[:-1]!r} * 8)
print((time.process_time() - whole) / (time.thread_time() - own))
"""
    environment = os.environ | {"OMP_NUM_THREADS": "2"}
    ratio = subprocess.check_output([sys.executable, "-c", program], env=environment)
    assert float(ratio) < 1.2

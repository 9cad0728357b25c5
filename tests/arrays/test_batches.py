"""A training batch is made from records alone, and can travel to another process or a device."""

import pickle

import numpy as np
import pytest

from spacy_srl.arrays.inventory import Inventory
from spacy_srl.arrays.settings import Settings
from spacy_srl.arrays.targets import learn_features, training_batch

from ..toy import CORPUS

torch = pytest.importorskip("torch")


def test_a_batch_survives_pickling_and_moves_whole():
    from spacy_srl.networks.base import to_device
    from spacy_srl.networks.joint import JointNetwork

    settings, inventory = Settings(scaffold=0.1, dropout=0.0), Inventory()
    inventory.learn(CORPUS)
    learn_features(inventory, settings, CORPUS, CORPUS)
    batch = training_batch(CORPUS, CORPUS, settings, inventory)
    assert batch.predicates.predicates.tolist() == [[0, 2], [1, 2], [2, 2], [3, 1], [3, 2]]
    assert batch.gold.arguments[0].tolist() == [0, 0, 1, 1, 1 + inventory.roles.index("ARG0")]
    assert to_device(batch, "meta").gold.scaffold.phrases.is_meta

    network, vectors = JointNetwork(4, settings, inventory), torch.ones(len(CORPUS), 8, 4)
    copy = pickle.loads(pickle.dumps(batch))
    first, second = (network.loss(vectors, to_device(b, "cpu")).item() for b in (batch, copy))
    assert np.isfinite(first) and first == second

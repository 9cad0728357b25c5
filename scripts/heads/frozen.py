"""A packed model as the heads see it, and putting a fitted head into it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import safetensors.numpy

from spacy_srl.arrays.labelling import Request
from spacy_srl.arrays.pieces import normalize
from spacy_srl.arrays.weights import Weights
from spacy_srl.models.heads import FITTED_ON
from spacy_srl.models.runtime import Runtime
from spacy_srl.models.saved import WEIGHTS, Saved
from spacy_srl.models.windows import Window
from spacy_srl.records import Sentence


def encode(saved: Saved, sentences: Sequence[Sequence[str]]) -> list[np.ndarray]:
    """A (words, width) array for each sentence."""
    windows = []
    for words in sentences:
        sentence = Sentence(tuple(normalize(word) or "-" for word in words))
        own = range(len(words))
        windows.append(Window(0, list(own), [i + 1 for i in own], Request(sentence, own)))
    return Runtime(saved.meta, saved.files, threads=1).encode(windows)


def add_head(folder: Path, name: str, arrays: Weights) -> None:
    """Write the head's file into a packed ``joint_srl`` folder, at half precision."""
    saved = Saved.read(folder)
    halved = {key: np.asarray(array, np.float16) for key, array in arrays.items()}
    fitted_on = np.array([saved.meta["files"][WEIGHTS]], np.int64)
    file = safetensors.numpy.save({**halved, FITTED_ON: fitted_on})
    saved.repacked(saved.inventory(), saved.files | {name: file}).write(folder)

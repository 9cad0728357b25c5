"""A frozen ``tok2vec`` that encodes each text once, and shares the vectors between runs."""

from __future__ import annotations

import hashlib
import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model, to_numpy
from thinc.types import Floats2d


def build_cached(tok2vec: Model, path: Path | None) -> Model[list[Doc], list[Floats2d]]:
    # An attribute would be saved with the weights, and beat the config when they are loaded.
    return Model("srl_cached", partial(_forward, path), init=_init, layers=[tok2vec])


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize(X=X)
    # The weights never change from here on, so this names the vectors that they give.
    model.attrs["encoder"] = hashlib.sha256(_probe(model, X[0]).tobytes()).hexdigest()


def _probe(model: Model, doc: Doc) -> np.ndarray:
    vectors = model.layers[0].predict([Doc(doc.vocab, ["which", "encoder", "?"])])[0]
    return np.round(to_numpy(vectors), 1) + 0.0


def _forward(
    path: Path | None, model: Model, docs: list[Doc], is_train: bool
) -> tuple[list[Floats2d], Callable]:
    if path is None or not Path(path).parent.is_dir():
        return model.layers[0].predict(docs), lambda _: []
    keys = [json.dumps([model.attrs["encoder"], *(token.text for token in doc)]) for doc in docs]
    with closing(sqlite3.connect(path, timeout=60)) as cache, cache:
        cache.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, data BLOB)")
        query = "SELECT data FROM vectors WHERE key = ?"
        stored = [(cache.execute(query, [key]).fetchone() or [None])[0] for key in keys]
        if missing := [i for i, data in enumerate(stored) if data is None]:
            vectors = model.layers[0].predict([docs[i] for i in missing])
            for i, array in zip(missing, vectors, strict=True):
                stored[i] = to_numpy(array).astype(np.float16).tobytes()
                cache.execute("INSERT OR IGNORE INTO vectors VALUES (?, ?)", [keys[i], stored[i]])
    arrays: Any = (
        np.frombuffer(d, np.float16).reshape(len(doc), -1)
        for d, doc in zip(stored, docs, strict=True)
    )
    return [model.ops.asarray2f(array) for array in arrays], lambda _: []

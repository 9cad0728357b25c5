"""Static word vectors, fixed, beside another ``tok2vec``, as in Li et al.'s equation 1."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d


def build_with_vectors(tok2vec: Model) -> Model[list[Doc], list[Floats2d]]:
    return Model("srl_with_vectors", _forward, init=_init, layers=[tok2vec])


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize(X=X)


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    encoded, backprop = model.layers[0](docs, is_train)
    if not docs or not docs[0].vocab.vectors_length:
        return encoded, backprop
    vocab, joined = docs[0].vocab, []
    for doc, vectors in zip(docs, encoded, strict=True):
        static: Any = model.ops.alloc2f(len(doc), vocab.vectors_length)
        for token in doc:
            # GloVe's smaller tables are in lower case.
            vector = vocab.get_vector(token.orth if token.has_vector else token.lower)
            static[token.i] = model.ops.asarray(vector)
        joined.append(model.ops.xp.hstack([vectors, static]))

    def backprop_encoded(gradients: list[Floats2d]) -> Any:
        return backprop([model.ops.as_contig(d[:, : -vocab.vectors_length]) for d in gradients])

    return joined, backprop_encoded

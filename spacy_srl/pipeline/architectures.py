"""The registered architectures. Each imports torch only when it is called."""

from pathlib import Path
from typing import Any

from spacy import registry
from thinc.api import Model, concatenate

from ..arrays.settings import Settings
from ..errors import SRLError
from ..extras import require


@registry.architectures("spacy_srl.Pretrained.v1")
def pretrained(path: Path | None = None) -> Model:
    """A trained model: the bundled one, or the ``joint_srl`` folder of a saved pipeline."""
    from .packed_model import build_model

    return build_model(path)


@registry.architectures("spacy_srl.JointSRL.v1")
def joint_srl(
    tok2vec: Model,
    word_width: int = 0,
    char_width: int = 0,
    lstm_depth: int = 0,
    lstm_width: int = 400,
    hidden_width: int = 128,
    reader_width: int = 0,
    dropout: float = 0.1,
    max_span_width: int = 0,
    span_ratio: float = 1.5,
    span_weight: float = 0.5,
    scaffold: float = 0.0,
) -> Model:
    """Li et al.'s joint span and dependency model. docs/architecture.md explains the settings."""
    if not 0 <= span_weight <= 1:
        raise SRLError(f"span_weight is the paper's lambda, from 0 to 1, not {span_weight}")
    settings = Settings(
        word_width=word_width,
        char_width=char_width,
        lstm_depth=lstm_depth,
        lstm_width=lstm_width,
        hidden_width=hidden_width,
        reader_width=reader_width,
        dropout=dropout,
        max_span_width=max_span_width,
        span_ratio=span_ratio,
        span_weight=span_weight,
        scaffold=scaffold,
    )
    return require(".pipeline.torch_model", "train", "A new model").build_model(tok2vec, settings)


@registry.architectures("spacy_srl.Encoder.v1")
def encoder(
    name: str,
    transformer_config: dict[str, Any] | None = None,
    train_embeddings: bool = False,
    frozen: bool = False,
    mixed_precision: bool = False,
) -> Model:
    """A Hugging Face encoder as a ``tok2vec`` that reads word by word and never truncates."""
    module = require(".pipeline.torch_encoder", "train", "A new model")
    return module.build_encoder(name, transformer_config, train_embeddings, frozen, mixed_precision)


@registry.architectures("spacy_srl.WithVectors.v1")
def with_vectors(tok2vec: Model, width: int) -> Model:
    """Another ``tok2vec`` beside the pipeline's static word vectors, such as GloVe."""
    from spacy.ml.staticvectors import StaticVectors
    from thinc.api import chain, ragged2list

    return concatenate(tok2vec, chain(StaticVectors(width), ragged2list()))  # type: ignore[arg-type]

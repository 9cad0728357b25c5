"""The registered architectures. Each imports torch only when it is called."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spacy import registry
from thinc.api import Model

from ..arrays.settings import Settings
from ..extras import require


@registry.architectures("spacy_srl.Pretrained.v1")
def pretrained(path: Path | None = None) -> Model:
    """A trained model: the bundled one, or the ``joint_srl`` folder of a saved pipeline."""
    from .packed import build_model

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
    dsa: bool = False,
    csa: bool = False,
    syntax_inputs: Sequence[str] = (),
    syntax_targets: Sequence[str] = (),
) -> Model:
    """Li et al.'s joint span and dependency model. docs/architecture.md explains the settings."""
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
        dsa=dsa,
        csa=csa,
        syntax_inputs=tuple(syntax_inputs),
        syntax_targets=tuple(syntax_targets),
    )
    return require(".models.torch.model", "train", "A new model").build_model(tok2vec, settings)


@registry.architectures("spacy_srl.Tagger.v1")
def tagger(
    tok2vec: Model,
    word_width: int = 0,
    char_width: int = 0,
    input_width: int = 0,
    lstm_depth: int = 8,
    lstm_width: int = 300,
    hidden_width: int = 128,
    dropout: float = 0.1,
    syntax_inputs: Sequence[str] = (),
    syntax_targets: Sequence[str] = (),
) -> Model:
    """Wang et al.'s stacked highway LSTM with a CRF. docs/syntax.md explains the settings."""
    settings = Settings(
        network="tagger",
        word_width=word_width,
        char_width=char_width,
        input_width=input_width,
        lstm_depth=lstm_depth,
        lstm_width=lstm_width,
        hidden_width=hidden_width,
        dropout=dropout,
        syntax_inputs=tuple(syntax_inputs),
        syntax_targets=tuple(syntax_targets),
    )
    return require(".models.torch.model", "train", "A new model").build_model(tok2vec, settings)


@registry.architectures("spacy_srl.Frozen.v1")
def frozen(tok2vec: Model, cache: Path | None = None) -> Model:
    """A ``tok2vec`` that is not trained. With ``cache``, its vectors are kept in that file."""
    from .cached import build_cached

    return build_cached(tok2vec, cache)


@registry.architectures("spacy_srl.Encoder.v1")
def encoder(
    name: str,
    transformer_config: dict[str, Any] | None = None,
    train_embeddings: bool = False,
    mixed_precision: bool = False,
    frozen_layers: int = 0,
) -> Model:
    """A Hugging Face encoder as a ``tok2vec`` that reads word by word and never truncates."""
    module = require(".models.torch.encoder", "train", "A new model")
    return module.build_encoder(
        name, transformer_config, train_embeddings, mixed_precision, frozen_layers
    )


@registry.architectures("spacy_srl.WithVectors.v1")
def with_vectors(tok2vec: Model) -> Model:
    """Another ``tok2vec`` beside the pipeline's static word vectors, such as GloVe."""
    from .vectors import build_with_vectors

    return build_with_vectors(tok2vec)

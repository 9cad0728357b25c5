"""The entry point, with every name that a config can use.

spaCy imports this module whenever it makes a pipeline, with or without ours. So each function
imports what it needs only when it is called.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from spacy import registry
from spacy.language import Language
from spacy.training import Example
from thinc.api import Model, Optimizer

from . import extensions
from .arrays.settings import Settings
from .extras import needs

extensions.register()


@Language.factory(
    "joint_srl",
    assigns=["doc._.srl", "span._.srl", "token._.srl"],
    default_config={
        "model": {"@architectures": "spacy_srl.Pretrained.v1"},
        "pretrained": "small",
        "threshold": 0.4,
        "backend": "auto",
        "threads": 0,
        "encoder_rate": 0.1,
        "scorer": {"@scorers": "spacy_srl.scorer.v1"},
    },
    default_score_weights={
        "srl_span_f": 0.5,
        "srl_head_f": 0.5,
        "srl_predicate_f": 0.0,
        "srl_sense_acc": 0.0,
    },
)
def make_joint_srl(
    nlp: Language,
    name: str,
    model: Model,
    threshold: float,
    backend: str,
    threads: int,
    encoder_rate: float,
    scorer: Callable | None,
    pretrained: str = "small",
) -> Any:
    from .pipeline.component import JointSRL

    return JointSRL(
        nlp,
        model,
        name,
        threshold=threshold,
        backend=backend,
        threads=threads,
        encoder_rate=encoder_rate,
        scorer=scorer,
        pretrained=pretrained,
    )


@Language.factory("srl_benepar", default_config={"model": "benepar_en3"})
def make_srl_benepar(nlp: Language, name: str, model: str) -> Any:
    from .pipeline.benepar import Benepar

    return Benepar(model)


@registry.architectures("spacy_srl.Pretrained.v1")
def pretrained(path: Path | None = None) -> Model:
    """A trained model: the bundled one, or the ``joint_srl`` folder of a saved pipeline."""
    from .models.packed import build_model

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
    return _new_model(tok2vec, settings)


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
    return _new_model(tok2vec, settings)


def _new_model(tok2vec: Model, settings: Settings) -> Model:
    with needs("train", "A new model"):
        from .models.torch.model import build_model

    return build_model(tok2vec, settings)


@registry.architectures("spacy_srl.Frozen.v1")
def frozen(tok2vec: Model, cache: Path | None = None) -> Model:
    """A ``tok2vec`` that is not trained. With ``cache``, its vectors are kept in that file."""
    from .models.cached import build_cached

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
    with needs("train", "A new model"):
        from .models.torch.encoder import build_encoder

    return build_encoder(name, transformer_config, train_embeddings, mixed_precision, frozen_layers)


@registry.architectures("spacy_srl.WithVectors.v1")
def with_vectors(tok2vec: Model) -> Model:
    """Another ``tok2vec`` beside the pipeline's static word vectors, such as GloVe."""
    from .models.vectors import build_with_vectors

    return build_with_vectors(tok2vec)


@registry.readers("spacy_srl.Corpus.v1")
def corpus(
    path: Path | list[Path] | None,
    format: str | None = None,
    limit: int = 0,
    raw: bool = False,
    given_predicates: bool = False,
    syntax: str | None = None,
    raw_share: float = 0.0,
) -> Callable[[Language], Iterable[Example]]:
    """Read one corpus or a mixture of several."""
    from .training.reader import corpus_reader

    return corpus_reader(path, format, limit, raw, given_predicates, syntax, raw_share)


@registry.batchers("spacy_srl.batch_by_pieces.v1")
def batch_by_pieces(
    size: int, tokenizer: str | None = None
) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Shuffled batches of like length, padded to ``size`` of the tokenizer's pieces, or words."""
    from .training.batcher import shuffled_batches

    return partial(shuffled_batches, size=size, tokenizer=tokenizer)


@registry.schedules("spacy_srl.ramp.v1")
def ramp(
    peak: float, final: float, warmup_steps: int, total_steps: int | str, epoch_steps: int = 0
) -> Iterable[float]:
    """Rise to ``peak``, then move linearly to ``final``, where a later run can take over.

    ``spacy_srl.prepare.v1`` fills in ``epoch_steps``, for a run that ``max_epochs`` ends.
    """
    from .training import schedule

    return schedule.ramp(peak, final, warmup_steps, schedule.known_steps(total_steps, epoch_steps))


@registry.callbacks("spacy_srl.prepare.v1")
def prepare() -> Callable[[Language], None]:
    """For ``after_init``: gives a sourced model the corpus's labels, and counts the steps."""
    from .training import preparation

    return preparation.prepare


@registry.loggers("spacy_srl.Logger.v1")
def logger(progress_bar: bool = True) -> Callable:
    """spaCy's table of scores, and the time that is left: in a terminal, beside a bar."""
    from .training.progress import TimedLogger

    return TimedLogger(registry.loggers.get("spacy.ConsoleLogger.v3")(), progress_bar)


@registry.optimizers("spacy_srl.AdamW.v1")
def adamw(
    learn_rate: Any,
    weight_decay: float = 0.01,
    beta1: float = 0.9,
    beta2: float = 0.98,
    eps: float = 1e-8,
    grad_clip: float = 1.0,
) -> Optimizer:
    with needs("train", "Training"):
        from .training.optimizer import FusedAdamW

    return FusedAdamW(
        learn_rate,
        L2=weight_decay,
        beta1=beta1,
        beta2=beta2,
        eps=eps,
        grad_clip=grad_clip,
        use_averages=False,
    )


@registry.scorers("spacy_srl.scorer.v1")
def make_scorer() -> Callable[..., dict[str, Any]]:
    from .training.scorer import score_examples

    return score_examples

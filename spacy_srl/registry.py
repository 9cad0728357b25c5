"""The entry point. spaCy imports it whenever it makes a pipeline, so it imports nothing heavy."""

from collections.abc import Callable
from typing import Any

from spacy import registry
from spacy.language import Language
from thinc.api import Model

from .doc import extensions  # noqa: F401 (they register their functions)
from .models import architectures  # noqa: F401 (they register their functions)
from .training import functions as training  # noqa: F401 (they register their functions)

extensions.register()


@registry.scorers("spacy_srl.scorer.v1")
def make_scorer() -> Callable[..., dict[str, Any]]:
    from .training.scorer import score_examples

    return score_examples


@Language.factory(
    "joint_srl",
    assigns=["doc._.srl", "span._.srl", "token._.srl"],
    default_config={
        "model": {"@architectures": "spacy_srl.Pretrained.v1"},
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
    )


@Language.factory("srl_benepar", default_config={"model": "benepar_en3"})
def make_srl_benepar(nlp: Language, name: str, model: str) -> Any:
    from .pipeline.benepar import Benepar

    return Benepar(model)

"""The components before ``joint_srl`` that its training needs: a shared encoder, and parsers."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..arrays.settings import Settings
from ..models.parses import has_tree

_PHRASE_PARSERS = "srl_benepar", "benepar"


def _before(nlp: Language, name: str) -> dict[str, Any]:
    """Those that are switched off too, as the frozen ones are while spaCy initialises the rest."""
    return dict(takewhile(lambda named: named[0] != name, nlp.components))


def shared_encoders(nlp: Language, name: str) -> list[Any]:
    """The components, such as ``transformer`` and ``tok2vec``, that this one listens to."""
    return [c for c in _before(nlp, name).values() if name in _listeners(c)]


def has_other_learners(nlp: Language, encoders: Sequence[Any]) -> bool:
    """Whether a component of another kind trains these encoders too."""
    factories = nlp.pipe_factories
    return any(factories[name] != "joint_srl" for e in encoders for name in _listeners(e))


def _listeners(component: Any) -> list[str]:
    return getattr(component, "listening_components", [])


def with_parses(
    nlp: Language, name: str, examples: list[Example], settings: Settings
) -> list[Example]:
    """The examples, parsed by the pipeline where the model reads a parse that they lack.

    Returns the same list if there is nothing to do, and changes no Doc.
    """
    before, parsers = _before(nlp, name), set()
    docs = [example.predicted for example in examples if len(example.predicted)]
    if settings.reads_dependencies and not all(doc.has_annotation("DEP") for doc in docs):
        parsers |= {n for n in before if "token.dep" in nlp.get_pipe_meta(n).assigns}
    if settings.reads_phrases and not all(map(has_tree, docs)):
        parsers |= {n for n in before if nlp.get_pipe_meta(n).factory in _PHRASE_PARSERS}
    if not parsers:
        return examples
    parsed: Any = (example.predicted.copy() for example in examples)
    for other, component in before.items():
        if other in parsers or parsers.intersection(_listeners(component)):
            parsed = (
                component.pipe(parsed) if hasattr(component, "pipe") else map(component, parsed)
            )
    copies: list[Doc] = list(parsed)
    return [Example(doc, example.reference) for doc, example in zip(copies, examples, strict=True)]

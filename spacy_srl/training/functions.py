"""The registered reader, batcher, schedule and optimiser that the configs use."""

import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy import registry
from spacy.language import Language
from spacy.training import Example
from thinc.api import Optimizer

from ..errors import SRLError
from ..extras import require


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
    if not 0 <= raw_share <= 1:
        raise SRLError(f"raw_share is a share of the documents, from 0 to 1, not {raw_share}")
    if raw_share and (raw or syntax is not None):
        raise SRLError(
            "raw_share mixes raw text with gold tokens, so it takes no raw and no syntax"
        )

    def read(nlp: Language) -> Iterable[Example]:
        from .reader import augmented_examples, make_examples, read_sample

        if path is None:
            raise SRLError("the corpus has no path: set --paths.train and --paths.dev")
        sentences = read_sample(path if isinstance(path, list) else [path], format, limit)
        if raw_share:
            return augmented_examples(nlp, sentences, raw_share, given_predicates)
        return make_examples(nlp, sentences, raw=raw, given=given_predicates, syntax=syntax)

    return read


@registry.batchers("spacy_srl.batch_by_pieces.v1")
def batch_by_pieces(
    size: int, tokenizer: str | None = None
) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Shuffled batches of like length, padded to ``size`` of the tokenizer's pieces, or words."""

    def batches(examples: Iterable[Example]) -> Iterator[list[Example]]:
        from ..arrays.pieces import Wordpieces, batch_by_length, normalize

        examples = list(examples)
        lengths = [len(example.predicted) for example in examples]
        if tokenizer is not None:
            loader = require("transformers", "train", "Training").AutoTokenizer
            pieces = Wordpieces(
                loader.from_pretrained(tokenizer).backend_tokenizer.to_str(), 512, 0
            )
            lengths = [pieces.count([normalize(t.text) for t in e.predicted]) for e in examples]
        groups = batch_by_length(lengths, size)
        random.shuffle(groups)
        return ([examples[i] for i in group] for group in groups)

    return batches


@registry.schedules("spacy_srl.ramp.v1")
def ramp(peak: float, final: float, warmup_steps: int, total_steps: int) -> Iterable[float]:
    """Rise to ``peak``, then move linearly to ``final``, where a later run can take over."""
    for step in range(total_steps + 1):
        rate = peak + (final - peak) * step / total_steps
        yield rate * min(1.0, (step + 1) / (warmup_steps + 1))


@registry.optimizers("spacy_srl.AdamW.v1")
def adamw(
    learn_rate: Any,
    weight_decay: float = 0.01,
    beta1: float = 0.9,
    beta2: float = 0.98,
    eps: float = 1e-8,
    grad_clip: float = 1.0,
) -> Optimizer:
    return require(".training.optimizer", "train", "Training").FusedAdamW(
        learn_rate,
        L2=weight_decay,
        beta1=beta1,
        beta2=beta2,
        eps=eps,
        grad_clip=grad_clip,
        use_averages=False,
    )

"""A drop-in for AllenNLP's semantic role labelling ``Predictor``."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from .doc.extensions import require_frames
from .doc.frames import Frame
from .errors import SRLError
from .pipeline.loading import load_pipeline
from .records import KINDS

__all__ = ["Predictor"]

JsonDict = dict[str, Any]

_PUBLIC_MODEL = re.compile(
    r"(https?://(storage\.googleapis\.com/allennlp-public-models"
    r"|s3[\w.-]*\.amazonaws\.com/allennlp/models|allennlp\.s3[\w.-]*\.amazonaws\.com/models)/)?"
    r"(structured-prediction-srl(-bert)?|bert-base-srl|srl-model)([.-]\d{4}\.\d\d\.\d\d)?(\.tar\.gz)?"
)
_told = False


class Predictor:
    """Labels sentences and returns AllenNLP's dictionaries. ``kinds`` widens it beyond verbs."""

    def __init__(self, nlp: Language | None = None, *, kinds: Iterable[str] = ("verb",)) -> None:
        self._nlp = load_pipeline(None) if nlp is None else nlp
        self._kinds = (kinds,) if isinstance(kinds, str) else tuple(kinds)
        if not set(self._kinds) <= set(KINDS):
            raise SRLError(f"kinds are among {', '.join(KINDS)}, not {self._kinds}")

    @classmethod
    def from_path(
        cls,
        archive_path: str | Path | None = None,
        predictor_name: str | None = None,
        cuda_device: int = -1,
        *,
        kinds: Iterable[str] = ("verb",),
    ) -> Predictor:
        """Load a saved spaCy pipeline, or the bundled model in place of AllenNLP's public ones."""
        global _told
        name = str(archive_path)
        if predictor_name not in (None, "semantic_role_labeling", "semantic-role-labeling"):
            raise SRLError(f"this predictor labels semantic roles; it is no {predictor_name!r}")
        # A file of the user's own may be a model that they trained, whatever its name.
        if archive_path is not None and _PUBLIC_MODEL.fullmatch(name) and not Path(name).exists():
            if not _told:
                warnings.warn(f"spacy_srl uses its bundled model in place of {name}", stacklevel=2)
            archive_path, _told = None, True
        elif "://" in name or name.endswith((".gz", ".tgz", ".tar", ".zip")):
            raise SRLError(
                f"cannot load the archive {name}: AllenNLP's weights do not fit this model. Pass "
                "the folder of a saved spaCy pipeline, or no path for the bundled model"
            )
        if cuda_device >= 0:
            spacy.require_gpu(cuda_device)
        return cls(load_pipeline(archive_path), kinds=kinds)

    def predict(self, sentence: str) -> JsonDict:
        return self.predict_json({"sentence": sentence})

    def predict_json(self, inputs: JsonDict) -> JsonDict:
        return self.predict_batch_json([inputs])[0]

    def predict_batch_json(self, inputs: Sequence[JsonDict]) -> list[JsonDict]:
        for record in inputs:
            if not isinstance(record, dict) or not isinstance(record.get("sentence"), str):
                raise SRLError(f'an input is {{"sentence": text}}, not {record!r:.80}')
        docs = self._nlp.pipe(record["sentence"] for record in inputs)
        return [self._result(doc, [t.i for t in doc if not t.is_space]) for doc in docs]

    def predict_tokenized(self, tokenized_sentence: Sequence[str]) -> JsonDict:
        """Label one sentence of exactly these words."""
        words = tokenized_sentence
        if isinstance(words, str) or not all(isinstance(word, str) for word in words):
            raise SRLError(f"predict_tokenized takes a list of words, not {words!r:.80}")
        starts = [i == 0 for i in range(len(words))]
        doc = Doc(self._nlp.vocab, [word or " " for word in words], sent_starts=list(starts))
        doc = self._nlp(doc)
        if len(doc) != len(words):
            raise SRLError(
                "this pipeline merges or splits tokens, so it cannot keep the given words"
            )
        return self._result(doc, range(len(doc))) | {"words": list(words)}

    def _result(self, doc: Doc, tokens: Sequence[int]) -> JsonDict:
        words = [doc[i].text for i in tokens]
        frames = require_frames(doc).filter(self._kinds)
        return {"words": words, "verbs": [_verb(frame, tokens, words) for frame in frames]}


def _verb(frame: Frame, tokens: Sequence[int], words: Sequence[str]) -> JsonDict:
    tags = dict.fromkeys(tokens, "O")
    for role, span in [*((a.role, a.span) for a in frame.arguments), ("V", frame.predicate)]:
        for i in range(span.start, span.end):
            if i in tags:
                tags[i] = f"{'B' if i == span.start else 'I'}-{role}"
    sequence = list(tags.values())
    described = []
    for word, tag, following in zip(words, sequence, [*sequence[1:], "O"], strict=True):
        opening = f"[{tag[2:]}: " if tag[0] == "B" else ""
        described.append(opening + word + ("]" if tag != "O" and following[0] != "I" else ""))
    return {
        "verb": frame.token.text,
        "description": " ".join(described),
        "tags": sequence,
        "frame": frame.roleset,
    }

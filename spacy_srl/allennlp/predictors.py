"""AllenNLP's predictors: sentences in, its dictionaries out."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..doc.frames import Frame
from ..errors import SRLError
from ..extensions import require_frames
from ..records import KINDS
from .archives import Archive, Model, load_archive
from .tags import Part, frame_parts, light_nouns, make_srl_string, to_tags

JsonDict = dict[str, Any]


class Predictor:
    """Labels sentences and returns AllenNLP's dictionaries. ``kinds`` widens it beyond verbs.

    ``dataset_reader``, ``dataset_reader_to_load``, ``frozen`` and ``import_plugins`` are taken
    wherever AllenNLP takes them, and have nothing to change here.
    """

    make_srl_string = staticmethod(make_srl_string)

    def __init__(
        self,
        nlp: Language | Model | None = None,
        dataset_reader: object = None,
        language: str | None = None,
        frozen: bool = True,
        *,
        kinds: Iterable[str] = ("verb",),
        pretrained: str | None = None,
    ) -> None:
        self._kinds = (kinds,) if isinstance(kinds, str) else tuple(kinds)
        if not set(self._kinds) <= set(KINDS):
            raise SRLError(f"kinds are among {', '.join(KINDS)}, not {self._kinds}")
        if nlp is None:
            nlp = load_archive(pretrained=pretrained).model
        elif pretrained is not None:
            raise SRLError("`pretrained` chooses a model to load, and this one is loaded already")
        self._model = nlp if isinstance(nlp, Model) else Model(nlp)
        # AllenNLP's `language` names the spaCy pipeline that finds the words and the verbs.
        if language and not Path(language).name.startswith(str(self._model.nlp.lang)):
            raise SRLError(
                f"the model's language is {self._model.nlp.lang!r}, which {language!r} does not "
                "name: leave `language` out, or load a pipeline that was trained for it"
            )

    @property
    def cuda_device(self) -> int:
        return self._model.device

    @classmethod
    def from_path(
        cls,
        archive_path: str | Path | None = None,
        predictor_name: str | None = None,
        cuda_device: int = -1,
        dataset_reader_to_load: str = "validation",
        frozen: bool = True,
        import_plugins: bool = True,
        overrides: str | dict[str, Any] = "",
        *,
        language: str | None = None,
        kinds: Iterable[str] = ("verb",),
        pretrained: str | None = None,
    ) -> Predictor:
        """Load a saved spaCy pipeline, or a pretrained model in place of AllenNLP's public ones."""
        chosen = cls._named(predictor_name)
        archive = load_archive(archive_path, cuda_device, overrides, pretrained=pretrained)
        return chosen(archive.model, language=language, kinds=kinds)

    @classmethod
    def from_archive(
        cls,
        archive: Archive,
        predictor_name: str | None = None,
        dataset_reader_to_load: str = "validation",
        frozen: bool = True,
        extra_args: dict[str, Any] | None = None,
        *,
        language: str | None = None,
        kinds: Iterable[str] = ("verb",),
    ) -> Predictor:
        if not isinstance(archive, Archive):
            raise SRLError(f"from_archive takes what load_archive returns, not {archive!r:.80}")
        settings: JsonDict = {"language": language, "kinds": kinds, **(extra_args or {})}
        return cls._named(predictor_name)(archive.model, **settings)

    @classmethod
    def _named(cls, name: str | None) -> type[Predictor]:
        spelling = (name or "").replace("-", "_")
        if spelling == "open_information_extraction":
            return cls if issubclass(cls, OpenIePredictor) else OpenIePredictor
        if spelling not in ("", "semantic_role_labeling"):
            raise SRLError(f"this predictor labels semantic roles; it is no {name!r}")
        return SemanticRoleLabelerPredictor if cls is Predictor else cls

    def load_line(self, line: str) -> JsonDict:
        return json.loads(line)

    def dump_line(self, outputs: JsonDict) -> str:
        return json.dumps(outputs) + "\n"

    def predict(self, sentence: str) -> JsonDict:
        return self.predict_json({"sentence": sentence})

    def predict_json(self, inputs: JsonDict) -> JsonDict:
        return self.predict_batch_json([inputs])[0]

    def predict_batch_json(self, inputs: Iterable[JsonDict]) -> list[JsonDict]:
        records = list(inputs)
        for record in records:
            if not isinstance(record, dict) or not isinstance(record.get("sentence"), str):
                raise SRLError(f'an input is {{"sentence": text}}, not {record!r:.80}')
        docs = self._model.nlp.pipe(record["sentence"] for record in records)
        return [self._result(doc, {t.i: t.text for t in doc if not t.is_space}) for doc in docs]

    def predict_tokenized(self, tokenized_sentence: Iterable[str]) -> JsonDict:
        """Label one sentence of exactly these words."""
        given, nlp = tokenized_sentence, self._model.nlp
        words = list(given)
        if isinstance(given, str) or not all(isinstance(word, str) for word in words):
            raise SRLError(f"predict_tokenized takes a list of words, not {given!r:.80}")
        starts = [i == 0 for i in range(len(words))]
        doc = nlp(Doc(nlp.vocab, [word or " " for word in words], sent_starts=list(starts)))
        if len(doc) != len(words):
            raise SRLError(
                "this pipeline merges or splits tokens, so it cannot keep the given words"
            )
        return self._result(doc, dict(enumerate(words)))

    def _result(self, doc: Doc, words: dict[int, str]) -> JsonDict:
        """``words`` has the text of each token that the result lists."""
        frames = require_frames(doc)
        hidden = {} if "noun" in self._kinds else light_nouns(frames)
        verbs = [
            self._verb(frame, frame_parts(frame, hidden.get(frame.token.i)), words)
            for frame in frames.filter(self._kinds)
        ]
        return {"words": list(words.values()), "verbs": verbs}

    def _verb(self, frame: Frame, parts: Sequence[Part], words: dict[int, str]) -> JsonDict:
        return _entry(frame.token.text, parts, words) | {"frame": frame.roleset}


class SemanticRoleLabelerPredictor(Predictor):
    """``Predictor`` under the name that allennlp-models gives it."""


class OpenIePredictor(Predictor):
    """As in AllenNLP's Open IE, every word of a predicate is ``V``, and ``verb`` has them all."""

    def _verb(self, frame: Frame, parts: Sequence[Part], words: dict[int, str]) -> JsonDict:
        parts = [("V" if role == "C-V" else role, span) for role, span in parts]
        tokens = sorted(token.i for role, span in parts if role == "V" for token in span)
        return _entry(" ".join(words[i] for i in tokens if i in words), parts, words)


def _entry(verb: str, parts: Sequence[Part], words: dict[int, str]) -> JsonDict:
    tags = to_tags(parts, words)
    return {"verb": verb, "description": make_srl_string(list(words.values()), tags), "tags": tags}


_MODEL_IDS = "structured-prediction-srl-bert", "structured-prediction-srl"


def load_predictor(
    model_id: str,
    pretrained_models: object = None,
    cuda_device: int = -1,
    overrides: str | dict[str, Any] = "",
    *,
    kinds: Iterable[str] = ("verb",),
    pretrained: str | None = None,
) -> Predictor:
    """The predictor for one of allennlp-models' names of a semantic role model."""
    if model_id not in _MODEL_IDS:
        raise SRLError(f"spacy_srl stands in for {' and '.join(_MODEL_IDS)}, not {model_id!r}")
    archive = load_archive(model_id, cuda_device, overrides, pretrained=pretrained)
    return SemanticRoleLabelerPredictor(archive.model, kinds=kinds)

"""benepar's ``ChartParser``: loading it on current transformers, saving it whole, and parsing."""

from __future__ import annotations

import json
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest import mock

import safetensors.torch
import torch
import transformers
from benepar.integrations.downloader import locate_model
from benepar.nkutil import HParams
from benepar.parse_chart import ChartParser

from ...errors import ModelError, SRLError
from ...records import Constituent, Tree
from ..turns import in_worker, turn

_FORMAT = 1
_CONFIG, _WEIGHTS = "parser.json", "parser.safetensors"
_MOST_WORDS = 120  # the chart grows with the square of this


def _wrap(tokenizer: Any, ids: list[int]) -> list[int]:
    probe = tokenizer("a", return_special_tokens_mask=True)
    inner = [i for i, special in enumerate(probe["special_tokens_mask"]) if not special]
    return probe["input_ids"][: inner[0]] + ids + probe["input_ids"][inner[-1] + 1 :]


def _load_weights(parser: ChartParser, weights: dict[str, torch.Tensor]) -> Any:
    """Transformers 4 saved ``position_ids``, a mere count, among an encoder's weights."""
    known = parser.state_dict()
    kept = {n: w for n, w in weights.items() if n in known or not n.endswith(".position_ids")}
    return torch.nn.Module.load_state_dict(parser, kept)


@contextmanager
def current_transformers() -> Iterator[None]:
    """Let benepar load on transformers 5, which removed a method that it calls, and a weight."""
    base = transformers.PreTrainedTokenizerBase
    with (
        mock.patch.object(base, "build_inputs_with_special_tokens", _wrap, create=True),
        mock.patch.object(ChartParser, "load_state_dict", _load_weights),
    ):
        yield


def open_parser(name: str) -> ChartParser:
    """A folder that ``to_files`` wrote, a model in one of benepar's own forms, or its name."""
    if (Path(name) / _CONFIG).is_file():
        return _from_folder(Path(name))
    try:
        path = locate_model(name)
    except LookupError:
        raise SRLError(
            f"cannot find the benepar model {name}: name its folder, or download it with "
            f"python -c \"import benepar; benepar.download('benepar_en3')\""
        ) from None
    with current_transformers():
        return ChartParser.from_trained(path)


def to_files(parser: ChartParser) -> dict[str, bytes]:
    """Everything that the parser needs, its tokenizer too. benepar itself saves only a path."""
    with tempfile.TemporaryDirectory() as folder:
        if parser.pretrained_model is not None:
            parser.pretrained_model.config.save_pretrained(folder)
            parser.retokenizer.tokenizer.save_pretrained(folder)
        files = {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}
    weights = {name: w.cpu().clone().contiguous() for name, w in parser.state_dict().items()}
    config = {"format": _FORMAT, "parser": parser.config}
    return files | {_CONFIG: json.dumps(config).encode(), _WEIGHTS: safetensors.torch.save(weights)}


def from_files(files: dict[str, bytes]) -> ChartParser:
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            (Path(folder) / Path(name).name).write_bytes(data)
        return _from_folder(Path(folder))


def _from_folder(folder: Path) -> ChartParser:
    try:
        saved = json.loads((folder / _CONFIG).read_bytes())
        if saved["format"] > _FORMAT:
            raise ModelError(f"the parser in {folder} is in a newer format: upgrade spacy_srl")
        config = saved["parser"] | {"hparams": HParams(**saved["parser"]["hparams"])}
        with current_transformers():
            parser = ChartParser(**config, pretrained_model_path=str(folder))
        parser.load_state_dict(safetensors.torch.load_file(folder / _WEIGHTS))
    except ModelError:
        raise
    except Exception as error:
        raise ModelError(f"the parser in {folder} is damaged: {error}") from error
    return parser


@dataclass
class Input:
    """A sentence as benepar takes it."""

    words: list[str]
    space_after: list[bool]
    tree: Any = None

    def pos(self) -> list[tuple[str, str]]:
        return [(word, "UNK") for word in self.words] if self.tree is None else self.tree.pos()


def chunks(parser: ChartParser, words: Sequence[str], spaces: Sequence[bool]) -> list[Input]:
    """The sentence in stretches that fit the parser: one, unless it is very long."""
    tokenizer = getattr(parser.retokenizer, "tokenizer", None)
    counts, room = [1] * len(words), _MOST_WORDS
    if tokenizer is not None:
        counts = [len(ids) for ids in tokenizer(list(words), add_special_tokens=False)["input_ids"]]
        room = min(tokenizer.model_max_length, 512) * 3 // 4
    found, used = [Input([], [])], 0
    for word, space, count in zip(words, spaces, counts, strict=True):
        if found[-1].words and (used + count > room or len(found[-1].words) == _MOST_WORDS):
            found, used = [*found, Input([], [])], 0
        # benepar fails on a word that its tokenizer drops altogether.
        found[-1].words.append(word if count else "_")
        found[-1].space_after.append(space or not count)
        used += max(count, 1)
    return found


def parse(
    parser: ChartParser, sentences: Sequence[tuple[Sequence[str], Sequence[bool]]]
) -> list[Tree]:
    """A tree for each sentence's words and spaces. A very long one gets a tree for each stretch."""
    if in_worker():
        torch.set_num_threads(1)  # OpenMP's threads do not survive a fork
    split = [chunks(parser, words, spaces) for words, spaces in sentences]
    # Its decoder differentiates the chart, which inference mode forbids.
    with turn(), torch.inference_mode(False), warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*arg_constraints")
        inputs = [chunk for sentence in split for chunk in sentence]
        outputs = iter(parser.parse(inputs, return_compressed=True, subbatch_max_tokens=500))
    labels, trees = parser.decoder.label_from_index, []
    for sentence in split:
        phrases, offset = [], 0
        for chunk, output in zip(sentence, outputs, strict=False):
            for start, end, chain in zip(output.starts, output.ends, output.labels, strict=True):
                span = offset + int(start), offset + int(end)
                phrases += [
                    Constituent(label, *span) for label in labels[chain].split("::") if label
                ]
            offset += len(chunk.words)
        trees.append(tuple(phrases))
    return trees

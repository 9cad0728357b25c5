"""The JSON layouts share their file endings, so each record's keys say which it is in."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ..files import StrPath
from ..records import Sentence
from . import allennlp, hub, jsonl, labelled, labelstudio, lsgn
from .checks import OnInvalid, check_sentence, located
from .jsonfile import Object, read_records
from .offsets import Tokenize, simple_tokens

# A record may be a whole document. Its sentences are parsed one by one, so that a fault
# spoils one of them.
Parse = Callable[[], Sentence]


def layout_of(record: Object) -> str:
    if "frames" in record:
        return "jsonl"
    if "verbs" in record:
        return "allennlp"
    if "sentences" in record and record.keys() & {"srl", "predicted_srl", "doc_key"}:
        return "lsgn"
    if record.keys() & {"sentences", "srl_frames"}:
        return "hub"
    return "labelstudio" if record.keys() & {"data", "annotation_id"} else "jsonl"


def read(
    path: StrPath,
    on_invalid: OnInvalid = None,
    layout: str | None = None,
    tokenize: Tokenize | None = None,
) -> Iterator[Sentence]:
    tokenize = tokenize or simple_tokens
    tasks = labelstudio.Tasks(path, tokenize)

    def own(record: Object) -> Iterable[Parse]:
        if labelled.is_labelled(record):
            return labelled.sentences(record, tokenize)
        return [partial(jsonl.parse, record, tokenize)]

    layouts: dict[str, Callable[[Object], Iterable[Parse]]] = {
        "jsonl": own,
        "allennlp": lambda record: [partial(allennlp.parse, record)],
        "hub": hub.sentences,
        "lsgn": lsgn.sentences,
        "labelstudio": tasks.sentences,
    }
    for line, place, record in read_records(path, on_invalid):
        parses: list[Parse] = []
        with located(path, [line], on_invalid, place):
            parses = list(layouts[layout or layout_of(record)](record))
        for number, parse in enumerate(parses, 1):
            within = f"{place}sentence {number}: " if len(parses) > 1 else place
            with located(path, [line], on_invalid, within):
                yield check_sentence(parse())
    tasks.report()

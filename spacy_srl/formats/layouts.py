"""The JSON layouts share their file endings, so each record's keys say which it is in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ..files import StrPath
from ..records import Sentence
from . import allennlp, hub, jsonl, labelled, labelstudio, lsgn
from .checks import OnInvalid, check_sentence, count_dropped, located
from .jsonfile import Object, get, read_records
from .offsets import Tokenize, simple_tokens

# A record may be a whole document. Its sentences are parsed one by one, so that a fault
# spoils one of them.
Parse = Callable[[], Sentence]

# The keys that each layout's reader uses, or that only repeat what those say.
_KEYS = {
    "jsonl": "version id document text original_spacing tokens complete partial frames lemmas tags "
    "heads deps tree token predicate span roleset kind lemma score arguments role head start end "
    "start_char end_char",
    "allennlp": "words verbs verb description tags frame lemma",
    "hub": "document_id sentences part_id words pos_tags parse_tree predicate_lemmas "
    "predicate_framenet_ids srl_frames",
    "lsgn": "doc_key sentences srl predicted_srl constituents",
    "labelstudio": "text tokens complete sentence_id document",
}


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


def _unread(record: Object, known: list[str], layout: str) -> Iterator[str]:
    """A task's keys outside its ``data`` are Label Studio's own."""
    own = get(record, "data", dict) or {} if layout == "labelstudio" else record
    for key, value in own.items():
        if key not in known:
            yield key
        elif key in ("frames", "arguments", "verbs", "sentences") and isinstance(value, list):
            for item in value:
                yield from _unread(item, known, "") if isinstance(item, dict) else ()


def read(
    path: StrPath,
    on_invalid: OnInvalid,
    counts: Counter[str],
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
            name = layout or layout_of(record)
            parses = list(layouts[name](record))
            count_dropped(_unread(record, _KEYS[name].split(), name), counts)
        for number, parse in enumerate(parses, 1):
            within = f"{place}sentence {number}: " if len(parses) > 1 else place
            with located(path, [line], on_invalid, within):
                yield check_sentence(parse())
    tasks.report()

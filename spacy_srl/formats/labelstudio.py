"""Label Studio's tasks, for people to correct, and its JSON export.

A task is a sentence. A predicate is a region labelled with its kind, an argument is a region
labelled with its role, and a relation joins the two.
"""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from xml.sax.saxutils import quoteattr, unescape

from ..errors import printable
from ..files import StrPath
from ..records import KINDS, Argument, Frame, Sentence
from .checks import Invalid
from .jsonfile import Object, get, get_all, get_name, present
from .labels import long_role
from .offsets import Offsets, Tokenize, Words, lay_out

logger = logging.getLogger(__name__)

_ANY_KIND = "predicate"
_PREDICATES = (*KINDS, _ANY_KIND)
_PARTIAL = "partial"
_MODIFIERS = "TMP LOC MNR DIR GOL EXT CAU PRP ADV ADJ DIS MOD NEG COM PRD REC LVB"
_USUAL_ROLES = (
    *(f"ARG{number}" for number in range(6)),
    *(f"ARGM-{name}" for name in _MODIFIERS.split()),
    *("R-ARG0", "R-ARG1", "C-ARG1", "C-V"),
)
# Label Studio keeps a region's id through every edit, so this tells ours from a person's.
_OUR_ARGUMENT = re.compile(r"srl-[0-9]+-[0-9]+")
# It saves a line break in a region's text as a backslash and an n.
_SPACING = re.compile(r"\s|\\[nr]")

_CONFIG = """\
<View>
  <Labels name="label" toName="text">
{labels}
  </Labels>
  <Text name="text" value="$text"/>
  <View visibleWhen="region-selected" whenLabelValue="{predicates}">
    <TextArea name="roleset" toName="text" perRegion="true" placeholder="roleset: sell.01"
              rows="1" maxSubmissions="1" editable="true"/>
    <Choices name="arguments" toName="text" perRegion="true" choice="multiple">
      <Choice value="{partial}" hint="Roles that are not marked are unknown, not absent"/>
    </Choices>
  </View>
</View>
"""


def config(roles: Iterable[str]) -> str:
    """The project's labelling interface, with the usual roles and these."""
    labels = [f'<Label value="{kind}" background="#d62728"/>' for kind in _PREDICATES]
    labels += [
        f"<Label value={quoteattr(role)}/>"
        for role in dict.fromkeys([*_USUAL_ROLES, *sorted(roles)])
    ]
    listed = "\n".join(f"    {label}" for label in labels)
    return _CONFIG.format(labels=listed, predicates=",".join(_PREDICATES), partial=_PARTIAL)


def is_config(data: bytes) -> bool:
    """Whether a file is empty, or as ``config`` wrote it."""
    roles = re.findall(r'<Label value="([^"]*)"/>', data.decode(errors="replace"))
    return data in (b"", config(map(unescape, roles)).encode())


def render(sentence: Sentence) -> Object:
    text, tokens = lay_out(sentence)

    def result(name: str, span: Offsets, control: str, type: str, value: str) -> Object:
        start, end = tokens[span[0]][0], tokens[span[1] - 1][1]
        # A text area's own text takes the place of the region's.
        content = {"text": text[start:end], "text" if type == "textarea" else type: [value]}
        return {
            "id": name,
            "from_name": control,
            "to_name": "text",
            "type": type,
            "value": {"start": start, "end": end, **content},
        }

    regions, relations = [], []
    for index, frame in enumerate(sentence.frames):
        name = f"srl-{index}"
        regions.append(result(name, frame.extent, "label", "labels", frame.kind or _ANY_KIND))
        if frame.roleset:
            regions.append(result(name, frame.extent, "roleset", "textarea", frame.roleset))
        if frame.partial:
            regions.append(result(name, frame.extent, "arguments", "choices", _PARTIAL))
        for number, argument in enumerate(frame.arguments):
            if argument.role in _PREDICATES:
                raise Invalid(f"the role {argument.role} would be taken for a predicate")
            own = f"{name}-{number}"
            regions.append(result(own, argument.extent, "label", "labels", argument.role))
            relations.append(
                {"from_id": name, "to_id": own, "type": "relation", "direction": "right"}
            )
    data = present(
        text=text,
        tokens=tokens,
        complete=sentence.complete,
        sentence_id=sentence.id,
        document=sentence.document,
    )
    prediction = {"model_version": "spacy_srl", "result": regions + relations}
    return {"data": data, "predictions": [prediction]}


@dataclass
class _Region:
    """One stretch of text. Each control that applies to it adds a result with the same id."""

    span: Offsets
    text: str
    labels: list[str] = field(default_factory=list)
    roleset: str | None = None
    partial: bool = False
    arguments: list[Argument] = field(default_factory=list)
    linked: bool = False

    @property
    def is_predicate(self) -> bool:
        return any(label in _PREDICATES for label in self.labels)

    def link(self, other: _Region, roles: Iterable[str]) -> None:
        other.linked = True
        for role in map(long_role, roles):
            if role.split() != [role] or role == "V":
                raise Invalid(f"{role!r:.40} is not the role of an argument")
            self.arguments.append(Argument(role, other.span))

    def frame(self) -> Frame:
        start, end = self.span
        arguments = sorted(dict.fromkeys(self.arguments), key=lambda argument: argument.extent)
        kind = next((label for label in self.labels if label in KINDS), None)
        span = self.span if end - start > 1 else None
        return Frame(start, tuple(arguments), self.roleset, kind, span=span, partial=self.partial)


class Tasks:
    """Reads the tasks of one file, and then says what it left out."""

    def __init__(self, path: StrPath, tokenize: Tokenize) -> None:
        self.path, self.tokenize = path, tokenize
        self.unreviewed = 0
        self.unlinked: list[str] = []

    def sentences(self, task: Object) -> Iterator[Callable[[], Sentence]]:
        if "data" not in task and "annotation_id" in task:
            raise Invalid("this is Label Studio's JSON-MIN, which lacks relations: export as JSON")
        chosen = _choose(task)
        if chosen is None:
            self.unreviewed += 1
        else:
            yield partial(self._parse, task, chosen)

    def report(self) -> None:
        if self.unreviewed:
            message = "%s: left out %d task(s) that nobody has submitted"
            logger.warning(message, self.path, self.unreviewed)
        if self.unlinked:
            message = "%s: left out %d argument(s) whose predicate or relation was deleted: %s"
            logger.warning(message, self.path, len(self.unlinked), ", ".join(self.unlinked[:5]))

    def _parse(self, task: Object, chosen: Object) -> Sentence:
        name = f"task {task['id']!r:.40}" if "id" in task else "a task"
        try:
            data = get(task, "data", dict, required=True)
            text, tokens = get(data, "text", str, required=True), get(data, "tokens", list)
            words = Words(text, self.tokenize(text) if tokens is None else tokens)
            frames = self._frames(get_all(chosen, "result", dict) or (), words, name)
            complete = get_all(data, "complete", str)
            return Sentence(
                words.words(),
                frames,
                KINDS if complete is None else complete,
                words.spaces(),
                id=get_name(data, "sentence_id"),
                document=get_name(data, "document"),
            )
        except Invalid as fault:
            raise Invalid(f"{name}: {fault}") from None

    def _frames(self, results: Iterable[Object], words: Words, task: str) -> tuple[Frame, ...]:
        regions = _regions(results, words)
        for result in results:
            if result.get("type") == "relation":
                _relate(result, regions)
        predicates = [region for region in regions.values() if region.is_predicate]
        for name, region in regions.items():
            if region.linked or region.is_predicate or not region.labels:
                continue
            shown = f"{printable(region.labels[0]):.40} {region.text!r:.40}"
            if _OUR_ARGUMENT.fullmatch(name):
                self.unlinked.append(f"{shown} in {task}")
            elif len(predicates) == 1:
                predicates[0].link(region, region.labels)
            else:
                raise Invalid(f"{shown} needs a relation to its predicate")
        frames = sorted((region.frame() for region in predicates), key=lambda f: f.predicate)
        return tuple(frames)


def _choose(task: Object) -> Object | None:
    """The annotation that counts: the ground truth, or else the last that was not skipped.

    Only a file for import has no list of annotations. In an export, a task without one holds
    nothing but the model's guess, which must not pass for a correction.
    """
    if "annotations" not in task:
        guesses = get_all(task, "predictions", dict)
        return guesses[-1] if guesses else None
    done = [a for a in get_all(task, "annotations", dict) or () if not a.get("was_cancelled")]
    done.sort(key=lambda a: (bool(a.get("ground_truth")), get(a, "updated_at", str) or ""))
    return done[-1] if done else None


def _regions(results: Iterable[Object], words: Words) -> dict[str, _Region]:
    regions: dict[str, _Region] = {}
    for index, result in enumerate(results):
        if result.get("type") == "labels":
            value = get(result, "value", dict, required=True)
            start, end = (get(value, key, int, required=True) for key in ("start", "end"))
            found, saved = words.text[start:end], get(value, "text", str)
            if saved is not None and _SPACING.sub("", saved) != _SPACING.sub("", found):
                raise Invalid(f"the offsets [{start}, {end}] give {found!r:.60}, not {saved!r:.60}")
            name = get_name(result, "id") or f"#{index}"
            region = regions.setdefault(name, _Region(words.nearest(start, end), found))
            region.labels += get_all(value, "labels", str) or ()
    for result in results:
        owner, control = regions.get(get_name(result, "id") or ""), result.get("from_name")
        if owner is not None and control == "roleset":
            typed = get_all(get(result, "value", dict, required=True), "text", str)
            owner.roleset = (typed or [""])[-1].strip() or None
        elif owner is not None and control == "arguments":
            ticked = get_all(get(result, "value", dict, required=True), "choices", str)
            owner.partial = _PARTIAL in (ticked or ())
    return regions


def _relate(relation: Object, regions: dict[str, _Region]) -> None:
    """People draw an arrow either way. A label on it, if their interface has any, is the role."""
    source, target = (regions.get(get_name(relation, key) or "") for key in ("from_id", "to_id"))
    if source is None or target is None:
        return  # Its region was deleted, and Label Studio itself ignores it.
    if relation.get("direction") == "left":
        source, target = target, source
    if not source.is_predicate:
        source, target = target, source
    roles = get_all(relation, "labels", str) or (() if target.is_predicate else target.labels)
    if not (source.is_predicate and roles):
        pair = f"{source.text!r:.40} and {target.text!r:.40}"
        raise Invalid(f"the relation between {pair} does not join a predicate and a role")
    source.link(target, roles)

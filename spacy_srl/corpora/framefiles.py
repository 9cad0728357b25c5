"""The PropBank frame files: rolesets with their aliases, roles and annotated examples."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from xml.etree import ElementTree

from ..errors import FormatError
from ..records import Argument, Frame, Roleset, Sentence

logger = logging.getLogger(__name__)

_KINDS = {"v": "verb", "n": "noun", "j": "adjective"}
_CLASS = re.compile(r"[a-z_]+-\d[\d.]*")  # without its subclass
# These say too little in a definition such as "take over" or "not allow".
_LIGHT = {
    "be",
    "become",
    "bring",
    "cause",
    "come",
    "do",
    "get",
    "give",
    "go",
    "have",
    "let",
    "make",
}
_LIGHT |= {"act", "put", "set", "state", "take", "turn", "use"}


@dataclass(frozen=True)
class FrameFiles:
    rolesets: dict[str, Roleset]
    examples: list[Sentence]
    unusable: int  # examples without a predicate, or whose offsets do not match their text


def read_frame_files(folder: str | Path, *, examples: bool = True) -> FrameFiles:
    """Read a folder of frame files, or a checkout that has them under ``frames``.

    A malformed file is named in a warning and skipped whole.
    """
    folder = Path(folder)
    paths = sorted((folder / "frames" if (folder / "frames").is_dir() else folder).glob("*.xml"))
    if not paths:
        raise FormatError(folder, None, "holds no PropBank frame files (*.xml)")
    rolesets, sentences, unusable = {}, [], 0
    faults = []
    for path in paths:
        try:
            found = [(element, _roleset(element, path)) for element in _parse(path).iter("roleset")]
        except FormatError as fault:
            faults.append(fault)
            continue
        for element, roleset in found:
            rolesets[roleset.id] = roleset
            for example in element.iter("example") if examples else ():
                sentence = _example(example, roleset)
                if sentence is None:
                    unusable += 1
                else:
                    sentences.append(sentence)
    if len(faults) == len(paths):
        raise faults[0]
    for skipped in faults:
        logger.warning("skipped %s", skipped)
    rolesets = {name: _with_classes(roleset, rolesets) for name, roleset in rolesets.items()}
    return FrameFiles(rolesets, sentences, unusable)


def _parse(path: Path) -> ElementTree.Element:
    try:
        return ElementTree.parse(path).getroot()
    except ElementTree.ParseError as error:
        raise FormatError(path, error.position[0], f"is not valid XML ({error})") from None
    except (LookupError, ValueError, OSError) as error:  # the first two: an unknown encoding
        raise FormatError(path, None, f"cannot be read ({error})") from None


def _roleset(element: ElementTree.Element, path: Path) -> Roleset:
    if not element.get("id"):
        raise FormatError(path, None, "a roleset has no id")
    roles, links = {}, []
    for role in element.iter("role"):
        number, function = role.get("n", "").upper(), role.get("f", "").upper()
        name = f"ARGM-{function}" if number == "M" else f"ARG{number}"
        roles[name] = role.get("descr", "").strip()
        verbnet = [link.text for link in role.iterfind(".//rolelink[@resource='VerbNet']")]
        links += [(name, link.strip()) for link in (function, *verbnet) if link and link.strip()]
    aliases = tuple(
        (alias.text.strip().lower().replace(" ", "_"), _KINDS.get(alias.get("pos", "")))
        for alias in element.iter("alias")
        if alias.text and alias.text.strip()
    )
    title = element.get("name", "").strip()
    linked = (link.get("class", "") for link in element.iterfind(".//*[@resource='VerbNet']"))
    classes = tuple(sorted({found[0] for name in linked if (found := _CLASS.match(name))}))
    return Roleset(
        element.attrib["id"], title, roles, aliases, tuple(dict.fromkeys(links)), classes
    )


def _with_classes(roleset: Roleset, rolesets: dict[str, Roleset]) -> Roleset:
    """One without a VerbNet class has those of the verb that defines it: "acquire quickly"."""
    verb = re.split(r"[ ,;/]", roleset.description.lower().removeprefix("to "))[0]
    synonym = rolesets.get(f"{verb}.01")
    if roleset.classes or synonym is None or verb in _LIGHT or roleset.id.startswith(verb):
        return roleset
    return replace(roleset, classes=synonym.classes)


def _example(example: ElementTree.Element, roleset: Roleset) -> Sentence | None:
    words = tuple((example.findtext("text") or "").split())
    relation = example.find("propbank/rel")
    if relation is None:
        return None
    try:
        places = sorted(int(place) for place in relation.get("relloc", "").split())
        arguments = list(_arguments(example, words))
    except ValueError:
        return None
    if not places or places[0] < 0 or places[-1] >= len(words):
        return None
    if [words[i] for i in places] != (relation.text or "").split():
        return None
    predicate, end = places[0], places[0] + 1
    for place in places[1:]:
        if place == end:
            end += 1
        else:
            arguments.append(Argument("C-V", (place, place + 1)))
    arguments.sort(key=lambda argument: argument.extent)
    covered = [i for a in arguments for i in range(*a.extent)] + list(range(predicate, end))
    if len(set(covered)) < len(covered):
        return None
    kinds = {kind for _, kind in roleset.aliases}
    named = example.get("name", "").partition(":")[0].rpartition("-")[2]
    frame = Frame(
        predicate,
        tuple(arguments),
        roleset.id,
        _KINDS.get(named) or (kinds.pop() if len(kinds) == 1 else None),
        span=(predicate, end) if end > predicate + 1 else None,
    )
    return Sentence(words, (frame,), complete=(), document=roleset.id)


def _arguments(example: ElementTree.Element, words: tuple[str, ...]) -> Iterator[Argument]:
    for argument in example.iterfind("propbank/arg"):
        start, end = int(argument.get("start", "")), int(argument.get("end", "")) + 1
        text = (argument.text or "").split()
        if not 0 <= start < end <= len(words) or list(words[start:end]) != text:
            raise ValueError("the offsets do not match the text")
        yield Argument(argument.get("type", ""), (start, end))

"""The public surface as plain data: each name, with its parameters, settings or flags."""

import argparse
import inspect
import re
from importlib import import_module
from unittest import mock

import spacy
from spacy.language import Language
from spacy.tokens.underscore import Underscore

from spacy_srl import cli

MODULES = "", ".allennlp", ".conversion", ".corpus", ".ray", ".scoring"
RECORDS = "Sentence", "Frame", "Argument", "Constituent"
REGISTRIES = "architectures readers batchers schedules optimizers scorers callbacks loggers"
# Users get these from a Doc or from spaCy, and never call their constructors.
NEVER_BUILT = [f"spacy_srl.{name}" for name in ("Argument", "Event", "Frame", "Frames", "Triple")]


def parameters(function):
    """As they are written, without the defaults' values: ``["path", "format=", "*", "words="]``."""
    words = []
    for p in inspect.signature(function).parameters.values():
        if p.kind == p.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        name = {p.VAR_POSITIONAL: "*args", p.VAR_KEYWORD: "**kwargs"}.get(p.kind, p.name)
        words.append(name + "=" * (p.default is not p.empty or name != p.name))
    return words


def exported():
    names = [("spacy_srl.records", name) for name in RECORDS]
    for module in (f"spacy_srl{suffix}" for suffix in MODULES):
        names += [(module, name) for name in import_module(module).__all__]
    for module, name in names:
        value, path = getattr(import_module(module), name), f"{module}.{name}"
        if not inspect.isclass(value):
            yield path, parameters(value) if callable(value) else []
            continue
        is_error = issubclass(value, Exception)
        yield path, [] if is_error or path in NEVER_BUILT else parameters(value)
        inherited = {*dir(ValueError), *dir(list)} - set(vars(value))
        members = {*dir(value), *getattr(value, "__dataclass_fields__", ())} - inherited
        for member in sorted(m for m in members if not m.startswith("_")):
            found = getattr(value, member, None)
            yield f"{path}.{member}", parameters(found) if inspect.isroutine(found) else []


def registered():
    """A config passes every setting by name."""
    nlp = spacy.blank("en")
    for registry in REGISTRIES.split():
        for name, function in getattr(spacy.registry, registry).get_all().items():
            if name.startswith("spacy_srl."):
                yield f"@{registry} {name}", ["*", *(p for p in parameters(function) if p != "*")]
    for name in "joint_srl", "srl_benepar":
        settings = Language.get_factory_meta(name).default_config
        yield f"factory {name}", ["*", *(f"{setting}=" for setting in settings)]
    yield "initialize joint_srl", parameters(nlp.add_pipe("joint_srl").initialize)
    for kind in "Doc", "Span", "Token":
        names = getattr(Underscore, f"{kind.lower()}_extensions")
        yield from ((f"{kind}._.{name}", []) for name in names if name.startswith("srl"))


def commands():
    """Flags, and each of their choices, are settings by name too."""
    for name in cli.COMMANDS:
        with mock.patch.object(argparse.ArgumentParser, "parse_args", autospec=True) as parse:
            parse.return_value = argparse.Namespace(run=lambda _: 0)
            cli.main([name])
        (subcommands,) = parse.call_args.args[0]._subparsers._group_actions
        places, flags = [], []
        for action in subcommands.choices[name]._actions:
            optional = "=" * (action.nargs in ("?", "*") or not action.required)
            if not action.option_strings:
                places.append(action.dest + optional)
                flags += [f"{action.dest} {choice}=" for choice in action.choices or ()]
            flags += [flag + optional for flag in action.option_strings]
            flags += [f"{f} {c}=" for f in action.option_strings[-1:] for c in action.choices or ()]
        yield f"spacy-srl {name}", [*places, "*", *flags]


def surface():
    return dict([*exported(), *registered(), *commands()])


def documented(manual):
    """The part of the surface that the manual's code, in blocks and in backticks, names."""
    code = " ".join(re.findall(r"```(?s:.*?)```|`[^`]+`", manual))

    def shown(name):
        word = re.escape(name.split()[-1].rstrip("="))
        return re.search(rf"(?<![\w-]){word}(?![\w-])", code)

    for name, words in surface().items():
        if shown(name if " " in name else name.rpartition(".")[2]):
            # A call by place depends on the parameters before it, shown or not.
            star = [*words, "*"].index("*")
            last = max((i for i, w in enumerate(words[:star]) if shown(w)), default=-1)
            yield name, [w for i, w in enumerate(words) if i <= last or w[-1] != "=" or shown(w)]


def breaks(old, new):
    """Why a call that suits the ``old`` parameters could fail with the ``new``."""

    def by_place(words):
        return [word.rstrip("=") for word in words[: [*words, "*"].index("*")]]

    found = [f"{w} is gone" for w in old if w != "*" and w not in new and f"{w}=" not in new]
    found += [f"{w} is required" for w in new if w[-1] not in "=*" and w not in old]
    if by_place(new)[: len(by_place(old))] != by_place(old):
        found.append(f"the order was {by_place(old)}")
    return found

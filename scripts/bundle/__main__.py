"""The steps that build the two pretrained models. Each resumes, and keeps its files in FOLDER."""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import spacy
import torch

from spacy_srl.arrays.inventory import Inventory
from spacy_srl.corpus import read
from spacy_srl.doc.convert import bare_doc
from spacy_srl.errors import SRLError
from spacy_srl.files import replacing_folder
from spacy_srl.models import pretrained
from spacy_srl.models.cores import granted_cores
from spacy_srl.models.saved import Saved
from spacy_srl.models.task import check_roles
from spacy_srl.models.windows import WINDOW_WORDS, visible_sentences
from spacy_srl.records import Sentence
from spacy_srl.training.export import calibrate

from ..steps import exit_with, same_settings
from . import recipe, shipping
from .gold import GoldCourse
from .labeller import Design, Labeller, readable
from .lessons import LessonCourse, teach
from .loop import Course, Mixture, train


def teachers(args: argparse.Namespace) -> None:
    """Train several models of the large shape on the annotated corpora."""
    corpora = [list(read(path)) for path in (args.train, args.examples, args.transformed)]
    inventory = recipe.learn_inventory(corpora[0], corpora[1], corpora[2], args.frames)
    for seed in range(args.count):
        if not (args.folder / f"teacher-{seed}.pt").exists():
            torch.manual_seed(seed)
            golds = recipe.gold_mixture(corpora[0], corpora[1], corpora[2], args.epochs, seed)
            if args.go_on:
                model = shipping.read_adapters(pretrained.LARGE)
                check_roles(golds, model.inventory)
            else:
                model = Labeller(_design("large", args), inventory)
            course = GoldCourse(model, golds, args.batch or recipe.GOLD_BATCH, seed)
            _train(model, course, "teacher", args, f"teacher-{seed}", seed)


def lessons(args: argparse.Namespace) -> None:
    """Store what the teachers say of the texts. Without teachers, the shipped model teaches."""
    sentences = [*map(readable, read(args.corpora))]
    sentences += _as_raw_text(list(read(args.raw))) if args.raw else ()
    sentences = [Sentence(s.words) for s in sentences if 0 < len(s.words) <= WINDOW_WORDS]
    models = [model.place(_device(args), sentences) for model in _teachers(args.folder)]
    size = args.batch or recipe.LESSON_BATCH
    same_settings(args.folder / "lessons", (len(models), len(sentences), size))
    teach(models, sentences, args.folder / "lessons", size, _threads(args))


def learn(args: argparse.Namespace) -> None:
    """Train a model on the lessons. The large one goes on from the first teacher."""
    model = next(_teachers(args.folder))
    if args.name == "small":
        torch.manual_seed(0)
        model = _student(model.inventory, args)
    course: Course = LessonCourse(model, args.folder / "lessons", states=args.name == "small")
    if args.gold:
        golds = list(read(args.gold))
        check_roles(golds, model.inventory)
        gold = GoldCourse(model, golds, args.batch or recipe.GOLD_BATCH, 0)
        course = Mixture(*[course] * args.repeat, gold)
    kind = "small further" if args.name == "small" and args.go_on else args.name
    _train(model, course, kind, args, args.name)


def pack(args: argparse.Namespace) -> None:
    """Write a model as a calibrated pipeline, and the large one as adapters.zip too."""
    model = Labeller.load(args.folder / f"{args.name}.pt")
    dev = list(read(args.dev))
    nlp = shipping.packed_pipeline(model, dev)
    calibrate(nlp, dev)
    with replacing_folder(args.folder / args.name) as scratch:
        nlp.to_disk(scratch)
    if model.design.rank:
        packed = Saved.read(args.folder / args.name / "joint_srl")
        shipping.write_adapters(model, packed, args.folder / pretrained.LARGE.name)


def _teachers(folder: Path) -> Iterator[Labeller]:
    paths = sorted(folder.glob("teacher-*.pt"))
    return map(Labeller.load, paths) if paths else iter([shipping.read_adapters(pretrained.LARGE)])


def _student(inventory: Inventory, args: argparse.Namespace) -> Labeller:
    if not args.go_on:
        return Labeller(_design("small", args), inventory)
    model = shipping.read_packed(pretrained.read("small"), _design("small", args))
    if not recipe.same_outputs(model.inventory, inventory):
        raise SRLError("the teachers have other labels than the shipped small: leave out --go-on")
    model.inventory = inventory
    if args.layers:
        model.encoder.thin(args.layers)
        model.design = replace(model.design, layers=args.layers)
    model.encoder.freeze(False, int(model.design.layers * recipe.SETTLED))
    # A few passes over new text do not overfit, and dropout takes a tenth of a CPU's time.
    for module in model.encoder.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.0
    return model


def _as_raw_text(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """In the component's own tokens and sentences, which run together where people omit stops."""
    nlp = spacy.blank("en")
    for _, document in groupby(sentences, key=lambda s: s.document or object()):
        text = bare_doc(nlp.vocab, list(document)).text
        yield from (Sentence(tuple(s.words)) for s in visible_sentences(nlp(text)))


def _design(name: str, args: argparse.Namespace) -> Design:
    design = recipe.DESIGNS[name]
    layers = args.layers or design.layers
    frozen = min(design.frozen_layers, layers - 1)
    return replace(
        design, encoder=args.encoder or design.encoder, layers=layers, frozen_layers=frozen
    )


def _device(args: argparse.Namespace) -> torch.device:
    return torch.device("cpu" if args.gpu_id < 0 else f"cuda:{args.gpu_id}")


def _threads(args: argparse.Namespace) -> int:
    return args.threads or (granted_cores() if args.gpu_id < 0 else 1)


def _train(
    model: Labeller, course: Course, kind: str, args: argparse.Namespace, name: str, seed: int = 0
) -> None:
    plan = recipe.PLANS[kind]
    plan = replace(
        plan,
        steps=args.steps or plan.steps or len(course),
        minutes=args.minutes,
        seed=seed,
        workers=args.workers,
        threads=_threads(args),
    )
    args.folder.mkdir(parents=True, exist_ok=True)
    dev = list(read(args.dev))
    train(model.place(_device(args), dev), course, plan, dev, args.folder / f"{name}.pt")


def main(argv: Sequence[str]) -> None:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("folder", type=Path, metavar="FOLDER")
    shared.add_argument("--gpu-id", type=int, default=-1)
    shared.add_argument("--workers", type=int, default=0, help="processes that make batches")
    shared.add_argument("--threads", type=int, help="batches side by side; by default one a core")
    shared.add_argument("--steps", type=int, help="instead of the recipe's")
    shared.add_argument("--minutes", type=float, default=0, help="the most that a run may take")
    shared.add_argument("--batch", type=int, help="instead of the recipe's")
    shared.add_argument("--go-on", action="store_true", help="start from the shipped models")
    shared.add_argument("--encoder", help="instead of the recipe's")
    shared.add_argument("--layers", type=int, help="instead of the recipe's")
    parser = argparse.ArgumentParser(description=__doc__)
    commands, steps = parser.add_subparsers(required=True), {}
    for step in teachers, lessons, learn, pack:
        steps[step] = commands.add_parser(step.__name__, parents=[shared], help=step.__doc__)
        steps[step].set_defaults(step=step)
    for name in "train", "examples", "transformed", "frames":
        steps[teachers].add_argument(f"--{name}", type=Path, required=True)
    steps[teachers].add_argument("--count", type=int, default=3)
    steps[teachers].add_argument("--epochs", type=float, default=5, help="passes over --train")
    steps[lessons].add_argument("corpora", type=Path, nargs="+")
    steps[lessons].add_argument("--raw", type=Path, help="read as raw text too")
    steps[learn].add_argument("--gold", type=Path, nargs="+", help="annotated corpora to mix in")
    steps[learn].add_argument("--repeat", type=int, default=1, help="of lessons, for one of --gold")
    for step in learn, pack:
        steps[step].add_argument("name", choices=pretrained.NAMES)
    for step in teachers, learn, pack:
        steps[step].add_argument("--dev", type=Path, required=True)
    args = parser.parse_args(argv)
    args.step(args)


if __name__ == "__main__":
    exit_with(main)

"""The steps that build the two pretrained models. Each resumes, and keeps its files in FOLDER."""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from random import Random

import spacy
import torch

from spacy_srl.arrays.inventory import Inventory
from spacy_srl.corpus import read, write
from spacy_srl.doc.convert import bare_doc
from spacy_srl.errors import SRLError
from spacy_srl.files import replacing_folder
from spacy_srl.models import adapted, pretrained
from spacy_srl.models.cores import granted_cores
from spacy_srl.models.runtime import Runtime
from spacy_srl.models.saved import Saved
from spacy_srl.models.task import check_roles
from spacy_srl.models.windows import WINDOW_WORDS, visible_sentences
from spacy_srl.records import Sentence
from spacy_srl.training.export import calibrate

from ..cascade import remember_vectors
from ..doubt import first_words
from ..steps import exit_with, same_settings
from . import legs, recipe, shipping, thinning
from .candidates import read_candidates
from .gold import GoldCourse
from .labeller import Design, Labeller, readable
from .lessons import LessonCourse, teach
from .loop import Course, Mixture, summary, train
from .mending import MendingCourse
from .rescoring import SyntaxTeacher

_SHIPPED = "shipped"
_THINNING_WORDS, _WEIGHING_WORDS, _MENDING_WORDS = 60_000, 12_000, 400_000


def teachers(args: argparse.Namespace) -> None:
    """Train several models of the large shape on the annotated corpora."""
    train, examples, transformed = (
        list(read(path)) for path in (args.train, args.examples, args.transformed)
    )
    inventory = recipe.learn_inventory(train, examples, transformed, args.frames)
    others = (examples, recipe.EXAMPLES), (transformed, recipe.TRANSFORMED)
    for seed in range(args.count):
        if not (args.folder / f"teacher-{seed}.pt").exists():
            torch.manual_seed(seed)
            golds = recipe.gold_mixture(train, others, args.epochs, seed)
            model = Labeller(_design("large", args), inventory)
            course = GoldCourse(model, golds, args.batch or recipe.GOLD_BATCH, seed)
            _train(model, course, "teacher", args, f"teacher-{seed}", seed)


def leg(args: argparse.Namespace) -> None:
    """Train the large model further: from the folder's last leg, or from the shipped one."""
    done = legs.finished(args.folder)
    model = Labeller.load(done[-1]) if done else shipping.read_adapters(pretrained.LARGE)
    seed = legs.seed_of(model)
    golds = recipe.gold_mixture(list(read(args.train)), legs.shares(args.mix), args.epochs, seed)
    check_roles(golds, model.inventory)
    course = GoldCourse(model, golds, args.batch or recipe.GOLD_BATCH, seed)
    _train(model, course, "leg", args, legs.name(len(done) + 1), seed)


def average(args: argparse.Namespace) -> None:
    """Write large.pt: the mean of as many of the last legs as scores best on dev."""
    dev = list(read(args.dev))
    torch.set_num_threads(_threads(args))
    legs.best_average(args.folder, args.last, dev, _device(args)).save(args.folder / "large.pt")


def label(args: argparse.Namespace) -> None:
    """Label treebanks with the teachers' candidates, rescored by their gold syntax."""
    dev = list(read(args.dev))
    corpora = {
        path.stem: _sample([path], args.words) if args.words else list(read(path))
        for path in args.treebanks
    }
    shares = _shares(args, dev)
    inventory = next(iter(shares)).inventory

    def candidates(name: str, sentences: Sequence[Sentence]) -> list[Sentence]:
        folder = args.folder / "candidates" / name
        _teach(shares, sentences, folder, args)
        return read_candidates(folder, sentences, inventory)

    teacher = SyntaxTeacher(dev, candidates("dev", dev), inventory)
    (args.folder / "labelled").mkdir(exist_ok=True)
    for name, sentences in corpora.items():
        labelled = teacher.label(candidates(f"treebank-{name}", sentences))
        write(labelled, args.folder / "labelled" / f"{name}.jsonl")
    for reading, scores in teacher.check().items():
        print(f"dev, end to end, with {reading}: {summary(scores)}")


def lessons(args: argparse.Namespace) -> None:
    """Store what the teachers say of the texts."""
    sentences = list(read(args.corpora))
    sentences += _as_raw_text(list(read(args.raw))) if args.raw else ()
    _teach(_shares(args, sentences), sentences, args.folder / "lessons", args)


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
    further = args.name == "small" and args.start
    seed = legs.seed_of(model) if further else 0
    _train(model, course, "small further" if further else args.name, args, args.name, seed)


def thin(args: argparse.Namespace) -> None:
    """Write thin.pt: a small model with fewer --layers or --units."""
    model = _small(args)
    if args.layers:
        thinning.keep_layers(model, args.layers)
    if args.units:
        sample = [readable(s).words for s in _sample(args.texts, _THINNING_WORDS)]
        thinning.keep_units(model, args.units, sample, _sample(args.gold, _WEIGHING_WORDS))
    args.folder.mkdir(parents=True, exist_ok=True)
    model.save(args.folder / "thin.pt")


def mend(args: argparse.Namespace) -> None:
    """Write mended.pt: thin.pt, taught the word vectors that it gave before."""
    before, model = _small(args), _going_on(Labeller.load(args.folder / "thin.pt"))
    golds = _sample(args.gold, _WEIGHING_WORDS)
    texts = [s for s in _sample(args.texts, _MENDING_WORDS) if 0 < len(s.words) <= WINDOW_WORDS]
    course = MendingCourse(before, texts, golds, args.batch or recipe.GOLD_BATCH)
    if args.start == _SHIPPED:
        _read_packed_on_cpu(before, pretrained.read("small"), args)
    before.place(_device(args))
    _train(model, course, "mending", args, "mended")


def pack(args: argparse.Namespace) -> None:
    """Write a model as a calibrated pipeline, and the large one as adapters.zip too."""
    model = Labeller.load(args.folder / f"{args.name}.pt")
    dev = list(read(args.dev))
    nlp = shipping.packed_pipeline(model, dev)
    remember_vectors(nlp)
    calibrate(nlp, dev)
    with replacing_folder(args.folder / args.name) as scratch:
        nlp.to_disk(scratch)
    if model.design.rank:
        packed = Saved.read(args.folder / args.name / "joint_srl")
        shipping.write_adapters(model, packed, args.folder / pretrained.LARGE.name)


def _sample(corpora: Sequence[Path], words: int) -> list[Sentence]:
    sentences = list(read(corpora))
    return list(first_words(Random(0).sample(sentences, len(sentences)), words))


def _teacher_paths(folder: Path) -> list[Path]:
    return sorted(folder.glob("teacher-*.pt")) or list(folder.glob("large.pt"))


def _teachers(folder: Path) -> Iterator[Labeller]:
    """The folder's teachers, or else its large model, or else the shipped one."""
    paths = _teacher_paths(folder)
    return map(Labeller.load, paths) if paths else iter([shipping.read_adapters(pretrained.LARGE)])


def _shares(args: argparse.Namespace, sample: Sequence[Sentence]) -> dict[Labeller, float]:
    """The teachers, each with its share of their mixture."""
    large = list(_teachers(args.folder))
    shares = dict.fromkeys(large, (recipe.LARGE_SHARE if args.with_small else 1) / len(large))
    if not _teacher_paths(args.folder):
        _read_packed_on_cpu(large[0], adapted.read(pretrained.LARGE), args)
    if args.with_small:
        small = _shipped_small(args)
        _read_packed_on_cpu(small, pretrained.read("small"), args)
        shares[small] = 1 - recipe.LARGE_SHARE
    return {model.place(_device(args), sample): share for model, share in shares.items()}


def _read_packed_on_cpu(model: Labeller, shipped: Saved, args: argparse.Namespace) -> None:
    """A shipped model that only teaches reads faster through its packed encoder."""
    if args.gpu_id < 0:
        model.runtime = Runtime(shipped.meta, shipped.files, threads=1)


def _teach(
    shares: dict[Labeller, float], texts: Sequence[Sentence], folder: Path, args: argparse.Namespace
) -> None:
    sentences = [readable(Sentence(s.words)) for s in texts if 0 < len(s.words) <= WINDOW_WORDS]
    size = args.batch or recipe.LESSON_BATCH
    teachers = [(legs.seed_of(model), share) for model, share in shares.items()]
    same_settings(folder, (teachers, len(sentences), size))
    teach(shares, sentences, folder, size, _threads(args))


def _shipped_small(args: argparse.Namespace) -> Labeller:
    return shipping.read_packed(pretrained.read("small"), _design("small", args))


def _small(args: argparse.Namespace) -> Labeller:
    return _shipped_small(args) if args.start == _SHIPPED else Labeller.load(Path(args.start))


def _student(inventory: Inventory, args: argparse.Namespace) -> Labeller:
    if not args.start:
        return Labeller(_design("small", args), inventory)
    model = _small(args)
    if not recipe.same_outputs(model.inventory, inventory):
        raise SRLError(f"the teachers have other labels than {args.start}: leave out --start")
    model.inventory = inventory
    return _going_on(model)


def _going_on(model: Labeller) -> Labeller:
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
        rate=plan.rate * args.pace,
        encoder_rate=plan.encoder_rate * args.pace,
        minutes=args.minutes,
        reports=args.reports,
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
    shared.add_argument("--minutes", type=float, default=0, help="the most that a run may take")
    shared.add_argument("--pace", type=float, default=1, help="times the recipe's learning rates")
    shared.add_argument("--reports", type=int, default=5, help="how often a run scores on dev")
    for name in "steps", "batch", "layers":
        shared.add_argument(f"--{name}", type=int, help="instead of the recipe's")
    shared.add_argument("--encoder", help="instead of the recipe's")
    parser = argparse.ArgumentParser(description=__doc__)
    commands, add = parser.add_subparsers(required=True), {}
    for step in teachers, leg, average, label, lessons, thin, mend, learn, pack:
        command = commands.add_parser(step.__name__, parents=[shared], help=step.__doc__)
        command.set_defaults(step=step)
        add[step] = command.add_argument
    for name in "train", "examples", "transformed", "frames":
        add[teachers](f"--{name}", type=Path, required=True)
    add[teachers]("--count", type=int, default=3)
    add[leg]("--train", type=Path, required=True)
    add[leg]("--mix", nargs="+", default=[], metavar="CORPUS=SHARE", help="for a word of --train")
    for step, epochs in (teachers, 5), (leg, 1):
        add[step]("--epochs", type=float, default=epochs, help="passes over --train")
    add[average]("--last", type=int, default=3, help="the most legs to average")
    add[label]("treebanks", type=Path, nargs="+")
    add[label]("--words", type=int, help="the most to label of each")
    add[lessons]("corpora", type=Path, nargs="+")
    add[lessons]("--raw", type=Path, help="read as raw text too")
    for step in label, lessons:
        add[step]("--with-small", action="store_true", help="mix in the shipped small model")
    for step in thin, mend:
        add[step]("texts", type=Path, nargs="+", help="corpora of typical text")
        add[step]("--gold", type=Path, nargs="+", required=True, help="to tell what matters")
    add[thin]("--units", type=int, help="how many to keep in a feed-forward layer, on average")
    for step, start in (thin, _SHIPPED), (mend, _SHIPPED), (learn, None):
        add[step]("--start", default=start, help=f"a small model's checkpoint, or '{_SHIPPED}'")
    add[learn]("--gold", type=Path, nargs="+", help="annotated corpora to mix in")
    add[learn]("--repeat", type=int, default=1, help="of lessons, for one of --gold")
    for step in learn, pack:
        add[step]("name", choices=pretrained.NAMES)
    for step in teachers, leg, average, label, mend, learn, pack:
        add[step]("--dev", type=Path, required=True)
    args = parser.parse_args(argv)
    args.step(args)


if __name__ == "__main__":
    exit_with(main)

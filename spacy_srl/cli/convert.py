"""``spacy-srl convert``: a corpus from one format to another."""

from __future__ import annotations

import argparse
import filecmp
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import corpus
from ..conversion import add_heads
from ..errors import FormatError, SRLError, printable
from ..files import (
    check_not_input,
    is_stream,
    open_output,
    plain_name,
    put_in_place,
    read_lines,
    writable,
)
from ..formats import MASKED_WORD, WRITABLE, labelstudio, output_format
from ..formats.detect import sources
from ..formats.losses import HEAD_FORMATS
from ..records import KINDS, Sentence
from .options import add_corpus_options

_MOST_COUNTS = 50  # Every record could have keys of its own.
_ADVICE = "name another file, or replace it with --force"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, flag = parser.add_argument, argparse.BooleanOptionalAction
    add("input", nargs="+", metavar="IN", help="files or folders, gzipped or not")
    add("output", metavar="OUT", help="a file (.gz compresses it), or - for standard output")
    add_corpus_options(parser)
    add("--to", dest="target", choices=WRITABLE, help="default: from the name of OUT")
    add("--force", action="store_true", help="replace OUT, whatever it holds")
    add("--skip-invalid", action="store_true", help="report invalid sentences and go on")
    add(
        "--complete",
        type=_kinds,
        metavar="KINDS",
        help="the kinds of predicate that IN annotates exhaustively, such as verb,noun or none",
    )
    add("--partial", action="store_true", help="a role that a frame does not list is unknown")
    add("--label-config", metavar="FILE", help="with --to labelstudio, write its interface here")
    add("--heads", action="store_true", help="add dependencies by head rules, and argument heads")
    add(
        "--split-heads",
        action=flag,
        help="cut a span with several heads into C- pieces (default: when heads are derived "
        "for a format without spans)",
    )
    add = parser.add_argument_group("pointers").add_argument
    add("--dependencies", metavar="DIR", help="dependency files to use instead of head rules")
    add("--split-hyphens", action=flag, help="re-tokenise at - and / (default: with NomBank)")
    add("--dictionary", metavar="FILE", help="split hyphens only between these words, one a line")


def _kinds(text: str) -> list[str]:
    kinds = [] if text == "none" else text.split(",")
    if not set(kinds) <= set(KINDS):
        raise argparse.ArgumentTypeError(f"list some of {','.join(KINDS)}, or give none")
    return kinds


def run(args: argparse.Namespace) -> int:
    target = output_format(args.output, args.target or ("jsonl" if args.output == "-" else None))
    _check_files(args, target)
    roles: set[str] = set()
    counts: Counter[str] = Counter()
    conversion: Counter[str] = Counter()

    def skip(error: FormatError) -> None:
        counts["skipped"] += 1
        _say(f"skipped {error}")

    dictionary = args.dictionary and {
        line.strip().lower() for _, line in read_lines(args.dictionary)
    }
    sentences = corpus.read(
        args.input,
        args.format,
        on_invalid=skip if args.skip_invalid else None,
        complete=args.complete,
        words=args.words,
        trees=args.trees,
        dependencies=args.dependencies,
        split_hyphens=args.split_hyphens,
        dictionary=dictionary,
        counts=conversion,
    )
    if args.partial:
        sentences = map(_partial, sentences)
    counted = _counted(_with_heads(sentences, args, target), counts, roles, args.input)
    lost = _write(counted, args, target)
    skipped = f"; skipped {counts['skipped']:,} invalid" if args.skip_invalid else ""
    _say(f"wrote {counts['sentences']:,} sentences, {counts['frames']:,} predicates{skipped}")
    for name, number in sorted(conversion.items())[:_MOST_COUNTS]:
        _say(f"  {name}: {number:,}")
    if lost:
        parts = ", ".join(f"{name} ({number:,})" for name, number in sorted(lost.items()))
        _say(f"{target} cannot hold (in so many sentences): {parts}")
    if counts["masked"]:
        _say(f"{counts['masked']:,} sentences have no words: --words or --trees supplies them")
    if args.label_config:
        with open_output(args.label_config) as file:
            file.write(labelstudio.config(roles))
    elif target == "labelstudio":
        _say("Label Studio also needs a labelling interface: --label-config FILE writes it")
    return 0


def _check_files(args: argparse.Namespace, target: str) -> None:
    files = sources(args.input, args.format, args.trees is not None)
    inputs = [*(file for file, _ in files), args.words, args.dictionary]
    check_not_input(args.output, inputs)
    if args.label_config:
        if target != "labelstudio":
            raise SRLError("--label-config goes with --to labelstudio")
        config = writable(args.label_config)
        if config in [Path(path).resolve() for path in (*inputs, args.output) if path]:
            raise FormatError(args.label_config, None, "--label-config needs a file of its own")
        if config.is_file() and not (args.force or labelstudio.is_config(config.read_bytes())):
            raise FormatError(args.label_config, None, f"is not what convert wrote: {_ADVICE}")
    for file in (file for file, name in files if name == "spacy"):
        from ..doc.docbin import check_user_data

        check_user_data(file)


def _partial(sentence: Sentence) -> Sentence:
    return replace(sentence, frames=tuple(replace(f, partial=True) for f in sentence.frames))


def _with_heads(
    sentences: Iterable[Sentence], args: argparse.Namespace, target: str
) -> Iterator[Sentence]:
    for number, sentence in enumerate(sentences, 1):
        lacking = any(a.head is None for frame in sentence.frames for a in frame.arguments)
        derived = target in HEAD_FORMATS and (lacking or args.trees is not None)
        split = derived if args.split_heads is None else args.split_heads
        has_syntax = sentence.heads or (sentence.tree and sentence.tags)
        if has_syntax and (args.heads or split or target in (*HEAD_FORMATS, "conllup")):
            sentence = add_heads(sentence, split=split)
        elif lacking and (args.heads or split or derived):
            cause = "heads need dependencies, or a tree and part-of-speech tags"
            raise SRLError(f"{', '.join(args.input)}: sentence {number}: {cause}")
        yield sentence


def _counted(
    sentences: Iterable[Sentence], counts: Counter[str], roles: set[str], inputs: list[str]
) -> Iterator[Sentence]:
    for sentence in sentences:
        counts["sentences"] += 1
        counts["frames"] += len(sentence.frames)
        counts["masked"] += set(sentence.words) == {MASKED_WORD}
        roles.update(a.role for frame in sentence.frames for a in frame.arguments)
        yield sentence
    # Raised while the output is still a scratch file, so that an empty one replaces nothing.
    if not counts["sentences"]:
        valid = "valid " if counts["skipped"] else ""
        raise SRLError(f"{', '.join(inputs)}: no {valid}sentences")


def _write(sentences: Iterable[Sentence], args: argparse.Namespace, format: str) -> Counter[str]:
    """Through a scratch file, so that a pipe too gets the whole corpus or nothing."""
    if args.output != "-" and (args.force or not _is_taken(args.output)):
        return corpus.write(sentences, args.output, format)
    target = None if args.output == "-" else writable(args.output)
    with TemporaryDirectory(prefix=".", dir=target and target.parent) as folder:
        path = Path(folder, Path(args.output).name)
        lost = corpus.write(sentences, path, format)
        if target is None:
            _print(path)
        elif filecmp.cmp(path, target, shallow=False) or _is_earlier_result(args, format, folder):
            put_in_place(path, target)
        else:
            cause = "exists, and may be an input or hold work that convert did not write"
            raise FormatError(args.output, None, f"{cause}: {_ADVICE}")
    return lost


def _is_taken(path: str) -> bool:
    return Path(path).is_file() and not is_stream(path) and Path(path).stat().st_size > 0


def _is_earlier_result(args: argparse.Namespace, format: str, folder: str) -> bool:
    """Whether OUT is byte for byte as convert writes it, and is not the last file of a pattern."""
    if Path(plain_name(args.output)).suffix in (Path(plain_name(p)).suffix for p in args.input):
        return False
    again = Path(folder, f"again-{Path(args.output).name}")
    with suppress(SRLError):
        corpus.write(corpus.read(args.output, format), again, format)
        return filecmp.cmp(again, args.output, shallow=False)
    return False


def _print(path: Path) -> None:
    with path.open("rb") as file:
        if sys.stdout.isatty():
            sys.stdout.writelines(printable(line.decode(errors="replace")) for line in file)
        else:
            shutil.copyfileobj(file, sys.stdout.buffer)
    sys.stdout.flush()


def _say(message: str) -> None:
    print(printable(message), file=sys.stderr)

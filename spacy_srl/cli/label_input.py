"""What ``spacy-srl label`` reads: its options, and which arguments are files."""

from __future__ import annotations

import argparse
import io
import os
import re
import sys
from collections.abc import Iterator

from ..batch.decoding import STDIN
from ..batch.folders import expand
from ..batch.records import Reading, Record
from ..batch.sources import ENDINGS, INPUT_FORMATS, read_files
from ..errors import FormatError, SRLError
from ..files import check_not_input, is_utf8, record_limit, too_long
from .messages import hints


def add_input_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="*",
        metavar="INPUT",
        help="texts, files or folders (default: standard input)",
    )
    add = parser.add_argument_group("input").add_argument
    add("--text", action="append", default=[], help="a text, even if it looks like a file's name")
    add("--input-format", choices=INPUT_FORMATS, help="default: by the file's ending, else lines")
    add("--encoding", metavar="NAME", help="such as cp1252 (default: UTF-8, or UTF-16 with a mark)")
    add("--text-field", default="text", help="the field or column to label")
    add("--id-field", help="the field that names a record (default: id, else the line's number)")
    add(
        "--quoting", choices=["csv", "none"], help="whether quotation marks enclose a table's cells"
    )


def reading_of(args: argparse.Namespace) -> Reading:
    try:
        io.TextIOWrapper(io.BytesIO(), args.encoding or "utf-8")
    except LookupError:
        known = "such as utf-8, cp1252 or utf-16-le"
        raise SRLError(f"--encoding {args.encoding}: name a text encoding, {known}") from None
    # Each typed line is answered at once, so none can wait to be compared with the next.
    format = args.input_format or ("lines" if is_typed(args) else None)
    options = format, args.text_field, args.id_field, args.encoding, args.quoting
    return Reading(*options, hint=hints())


def open_input(args: argparse.Namespace) -> Iterator[Record | FormatError]:
    reading = reading_of(args)
    inputs = [name for name in args.inputs if _names_a_file(name)]
    texts = [name for name in args.inputs if not _names_a_file(name)] + args.text
    if inputs and texts:
        raise SRLError(f"give files or texts, not both: {texts[0][:60]!r} is not a file")
    for name in args.inputs if texts else ():
        if name.lower().endswith(tuple(ENDINGS)):
            reading.hint(f"{name[-60:]}: no such file exists, so this is labelled as a text")
    if texts:
        return (_typed(number, text) for number, text in enumerate(texts, 1))
    paths = expand(inputs, reading) or [STDIN]
    for path in filter(STDIN.__ne__, paths):
        if not os.path.exists(path):
            raise FormatError(path, None, "is not a file (to label it as a text, use --text)")
    if args.output:
        check_not_input(args.output, ["/dev/stdin" if path == STDIN else path for path in paths])
    return read_files(paths, reading, named=len(paths) > 1 or any(map(os.path.isdir, inputs)))


def is_typed(args: argparse.Namespace) -> bool:
    """Whether someone is typing the records, and wants each answer at once."""
    return not args.text and args.inputs in ([], [STDIN]) and sys.stdin.isatty()


def _names_a_file(name: str) -> bool:
    """A mistyped path must be an error, and not a text with no predicate."""
    if name == STDIN or os.path.exists(name):
        return True
    if re.search(r"\s", name):
        return "\n" not in name and name.endswith((".txt", ".jsonl", ".csv", ".tsv", ".gz"))
    return "/" in name or bool(re.search(r"\.\w{1,7}\Z", name))


def _typed(number: int, text: str) -> Record | FormatError:
    if len(text) > record_limit():
        raise too_long(f"text {number}", None)
    if not is_utf8(text):
        return FormatError(f"text {number}", None, "is not valid UTF-8")
    return Record(number, text)

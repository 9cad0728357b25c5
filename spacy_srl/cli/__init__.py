"""The ``spacy-srl`` command.

Each subcommand is a module with ``add_arguments(parser)`` and ``run(args) -> int``.
Only the one that runs is imported, so ``score`` never waits for spaCy.
"""

from __future__ import annotations

import argparse
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from ..errors import SRLError
from ..files import LIMIT_VARIABLE, RECORD_LIMIT
from .messages import report
from .options import positive

COMMANDS = {
    "label": "label text, files or standard input",
    "convert": "convert a corpus from one format to another",
    "score": "score a file of predictions against a gold file",
    "evaluate": "run a model on a gold corpus and score it",
    "init-config": "write one of the training configs",
    "train": "train from a config as spacy train does, and resume a run that was stopped",
    "finetune": "teach a model your own sentences and roles, and pack it",
    "export": "pack a trained pipeline for ONNX Runtime, with 8-bit weights",
    "download": "fetch and build a pretrained model, so that it starts without a network",
    "fetch-frames": "fetch the PropBank frame files, which describe rolesets and roles",
    "check-gpu": "label and train on a GPU and on the CPU, and compare the two",
}
_WITHOUT_RECORDS = "export", "fetch-frames", "download", "init-config", "check-gpu", "train"


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="spacy-srl", description="Semantic role labelling.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize())
        if words[:1] == [name]:
            module = import_module(f"{__name__}.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
            if name not in _WITHOUT_RECORDS:
                about = f"the most characters in a line or record (default: {RECORD_LIMIT:,})"
                command.add_argument("--max-record-chars", type=positive, metavar="N", help=about)
    args = parser.parse_args(words)
    # The environment carries the limit to every reader, in this process and those it starts.
    limit, before = getattr(args, "max_record_chars", None), os.environ.get(LIMIT_VARIABLE, "")
    os.environ[LIMIT_VARIABLE] = str(limit or before)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: report(f"warning: {message}")
            return int(args.run(args))
    except BrokenPipeError:
        # The reader has left, as `head` does. Keep the flush at exit from failing again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (SRLError, OSError) as error:
        report(error)
        return 1
    finally:
        os.environ[LIMIT_VARIABLE] = before

"""Running Python on a given copy of this project's code, whichever copy is installed."""

from __future__ import annotations

import configparser
import json
import os
import subprocess
import time
from pathlib import Path
from typing import Any, NamedTuple

from spacy_srl.errors import SRLError

from . import stopwatch


class Timing(NamedTuple):
    start: float  # seconds from a new process to its first result
    sentence: float  # for one short sentence, the median
    runs: list[float]
    peak: float | None  # megabytes


class Checkout:
    def __init__(self, root: Path | None, python: str, scratch: Path) -> None:
        """With no ``root``, the code is what ``python`` has installed."""
        self.python, self.scratch = python, scratch
        scratch.mkdir()
        # Each pipeline chooses its own number of threads, as it does for a user.
        self.environment = {k: v for k, v in os.environ.items() if k != "OMP_NUM_THREADS"}
        if root is not None:
            _declare(root, scratch)
            self.environment["PYTHONPATH"] = os.pathsep.join([str(scratch), str(root.resolve())])

    def open(self, *arguments: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [self.python, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self.scratch,
            env=self.environment,
        )

    def time(self, **job: Any) -> Timing:
        """Run ``stopwatch.measure``."""
        started = time.time()
        with self.open("-c", Path(stopwatch.__file__).read_text("utf-8")) as process:
            output, _ = process.communicate(json.dumps(job).encode())
        if process.returncode:
            raise SRLError("a pipeline could not be timed: its error is above")
        figures = json.loads(output.splitlines()[-1])
        return Timing(figures.pop("first_result") - started, **figures)


def _declare(root: Path, folder: Path) -> None:
    """spaCy finds the component by an entry point, which differs from release to release."""
    setup = configparser.ConfigParser(interpolation=None)
    setup.read(root / "setup.cfg", "utf-8")
    factories = setup.get("options.entry_points", "spacy_factories", fallback=None)
    if factories is None or not (root / "spacy_srl").is_dir():
        raise SRLError(f"{root} is no checkout of spacy_srl: it needs setup.cfg and spacy_srl/")
    info = folder / "spacy_srl-0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: spacy_srl\nVersion: 0\n")
    (info / "entry_points.txt").write_text(f"[spacy_factories]\n{factories}\n")

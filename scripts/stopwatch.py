"""Times one pipeline, in a process of its own: a job as JSON in, its figures as JSON out.

The benchmark runs this file's text beside any checkout, so it uses only what every release has.
"""

from __future__ import annotations

import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

SENTENCE = "She sold the car to her brother."
_REPEATS = 100


def seconds(work: Callable[..., Any], *arguments: Any) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def peak_megabytes(process: int | str = "self") -> float | None:
    """On Linux. ``getrusage`` would count what the process's parent held when it started."""
    status = Path(f"/proc/{process}/status")
    if not status.exists():
        return None
    return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def measure(
    model: str | None, settings: dict[str, Any] | None, warm: list[str], runs: list[list[str]]
) -> dict[str, Any]:
    """Time each of the ``runs`` of texts. With no ``settings``, the model is not a labeller."""
    import spacy

    if model is None:
        nlp = spacy.blank("en")
        nlp.add_pipe("joint_srl", config=settings or {})
    else:
        overrides = {f"components.joint_srl.{k}": v for k, v in (settings or {}).items()}
        nlp = spacy.load(model, config=overrides)
    nlp.max_length = sys.maxsize

    def label(texts: list[str]) -> None:
        for doc in nlp.pipe(texts):
            if settings is not None:
                list(doc._.srl)

    label([SENTENCE])
    figures: dict[str, Any] = {"first_result": time.time()}
    label(warm)
    figures["sentence"] = statistics.median(seconds(label, [SENTENCE]) for _ in range(_REPEATS))
    figures["runs"] = [seconds(label, texts) for texts in runs]
    return figures | {"peak": peak_megabytes()}


if __name__ == "__main__":
    print(json.dumps(measure(**json.load(sys.stdin))))

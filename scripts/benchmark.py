"""The figures of docs/results.md: speed, start-up, scaling and memory. It needs an idle machine."""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from collections.abc import Iterable, Sequence
from itertools import cycle, groupby
from pathlib import Path
from typing import Any

from spacy_srl.arrays.pieces import batch_by_length
from spacy_srl.corpus import read
from spacy_srl.errors import SRLError
from spacy_srl.models.cores import granted_cores
from spacy_srl.pipeline.loading import load_pipeline
from spacy_srl.records import Sentence

from .checkouts import Checkout
from .steps import exit_with
from .stopwatch import peak_megabytes, seconds

BASELINE = "google-bert/bert-base-uncased"
PARTS = "speed", "start", "large", "torch", "recipe", "scaling", "memory", "batches"

_ROOT = Path(__file__).parents[1]
_SLOW_EVERY = 5  # the slower pipelines read one document in this many
# Enough text to open every session, and none that the corpus has.
_WARM = ["The council approved the plan after residents complained about the noise."] * 40
_WARM += ["Staff cuts demand review board rules change fears."]  # which small leaves to large
_RATE, _LATENCY = "words a second", "one sentence, ms"

Figures = dict[str, Any]


def _text(sentences: Iterable[Sentence]) -> str:
    return "".join(
        word + " " * space
        for s in sentences
        for word, space in zip(
            s.words, [*(s.spaces or [True] * len(s.words))[:-1], True], strict=True
        )
    )


def _repeated(sentences: Sequence[Sentence], words: int) -> Iterable[Sentence]:
    for sentence in cycle(sentences):
        if words <= 0:
            return
        words -= len(sentence.words)
        yield sentence


def _baseline(sentences: Sequence[Sentence], every: int) -> float:
    """Words a second of AllenNLP's recipe: BERT-base once for each gold verb, encoder only.

    It times every ``every``-th batch, which spans all lengths, and scales up by wordpieces.
    """
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(granted_cores())
    tokenizer, model = AutoTokenizer.from_pretrained(BASELINE), AutoModel.from_pretrained(BASELINE)
    passes = [" ".join(s.words) for s in sentences for frame in s.frames if frame.kind == "verb"]
    ids = tokenizer(passes)["input_ids"]
    batches = [
        tokenizer.pad({"input_ids": [ids[i] for i in batch]}, return_tensors="pt")
        for batch in batch_by_length([len(row) for row in ids], 500)
    ]
    timed = batches[every // 2 :: every] or batches
    with torch.inference_mode():
        model(**timed[0])
        taken = seconds(lambda: [model(**batch) and None for batch in timed])
    share = sum(b["input_ids"].numel() for b in timed) / sum(
        b["input_ids"].numel() for b in batches
    )
    return sum(len(s.words) for s in sentences) * share / taken


class Benchmark:
    """Each of ``PARTS`` is a method."""

    def __init__(self, args: argparse.Namespace, scratch: Path) -> None:
        self.args, self.scratch = args, scratch
        self.sentences = list(read(args.corpus))
        if not self.sentences:
            raise SRLError(f"{args.corpus} has no sentences")
        self.documents = [list(g) for _, g in groupby(self.sentences, lambda s: s.document)]
        root = _ROOT if (_ROOT / "setup.cfg").is_file() else None
        self.light = Checkout(root, args.python, scratch / "light")
        self.full = Checkout(root, sys.executable, scratch / "full")
        self.other = args.against and Checkout(args.against, args.python, scratch / "other")
        self.rates: dict[str, float] = {}  # for the ratios to the recipe

    def _time(
        self, code: Checkout, model: str | None, settings: Figures | None, every: int = 1
    ) -> Figures:
        """From raw documents to ``doc._.srl``, on text that the process has not seen."""
        documents = self.documents[::every]
        runs = [[_text(document) for document in documents]]
        timing = code.time(model=model, settings=settings, warm=_WARM, runs=runs)
        words = sum(len(sentence.words) for document in documents for sentence in document)
        return {
            _RATE: words / timing.runs[0],
            _LATENCY: timing.sentence * 1e3,
            "peak MB": timing.peak,
        }

    def _race(self, model: str | None, settings: Figures, every: int, rounds: int) -> Figures:
        """The best of several rounds, taken in turn so that both checkouts meet the same noise."""
        entrants = {"this": (self.light, model)}
        if self.other:
            entrants["against"] = self.other, None
        found = [
            {name: self._time(*entrant, settings, every) for name, entrant in entrants.items()}
            for _ in range(rounds)
        ]
        result: Figures = {}
        for name in entrants:
            best = max((each[name] for each in found), key=lambda f: f[_RATE])
            result[name] = best | {_LATENCY: min(each[name][_LATENCY] for each in found)}
        if self.other:
            result["this / against"] = result["this"][_RATE] / result["against"][_RATE]
        return result

    def speed(self) -> Figures:
        result = self._race(self.args.model, {}, 1, self.args.rounds)
        self.rates["small"] = result["this"][_RATE]
        alone = self._race(self.args.model, {"threads": 1}, 2, 1)
        return {"cores": granted_cores(), **result, "on one thread": alone}

    def start(self) -> Figures:
        """Seconds from a new process to the first result, and spaCy's own model for scale."""

        def first_result(model: str | None, settings: Figures | None) -> float:
            job: Figures = {"model": model, "settings": settings, "warm": [], "runs": []}
            return min(self.light.time(**job).start for _ in range(self.args.rounds))

        theirs = self._time(self.light, "en_core_web_sm", None)
        return {
            "joint_srl": {"seconds": first_result(self.args.model, {})},
            "en_core_web_sm": {"seconds": first_result("en_core_web_sm", None)} | theirs,
        }

    def large(self) -> Figures:
        result = self._race(None, {"pretrained": "large"}, _SLOW_EVERY, self.args.rounds)
        self.rates["large"] = result["this"][_RATE]
        return result

    def torch(self) -> Figures:
        return self._time(self.full, self.args.model, {"backend": "torch"}, _SLOW_EVERY)

    def recipe(self) -> Figures:
        rate = _baseline(self.sentences, self.args.baseline_every)
        ratios = {f"{name} / recipe": ours / rate for name, ours in self.rates.items()}
        return {_RATE: rate} | ratios

    def scaling(self) -> Figures:
        """Seconds for one document, and for one ten times as long.

        A first, untimed document fills the caches, which would else slow the short one alone.
        """
        sizes = self.args.words // 10, self.args.words
        short, long = ([_text(_repeated(self.sentences, size))] for size in sizes)
        timing = self.light.time(model=self.args.model, settings={}, warm=short, runs=[short, long])
        result = {f"{size} words": taken for size, taken in zip(sizes, timing.runs, strict=True)}
        return result | {"ratio": timing.runs[1] / timing.runs[0], "peak MB": timing.peak}

    def memory(self) -> Figures:
        """The peak in MB of ``spacy-srl label`` half-way through a stream of lines, and at its end.

        Each line gets a word of its own, as a real corpus's vocabulary never stops growing.
        """
        words, file = self.args.words, self.scratch / "lines.txt"
        lines = [f"{_text([s])}w{i:x}\n" for i, s in enumerate(_repeated(self.sentences, words))]
        file.write_text("".join(lines), "utf-8")
        model = ["--model", self.args.model] if self.args.model else []
        marks, peaks = {len(lines) // 2: words // 2, len(lines): words}, {}
        # Its input stays open after the file, so that the process is still there to be measured.
        command = "-m", "spacy_srl", "label", str(file), "-", "-f", "jsonl", *model
        with self.light.open(*command) as process:
            assert process.stdin and process.stdout
            process.stdin.write(b"x\n" * 10_000)
            process.stdin.flush()
            for done in range(1, len(lines) + 1):
                if not process.stdout.readline():
                    raise ChildProcessError("spacy-srl label stopped early")
                if done in marks:
                    peaks[f"{marks[done]} words"] = peak_megabytes(process.pid)
            process.communicate()
        return peaks

    def batches(self) -> Figures:
        """How many sentences get the same frames and scores alone as in ``nlp.pipe``."""
        nlp, texts = load_pipeline(self.args.model), [_text([s]) for s in self.sentences[::4]]
        same = sum(doc._.srl == nlp(doc.text)._.srl for doc in nlp.pipe(texts))
        return {"sentences": len(texts), "the same": same}


def _rounded(figures: Any) -> Any:
    if isinstance(figures, dict):
        return {name: _rounded(value) for name, value in figures.items()}
    return figures and round(figures, 2)


def _absolute(name: str) -> str:
    """The processes that are timed run in another folder."""
    return str(Path(name).absolute()) if Path(name).exists() else name


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("corpus", type=Path)
    add("--model", type=_absolute, help="a packed pipeline (default: the bundled model)")
    add("--against", type=Path, help="another checkout, whose pretrained models are timed too")
    add("--parts", nargs="+", choices=PARTS, default=PARTS, help="memory needs Linux")
    add("--rounds", type=int, default=2)
    add("--baseline-every", type=int, default=10, help="time one in this many of its batches")
    add("--words", type=int, default=100_000, help="how many to label for scaling and memory")
    add("--python", type=_absolute, default=sys.executable, help="an environment without torch")
    args = parser.parse_args(argv)
    if min(args.rounds, args.baseline_every, args.words // 10) < 1:
        parser.error("--rounds and --baseline-every are at least 1, and --words at least 10")
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(args, Path(scratch))
        for part in PARTS:
            if part in args.parts:
                print(json.dumps({part: _rounded(getattr(benchmark, part)())}), flush=True)


if __name__ == "__main__":
    exit_with(main)

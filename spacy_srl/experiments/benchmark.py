"""Speed, start-up time, memory and scaling, in one run. It needs an idle machine."""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import cycle, groupby
from pathlib import Path
from typing import Any

import spacy

from ..arrays.pieces import batch_by_length
from ..corpus import read
from ..models.windows import split
from ..pipeline.loading import find_component, load_pipeline
from ..records import Sentence
from .steps import exit_with

BASELINE = "google-bert/bert-base-uncased"
PARTS = "speed", "start", "scaling", "memory"

_FIRST_RESULT = {
    "joint_srl": "nlp = spacy.blank('en'); nlp.add_pipe('joint_srl'); nlp('She sold it.')._.srl",
    "en_core_web_sm": "spacy.load('en_core_web_sm')('She sold it.')",
}


def _text(sentences: Iterable[Sentence]) -> str:
    return "".join(
        word + " " * space
        for s in sentences
        for word, space in zip(
            s.words, [*(s.spaces or [True] * len(s.words))[:-1], True], strict=True
        )
    )


def _seconds(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _baseline(sentences: Sequence[Sentence], every: int) -> float:
    """Words a second of AllenNLP's recipe: BERT-base once for each gold verb, encoder only.

    It times every ``every``-th batch, which spans all lengths, and scales up by wordpieces.
    """
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(BASELINE), AutoModel.from_pretrained(BASELINE)
    passes = [" ".join(s.words) for s in sentences for frame in s.frames if frame.kind == "verb"]
    ids = tokenizer(passes)["input_ids"]
    batches = [
        tokenizer.pad({"input_ids": [ids[i] for i in batch]}, return_tensors="pt")
        for batch in batch_by_length([len(row) for row in ids], 500)
    ]
    timed = batches[every // 2 :: every]
    with torch.inference_mode():
        model(**timed[0])
        seconds = _seconds(lambda: [model(**batch) and None for batch in timed])
    share = sum(b["input_ids"].numel() for b in timed) / sum(
        b["input_ids"].numel() for b in batches
    )
    return sum(len(s.words) for s in sentences) * share / seconds


def speed(sentences: Sequence[Sentence], args: argparse.Namespace) -> dict[str, float]:
    """Words a second from raw documents to ``doc._.srl``: the best of several rounds."""
    texts = [_text(group) for _, group in groupby(sentences, key=lambda s: s.document)]
    onnx, torch = (load_pipeline(args.model, backend=name) for name in ("onnx", "torch"))
    small = spacy.load("en_core_web_sm")
    for nlp in onnx, torch, small:
        nlp("Warm it up.")
    runtime = find_component(onnx).model.attrs["runtime"]
    read_ = [w.request.sentence.words for text in texts for w in split(onnx.make_doc(text), 0)[1]]
    groups = batch_by_length([len(words) for words in read_], runtime.batch_words)
    batches = [runtime.pieces.batch([read_[i] for i in group]).named() for group in groups]
    works: dict[str, Callable[[], Any]] = {
        "onnx": lambda: [doc._.srl for doc in onnx.pipe(texts)],
        "bare encoder": lambda: [runtime.run("encode", batch) and None for batch in batches],
        "en_core_web_sm": lambda: list(small.pipe(texts)),
    }
    rounds = [{name: _seconds(work) for name, work in works.items()} for _ in range(args.rounds)]
    seconds = {name: min(found[name] for found in rounds) for name in works}
    seconds["torch"] = _seconds(lambda: [doc._.srl for doc in torch.pipe(texts)])
    words = sum(len(sentence.words) for sentence in sentences)
    result = {name: words / taken for name, taken in seconds.items()}
    result["baseline"] = _baseline(sentences, args.baseline_every)
    result["onnx / baseline"] = result["onnx"] / result["baseline"]
    result["share outside the encoder"] = 1 - seconds["bare encoder"] / seconds["onnx"]
    return result


def start(sentences: Sequence[Sentence], args: argparse.Namespace) -> dict[str, float]:
    """Seconds from a new process to the first result."""

    def first_result(code: str) -> float:
        return _seconds(
            lambda: subprocess.run([args.python, "-c", f"import spacy; {code}"], check=True)
        )

    return {
        name: min(first_result(code) for _ in range(args.rounds + 1))
        for name, code in _FIRST_RESULT.items()
    }


def _repeated(sentences: Sequence[Sentence], words: int) -> Iterable[Sentence]:
    for sentence in cycle(sentences):
        if words <= 0:
            return
        words -= len(sentence.words)
        yield sentence


def scaling(sentences: Sequence[Sentence], args: argparse.Namespace) -> dict[str, float]:
    """Seconds for one document of 20,000 words, and of 200,000."""
    nlp = load_pipeline(args.model)
    nlp.max_length = sys.maxsize
    nlp("Warm it up.")
    texts = {size: _text(_repeated(sentences, size)) for size in (20_000, 200_000)}
    return {f"{n} words": _seconds(lambda: nlp(texts[n])._.srl) for n in texts}  # noqa: B023


def memory(sentences: Sequence[Sentence], args: argparse.Namespace) -> dict[str, float]:
    """The peak in MB of ``spacy-srl label`` after a tenth of a million words, and at their end.

    Each line gets a word of its own, as a real corpus's vocabulary never stops growing.
    """
    lines = [f"{_text([s])}w{i:x}\n" for i, s in enumerate(_repeated(sentences, args.words))]
    peaks = {}
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".txt") as file:
        file.writelines(lines)
        file.flush()
        model = ["--model", args.model] if args.model else []
        # Its input stays open after the file, so that the process is still there to be measured.
        command = [args.python, "-m", "spacy_srl", "label", file.name, "-", "-f", "jsonl", *model]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            assert process.stdin and process.stdout
            process.stdin.write(b"x\n" * 1000)
            process.stdin.flush()
            for done in range(1, len(lines) + 1):
                if not process.stdout.readline():
                    raise ChildProcessError("spacy-srl label stopped early")
                if done in (len(lines) // 10, len(lines)):
                    status = Path(f"/proc/{process.pid}/status").read_text()
                    share = 1 if done == len(lines) else 10
                    peaks[f"{args.words // share} words"] = (
                        int(status.split("VmHWM:")[1].split()[0]) / 1e3
                    )
            process.communicate()
    return peaks


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("corpus", type=Path)
    add("--model", help="a packed pipeline (default: the bundled model)")
    add("--parts", nargs="+", choices=PARTS, default=PARTS, help="memory needs Linux")
    add("--rounds", type=int, default=2)
    add("--baseline-every", type=int, default=1, help="time one in this many of its batches")
    add("--words", type=int, default=1_000_000, help="how many to stream for memory")
    add("--python", default=sys.executable, help="the environment for start and memory")
    args = parser.parse_args(argv)
    sentences = list(read(args.corpus))
    for part in (speed, start, scaling, memory):
        if part.__name__ in args.parts:
            figures = {name: round(value, 2) for name, value in part(sentences, args).items()}
            print(json.dumps({part.__name__: figures}), flush=True)


if __name__ == "__main__":
    exit_with(main)

"""``spacy-srl check-gpu``: label and train on the CPU and on a GPU, and compare the two."""

from __future__ import annotations

import argparse
import tempfile
import time
import traceback
from pathlib import Path

from ..extras import needs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--gpu-id", type=int, default=0, help="the GPU to check (default: 0)")


def run(args: argparse.Namespace) -> int:
    from ..models import devices

    cpu = devices.Device.current()
    with cpu.use():  # so that the caller's ops are put back
        gpu = devices.require_gpu(args.gpu_id)
    with needs("cuda", "Checking a GPU"):
        from ..training.gpu_check import Comparison, Mismatch

    failed = []
    with tempfile.TemporaryDirectory() as folder:
        comparison = Comparison(cpu, gpu, Path(folder))
        print(comparison.describe(), flush=True)
        checks = comparison.checks()
        for name, check in checks.items():
            start = time.perf_counter()
            try:
                verdict, finding = "ok", check()
            except Exception as error:
                failed.append(name)
                verdict, finding = "FAILED", f"{type(error).__name__}: {error}"
                if not isinstance(error, Mismatch):
                    traceback.print_exc()
            print(
                f"{verdict:6} {name} ({time.perf_counter() - start:.1f} s): {finding}", flush=True
            )
    print(f"{len(checks) - len(failed)} of {len(checks)} checks passed")
    return 1 if failed else 0

"""Sharing the cores between threads and processes, for both back ends and for benepar."""

from __future__ import annotations

import multiprocessing
import os
import threading

_lock = threading.RLock()


def turn() -> threading.RLock:
    """Held while a model loads or runs. One at a time already uses every core that it may."""
    return _lock


def _renew() -> None:
    """A fork may copy the lock while a thread that it does not copy holds it."""
    global _lock
    _lock = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew)


def in_worker() -> bool:
    """As under ``nlp.pipe(n_process=...)``, where the processes share the cores."""
    return multiprocessing.parent_process() is not None


def default_threads() -> int:
    """One in a worker; else OMP_NUM_THREADS, or the cores up to eight."""
    if in_worker():
        return 1
    if (limit := os.environ.get("OMP_NUM_THREADS", "")).isdigit() and int(limit):
        return int(limit)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 8)

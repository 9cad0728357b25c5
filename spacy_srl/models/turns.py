"""Sharing the cores between threads and processes, for both back ends and for benepar."""

from __future__ import annotations

import multiprocessing
import os
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from .cores import granted_cores

T = TypeVar("T")

_lock = threading.RLock()
_lane = threading.local()


def turn() -> threading.RLock:
    """Held while a model loads, or runs on a pool of threads, which already uses every core."""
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
    return min(granted_cores(), 8)


def is_alone() -> bool:
    """Whether this thread works with no other lane of ``side_by_side`` beside it."""
    return not getattr(_lane, "shared", False)


def side_by_side(work: Callable[[T], None], items: Sequence[T], lanes: int) -> None:
    """Do the work on each item, on this thread and up to ``lanes - 1`` more.

    No thread outlives the call, so none is lost in a fork. An executor would refuse the work of
    a program's own threads once its main thread has ended. Do not call it inside ``turn``,
    for which the other threads might wait.
    """
    waiting, lanes = deque(items), min(lanes, len(items))
    errors: list[BaseException] = []

    def drain() -> None:
        _lane.shared = lanes > 1
        try:
            while not errors:
                try:
                    item = waiting.popleft()
                except IndexError:
                    return
                work(item)
        except BaseException as error:  # Ctrl-C too stops the other lanes, before it goes on
            errors.append(error)
        finally:
            _lane.shared = False

    helpers = []
    with suppress(RuntimeError):  # where no more threads may start, fewer do the work
        for _ in range(lanes - 1):
            helper = threading.Thread(target=drain, name="spacy_srl")
            helper.start()
            helpers.append(helper)
    drain()
    for helper in helpers:
        helper.join()
    if errors:
        raise errors[0]

"""How many cores this process may use. In a container, that is fewer than the machine has."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path


def granted_cores(root: Path = Path("/")) -> int:
    """The cores of its affinity, or its control group's quota if that is less, rounded up."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, math.ceil(min(cores or 1, _quota(root))))


@cache
def _quota(root: Path) -> float:
    least = math.inf
    for folder in _groups(root):
        for names in ["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]:  # versions 2 and 1
            # No limit is written as "max", or as -1.
            with suppress(OSError, ValueError):
                quota, period = (int(n) for name in names for n in _fields(folder / name))
                if quota > 0 and period > 0:
                    least = min(least, quota / period)
    return least


def _fields(file: Path) -> list[bytes]:
    return file.read_bytes().split()


def _groups(root: Path) -> Iterator[Path]:
    """The folders of the process's control groups and of those above, whose limits bind it too.

    A container may see only the top one, which is then its own.
    """
    mounts = root / "sys/fs/cgroup"
    yield from (mounts, mounts / "cpu", mounts / "cpu,cpuacct")
    with suppress(OSError, ValueError):
        for line in (root / "proc/self/cgroup").read_text("utf-8").splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                group = Path(path.lstrip("/"))
                yield from (mounts / controllers / above for above in (group, *group.parents))

"""The learning rate at each step."""

from __future__ import annotations

from collections.abc import Iterator


def ramp(peak: float, final: float, warmup_steps: int, total_steps: int) -> Iterator[float]:
    """Rise to ``peak``, then move linearly to ``final``, where a later run can take over."""
    for step in range(total_steps + 1):
        rate = peak + (final - peak) * step / total_steps
        yield rate * min(1.0, (step + 1) / (warmup_steps + 1))

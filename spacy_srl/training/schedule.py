"""The learning rate at each step."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

_PATIENCE = 100  # the fewest steps at the peak, in a run of unknown length


def ramp(peak: float, final: float, warmup_steps: int, total_steps: int) -> Iterator[float]:
    """Rise to ``peak``, then move linearly to ``final``, where a later run can take over.

    With 0 ``total_steps`` there is no end to aim at: the rate falls with the step's square root.
    """
    plateau = max(warmup_steps, _PATIENCE)
    for step in range(total_steps + 1) if total_steps else count():
        share = step / total_steps if total_steps else 1 - (plateau / max(step, plateau)) ** 0.5
        yield (peak + (final - peak) * share) * min(1.0, (step + 1) / (warmup_steps + 1))


def known_steps(*limits: int | str) -> int:
    """The lowest of a config's limits that is set, or 0.

    ``Language.create_optimizer`` leaves ``${training.max_steps}`` as text, which sets no limit.
    """
    numbers = [int(limit) for limit in limits if not str(limit).startswith("${")]
    return min((number for number in numbers if number > 0), default=0)

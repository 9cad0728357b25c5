"""A batch on each core. That keeps the cores busier than splitting each operator between them."""

from __future__ import annotations

import copy
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import Any

import torch
from torch import Tensor, nn

# Each gradient is as many steps old as there are other replicas.
_MOST_REPLICAS = 4


def backward_passes(
    model: nn.Module, loss: Callable[[Any, Any], Tensor], batches: Iterable[Any], threads: int
) -> Generator[Tensor, None, None]:
    """Yield each batch's loss, with its gradients on ``model`` for the caller's optimiser."""

    def backward(module: nn.Module, batch: Any) -> Tensor:
        value = loss(module, batch)
        value.backward()
        return value.detach()

    if threads == 1:
        yield from (backward(model, batch) for batch in batches)
        return
    count, queue = min(threads, _MOST_REPLICAS), iter(batches)
    running: dict[Future[Tensor], nn.Module] = {}
    with side_by_side(count, threads) as pool:
        for batch in islice(queue, count):
            replica = _replica(model)
            running[pool.submit(backward, replica, batch)] = replica
        while running:
            finished = wait(running, return_when=FIRST_COMPLETED).done
            done = next(future for future in running if future in finished)  # the oldest
            replica = running.pop(done)
            pairs = list(zip(_learnt(model), _learnt(replica), strict=True))
            for weight, twin in pairs:
                weight.grad, twin.grad = twin.grad, None
            yield done.result()
            for weight, twin in pairs:
                twin.detach().copy_(weight.detach())
            for batch in islice(queue, 1):
                running[pool.submit(backward, replica, batch)] = replica


@contextmanager
def side_by_side(count: int, threads: int) -> Iterator[ThreadPoolExecutor]:
    """Workers that share out torch's threads. Work that has not begun is dropped on an error."""
    before, pool = torch.get_num_threads(), ThreadPoolExecutor(count)
    if count > 1:
        torch.set_num_threads(threads // count)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(before)


def _learnt(module: nn.Module) -> list[nn.Parameter]:
    return [weight for weight in module.parameters() if weight.requires_grad]


def _replica(model: nn.Module) -> nn.Module:
    """A copy of the weights that learn. It shares the frozen ones, and whatever else it holds."""
    shared: list[Any] = [weight for weight in model.parameters() if not weight.requires_grad]
    for module in model.modules():
        shared += (value for name, value in vars(module).items() if not name.startswith("_"))
    return copy.deepcopy(model, {id(value): value for value in shared})

"""The device that a component was made on, which it keeps in every thread."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from thinc import api, compat
from thinc.api import Ops, get_current_ops, set_current_ops

from ..errors import SRLError

BLIND_TORCH = (
    "CuPy has a GPU, but this torch cannot use it (on Windows, pip's is built for the CPU alone): "
    "install a torch for CUDA, as pytorch.org says"
)


@dataclass(frozen=True)
class Device:
    """Thinc's ops, and for CUDA the card's number."""

    ops: Ops
    cuda: int | None = None

    @classmethod
    def current(cls) -> Device:
        ops = get_current_ops()
        # `require_gpu(1)` selects the card, but leaves the ops' own `device_id` at 0.
        return cls(ops, compat.cupy.cuda.runtime.getDevice() if ops.name == "cupy" else None)

    @property
    def is_gpu(self) -> bool:
        # Thinc's ops for Apple's GPU hold NumPy arrays, and so call their own type "cpu".
        return self.cuda is not None or self.ops.name == "mps"

    @property
    def suits_torch(self) -> bool:
        return self.cuda is None or compat.has_torch_cuda_gpu

    @contextmanager
    def use(self) -> Iterator[None]:
        """Thinc's ops and CUDA's card are both per thread, and a new thread starts on the CPU."""
        with ExitStack() as stack:
            stack.callback(set_current_ops, get_current_ops())
            set_current_ops(self.ops)
            if self.cuda is not None:
                stack.enter_context(compat.cupy.cuda.Device(self.cuda))
                if compat.has_torch_cuda_gpu:
                    stack.enter_context(compat.torch.cuda.device(self.cuda))
            yield


def check_torch() -> None:
    """Before a torch layer is made, which would fail on an assertion inside torch."""
    if not Device.current().suits_torch:
        raise SRLError(f"{BLIND_TORCH}, or leave the GPU out")


def require_gpu(gpu_id: int = 0) -> Device:
    """``spacy.require_gpu``, with an error that says what to install."""
    try:
        api.require_gpu(gpu_id)
    except (ValueError, RuntimeError) as error:
        hint = '. For an NVIDIA GPU, run in a clone of spacy_srl: pip install ".[cuda]"'
        raise SRLError(f"GPU {gpu_id}: {error}{'' if compat.has_cupy else hint}") from None
    return Device.current()

"""The vocabulary of kernels: what they may take, and the two markers that the compiler reads."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Floats32 = NDArray[np.float32]
Ints = NDArray[np.int32]

DTYPES: dict[Any, np.dtype[Any]] = {
    Floats: np.dtype(np.float64),
    Floats32: np.dtype(np.float32),
    Ints: np.dtype(np.int32),
}

Kernel = TypeVar("Kernel", bound=Callable[..., float | None])


def entry(kernel: Kernel) -> Kernel:
    """Mark a function that `backend.run` may call."""
    vars(kernel)["symbol"] = f"{kernel.__module__.partition('.')[2]}.{kernel.__name__}".replace(".", "_")
    return kernel


# A range whose iterations touch nothing that another one writes, so they may run side by side in SIMD lanes.
lanes = range


def registers(count: int) -> list[Any]:
    """Zeros that compile to plain variables. Index them by constants, or by a loop over one of the module's tuples."""
    return [-0.0] * count  # Adding to −0 changes nothing, so the compiler drops the first addition.

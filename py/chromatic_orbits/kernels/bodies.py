"""The state that every physics kernel works on."""

from dataclasses import dataclass
from typing import Final

from .types import Floats


@dataclass(frozen=True)
class Bodies:
    """Columns of shape (count,). After a kernel merges bodies, it goes on with a lower count and the same columns."""

    count: int
    x: Floats
    y: Floats
    vx: Floats
    vy: Floats
    ax: Floats
    ay: Floats
    m: Floats
    gm: Floats  # G times mass, or 0 for a body that does not pull.
    share: Floats  # The part of gravity that it feels. 0 pins it.
    radius: Floats


COLUMNS: Final = tuple(Bodies.__annotations__)[1:]

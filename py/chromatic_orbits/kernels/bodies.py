"""The state that every physics kernel works on."""

from dataclasses import dataclass

from .types import Floats


@dataclass(frozen=True)
class Bodies:
    """Columns of shape (bodies,)."""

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

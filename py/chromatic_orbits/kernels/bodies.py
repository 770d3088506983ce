"""The state that every physics kernel works on."""

from dataclasses import dataclass
from typing import Final

from .types import Floats
from .vectors import Columns


@dataclass(frozen=True)
class Bodies:
    """Columns of shape (count,). After a kernel merges bodies, it goes on with a lower count and the same columns."""

    count: int
    dimensions: int  # In two, the third axis is all zeros, and no kernel looks at it.
    x: Floats
    y: Floats
    z: Floats
    vx: Floats
    vy: Floats
    vz: Floats
    ax: Floats
    ay: Floats
    az: Floats
    m: Floats
    gm: Floats  # G times mass, or 0 for a body that does not pull.
    share: Floats  # The part of gravity that it feels. 0 pins it.
    radius: Floats

    position = Columns("x", "y", "z")
    velocity = Columns("vx", "vy", "vz")
    acceleration = Columns("ax", "ay", "az")


@dataclass(frozen=True)
class Motion:
    """The columns that bodies and dust have in common."""

    count: int
    dimensions: int
    x: Floats
    y: Floats
    z: Floats
    vx: Floats
    vy: Floats
    vz: Floats

    position = Columns("x", "y", "z")
    velocity = Columns("vx", "vy", "vz")


COLUMNS: Final = tuple(Bodies.__annotations__)[2:]

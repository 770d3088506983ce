"""The settings of a `System`."""

from dataclasses import dataclass

from ..base.errors import InputError, quoted
from .collisions import RULES
from .integrators.leapfrog import METHODS
from .validation import choice, number, whole_number

INTEGRATORS = ("auto", "leapfrog", "precise", "hermite")


@dataclass(frozen=True)
class Options:
    """Checked on creation. docs/python-api.md says what each means."""

    G: float = 1.0
    softening: float = 0.0
    dt: float | None = None
    integrator: str = "auto"
    gravity: str = "auto"
    collisions: str = "merge"
    clamp: tuple[float, float] | None = None
    dimensions: int = 2

    def __post_init__(self) -> None:
        choice("integrator", self.integrator, INTEGRATORS)
        choice("gravity", self.gravity, METHODS)
        choice("collisions", self.collisions, RULES)
        vars(self).update(
            G=number("G", self.G),
            softening=number("softening", self.softening),
            dt=None if self.dt is None else number("dt", self.dt, positive=True),
            clamp=None if self.clamp is None else _checked_clamp(self.clamp),
            dimensions=whole_number("dimensions", self.dimensions, 2, 3),
        )
        adaptive = self.integrator in ("precise", "hermite")
        if adaptive and self.gravity == "tree":
            raise InputError(
                f'integrator "{self.integrator}" sums gravity directly, so it cannot use "tree". Set one to "auto".'
            )
        if self.clamp and (adaptive or self.gravity == "tree"):
            raise InputError(
                "A clamped distance is not Newton's law, so only leapfrog and direct gravity can follow it. "
                'Use "auto".'
            )


def _checked_clamp(clamp: object) -> tuple[float, float]:
    if isinstance(clamp, list | tuple) and len(clamp) == 2:
        near, far = (number("clamp", limit, positive=True) for limit in clamp)
        if near <= far:
            return near, far
    raise InputError(f"clamp is {quoted(clamp)}; give the least and the greatest distance, such as [5, 25].")

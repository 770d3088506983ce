"""The settings of a `System`."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..base.errors import InputError, quoted
from ..base.language import _
from .collisions import RULES
from .integrators.leapfrog import METHODS
from .units import Units, checked_units, plain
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
    units: Units | None = None
    epoch: float | None = None  # The Julian date, in TDB, of t = 0.

    def __post_init__(self) -> None:
        choice("integrator", self.integrator, INTEGRATORS)
        choice("gravity", self.gravity, METHODS)
        choice("collisions", self.collisions, RULES)
        units = None if self.units is None else checked_units(self.units)
        vars(self).update(
            units=units,
            epoch=None if self.epoch is None else number("epoch", self.epoch),
            G=number("G", self.G, units=units),
            softening=number("softening", self.softening, units=units),
            dt=None if self.dt is None else number("dt", self.dt, positive=True, units=units),
            clamp=None if self.clamp is None else _checked_clamp(plain("clamp", self.clamp, units)),
            dimensions=whole_number("dimensions", self.dimensions, 2, 3),
        )
        adaptive = self.integrator in ("precise", "hermite")
        if adaptive and self.gravity == "tree":
            raise InputError(
                _('integrator "{name}" sums gravity directly, so it cannot use "tree". Set one to "auto".').format(
                    name=self.integrator
                )
            )
        if self.clamp and (adaptive or self.gravity == "tree"):
            raise InputError(
                _(
                    "A clamped distance is not Newton's law, so only leapfrog and direct gravity can follow it. "
                    'Use "auto".'
                )
            )

    def changed(self, changes: dict[str, Any]) -> "Options":
        """New units bring their G, unless one comes with them or the present one is theirs already."""
        options = replace(self, **changes)
        if options.units and options.units != self.units and "G" not in changes:
            return options if options.units.agree_with(self.G) else replace(options, G=options.units.G)
        return options


def _checked_clamp(clamp: object) -> tuple[float, float]:
    clamp = clamp.tolist() if isinstance(clamp, np.ndarray) else clamp
    if isinstance(clamp, list | tuple) and len(clamp) == 2:
        near, far = (number("clamp", limit, positive=True) for limit in clamp)
        if near <= far:
            return near, far
    message = _("clamp is {value}; give the least and the greatest distance, such as [5, 25].")
    raise InputError(message.format(value=quoted(clamp)))

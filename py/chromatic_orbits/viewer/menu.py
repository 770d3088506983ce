"""The scenes on the sandbox's menu, and a scale and pace for one that came with neither."""

from functools import cache
from math import sqrt, tau
from typing import Final

import numpy as np

from ..base.language import _
from ..physics.system import System
from ..physics.units import SOLAR
from ..scenes.catalogue import SCENES
from ..scenes.crowds import CROWDS
from ..scenes.scene import Scene

OPENING: Final = "sky"
EMPTY: Final = "empty"
SECONDS_PER_ORBIT: Final = 6

_OWN: Final = _("Your own")
MENU: Final[dict[str, Scene]] = {
    **SCENES,
    EMPTY: Scene(
        System,
        _("Empty sky"),
        _OWN,
        _("Drag to launch, or add by numbers. Try a star of 1000, a planet of 10 at 150 and a moon of 0.1 at 6."),
        "",
        reach=200,
        pace=25,
        launch_mass=1,
    ),
    "empty-au": Scene(
        lambda: System(G=tau * tau, units=SOLAR),
        _("Empty sky, in AU"),
        _OWN,
        _("Lengths are in AU, times in years and masses in Suns. The Earth is 3e-6 Suns, 1 AU from a star of 1."),
        "",
        reach=2,
        pace=0.125,
        launch_mass=0.001,
    ),
}
FROM_A_FILE: Final = MENU[EMPTY]._replace(watch="")


def extent(system: System, part: float) -> float:
    """The distance from the centre of mass within which this part of the bodies lie."""
    centre = system.centre_of_mass()
    dx, dy = system.x - centre.x, system.y - centre.y
    distances = np.sort(dx * dx + dy * dy)
    return sqrt(distances[min(len(system) - 1, int(part * len(system)))]) if len(system) else 0.0


def natural_pace(system: System) -> float | None:
    """Simulated time for each second, if the bodies have a time of their own."""
    size = extent(system, 0.75)
    if not size:
        return None
    speed = sqrt(system.G * float(system.m.max()) / size) or float(np.abs([system.vx, system.vy]).max())
    return min(max(tau * size / speed / SECONDS_PER_ORBIT, 1e-50), 1e50) if speed else None


@cache
def units_of(key: str) -> tuple[str, str, str] | None:
    """A scene's units, for a copy of it that 0.1.0 stored without them. A crowd has none, and is slow to build."""
    return None if key in CROWDS else MENU[key].build().units

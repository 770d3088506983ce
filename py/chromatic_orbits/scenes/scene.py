"""What a built-in scene is: a recipe for a system, and what a page needs to present it."""

from collections.abc import Callable
from typing import Final, NamedTuple

from ..base.language import _
from ..physics.system import System
from ..physics.units import Units

CENTRE_OF_MASS: Final = "centre of mass"
MADE_HERE: Final = _("Made for Chromatic Orbits")


class Mission(NamedTuple):
    """Where a scene's spacecraft is to go. Times are in seconds, whatever the scene's units."""

    home: str  # What it orbits at first.
    target: str
    near_km: float  # This close to the target, it has arrived.
    mass_kg: float  # With full tanks.
    wait_step: float
    wait_steps: int  # The longest wait before a burn.
    horizon: float  # How long after a burn its path is predicted for.


class Scene(NamedTuple):
    build: Callable[[], System]  # A fresh system each time, with the same bits everywhere.
    title: str
    group: str
    watch: str
    source: str
    reach: float  # Half the shorter side of a view that shows it well, round the origin or what is followed.
    pace: float  # Simulated time for each second on the screen.
    launch_mass: float  # A mass that is felt here without wrecking the scene.
    follow: tuple[str, ...] = ()  # A body's name or CENTRE_OF_MASS; or two names, to turn with that pair.
    look: str = ""  # "satellites", "paper" or "stars", for a scene with a look of its own.
    caveat: str = ""  # Where it departs from nature.
    tilt_deg: float = 0.0  # The opening view. At 0 and 0 it is from above.
    turn_deg: float = 0.0
    grid: bool = True  # Whether a tilted view shows the plane.
    trail_s: int | None = None  # If given, trails are this long, and it opens with them drawn.
    inks: tuple[int, ...] = ()  # Each body's, from 0 to 4, where they should not take them in turn.
    mission: Mission | None = None

    @property
    def units(self) -> Units:
        """Of the system that it builds, or L, T and M if that has none."""
        return self.build().units or Units("L", "T", "M")

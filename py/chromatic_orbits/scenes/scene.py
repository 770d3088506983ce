"""What a built-in scene is: a recipe for a system, and what a page needs to present it."""

from collections.abc import Callable
from typing import Final, NamedTuple

from ..physics.system import System

CENTRE_OF_MASS: Final = "centre of mass"
MADE_HERE: Final = "Made for Chromatic Orbits"


class Units(NamedTuple):
    length: str = "L"
    time: str = "T"
    mass: str = "M"


class Scene(NamedTuple):
    build: Callable[[], System]  # A fresh system each time, with the same bits everywhere.
    title: str
    group: str
    watch: str
    source: str
    reach: float  # Half the shorter side of a view that shows it well, round the origin or what is followed.
    pace: float  # Simulated time for each second on the screen.
    launch_mass: float  # A mass that is felt here without wrecking the scene.
    units: Units = Units()
    follow: tuple[str, ...] = ()  # A body's name or CENTRE_OF_MASS; or two names, to turn with that pair.
    look: str = ""  # "satellites" or "paper", for the two scenes with a look of their own.
    caveat: str = ""  # Where it departs from nature.

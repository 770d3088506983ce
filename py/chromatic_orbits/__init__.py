"""Gravity that paints. `System` is the N-body engine behind the site."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .base.errors import CannotContinueError, InputError
from .base.notebook import Displayed

if TYPE_CHECKING:
    from .drawing.palettes import PALETTES
    from .hosts.api import from_link, plot, show
    from .hosts.export import export
    from .hosts.sketch import Sketch
    from .physics.events import Approach, Escape
    from .physics.forces import Atmosphere, Drag, Oblateness, Relativity
    from .physics.system import System
    from .physics.trajectory import trajectory
    from .scenes.catalogue import SCENES
    from .scenes.ephemeris import solar_system
    from .scenes.files import load
    from .scenes.reading import FileNote

__version__ = "0.2.0"
__all__ = [
    "PALETTES",
    "SCENES",
    "Approach",
    "Atmosphere",
    "CannotContinueError",
    "Drag",
    "Escape",
    "FileNote",
    "InputError",
    "Oblateness",
    "Relativity",
    "Sketch",
    "System",
    "export",
    "from_link",
    "load",
    "plot",
    "show",
    "solar_system",
    "trajectory",
]

_HOMES = {
    "System": "physics.system",
    "trajectory": "physics.trajectory",
    **dict.fromkeys(("Approach", "Escape"), "physics.events"),
    **dict.fromkeys(("Atmosphere", "Drag", "Oblateness", "Relativity"), "physics.forces"),
    "SCENES": "scenes.catalogue",
    "solar_system": "scenes.ephemeris",
    "FileNote": "scenes.reading",
    "load": "scenes.files",
    "PALETTES": "drawing.palettes",
    **dict.fromkeys(("show", "plot", "from_link"), "hosts.api"),
    "export": "hosts.export",
    "Sketch": "hosts.sketch",
}


def __getattr__(name: str) -> Any:
    """Imported on first use, because the studio starts without them."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__


Displayed.bundle_of = lambda shown: import_module(".hosts.notebook", __name__).bundle_of(shown)

"""Gravity that paints. `System` is the N-body engine behind the site."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .base.errors import CannotContinueError, InputError
from .base.notebook import Displayed

if TYPE_CHECKING:
    from .drawing.palettes import PALETTES
    from .lab.api import from_link, plot, show
    from .physics.events import Approach, Escape
    from .physics.forces import Atmosphere, Drag, Oblateness, Relativity
    from .physics.system import System
    from .physics.trajectory import trajectory
    from .scenes.catalogue import SCENES
    from .scenes.files import load

__version__ = "0.1.0"
__all__ = [
    "PALETTES",
    "SCENES",
    "Approach",
    "Atmosphere",
    "CannotContinueError",
    "Drag",
    "Escape",
    "InputError",
    "Oblateness",
    "Relativity",
    "System",
    "from_link",
    "load",
    "plot",
    "show",
    "trajectory",
]

_HOMES = {
    "System": "physics.system",
    "trajectory": "physics.trajectory",
    **dict.fromkeys(("Approach", "Escape"), "physics.events"),
    **dict.fromkeys(("Atmosphere", "Drag", "Oblateness", "Relativity"), "physics.forces"),
    "SCENES": "scenes.catalogue",
    "load": "scenes.files",
    "PALETTES": "drawing.palettes",
    "show": "lab.api",
    "plot": "lab.api",
    "from_link": "lab.api",
}


def __getattr__(name: str) -> Any:
    """Imported on first use, because the studio starts without them."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__


Displayed.bundle_of = lambda shown: import_module(".hosts.notebook", __name__).bundle_of(shown)

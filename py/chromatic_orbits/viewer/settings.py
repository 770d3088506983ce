"""How a scene is watched. None of it touches the physics, and all of it travels in a link."""

from dataclasses import dataclass, field, replace
from typing import Any, Final

from ..base.errors import InputError, quoted
from ..base.language import _
from ..base.records import differences
from ..base.wording import LONGEST_TITLE
from ..drawing.look import Look
from ..physics.validation import LARGEST

CENTRE: Final = -1  # Stands for the centre of mass wherever a body's id can.
Follow = tuple[int, ...]  # Nothing, one body or CENTRE, or a pair to turn with.

OVERLAYS: Final = {
    "names": "Names",
    "centre": "Centre of mass",
    "velocity": "Velocity arrows",
    "force": "Force arrows",
    "ellipse": "Ellipse",
    "sweeps": "Equal-area sweeps",
    "hill": "Hill sphere",
    "lagrange": "Lagrange points",
}
OF_THE_SELECTED: Final = ("ellipse", "sweeps", "hill", "lagrange")
SPEEDS: Final = {-3: "⅛×", -2: "¼×", -1: "½×"} | {power: f"{2**power}×" for power in range(7)}
RANGES: Final = {
    "span": (1e-50, 100 * LARGEST),
    "x": (-100 * LARGEST, 100 * LARGEST),
    "y": (-100 * LARGEST, 100 * LARGEST),
    "z": (-100 * LARGEST, 100 * LARGEST),
    "tilt": (0, 180),
    "turn": (-180, 180),
    "speed": (min(SPEEDS), max(SPEEDS)),
    "trail": (0, 60),
    "mass": (0.0, LARGEST),
}


@dataclass(frozen=True)
class Settings:
    title: str = ""  # Empty takes the scene's.
    # The camera: the length across the view's shorter side, and its middle in the frame that it follows.
    span: float = 1.0
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    tilt: float = 0.0  # Degrees away from straight above. Only a scene in space has these two.
    turn: float = 0.0  # Degrees round the z axis.
    grid: bool = True  # Whether a tilted view shows the plane, and each body's height above it.
    follow: Follow = ()
    selected: int = -1
    paused: bool = False
    speed: int = 0  # A power of two.
    trail: int = 12  # Seconds, at normal speed.
    overlays: tuple[str, ...] = ("names", "ellipse")
    mass: float = 1.0  # Of the next body launched.
    circular: bool = False
    look: Look = field(default_factory=Look)

    def changed(self, changes: dict[str, Any]) -> "Settings":
        """A copy with changes from outside, as `differences` gives them, which are checked."""
        checked: dict[str, Any] = {}
        for name, value in changes.items():
            usual = vars(self).get(name)
            if name == "look" and isinstance(value, dict):
                value = Look().changed(value)
            value = tuple(value) if isinstance(value, list) else value
            if usual is None or type(value) is not type(usual) or not _fits(name, value):
                raise InputError(_("{name} cannot be {value}.").format(name=quoted(name), value=quoted(value)))
            checked[name] = value
        return replace(self, **checked)

    def differences(self) -> dict[str, Any]:
        changed = differences(self)
        return changed | ({"look": self.look.differences()} if "look" in changed else {})


def is_follow(value: Any) -> bool:
    return all(type(body) is int and body >= CENTRE for body in value) and len(set(value)) == len(value) <= 2


def _fits(name: str, value: Any) -> bool:
    if name in RANGES:
        return bool(RANGES[name][0] <= value <= RANGES[name][1])
    if name == "overlays":
        return all(isinstance(each, str) and each in OVERLAYS for each in value)
    return is_follow(value) if name == "follow" else name != "title" or len(value) <= LONGEST_TITLE

"""What a press or a key means on any stage."""

from dataclasses import dataclass
from math import dist
from typing import Final

from ..drawing.camera import Camera, Screen

ARROWS: Final = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
# A press that moves less than this many CSS pixels is a tap. A finger rolls as it lifts.
TAP_SLOP_PX: Final = {"mouse": 8.0, "pen": 10.0, "touch": 14.0}


@dataclass
class Press:
    """A finger or a button that is down, in a camera's units. Brought back to where it began, it is a tap again."""

    start: tuple[float, float]
    at: tuple[float, float]
    button: int
    dragged: bool = False

    @property
    def pull(self) -> tuple[float, float]:
        return (self.at[0] - self.start[0], self.at[1] - self.start[1]) if self.dragged else (0.0, 0.0)


class Presses(dict[int, Press]):
    """Those that are down, by their pointers' ids."""

    def follow(
        self, screen: Screen, camera: Camera, phase: str, id: int, device: str, x: float, y: float, button: int
    ) -> Press | None:
        """Take a pointer event, and return its press: the last time, as it ends."""
        at = screen.to_world(camera, x, y)
        if phase == "down":
            self[id] = Press(at, at, button)
        if press := self.pop(id, None) if phase in ("up", "cancel") else self.get(id):
            slop = TAP_SLOP_PX.get(device, TAP_SLOP_PX["mouse"]) * screen.world_per_px(camera)
            press.at, press.dragged = at, dist(at, press.start) >= slop
        return press

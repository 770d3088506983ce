"""From the scene's units to the picture's, in a frame that may move and turn. Numbers and arrays pass alike."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from ..drawing.camera import Camera
from ..physics.system import System
from .settings import CENTRE, Follow, Settings

# Python does all the projecting, in float64, so the painter always sees the same picture, with y down.
PICTURE: Final = Camera(0.0, 0.0, 900.0)

Motion = Any  # x, y, vx and vy.


class Pose(NamedTuple):
    """A frame's origin and its velocity, the direction of its x axis, and how fast that turns."""

    x: Any = 0.0
    y: Any = 0.0
    vx: Any = 0.0
    vy: Any = 0.0
    cos: Any = None  # None for a frame that does not turn.
    sin: Any = None
    spin: Any = None


def pose_of(followed: Sequence[Motion], share: float) -> Pose:
    """A pair's frame sits at their centre of mass, of which the second has this `share`, and points at the second."""
    if len(followed) < 2:
        return Pose(*followed[0]) if len(followed) else Pose()
    dx, dy, dvx, dvy = apart = [second - first for first, second in zip(*followed, strict=True)]
    r = (dx * dx + dy * dy + 1e-200) ** 0.5
    x, y, vx, vy = (first + share * offset for first, offset in zip(followed[0], apart, strict=True))
    return Pose(x, y, vx, vy, (dx + 1e-100) / r, dy / r, (dx * dvy - dy * dvx) / (r * r))


def share_of(system: System, follow: Follow) -> float:
    masses = [system.body(body).m for body in follow if body in system]
    return masses[1] / (masses[0] + masses[1]) if len(masses) == 2 and masses[1] else 0.0


def motion_of(system: System, body: int) -> tuple[float, float, float, float]:
    found = system.centre_of_mass() if body == CENTRE else system.body(body)
    return found.x, found.y, found.vx, found.vy


def pose_now(system: System, follow: Follow) -> Pose:
    return pose_of([motion_of(system, body) for body in follow], share_of(system, follow))


class Projection(NamedTuple):
    pose: Pose
    x: float  # The point of the frame that is in the middle of the picture.
    y: float
    scale: float  # Picture units for each of the scene's.

    @classmethod
    def of(cls, settings: Settings, pose: Pose) -> "Projection":
        return cls(pose, settings.x, settings.y, PICTURE.span / settings.span)

    def turned(self, x: Any, y: Any) -> tuple[Any, Any]:
        """A vector, along the frame's axes."""
        cos, sin = self.pose.cos, self.pose.sin
        return (x, y) if cos is None else (cos * x + sin * y, cos * y - sin * x)

    def place(self, x: Any, y: Any) -> tuple[Any, Any]:
        x, y = self.turned(x - self.pose.x, y - self.pose.y)
        return (x - self.x) * self.scale, (self.y - y) * self.scale

    def see(self, x: Any, y: Any, vx: Any, vy: Any) -> Motion:
        pose = self.pose
        vx, vy = vx - pose.vx, vy - pose.vy
        if pose.spin is not None:
            vx, vy = self.turned(vx + pose.spin * (y - pose.y), vy - pose.spin * (x - pose.x))
        return *self.place(x, y), vx * self.scale, vy * -self.scale

    def to_scene(self, x: float, y: float, vx: float = 0.0, vy: float = 0.0) -> Motion:
        """The inverse of `see`."""
        pose = self.pose
        back = self._replace(pose=pose._replace(sin=pose.sin and -pose.sin))
        x, y = back.turned(self.x + x / self.scale, self.y - y / self.scale)
        vx, vy = back.turned(vx / self.scale, -vy / self.scale)
        spin = pose.spin or 0.0
        return pose.x + x, pose.y + y, pose.vx + vx - spin * y, pose.vy + vy + spin * x

"""From the scene's units to the picture's, in a frame that may move and turn. Numbers and arrays pass alike."""

from collections.abc import Sequence
from math import cos, radians, sin
from typing import Any, Final, NamedTuple

from ..drawing.camera import Camera
from ..physics.system import System
from ..physics.table import MOTION_IN, SPACE_MOTION
from .settings import CENTRE, Follow, Settings

# Python does all the projecting, in float64, so the painter always sees the same picture, with y down.
# It has no perspective, so a length across the view is the same at any depth.
PICTURE: Final = Camera(0.0, 0.0, 900.0)

Motion = Any  # x, y, z, vx, vy and vz. Where it is given, that of a plane may leave out z and vz.
Vector = Sequence[Any]
Axes = Sequence[Vector]
ZERO: Final = (0.0, 0.0, 0.0)
LEVEL: Final = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))


def dot(first: Vector, second: Vector) -> Any:
    """It passes over plain zeros and ones, which are most of a view from above and would each cost a pass of numpy."""
    terms = [
        b if isinstance(a, float) and a == 1 else a * b
        for a, b in zip(first, second, strict=True)
        if not (isinstance(a, float) and a == 0)
    ]
    return sum(terms[1:], terms[0]) if terms else 0.0


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def plus(first: Vector, second: Vector, times: Any = 1.0) -> Vector:
    return tuple(a + times * b for a, b in zip(first, second, strict=True))


def halves(motion: Motion) -> tuple[Vector, Vector]:
    """The position and the velocity."""
    return (motion[:3], motion[3:]) if len(motion) == 6 else ((*motion[:2], 0.0), (*motion[2:], 0.0))


def fields_of(motion: Motion, system: System) -> dict[str, float]:
    """As the arguments of `add` or `edit`."""
    named = dict(zip(SPACE_MOTION, motion, strict=True))
    return {name: float(named[name]) for name in MOTION_IN[system.dimensions]}


class Pose(NamedTuple):
    """A frame's origin and its velocity, its axes, and how fast they turn about the third."""

    origin: Vector = ZERO
    velocity: Vector = ZERO
    axes: Axes = LEVEL
    spin: Any = None

    def last(self) -> "Pose":
        """Of one that has a row for each step."""

        def last(part: Any) -> Any:
            return tuple(map(last, part)) if isinstance(part, tuple) else part[-1, 0] if hasattr(part, "flat") else part

        return Pose(*map(last, self))


def pose_of(followed: Sequence[Motion], share: float) -> Pose:
    """A pair's frame sits at their centre of mass, of which the second has this `share`, and points at the second.

    Its third axis is that of their orbit, at whichever end is above the scene's plane.
    """
    if len(followed) < 2:
        return Pose(*map(tuple, halves(followed[0]))) if len(followed) else Pose()
    (position, velocity), (other, other_velocity) = map(halves, followed)
    apart, parting = plus(other, position, -1.0), plus(other_velocity, velocity, -1.0)
    outward = _unit(apart, LEVEL[0])
    turning = cross(outward, parting)
    pole = _unit([part * (1 - 2 * (turning[2] < 0)) for part in turning], LEVEL[2])
    spin = dot(pole, turning) / (dot(apart, apart) + 1e-200) ** 0.5
    axes = outward, cross(pole, outward), pole
    return Pose(plus(position, apart, share), plus(velocity, parting, share), axes, spin)


def _unit(vector: Vector, otherwise: Vector) -> Vector:
    x, y, z = plus(vector, otherwise, 1e-100)
    length = (x * x + y * y + z * z) ** 0.5
    return x / length, y / length, z / length


def share_of(system: System, follow: Follow) -> float:
    masses = [system.body(body).m for body in follow if body in system]
    return masses[1] / (masses[0] + masses[1]) if len(masses) == 2 and masses[1] else 0.0


def motion_of(system: System, body: int | list[int]) -> Motion:
    """Of a body, of CENTRE, or of the centre of mass of several."""
    if isinstance(body, list) or body == CENTRE:
        position, velocity = halves(system.centre_of_mass(body if isinstance(body, list) else None))
        return *position, *velocity
    found = system.body(body)
    return found.x, found.y, found.z, found.vx, found.vy, found.vz


def position_of(system: System, body: int | list[int]) -> Vector:
    return halves(motion_of(system, body))[0]


def positions_in(crowd: Any, dimensions: int) -> list[Any]:
    """The columns of a system, or of its dust."""
    return [getattr(crowd, name) for name in SPACE_MOTION[:dimensions]]


def pose_now(system: System, follow: Follow) -> Pose:
    return pose_of([motion_of(system, body) for body in follow], share_of(system, follow))


def view_axes(tilt_deg: float, turn_deg: float) -> Axes:
    """Right, up, and toward the viewer."""
    if not (tilt_deg or turn_deg):
        return LEVEL
    level, rise = cos(radians(tilt_deg)), sin(radians(tilt_deg))
    along, across = cos(radians(turn_deg)), sin(radians(turn_deg))
    return (along, across, 0.0), (-across * level, along * level, rise), (across * rise, -along * rise, level)


class Projection(NamedTuple):
    pose: Pose
    middle: Vector  # The point of the frame that is in the middle of the picture, along the view's axes.
    scale: float  # Picture units for each of the scene's.
    view: Axes = LEVEL

    @classmethod
    def of(cls, settings: Settings, pose: Pose) -> "Projection":
        view = view_axes(settings.tilt, settings.turn)
        middle = tuple(dot(axis, (settings.x, settings.y, settings.z)) for axis in view)
        return cls(pose, middle, PICTURE.span / settings.span, view)

    @property
    def axes(self) -> Axes:
        """The view's, along the scene's."""
        if self.pose.axes is LEVEL:
            return self.view
        return [[dot(axis, column) for column in zip(*self.pose.axes, strict=True)] for axis in self.view]

    @property
    def of_the_frame(self) -> "Projection":
        """For points given in the camera's frame rather than the scene's."""
        return self._replace(pose=Pose())

    def in_frame(self, *position: Any) -> Vector:
        offset = self._offset(position)
        return tuple(dot(axis, offset) for axis in self.pose.axes)

    def across(self, *vector: Any) -> tuple[Any, Any]:
        """A vector along the picture's axes, and not to its scale."""
        right, up, _toward = self.axes
        vector = (*vector, 0.0)[:3]
        return dot(right, vector), -dot(up, vector)

    def place(self, *position: Any) -> tuple[Any, Any]:
        x, y = self.across(*self._offset(position))
        return (x - self.middle[0]) * self.scale, (y + self.middle[1]) * self.scale

    def depth(self, *position: Any) -> Any:
        """Toward the viewer from the middle, in the picture's units."""
        return (dot(self.axes[2], self._offset(position)) - self.middle[2]) * self.scale

    def see(self, *motion: Any) -> tuple[Any, Any, Any, Any]:
        """x, y, vx and vy in the picture."""
        position, velocity = halves(motion)
        vx, vy = self.across(*plus(velocity, self._carried(position), -1.0))
        return *self.place(*position), vx * self.scale, vy * self.scale

    def to_scene(self, x: float, y: float, vx: float = 0.0, vy: float = 0.0, depth: float = 0.0) -> Motion:
        """The inverse of `see`, for a motion across the view."""
        back = [*zip(*self.axes, strict=True)]
        seen = plus(self.middle, (x, -y, depth), 1 / self.scale)
        position = plus(self.pose.origin, [dot(axis, seen) for axis in back])
        velocity = plus(self._carried(position), [dot(axis, (vx, -vy, 0.0)) for axis in back], 1 / self.scale)
        return *position, *velocity

    def _offset(self, position: Vector) -> Vector:
        position = (*position, 0.0)[:3]
        return position if self.pose.origin is ZERO else plus(position, self.pose.origin, -1.0)

    def _carried(self, position: Vector) -> Vector:
        """The velocity of a point that is at rest in the frame."""
        pose = self.pose
        if pose.spin is None:
            return pose.velocity
        return plus(pose.velocity, cross(pose.axes[2], self._offset(position)), pose.spin)

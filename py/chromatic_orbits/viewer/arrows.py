"""Velocity and force as arrows. All of one kind share a scale, which holds so that one is seen to grow and shrink."""

from math import hypot
from typing import Final
from weakref import ref

from ..physics.table import MOTION_IN
from .bodies import BodyMark
from .session import Session

USUAL: Final = 80.0  # The longest arrow's length when the scale is set, in the picture's units.
SHORTEST, LONGEST = 10.0, 260.0  # Past these it is set again.
COLOURS: Final = {"velocity": ("#7df0b8", "#0b7a4b"), "force": ("#ff8f7a", "#b8321a")}  # On dark, on paper.


class Arrows:
    def __init__(self, session: Session, kind: str) -> None:
        self._session, self.kind = session, kind
        self._set_for: object = None
        self.gain = 1.0  # Picture units for each of the scene's.

    @property
    def shown(self) -> bool:
        return self.kind in self._session.settings.overlays

    def colour(self, on_paper: bool) -> str:
        return COLOURS[self.kind][on_paper]

    def of(self, marks: list[BodyMark]) -> list[tuple[float, float]]:
        """For these bodies. Velocities are in the camera's frame."""
        session, settings = self._session, self._session.settings
        vectors = self._vectors(marks)
        longest = max((hypot(*vector) for vector in vectors), default=0.0)
        # An edit leaves the scale of velocities alone, so that a tip stays where it was dragged to.
        stretch = session.simulation.origin if self.kind == "velocity" else session.periods
        state = ref(stretch), settings.follow, self.shown or settings.selected
        if not longest:
            self.gain = session.run.scene.pace * session.projection.scale
        elif state != self._set_for or (self.kind == "velocity" and longest * self.gain < SHORTEST):
            self.gain = USUAL / longest
        else:
            self.gain = min(self.gain, LONGEST / longest)
        self._set_for = state
        return [(x * self.gain, y * self.gain) for x, y in vectors]

    def _vectors(self, marks: list[BodyMark]) -> list[tuple[float, float]]:
        system, projection = self._session.run.system, self._session.projection._replace(scale=1.0)
        rows = system.ids.searchsorted([mark.id for mark in marks])
        if self.kind == "velocity":
            x, y = projection.see(*(getattr(system, name)[rows] for name in MOTION_IN[system.dimensions]))[2:]
        else:
            names = ("ax", "ay", "az")[: system.dimensions]
            x, y = projection.across(*(system.m[rows] * getattr(system, name)[rows] for name in names))
        return list(zip(x.tolist(), y.tolist(), strict=True))

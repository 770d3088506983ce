"""The pointer on the sandbox's stage: taps, drags, pinches and the wheel, by the tool in use."""

from collections.abc import Callable
from dataclasses import dataclass
from math import exp, hypot
from typing import Any, Final

import numpy as np

from ..drawing.camera import Screen
from ..ui.pointer import tap_slop_px
from .bodies import body_marks
from .camera_controls import CameraControls
from .edits import typed
from .formatting import figure
from .launch import Aim, cloud_for, launch_motion, new_body, ring_for
from .projection import PICTURE
from .session import Session

TOOLS: Final = ("add", "pan", "spray", "ruler")
MASSES: Final = ("moon", "planet", "star")
GRAINS: Final = 12_000  # In one spray.
RUBBLE: Final = 1_000
REACH_PX: Final = {"mouse": 9.0, "touch": 18.0}  # How far from a body a tap still selects it.
WHEEL_PX_PER_E: Final = {False: 500.0, True: 120.0}  # By whether it is a trackpad's pinch.
ZOOM_PER_EVENT: Final = 1.0  # In powers of e, at most.


@dataclass
class Finger:
    """In the picture's units."""

    start: tuple[float, float]
    at: tuple[float, float]
    pans: bool
    may_tap: bool
    dragged: bool = False

    @property
    def aim(self) -> Aim:
        pull = (self.at[0] - self.start[0], self.at[1] - self.start[1]) if self.dragged else ()
        return Aim(*self.start, *pull)


class Pointer:
    def __init__(
        self, session: Session, camera: CameraControls, screen: Callable[[], Screen], picked: Callable[[], None]
    ) -> None:
        self._session, self._camera, self._screen, self._picked = session, camera, screen, picked
        self.tool = "add"
        self.ring, self.rubble = True, False
        self.ruler: list[tuple[float, float]] = []  # Its ends, in the camera's frame.
        self._fingers: dict[int, Finger] = {}

    @property
    def aim(self) -> Aim | None:
        aiming = [finger for finger in self._fingers.values() if finger.dragged and not finger.pans]
        return aiming[0].aim if aiming and self.tool in ("add", "spray") else None

    @property
    def busy(self) -> bool:
        return bool(self._fingers)

    def put_down(self) -> None:
        """Drop any drag, and the ruler."""
        self._fingers.clear()
        self.ruler = []

    def body_for(self, aim: Aim) -> dict[str, Any]:
        session = self._session
        mass = session.settings.mass
        return new_body(
            session.run, mass, launch_motion(session.run, session.projection, aim, mass, session.settings.circular)
        )

    def on_pointer(self, phase: str, id: int, device: str, x: float, y: float, button: int = 0, **_: Any) -> None:
        at, px = self._screen().to_world(PICTURE, x, y), self._screen().world_per_px(PICTURE)
        if phase == "down":
            self._fingers[id] = Finger(at, at, pans=self.tool == "pan" or button != 0, may_tap=button == 0)
            for each in self._fingers.values() if len(self._fingers) > 1 else ():
                each.pans, each.may_tap, each.dragged = True, False, True
        if (finger := self._fingers.get(id)) is None:
            return
        if phase in ("up", "cancel"):
            del self._fingers[id]
        if phase == "cancel":
            return
        slop = tap_slop_px(device) * px
        finger.dragged = hypot(at[0] - finger.start[0], at[1] - finger.start[1]) >= slop or (
            finger.pans and finger.dragged
        )
        if finger.dragged:
            self._drag(finger, at)
        if phase == "up" and finger.may_tap and not finger.dragged:
            self.tap(*finger.start, REACH_PX.get(device, REACH_PX["mouse"]))
        elif phase == "up" and not finger.pans:
            self._release(finger.aim)

    def on_wheel(self, delta: float, pinch: bool, x: float, y: float, **_: Any) -> None:
        power = max(-ZOOM_PER_EVENT, min(-delta / WHEEL_PX_PER_E[pinch], ZOOM_PER_EVENT))
        self._camera.zoom(exp(power), *self._screen().to_world(PICTURE, x, y))

    def tap(self, x: float, y: float, reach_px: float = REACH_PX["mouse"]) -> None:
        body = None if self.tool == "spray" else self._body_at(x, y, reach_px)
        if self.tool == "ruler":
            found = self._session.run.system.body(body) if body is not None else None
            end = self._in_frame(*(self._session.projection.place(found.x, found.y) if found else (x, y)))
            self.ruler = [*self.ruler, end] if len(self.ruler) == 1 else [end]
        elif body is not None:
            self._camera.select(body)
            self._picked()
        elif self.tool == "pan":
            self._camera.pan(-x, -y)
        else:
            self._release(Aim(x, y))

    def on_tool(self, value: str) -> None:
        self.tool = value
        self.put_down()

    def on_mass(self, value: str) -> None:
        self._session.change(mass=self._masses()[value] if value in MASSES else typed("m", value))

    def on_circular(self, value: bool) -> None:
        self._session.change(circular=value)

    def on_brush(self, name: str, value: str) -> None:
        setattr(self, {"shape": "ring", "stuff": "rubble"}[name], bool(value))

    def view(self) -> dict[str, Any]:
        settings, spraying = self._session.settings, self.tool == "spray"
        return {
            **{f"tool.{tool}": tool == self.tool for tool in TOOLS},
            **{f"mass.{name}": mass == settings.mass for name, mass in self._masses().items()},
            "tool": self.tool,
            "mass": figure(settings.mass, 8),
            "circular": settings.circular,
            "ring": self.ring,
            "rubble": self.rubble,
            "weighs": self.tool == "add" or (spraying and self.rubble),
            "circles": self.tool == "add" or (spraying and not self.ring),
            "measured": self.measured(),
        }

    def measured(self) -> str:
        if len(self.ruler) < 2:
            return "Drag, or tap two points"
        (x0, y0), (x1, y1) = self.ruler
        return f"{figure(hypot(x1 - x0, y1 - y0))} {self._session.run.scene.units.length}"

    def _masses(self) -> dict[str, float]:
        run = self._session.run
        planet = run.scene.launch_mass if run.start.key else self._session.simulation.origin.settings.mass
        heaviest = float(self._session.mark.system.m.max(initial=0))
        star = max(float(f"{0.5 * heaviest:.0e}"), 20 * planet) if heaviest and run.built_in else 1000 * planet
        return dict(zip(MASSES, (float(f"{mass:.3e}") for mass in (planet / 100, planet, star)), strict=True))

    def _drag(self, finger: Finger, at: tuple[float, float]) -> None:
        (x0, y0), finger.at = finger.at, at
        other = next((each.at for each in self._fingers.values() if each is not finger), None)
        if other:
            before, after = hypot(x0 - other[0], y0 - other[1]), hypot(at[0] - other[0], at[1] - other[1])
            if before and after:
                self._camera.zoom(after / before, (x0 + other[0]) / 2, (y0 + other[1]) / 2)
            if len(self._session.settings.follow) != 1:  # Or no pinch would leave a followed target in the middle.
                self._camera.pan((at[0] - x0) / 2, (at[1] - y0) / 2)
        elif finger.pans:
            self._camera.pan(at[0] - x0, at[1] - y0)
        elif self.tool == "ruler":
            self.ruler = [self._in_frame(*finger.start), self._in_frame(*at)]

    def _release(self, aim: Aim) -> None:
        session = self._session
        if self.tool == "add":
            session.do("add", **self.body_for(aim))
        elif self.tool == "spray":
            run, settings = session.run, session.settings
            shape = (
                ring_for(run, session.projection, aim)
                if self.ring
                else cloud_for(run, session.projection, aim, settings.circular)
            )
            stuff = {"count": RUBBLE, "mass": settings.mass} if self.rubble else {"count": GRAINS}
            session.do("ring" if self.ring else "cloud", **shape, **stuff, seed=run.done)

    def _in_frame(self, x: float, y: float) -> tuple[float, float]:
        projection = self._session.projection
        return projection.x + x / projection.scale, projection.y - y / projection.scale

    def _body_at(self, x: float, y: float, reach_px: float) -> int | None:
        """While adding, only a major body counts, or there would be no room in a crowd to place a body."""
        session, px = self._session, self._screen().world_per_px(PICTURE)
        gaps = [
            (hypot(mark.x - x, mark.y - y) - mark.size, mark.id)
            for mark in body_marks(session.run, session.projection, px)
        ]
        if gaps and min(gaps)[0] < reach_px * px:
            return min(gaps)[1]
        system = session.run.system
        if len(system) and (self.tool != "add" or session.run.small):
            xs, ys = session.projection.place(system.x, system.y)
            distances = np.abs(xs - x) + np.abs(ys - y)
            return int(system.ids[distances.argmin()]) if distances.min() < reach_px * px else None
        return None

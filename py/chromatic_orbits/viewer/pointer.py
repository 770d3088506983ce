"""The pointer on the sandbox's stage: taps, drags, pinches and the wheel, by the tool in use."""

from collections.abc import Callable
from math import dist, exp
from typing import Any, Final

import numpy as np

from ..base.language import _
from ..drawing.camera import Screen
from ..ui.pointer import ARROWS, Press, Presses
from .bodies import BodyMark, body_marks, distinct
from .camera_controls import CameraControls
from .edits import typed
from .formatting import figure
from .handles import Handles, Point
from .launch import Aim, cloud_for, launch_motion, new_body, ring_for
from .projection import PICTURE, Vector, halves, position_of, positions_in
from .session import Session

TOOLS: Final = ("add", "pan", "turn", "spray", "ruler")
ADDING: Final = ("add", "spray")
CAMERA_GESTURES: Final = ("pan", "turn", "pinch")
GRIPPING: Final = ("add", "turn")  # With these, a drag that starts on a body takes hold of it.
MASSES: Final = ("moon", "planet", "star")
GRAINS: Final = 12_000  # In one spray.
RUBBLE: Final = 1_000
REACH_PX: Final = {"mouse": 9.0, "touch": 18.0}  # How far from a body a tap still selects it.
WHEEL_PX_PER_E: Final = {False: 500.0, True: 120.0}  # By whether it is a trackpad's pinch.
KEY_PAN, NUDGE = 45.0, 5.0  # Picture units.
ZOOM_PER_EVENT: Final = 1.0  # In powers of e, at most.


class Pointer:
    def __init__(
        self, session: Session, camera: CameraControls, screen: Callable[[], Screen], picked: Callable[[], None]
    ) -> None:
        self._session, self._camera, self._screen, self._picked = session, camera, screen, picked
        self.tool = "add"
        self.allowed = {"launch", "drag", "camera"}  # A tap on a body always selects it.
        self.handles = Handles(session, camera)
        self.ring, self.rubble = True, False
        self.ruler: list[Vector] = []  # Its ends, in the camera's frame.
        self.magnified = 1.0  # How much larger than usual marks are drawn.
        self._presses = Presses()
        self._gesture = ""  # A tool's name, "grip" or "pinch".
        self._last: dict[int, Point] = {}  # Where each press has moved the camera to, once it has begun to.

    @property
    def px(self) -> float:
        """The size of a line on the screen, in the picture's units. On a large screen, marks grow with it."""
        return max(1.0, self._screen().world_per_px(PICTURE)) * self.magnified

    @property
    def aim(self) -> Aim | None:
        press = next(iter(self._presses.values()), None)
        return Aim(*press.start, *press.pull) if press and press.dragged and self._gesture in ADDING else None

    @property
    def busy(self) -> bool:
        return bool(self._presses)

    @property
    def grips(self) -> bool:
        return self.handles.enabled and self.tool in GRIPPING and "drag" in self.allowed

    def put_down(self) -> None:
        """Drop any drag, and the ruler."""
        self._presses.clear()
        self.handles.drop()
        self.ruler = []

    def suit_tool(self) -> None:
        """To a scene that has just been opened: a tilted one asks to be turned, and a flat one cannot be."""
        if self._session.settings.tilt:
            self.tool = "turn"
        elif self._session.run.scene.mission:  # A stray tap should not launch anything.
            self.tool = "pan"
        elif self.tool == "turn":
            self.tool = "add"

    def body_for(self, aim: Aim) -> dict[str, Any]:
        session = self._session
        mass = session.settings.mass
        return new_body(
            session.run, mass, launch_motion(session.run, session.projection, aim, mass, session.settings.circular)
        )

    def on_pointer(self, phase: str, id: int, device: str, x: float, y: float, button: int = 0, **_more: Any) -> None:
        if not (press := self._presses.follow(self._screen(), PICTURE, phase, id, device, x, y, button)):
            return
        reach_px = REACH_PX.get(device, REACH_PX["mouse"])
        if phase == "down":
            self._begin(press, reach_px)
        elif phase == "cancel":
            self.handles.drop()
        elif press.dragged or id in self._last:
            self._drag(id, press)
            if phase == "up":
                self._end(press)
        elif phase == "up":
            tip = self._gesture == "grip" and self.handles.grip and self.handles.grip.kind == "velocity"
            self.handles.drop()
            if press.button == 0 and not tip:
                self.tap(*press.start, reach_px)

    def on_arrow(self, key: str, shift: bool) -> None:
        (across, down), handles = ARROWS[key], self.handles
        if handles.grip and handles.grip.by_keys:
            step = NUDGE / 5 if shift else NUDGE
            handles.drag(handles.at[0] + across * step, handles.at[1] + down * step)
        elif "camera" not in self.allowed:
            return
        elif shift and self._session.run.system.dimensions == 3:
            self._camera.swing(across * KEY_PAN, down * KEY_PAN)
        else:
            self._camera.pan(-across * KEY_PAN, -down * KEY_PAN)

    def on_take(self, value: str) -> None:
        """Take the selected body's position or velocity with the keyboard, or let it go."""
        if self.handles.grip and self.handles.grip.kind == value:
            self.handles.let_go()
        elif self.handles.enabled and "drag" in self.allowed:
            self.handles.let_go()
            self.handles.take_selected(value, self._marks(), self.px)

    def on_enter(self) -> None:
        if self.handles.grip:
            self.handles.let_go()
        else:
            self.tap(0.0, 0.0)

    def on_blur(self) -> None:
        if self.handles.grip and self.handles.grip.by_keys:
            self.handles.let_go()

    def on_wheel(self, delta: float, pinch: bool, x: float, y: float, **_more: Any) -> None:
        power = max(-ZOOM_PER_EVENT, min(-delta / WHEEL_PX_PER_E[pinch], ZOOM_PER_EVENT))
        if "camera" in self.allowed:
            self._camera.zoom(exp(power), *self._screen().to_world(PICTURE, x, y))

    def tap(self, x: float, y: float, reach_px: float = REACH_PX["mouse"]) -> None:
        body = None if self.tool == "spray" else self._body_at(x, y, reach_px)
        if self.tool == "ruler":
            session = self._session
            end = (
                self._in_frame(x, y)
                if body is None
                else session.projection.in_frame(*position_of(session.run.system, body))
            )
            self.ruler = [*self.ruler, end] if len(self.ruler) == 1 else [end]
        elif body is not None:
            self._camera.select(body)
            self._picked()
        elif self.tool == "pan" and "camera" in self.allowed:
            self._camera.pan(-x, -y)
        elif self.tool in ADDING and "launch" in self.allowed:
            self._release(Aim(x, y))

    def on_tool(self, value: str) -> None:
        if value == "turn":
            self._camera.require_space()
        self.tool = value
        self.put_down()

    def on_mass(self, value: str) -> None:
        run = self._session.run
        size = run.unit_for(self._session.settings.mass, "mass").size
        self._session.change(mass=self._masses()[value] if value in MASSES else typed(run, "m", value, size))

    def on_circular(self, value: bool) -> None:
        self._session.change(circular=value)

    def on_brush(self, name: str, value: str) -> None:
        setattr(self, {"shape": "ring", "stuff": "rubble"}[name], bool(value))

    def view(self) -> dict[str, Any]:
        settings, spraying = self._session.settings, self.tool == "spray"
        unit, size = self._session.run.unit_for(settings.mass, "mass")
        return {
            **{f"tool.{tool}": tool == self.tool for tool in TOOLS},
            **{f"mass.{name}": mass == settings.mass for name, mass in self._masses().items()},
            "tool": self.tool,
            "mass": figure(settings.mass / size, 4 if unit else 8),
            "massUnit": unit,
            "circular": settings.circular,
            "ring": self.ring,
            "rubble": self.rubble,
            "weighs": self.tool == "add" or (spraying and self.rubble),
            "circles": self.tool == "add" or (spraying and not self.ring),
            "measured": self.measured(),
        }

    def measured(self) -> str:
        if len(self.ruler) < 2:
            return _("Drag, or tap two points")
        return self._session.run.written(dist(*self.ruler), "length")

    def _masses(self) -> dict[str, float]:
        run = self._session.run
        planet = run.scene.launch_mass if run.start.key else self._session.simulation.origin.settings.mass
        heaviest = float(self._session.mark.system.m.max(initial=0))
        star = max(float(f"{0.5 * heaviest:.0e}"), 20 * planet) if heaviest and run.built_in else 1000 * planet
        return dict(zip(MASSES, (float(f"{mass:.3e}") for mass in (planet / 100, planet, star)), strict=True))

    def _begin(self, press: Press, reach_px: float) -> None:
        self.on_blur()
        self.handles.drop()
        self._gesture, self._last = self.tool if press.button == 0 else "pan", {}
        if len(self._presses) > 1:
            self._gesture, self._last = "pinch", {id: each.at for id, each in self._presses.items()}
        elif press.button == 0 and self.grips:
            reach = reach_px * self._screen().world_per_px(PICTURE)
            if grip := self.handles.grip_at(press.start, self._marks(), reach, self.px):
                self._gesture = "grip"
                self.handles.take(grip)
        needs = "launch" if self._gesture in ADDING else "camera" if self._gesture in CAMERA_GESTURES else None
        if needs and needs not in self.allowed:
            self._gesture = ""

    def _drag(self, id: int, press: Press) -> None:
        (x0, y0), (x, y) = self._last.get(id, press.start), press.at
        if self._gesture not in (*ADDING, "ruler"):  # Those are called off by coming back.
            self._last[id] = press.at
        other = next((each.at for each in self._presses.values() if each is not press), None)
        if other and self._gesture == "pinch":
            if (before := dist((x0, y0), other)) and (after := dist(press.at, other)):
                self._camera.zoom(after / before, (x0 + other[0]) / 2, (y0 + other[1]) / 2)
            if len(self._session.settings.follow) != 1:  # Or no pinch would leave a followed target in the middle.
                self._camera.pan((x - x0) / 2, (y - y0) / 2)
        elif self._gesture in ("pan", "pinch"):
            self._camera.pan(x - x0, y - y0)
        elif self._gesture == "turn":
            self._camera.swing(x - x0, y - y0)
        elif self._gesture == "ruler":
            self.ruler = [self._in_frame(*press.start), self._in_frame(x, y)]
        elif self._gesture == "grip" and (grip := self.handles.grip):
            self.handles.drag(grip.at[0] + x - press.start[0], grip.at[1] + y - press.start[1])

    def _end(self, press: Press) -> None:
        if self._gesture in ADDING:
            self._release(Aim(*press.start, *press.pull))
        elif self._gesture == "grip" and (grip := self.handles.grip):
            self.handles.let_go()
            self._session.change(selected=grip.body)

    def _marks(self) -> list[BodyMark]:
        session = self._session
        return distinct(body_marks(session.run, session.projection, self.px), session.settings.selected, self.px)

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

    def _in_frame(self, x: float, y: float) -> Vector:
        return halves(self._session.projection.of_the_frame.to_scene(x, y))[0]

    def _body_at(self, x: float, y: float, reach_px: float) -> int | None:
        """While adding, only a major body counts, or there would be no room in a crowd to place a body."""
        session, px = self._session, self._screen().world_per_px(PICTURE)
        gaps = [(dist(mark[1:3], (x, y)) - mark.size, mark.id) for mark in self._marks()]
        if gaps and min(gaps)[0] < reach_px * px:
            return min(gaps)[1]
        system = session.run.system
        if len(system) and (self.tool not in GRIPPING or session.run.small):
            xs, ys = session.projection.place(*positions_in(system, system.dimensions))
            distances = np.abs(xs - x) + np.abs(ys - y)
            return int(system.ids[distances.argmin()]) if distances.min() < reach_px * px else None
        return None

"""Hands on a body: moving it, steering its velocity and sliding its mass. Letting go makes one edit."""

from math import dist, hypot
from typing import Any, Final, NamedTuple
from weakref import ref

from ..base.errors import InputError
from ..base.language import _
from ..physics.validation import LARGEST
from .arrows import Arrows
from .bodies import BodyMark
from .camera_controls import CameraControls
from .edits import as_details, moved
from .prediction import Changes, Prediction
from .projection import fields_of, halves, motion_of, plus, position_of
from .session import Session

NEAREST_TIP_PX: Final = 26.0  # From the body's edge, so that a finger can take either.
NOTCHES: Final = 60  # Of the mass slider, on each side of its middle.
# Fine near the middle, where a lesson doubles a mass, and enough at the ends to make a planet a star.
MASS_FACTORS: Final = {
    notch: 10 ** (notch / NOTCHES + 5 * (notch / NOTCHES) ** 5) for notch in range(-NOTCHES, NOTCHES + 1)
}

BY_KEYS: Final = {
    "position": _("The arrow keys move {body}. Enter lets go, and Esc puts it back."),
    "velocity": _("The arrow keys steer {body}. Enter lets go, and Esc puts it back."),
}

Point = tuple[float, float]


class Grip(NamedTuple):
    kind: str  # "position", "velocity" or "mass".
    body: int
    at: Point = (0.0, 0.0)  # Where the body or its arrow's tip was taken from, in the picture.
    by_keys: bool = False


class Handles:
    def __init__(self, session: Session, camera: CameraControls) -> None:
        self._session, self._camera = session, camera
        self.arrows = Arrows(session, "velocity")
        self.enabled = False
        self.grip: Grip | None = None
        self.at: Point = (0.0, 0.0)  # Where it has been taken to.
        self.changes: Changes = {}
        self._made_on: object = None
        self._prediction: Prediction | None = None
        self._middle_mass: tuple[object, float] = (None, 1.0)

    @property
    def prediction(self) -> Prediction | None:
        if self.changes and not self._prediction:
            self._prediction = Prediction(self._session.run, self._session.settings.follow, self.changes)
        return self._prediction

    def tips(self, marks: list[BodyMark], px: float) -> list[tuple[BodyMark, Point, Point]]:
        """Each body that shows its velocity, with its arrow and where that can be taken."""
        session = self._session
        if not self.arrows.shown:
            marks = [mark for mark in marks if self.enabled and mark.id == session.selected]
            marks = [mark for mark in marks if not session.run.system.body(mark.id).pinned]
        tips = []
        for mark, (dx, dy) in zip(marks, self.arrows.of(marks) if marks else [], strict=True):
            length = hypot(dx, dy)
            reach = max(length, min(mark.size, 4 * NEAREST_TIP_PX * px) + NEAREST_TIP_PX * px)
            along = (dx / length, dy / length) if length else (1.0, 0.0)
            tips.append((mark, (dx, dy), (mark.x + reach * along[0], mark.y + reach * along[1])))
        return tips

    def grip_at(self, point: Point, marks: list[BodyMark], reach: float, px: float) -> Grip | None:
        session = self._session
        if not self.enabled or session.arriving or session.exposure_layer:
            return None
        found = [(dist(point, tip), Grip("velocity", mark.id, tip)) for mark, _arrow, tip in self.tips(marks, px)]
        found += [(dist(point, mark[1:3]) - mark.size, Grip("position", mark.id, mark[1:3])) for mark in marks]
        # A tip over a large body is still a tip.
        gap, grip = min(found, key=lambda each: max(each[0], 0.5 * reach), default=(reach, None))
        return grip if gap < reach else None

    def take(self, grip: Grip) -> None:
        self.drop()
        self.grip, self.at, self._made_on, self._session.held = grip, grip.at, self._moment, True

    def take_selected(self, kind: str, marks: list[BodyMark], px: float) -> None:
        """With the keyboard."""
        body, session = self._camera.need_selection(), self._session
        at = session.projection.place(*position_of(session.run.system, body))
        if kind == "velocity":
            tips = self.tips([*(mark for mark in marks if mark.id != body), BodyMark(body, *at, 0.0, 0, False)], px)
            if not tips:
                raise InputError(
                    _("{body} is pinned in place, so it has no velocity to change.").format(
                        body=session.run.name_of(body)
                    )
                )
            at = at[0] + tips[-1][1][0], at[1] + tips[-1][1][1]
        self.take(Grip(kind, body, at, by_keys=True))
        self.drag(*at)

    def drag(self, x: float, y: float) -> None:
        """In space this changes only what the view shows: the depth, and the speed along it, stay."""
        if not (grip := self.grip):
            return
        run, projection = self._session.run, self._session.projection
        motion = motion_of(run.system, grip.body)
        position, velocity = halves(motion)
        from_x, from_y, vx, vy = projection.see(*motion)
        right, up, _toward = projection.axes
        if grip.kind == "position":
            position = plus(plus(position, right, (x - from_x) / projection.scale), up, (from_y - y) / projection.scale)
        else:
            velocity = plus(velocity, right, (x - from_x) / self.arrows.gain - vx / projection.scale)
            velocity = plus(velocity, up, vy / projection.scale - (y - from_y) / self.arrows.gain)
        self.at = x, y
        self._propose(moved(run, grip.body, fields_of((*position, *velocity), run.system)))

    def let_go(self) -> None:
        grip, changes, unmoved = self.grip, self.changes, self.grip and self.grip.by_keys and self.at == self.grip.at
        self.drop()
        if grip and changes and not unmoved:
            self._session.do("edit", **as_details(changes))

    def drop(self) -> None:
        """Leave the body as it was."""
        self.grip, self._made_on, self._session.held = None, None, False
        self._propose({})

    def drop_if_outdated(self) -> None:
        """Undo, a step or another scene may have come while it was held."""
        if self.grip and self._made_on != self._moment:
            self.drop()

    def on_weigh(self, value: str) -> None:
        body = self._camera.need_selection()
        mass = float(f"{self._mass_in_the_middle(body) * MASS_FACTORS[int(value)]:.3g}") if int(value) else None
        self.take(Grip("mass", body))
        self._propose({body: {"m": min(LARGEST, mass or self._mass_in_the_middle(body))}})

    def on_commit(self) -> None:
        if (grip := self.grip) and grip.kind == "mass":
            unchanged = self.mass_of(grip.body) == self._session.run.system.body(grip.body).m
            (self.drop if unchanged else self.let_go)()

    def on_reweigh(self, value: str) -> None:
        """By a key."""
        notch = self._notch_of(self._camera.need_selection()) + int(value)
        self.on_weigh(str(max(-NOTCHES, min(notch, NOTCHES))))
        self.on_commit()

    def mass_of(self, body: int) -> float:
        return float(self.changes.get(body, {}).get("m", self._session.run.system.body(body).m))

    def view(self) -> dict[str, Any]:
        run, body, grip = self._session.run, self._session.selected, self.grip
        return {
            "notch": 0 if body is None else self._notch_of(body),
            "massInWords": "" if body is None else run.written(self.mass_of(body), "mass", 3),
            "holding": BY_KEYS[grip.kind].format(body=run.name_of(grip.body)) if grip and grip.by_keys else "",
        }

    @property
    def _moment(self) -> object:
        return self._session.simulation, self._session.run.system.t, self._session.settings.follow

    def _propose(self, changes: Changes) -> None:
        self.changes, self._prediction = changes, None

    def _notch_of(self, body: int) -> int:
        factor = self.mass_of(body) / self._mass_in_the_middle(body)
        return min(MASS_FACTORS, key=lambda notch: abs(MASS_FACTORS[notch] - factor) / (MASS_FACTORS[notch] + factor))

    def _mass_in_the_middle(self, body: int) -> float:
        """What it had when it was selected."""
        session = self._session
        if self._middle_mass[0] != (state := (ref(session.simulation.origin), body)):
            self._middle_mass = state, session.run.system.body(body).m or session.run.scene.launch_mass
        return self._middle_mass[1]

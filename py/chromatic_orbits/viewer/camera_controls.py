"""The camera, and which body is selected."""

from typing import Any, Final

import numpy as np

from ..base.errors import InputError
from .formatting import figure, round_length
from .projection import PICTURE
from .session import Session
from .settings import CENTRE, RANGES, Follow
from .tints import MOST_MAJOR_BODIES

ZOOM_STEP: Final = 1.4
FIT_MARGIN: Final = 2.3
SCALE_BAR: Final = 130.0  # Picture units, at most.


class CameraControls:
    def __init__(self, session: Session) -> None:
        self._session = session

    def pan(self, dx: float, dy: float) -> None:
        """Slide the picture by so many of its units."""
        settings, scale = self._session.settings, self._session.projection.scale
        self._session.change(x=_within("x", settings.x - dx / scale), y=_within("y", settings.y + dy / scale))

    def zoom(self, factor: float, x: float = 0.0, y: float = 0.0) -> None:
        """About a point of the picture, except that a followed target stays in the middle."""
        settings = self._session.settings
        span = _within("span", settings.span / factor)
        self._session.change(span=span)
        if len(settings.follow) != 1 or settings.x or settings.y:
            self.pan(x * (1 - settings.span / span), y * (1 - settings.span / span))

    def select(self, body: int) -> None:
        session = self._session
        trailing = session.settings.follow == (session.selected,) and body >= 0 and not session.exposure_layer
        session.change(selected=body, **({"follow": (body,)} if trailing else {}))

    def need_selection(self) -> int:
        """With none selected, the first body that orbits another."""
        session, system = self._session, self._session.run.system
        if session.selected is None:
            bodies = session.run.majors or system.ids[:1].tolist()
            if not bodies:
                raise InputError("There is no body here yet. Add one first.")
            self.select(next((body for body in bodies if session.run.primary_of(body) is not None), bodies[0]))
        return session.settings.selected

    def on_select(self, value: str) -> None:
        self.select(int(value))

    def select_next(self) -> None:
        session = self._session
        bodies = session.run.majors or session.run.system.ids[:MOST_MAJOR_BODIES].tolist()
        if bodies:
            self.select(next((body for body in bodies if body > session.settings.selected), bodies[0]))

    def on_zoom(self, value: str) -> None:
        self.zoom(ZOOM_STEP if value == "in" else 1 / ZOOM_STEP)

    def on_fit(self) -> None:
        """Every body, or all but the stragglers of a crowd."""
        session, system = self._session, self._session.run.system
        x, y = np.concatenate([system.x, system.dust.x[::16]]), np.concatenate([system.y, system.dust.y[::16]])
        x, y = (column[np.abs(x) + np.abs(y) < RANGES["x"][1]] for column in (x, y))
        if not len(x):
            return
        middle = (0.0, 0.0)
        if not session.settings.follow:
            middle = system.centre_of_mass()[:2] if system.m.any() else (float(x.mean()), float(y.mean()))
        pose = session.projection.pose
        reaches = np.sort(np.hypot(x - pose.x - middle[0], y - pose.y - middle[1]))
        reach = float(reaches[-1 if len(x) <= MOST_MAJOR_BODIES else len(x) * 98 // 100])
        alone = max(session.run.scene.reach, 8 * float(system.radius.max(initial=0)))
        session.change(
            x=_within("x", middle[0]),
            y=_within("y", middle[1]),
            span=_within("span", FIT_MARGIN * (reach if len(x) > 1 and reach else alone)),
        )

    def on_follow(self, value: str) -> None:
        session, follow = self._session, self._to_follow(value)
        x, y = (0.0, 0.0) if follow else session.projection.to_scene(0.0, 0.0)[:2]
        session.change(follow=follow, x=x, y=y)

    def on_toggle_follow(self, value: str) -> None:
        self.on_follow("off" if self._session.settings.follow == self._to_follow(value) else value)

    def view(self) -> dict[str, Any]:
        session = self._session
        follow, span = session.settings.follow, session.settings.span
        kind = "centre" if follow == (CENTRE,) else ("off", "body", "pair")[len(follow)]
        length = round_length(SCALE_BAR * span / PICTURE.span)
        return {
            **{f"follow.{each}": each == kind for each in ("off", "body", "centre", "pair")},
            "followsSelected": follow == (session.selected,),
            "scaleShare": round(length / span, 5),
            "scale": f"{figure(length)} {session.run.scene.units.length}",
        }

    def _to_follow(self, kind: str) -> Follow:
        if kind in ("off", "centre"):
            return (CENTRE,) if kind == "centre" else ()
        body, run = self.need_selection(), self._session.run
        if kind == "body":
            return (body,)
        if (primary := run.primary_of(body)) is None:
            raise InputError(f"{run.name_of(body)} orbits nothing. Select a body that does, to turn with the two.")
        return primary, body


def _within(name: str, value: float) -> float:
    return float(min(max(value, RANGES[name][0]), RANGES[name][1]))

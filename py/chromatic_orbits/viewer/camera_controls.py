"""The camera, and which body is selected."""

from typing import Any, Final

import numpy as np

from ..base.errors import InputError
from .formatting import figure, round_length
from .projection import PICTURE
from .session import Desk
from .settings import CENTRE, RANGES, Follow
from .tints import MOST_LEADS

ZOOM_STEP: Final = 1.4
FIT_MARGIN: Final = 2.3
SCALE_BAR: Final = 130.0  # Picture units, at most.


class Tripod:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def pan(self, dx: float, dy: float) -> None:
        """Slide the picture by so many of its units."""
        settings, scale = self._desk.settings, self._desk.lens.scale
        self._desk.change(x=_within("x", settings.x - dx / scale), y=_within("y", settings.y + dy / scale))

    def zoom(self, factor: float, x: float = 0.0, y: float = 0.0) -> None:
        """About a point of the picture, except that a followed target stays in the middle."""
        settings = self._desk.settings
        span = _within("span", settings.span / factor)
        self._desk.change(span=span)
        if len(settings.follow) != 1 or settings.x or settings.y:
            self.pan(x * (1 - settings.span / span), y * (1 - settings.span / span))

    def select(self, body: int) -> None:
        desk = self._desk
        trailing = desk.settings.follow == (desk.selected,) and body >= 0 and not desk.darkroom
        desk.change(selected=body, **({"follow": (body,)} if trailing else {}))

    def need_selection(self) -> int:
        """With none selected, the first body that orbits another."""
        desk, system = self._desk, self._desk.run.system
        if desk.selected is None:
            bodies = desk.run.leads or system.ids[:1].tolist()
            if not bodies:
                raise InputError("There is no body here yet. Add one first.")
            self.select(next((body for body in bodies if desk.run.primary_of(body) is not None), bodies[0]))
        return desk.settings.selected

    def on_select(self, value: str) -> None:
        self.select(int(value))

    def select_next(self) -> None:
        desk = self._desk
        bodies = desk.run.leads or desk.run.system.ids[:MOST_LEADS].tolist()
        if bodies:
            self.select(next((body for body in bodies if body > desk.settings.selected), bodies[0]))

    def on_zoom(self, value: str) -> None:
        self.zoom(ZOOM_STEP if value == "in" else 1 / ZOOM_STEP)

    def on_fit(self) -> None:
        """Every body, or all but the stragglers of a crowd."""
        desk, system = self._desk, self._desk.run.system
        x, y = np.concatenate([system.x, system.dust.x[::16]]), np.concatenate([system.y, system.dust.y[::16]])
        x, y = (column[np.abs(x) + np.abs(y) < RANGES["x"][1]] for column in (x, y))
        if not len(x):
            return
        middle = (0.0, 0.0)
        if not desk.settings.follow:
            middle = system.centre_of_mass()[:2] if system.m.any() else (float(x.mean()), float(y.mean()))
        pose = desk.lens.pose
        reaches = np.sort(np.hypot(x - pose.x - middle[0], y - pose.y - middle[1]))
        reach = float(reaches[-1 if len(x) <= MOST_LEADS else len(x) * 98 // 100])
        alone = max(desk.run.scene.reach, 8 * float(system.radius.max(initial=0)))
        desk.change(
            x=_within("x", middle[0]),
            y=_within("y", middle[1]),
            span=_within("span", FIT_MARGIN * (reach if len(x) > 1 and reach else alone)),
        )

    def on_follow(self, value: str) -> None:
        desk, follow = self._desk, self._to_follow(value)
        x, y = (0.0, 0.0) if follow else desk.lens.to_scene(0.0, 0.0)[:2]
        desk.change(follow=follow, x=x, y=y)

    def on_toggle_follow(self, value: str) -> None:
        self.on_follow("off" if self._desk.settings.follow == self._to_follow(value) else value)

    def view(self) -> dict[str, Any]:
        desk = self._desk
        follow, span = desk.settings.follow, desk.settings.span
        kind = "centre" if follow == (CENTRE,) else ("off", "body", "pair")[len(follow)]
        length = round_length(SCALE_BAR * span / PICTURE.span)
        return {
            **{f"follow.{each}": each == kind for each in ("off", "body", "centre", "pair")},
            "followsSelected": follow == (desk.selected,),
            "scaleShare": round(length / span, 5),
            "scale": f"{figure(length)} {desk.run.scene.units.length}",
        }

    def _to_follow(self, kind: str) -> Follow:
        if kind in ("off", "centre"):
            return (CENTRE,) if kind == "centre" else ()
        body, run = self.need_selection(), self._desk.run
        if kind == "body":
            return (body,)
        if (primary := run.primary_of(body)) is None:
            raise InputError(f"{run.name_of(body)} orbits nothing. Select a body that does, to turn with the two.")
        return primary, body


def _within(name: str, value: float) -> float:
    return float(min(max(value, RANGES[name][0]), RANGES[name][1]))

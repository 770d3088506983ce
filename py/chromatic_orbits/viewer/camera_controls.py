"""The camera, and which body is selected."""

from typing import Any, Final

import numpy as np

from ..base.errors import InputError
from ..base.language import _
from .formatting import round_length
from .projection import PICTURE, ZERO, Vector, position_of, positions_in
from .session import Session
from .settings import CENTRE, RANGES, Follow
from .tints import MOST_MAJOR_BODIES

ZOOM_STEP: Final = 1.4
DEGREES_PER_UNIT: Final = 0.25
TILTS: Final = (0.0, 60.0, 90.0)  # From above, aslant and edge on.
FIT_MARGIN: Final = 2.3
SCALE_BAR: Final = 130.0  # Picture units, at most.


class CameraControls:
    def __init__(self, session: Session) -> None:
        self._session = session

    def pan(self, dx: float, dy: float) -> None:
        """Slide the picture by so many of its units."""
        self._session.change(**_centred_on(self._session.projection.of_the_frame.to_scene(-dx, -dy)))

    def swing(self, dx: float, dy: float) -> None:
        """Turn and tilt the scene, as if its near side were dragged by so many of the picture's units."""
        settings = self._session.settings
        turn = settings.turn - dx * DEGREES_PER_UNIT * (1 if settings.tilt <= 90 else -1)
        self._aim(settings.tilt - dy * DEGREES_PER_UNIT, turn)

    def require_space(self) -> None:
        if self._session.run.system.dimensions != 3:
            raise InputError(_("This scene is flat, so there is nothing to tilt. Choose one in three dimensions."))

    def on_angle(self, name: str, value: str) -> None:
        settings = self._session.settings
        self._aim(**{"tilt": settings.tilt, "turn": settings.turn, name: float(value)})

    def on_next_tilt(self) -> None:
        tilt = self._session.settings.tilt
        self._aim(next((each for each in TILTS if each > tilt), TILTS[0]), self._session.settings.turn)

    def on_grid(self, value: bool) -> None:
        self._session.change(grid=value)

    def _aim(self, tilt: float, turn: float) -> None:
        self.require_space()
        self._session.change(tilt=round(_within("tilt", tilt), 2), turn=round((turn + 180) % 360 - 180, 2))

    def zoom(self, factor: float, x: float = 0.0, y: float = 0.0) -> None:
        """About a point of the picture, except that a followed target stays in the middle."""
        settings = self._session.settings
        span = _within("span", settings.span / factor)
        self._session.change(span=span)
        if len(settings.follow) != 1 or settings.x or settings.y or settings.z:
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
                raise InputError(_("There is no body here yet. Add one first."))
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
        points = np.hstack([positions_in(system, 3), np.array(positions_in(system.dust, 3))[:, ::16]])
        points = points[:, np.abs(points).sum(axis=0) < RANGES["x"][1]]
        if not (count := points.shape[1]):
            return
        middle: Vector = ZERO
        if not session.settings.follow:
            middle = position_of(system, CENTRE) if system.m.any() else points.mean(axis=1).tolist()
        offsets = points - np.add(session.projection.pose.origin, middle)[:, None]
        reaches = np.sort(np.hypot(np.hypot(*offsets[:2]), offsets[2]))
        reach = float(reaches[-1 if count <= MOST_MAJOR_BODIES else count * 98 // 100])
        alone = max(session.run.scene.reach, 8 * float(system.radius.max(initial=0)))
        session.change(
            span=_within("span", FIT_MARGIN * (reach if count > 1 and reach else alone)), **_centred_on(middle)
        )

    def on_follow(self, value: str) -> None:
        session, follow = self._session, self._to_follow(value)
        session.change(follow=follow, **_centred_on(ZERO if follow else session.projection.to_scene(0.0, 0.0)))

    def on_toggle_follow(self, value: str) -> None:
        self.on_follow("off" if self._session.settings.follow == self._to_follow(value) else value)

    def view(self) -> dict[str, Any]:
        session = self._session
        follow, span = session.settings.follow, session.settings.span
        kind = "centre" if follow == (CENTRE,) else ("off", "body", "pair")[len(follow)]
        most = SCALE_BAR * span / PICTURE.span
        size = session.run.unit_for(most, "length").size
        length = round_length(most / size) * size
        return {
            **{f"follow.{each}": each == kind for each in ("off", "body", "centre", "pair")},
            "space": session.run.system.dimensions == 3,
            "angle.tilt": round(session.settings.tilt),
            "angle.turn": round(session.settings.turn),
            "grid": session.settings.grid,
            "followsSelected": follow == (session.selected,),
            "scaleShare": round(length / span, 5),
            "scale": session.run.written(length, "length"),
        }

    def _to_follow(self, kind: str) -> Follow:
        if kind in ("off", "centre"):
            return (CENTRE,) if kind == "centre" else ()
        body, run = self.need_selection(), self._session.run
        if kind == "body":
            return (body,)
        if (primary := run.primary_of(body)) is None:
            raise InputError(
                _("{body} orbits nothing. Select a body that does, to turn with the two.").format(
                    body=run.name_of(body)
                )
            )
        return primary, body


def _centred_on(position: Vector) -> dict[str, float]:
    return {name: _within(name, at) for name, at in zip("xyz", position, strict=False)}


def _within(name: str, value: float) -> float:
    return float(min(max(value, RANGES[name][0]), RANGES[name][1]))
